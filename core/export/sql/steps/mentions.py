"""The texts that steps compare columns with. They show how a cell was written that an importer stored as a number."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.steps.formulas.naming import columns_named
from core.steps.formulas.tokens import tokens_of
from core.steps.plan import Layout, Plan
from core.steps.references import reference
from core.steps.steps import Compute, FormulaFilter, RollUp, Step, Value, ValueFilter


class _Mention(NamedTuple):
    formula: str
    #: What it is compared with, beside the texts that stand in it.
    values: Collection[Value | None] = ()


def texts_by_column(plan: Plan) -> dict[str, list[str]]:
    """For the source's columns: the values that are picked or spread by, and the texts in a formula that names one."""
    texts: dict[str, list[str]] = defaultdict(list)
    for place, step in enumerate(plan.stepping.steps):
        for formula, values in _mentions(step, plan.layouts.get(place)):
            written = [token.value for token in tokens_of(formula) if token.kind == "text"]
            for name in columns_named(formula, plan.inputs):
                texts[name] += [value for value in (*values, *written) if isinstance(value, str)]
    return dict(texts)


def _mentions(step: Step, layout: Layout | None) -> Iterator[_Mention]:
    match step:
        case FormulaFilter() | Compute():
            yield _Mention(step.formula)
        case ValueFilter():
            yield _Mention(reference(step.column), step.values)
        case RollUp():
            assert layout
            for place, measure in enumerate(step.measures):
                yield _Mention(measure.formula)
                if measure.spread_by:
                    values = [column.value for column in layout.measured if column.measure == place]
                    yield _Mention(measure.spread_by, values)

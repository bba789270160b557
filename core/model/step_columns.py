"""Which columns a plan's steps name, and which of those are the source's. It takes no table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from core.base.names import find_name
from core.steps.formulas.naming import columns_named
from core.steps.plan import Plan
from core.steps.steps import Compute, FormulaFilter, RollUp, Step


@dataclass(frozen=True, kw_only=True)
class StepColumns:
    place: int
    step: Step
    #: The columns that it names, apart by whether they are the source's or a formula has made them.
    inputs: tuple[str, ...]
    made: tuple[str, ...]
    #: All that formulas have made, of the table that comes out of it.
    made_after: frozenset[str]


def columns_of_steps(plan: Plan) -> Iterator[StepColumns]:
    made: frozenset[str] = frozenset()
    for place, step in enumerate(plan.stepping.steps):
        names = made.union(plan.inputs)
        named = _named_by(step, names)
        before = made
        if isinstance(step, Compute):
            made |= {find_name(step.name, names) or step.name}
        elif isinstance(step, RollUp):
            layout = plan.layouts[place]
            kept = {*keys_of(step, names), *layout.carried}
            made = (made & kept) | {column.name for column in layout.measured}
        yield StepColumns(
            place=place,
            step=step,
            inputs=tuple(name for name in named if name not in before),
            made=tuple(name for name in named if name in before),
            made_after=made,
        )


def made_columns(plan: Plan) -> frozenset[str]:
    """Those of the table that is clustered."""
    return list(columns_of_steps(plan))[-1].made_after


def needed_columns(plan: Plan, used: Collection[str]) -> list[str]:
    """The source's columns that the steps name, and those of the `used` ones that no step makes."""
    made = made_columns(plan)
    named = [name for columns in columns_of_steps(plan) for name in columns.inputs]
    return list(dict.fromkeys([*named, *(name for name in used if name not in made)]))


def last_keys(plan: Plan, names: Collection[str]) -> list[str]:
    """Those of the `names` that the last roll-up has a row for each of. Empty unless they are all there."""
    if not plan.layouts:
        return []
    step = plan.stepping.steps[max(plan.layouts)]
    assert isinstance(step, RollUp)
    keys = keys_of(step, names)
    return keys if len(keys) == len(step.keys) else []


def keys_of(step: RollUp, names: Collection[str]) -> list[str]:
    return [name for key in step.keys if (name := find_name(key, names))]


def formulas_of(step: Step) -> list[str]:
    if isinstance(step, Compute | FormulaFilter):
        return [step.formula]
    if isinstance(step, RollUp):
        return [formula for measure in step.measures for formula in (measure.formula, measure.spread_by) if formula]
    return []


def without_inputs(plan: Plan, names: Collection[str]) -> Plan:
    """Without these carried columns, which no step names."""
    readings = {name: reading for name, reading in plan.stepping.readings.items() if name not in names}
    layouts = dict(plan.layouts)
    for columns in columns_of_steps(plan):
        if layout := layouts.get(columns.place):
            carried = tuple(name for name in layout.carried if name not in names or name in columns.made_after)
            layouts[columns.place] = replace(layout, carried=carried)
    return replace(
        plan,
        stepping=replace(plan.stepping, readings=readings),
        inputs={name: field for name, field in plan.inputs.items() if name not in names},
        layouts=layouts,
    )


def _named_by(step: Step, names: Collection[str]) -> list[str]:
    named = [name for formula in formulas_of(step) for name in columns_named(formula, names)]
    if isinstance(step, RollUp):
        named = [*keys_of(step, names), *named]
    elif not isinstance(step, Compute | FormulaFilter) and (name := find_name(step.column, names)):
        named = [name]
    return list(dict.fromkeys(named))

"""A formula → a tree for some database. Each function raises a `Mistake`. Importing this loads sqlglot."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.building import Builder
from core.steps.formulas.measures import MeasureWalker
from core.steps.formulas.mistakes import Mistake, whole_of
from core.steps.formulas.naming import lacking_brackets
from core.steps.formulas.operands import refuse_quoted_column, wrong_kind
from core.steps.formulas.parsing import parsed
from core.steps.formulas.picking import has_value, is_in_range
from core.steps.formulas.walking import Walker
from core.steps.scope import GroupScope, Scope, Term
from core.steps.steps import Filter, RangeFilter, ValueFilter


def value_of(formula: str, scope: Scope) -> Term:
    """For each row."""
    walker = _walker(formula, scope)
    with _minding_brackets(formula, scope.fields):
        return walker.term(walker.operand(parsed(formula)))


def condition_of(step: Filter, scope: Scope) -> Node:
    """True for the rows that are kept. For the others it is false or NULL, so it must not be negated with NOT."""
    if isinstance(step, ValueFilter):
        return has_value(step, scope)
    if isinstance(step, RangeFilter):
        return is_in_range(step, scope)
    with _minding_brackets(step.formula, scope.fields):
        operand = _walker(step.formula, scope).operand(parsed(step.formula))
    if operand.kind != "condition":
        raise wrong_kind(operand, "condition")
    return operand.node


def measure_of(formula: str, groups: GroupScope, *, is_spread: bool = True) -> Term:
    """For each row of a roll-up. `share` is a mistake in a measure that is not spread."""
    whole = whole_of(formula)
    walker = MeasureWalker(groups, whole, is_spread=is_spread)
    with _minding_brackets(formula, groups.lines.fields):
        operand = walker.operand(parsed(formula))
    if not walker.has_aggregates:
        refuse_quoted_column(operand)
        raise whole.mistake(Text("A measure must combine the lines, as sum([Sales]) and count() do."))
    return walker.term(operand)


def _walker(formula: str, scope: Scope) -> Walker:
    return Walker(scope, Builder(whole_of(formula), scope.string, scope.reused))


@contextmanager
def _minding_brackets(formula: str, names: Collection[str]) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise lacking_brackets(formula, mistake, names) or mistake from None

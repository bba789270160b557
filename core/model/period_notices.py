"""Warns where a log covers so much more or less time than the first that its sums and counts cannot be compared."""

from collections.abc import Collection, Mapping

from sqlglot import exp

from core.base.formatting import quoted_listing
from core.base.names import find_name
from core.base.notices import Notice
from core.base.sql_nodes import Node
from core.base.text import Text, plural
from core.model.latest_period import LatestPeriodNotice
from core.model.periods import MOST_STRETCH, Period, period_in, period_of
from core.model.replay import Replay
from core.steps.formulas.calls import is_aggregate
from core.steps.formulas.catalogue import functions_named
from core.steps.formulas.parsing import parsed
from core.steps.plan import Plan
from core.steps.references import column_meant
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Compute, RollUp
from core.table.dates import as_date

#: A month's log may begin and end with days on which nothing was sold. So two periods may differ by so many days,
#: as long as one is at most so many times the other.
_QUIET_DAYS = 7
_MOST_QUIET_STRETCH = 1.5

_ACCUMULATING = ("sum", "count", "countd")
_MOST_NAMED = 3


def period_notices(replay: Replay, table: SteppedTable, used: Collection[str]) -> list[Notice]:
    """`table` was made by the replay's steps, and the clusters are of its `used` columns."""
    then = replay.period
    if then is None or not (growing := _growing_columns(replay.plan, used)):
        return []
    same_column = table.lines.named.get(then.column)
    now = period_in(table, same_column) if same_column and same_column.kind == "date" else period_of(table)
    if now is None or _are_alike(now, then):
        return []
    values = {"now": _period_text(now), "then": _period_text(then), "names": quoted_listing(growing, _MOST_NAMED)}
    if now.days < then.days:
        text = Text(
            "These lines cover {now}, but the clusters were made from {then}. So whatever adds up over time ({names}) "
            "is too small, and the labels mislead: give logs of about {days:,} days, from {first} to {last}.",
            days=then.days,
            first=as_date(now.last - then.days + 1),
            last=as_date(now.last),
            **values,
        )
        return [Notice(text, warning=True)]
    text = Text(
        "These lines cover {now}, but the clusters were made from {then}. So whatever adds up over time ({names}) "
        "is too large, and the labels mislead: use only the lines from {first} on, or cluster them anew.",
        first=as_date(now.last - then.days + 1),
        **values,
    )
    label = plural("Use only the latest day", "Use only the latest {n:,} days", then.days)
    return [LatestPeriodNotice(text, warning=True, label=label)]


def _are_alike(one: Period, other: Period) -> bool:
    shorter, longer = sorted([one.days, other.days])
    return longer <= MOST_STRETCH * shorter or (
        longer - shorter <= _QUIET_DAYS and longer <= _MOST_QUIET_STRETCH * shorter
    )


def _period_text(period: Period) -> Text:
    return plural(
        "{n:,} day ({first})",
        "{n:,} days ({first} to {last})",
        period.days,
        first=as_date(period.first),
        last=as_date(period.last),
    )


def _growing_columns(plan: Plan, used: Collection[str]) -> list[str]:
    """From the last roll-up on. An earlier one may only add up each order's lines."""
    place = max(plan.layouts)
    roll_up, *later_steps = plan.stepping.steps[place:]
    assert isinstance(roll_up, RollUp)
    of_measures = [_growth(parsed(measure.formula), {}) for measure in roll_up.measures]
    of_columns = {column.name: of_measures[column.measure] for column in plan.layouts[place].measured}
    for step in later_steps:
        if isinstance(step, Compute):
            of_columns[find_name(step.name, of_columns) or step.name] = _growth(parsed(step.formula), of_columns)
    return [name for name in used if of_columns.get(name, 0) > 0]


def _growth(node: Node, of_columns: Mapping[str, int]) -> int:
    """The power of the period with which a value grows: 1 for a sum, and 0 for a mean or for a sum over a count."""
    if isinstance(node, exp.Column):
        return of_columns.get(column_meant(node.name, of_columns) or "", 0)
    if _calls(node, "days_since") and _calls(node.expressions[0].unnest(), "min"):
        # Nobody's first order is earlier than the log.
        return 1
    if isinstance(node, exp.Anonymous):
        for function in functions_named(node.name):
            if is_aggregate(function) and len(node.expressions) in function.counts:
                return int(function.name in _ACCUMULATING)
    parts = [_growth(part, of_columns) for part in node.iter_expressions()]
    if isinstance(node, exp.Div):
        return parts[0] - parts[1]
    return sum(parts) if isinstance(node, exp.Mul) else max(parts, default=0)


def _calls(node: Node, name: str) -> bool:
    return isinstance(node, exp.Anonymous) and any(function.name == name for function in functions_named(node.name))

"""What each filter did to the first log, so that Apply can tell when it does something else to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from core.base.arrays import Labels, Mask
from core.base.names import find_name
from core.model.periods import MOST_STRETCH, latest_in, own_dates, own_years, period_in, times_of
from core.model.step_columns import StepColumns, columns_of_steps
from core.steps.plan import Plan
from core.steps.stepped_table import NOWHERE, SteppedTable
from core.steps.steps import Compute, RangeFilter, RollUp
from core.table.table import Column


@dataclass(frozen=True, kw_only=True)
class FilterFacts:
    #: Among the steps.
    place: int
    #: Of the rows that entered it.
    share_left_out: float
    #: The source's column of dates, or else of years, that tells which lines are newer. None if there is none.
    column: str | None = None
    #: The latest of all the lines in that column, as days since 1970 or as a year.
    latest: float | None = None
    #: Where the filter amounts to a range of those dates, however it is written: its length.
    days: int | None = None


def filter_facts_of(table: SteppedTable) -> tuple[FilterFacts, ...]:
    return tuple(_facts_of(table, columns, sources) for columns, sources in _filters_with_sources(table.plan))


def entering(leaving_step: Labels, place: int) -> Mask:
    """The lines that no earlier step has left out."""
    return (leaving_step == NOWHERE) | (leaving_step >= place)


def _filters_with_sources(plan: Plan) -> Iterator[tuple[StepColumns, frozenset[str]]]:
    """Each with the source's columns that it reads, itself or through computed ones. None after a roll-up."""
    sources_of: dict[str, frozenset[str]] = {}
    is_rolled_up = False
    for columns in columns_of_steps(plan):
        step = columns.step
        sources = frozenset(columns.inputs).union(*(sources_of.get(name, ()) for name in columns.made))
        if isinstance(step, RollUp):
            is_rolled_up = True
        elif isinstance(step, Compute):
            sources_of[find_name(step.name, columns.made_after) or step.name] = sources
        else:
            yield columns, frozenset() if is_rolled_up else sources


def _facts_of(table: SteppedTable, columns: StepColumns, sources: frozenset[str]) -> FilterFacts:
    place = columns.place
    count = table.counts[place]
    share_left_out = 1 - count.after / count.before
    candidates = own_dates(table) or [column for column in own_years(table) if column.name in sources]
    for column in sorted(candidates, key=lambda column: column.name not in sources):
        latest = latest_in(times_of(column))
        if latest is None:
            continue
        reads_only_dates = column.kind == "date" and sources == {column.name} and column.name not in columns.made_after
        days = _length_as_a_range(table, place, column) if reads_only_dates else None
        return FilterFacts(place=place, share_left_out=share_left_out, column=column.name, latest=latest, days=days)
    return FilterFacts(place=place, share_left_out=share_left_out)


def _length_as_a_range(table: SteppedTable, place: int, column: Column) -> int | None:
    """None for a filter that leaves out days between others that it keeps, such as Sundays."""
    period = period_in(table, column)
    if period is None:
        return None
    left_out = times_of(column)[table.leaving_step == place]
    if ((left_out >= period.first) & (left_out <= period.last)).any():
        return None
    step = table.plan.stepping.steps[place]
    if isinstance(step, RangeFilter) and isinstance(step.low, date) and isinstance(step.high, date):
        days = (step.high - step.low).days + 1
        # The clusters know nothing of a part of the range that the log did not reach.
        if days <= MOST_STRETCH * period.days:
            return days
    return period.days

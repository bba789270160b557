"""The time that a log covers. Sums and counts grow with it, so two logs can be compared only over like periods."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.text import Text
from core.steps.stand_in_dates import without_stand_ins
from core.steps.stepped_table import NOWHERE, SteppedTable
from core.table.dates import dates_in
from core.table.table import Column

#: A log's bulk lies between this share of its dates at either end. A date that is farther from the bulk than the
#: bulk is long, such as 1900-01-01 for "unknown", does not lengthen the period.
STRAY_SHARE = 0.01
#: The bulk is found from this many lines. More would cost time and move it by a day or so.
SAMPLE = 100_000
#: However short the bulk is, no date within this many days of it is a stray.
NEAREST_STRAY = 31
#: One period may be this many times as long as the other. On superstore's orders, the span alone moves a cluster's
#: share by up to 4 points at 13 months for 12, by 6 to 9 at this ratio, and by 10 to 14 at 4 years for 3.
MOST_STRETCH = 1.15
#: Whole numbers between these are years.
_EARLIEST_YEAR = 1900
_LATEST_YEAR = 2100


class Period(NamedTuple):
    #: The source's column that shows it.
    column: str
    #: Days since 1970.
    first: float
    last: float

    @property
    def days(self) -> int:
        return round(self.last - self.first) + 1


def period_of(table: SteppedTable) -> Period | None:
    """That of the lines which went into a row. None unless they were rolled up, and have dates of their own."""
    if not table.plan.layouts:
        return None
    periods = (period_in(table, column) for column in own_dates(table))
    return next(filter(None, periods), None)


def period_in(table: SteppedTable, column: Column) -> Period | None:
    """`column` is one of the lines'. None if it has no date that can be read."""
    days = times_of(column)
    if column.kind == "date" and column.name in table.plan.inputs:
        days = without_stand_ins(days, table.plan.inputs[column.name])
    days = days[(table.row_of_line != NOWHERE) & ~np.isnan(days)]
    if not len(days):
        return None
    days = _without_strays(days)
    return Period(column.name, float(days.min()), float(days.max()))


def times_of(column: Column) -> Vector:
    """Dates as days since 1970, and years as they are. NaN where there is none."""
    times = dates_in(column).days if column.kind == "date" else column.values
    if times is None or isinstance(times, Text):
        return np.full(len(column.cells), np.nan)
    return times


def latest_in(times: Vector) -> float | None:
    """A stray date does not count."""
    times = times[~np.isnan(times)]
    return float(_without_strays(times).max()) if len(times) else None


def own_dates(table: SteppedTable) -> list[Column]:
    """Those that the steps read come first. A date that is carried, such as a birthday, is not the line's own."""
    counted = {each.column for each in table.counted_to}
    carried = _carried(table)
    dates = [column for column in table.lines.columns if column.kind == "date" and column.name not in carried]
    return sorted(dates, key=lambda column: (column.name not in counted, column.name not in table.plan.inputs))


def own_years(table: SteppedTable) -> list[Column]:
    """Of the columns that the steps read. A year of birth is carried, but so is the one year that a filter keeps."""
    carried = _carried(table)
    years = [column for column in table.lines.columns if column.name in table.plan.inputs and _holds_years(column)]
    return [column for column in years if column.name not in carried or _has_one_value(table, column)]


def _carried(table: SteppedTable) -> set[str]:
    layouts = table.plan.layouts
    return set(layouts[min(layouts)].carried) if layouts else set()


def _has_one_value(table: SteppedTable, column: Column) -> bool:
    times = times_of(column)[table.row_of_line != NOWHERE]
    return bool(np.fmin.reduce(times) == np.fmax.reduce(times))


def _holds_years(column: Column) -> bool:
    if column.values is None:
        return False
    values = column.values
    return not ((values < _EARLIEST_YEAR) | (values > _LATEST_YEAR) | (values % 1 > 0)).any()


def _without_strays(days: Vector) -> Vector:
    low, high = np.quantile(days[spaced(len(days), SAMPLE)], [STRAY_SHARE, 1 - STRAY_SHARE], method="nearest")
    margin = max(high - low, NEAREST_STRAY)
    return days[(days >= low - margin) & (days <= high + margin)]

"""The time that a log covers. Sums and counts grow with it, so two logs can be compared only over like periods."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.text import Text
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
    periods = (period_in(table, column) for column in _own_dates(table))
    return next(filter(None, periods), None)


def period_in(table: SteppedTable, column: Column) -> Period | None:
    """`column` is one of the lines'. None if it has no date that can be read."""
    days = dates_in(column).days
    if isinstance(days, Text):
        return None
    days = days[(table.row_of_line != NOWHERE) & ~np.isnan(days)]
    if not len(days):
        return None
    days = _without_strays(days)
    return Period(column.name, float(days.min()), float(days.max()))


def _own_dates(table: SteppedTable) -> list[Column]:
    """Those that the steps read come first. A date that is carried, such as a birthday, is not the line's own."""
    carried = set(table.plan.layouts[min(table.plan.layouts)].carried)
    counted = {each.column for each in table.counted_to}
    dates = [column for column in table.lines.columns if column.kind == "date" and column.name not in carried]
    return sorted(dates, key=lambda column: (column.name not in counted, column.name not in table.plan.inputs))


def _without_strays(days: Vector) -> Vector:
    low, high = np.quantile(days[spaced(len(days), SAMPLE)], [STRAY_SHARE, 1 - STRAY_SHARE], method="nearest")
    margin = max(high - low, NEAREST_STRAY)
    return days[(days >= low - margin) & (days <= high + margin)]

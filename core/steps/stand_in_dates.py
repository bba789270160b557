"""The dates that programs write where they have none. To a step they are blank, here and in a database."""

from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from core.base.arrays import Mask, Vector
from core.base.text import Text
from core.steps.plan import Field
from core.table.cells import matches
from core.table.dates import dates_in, day_number
from core.table.table import Column

#: The first days of MySQL and .NET are no later, and "never", as in 2999-12-31 or 9999-12-31, is no earlier.
_LAST_TOO_EARLY = date(1000, 1, 1)
_FIRST_TOO_LATE = date(2999, 1, 1)
_END_OF_THE_CENTURY = date(2099, 12, 31)
#: The first day of SQL Server, and the days 0 and 1 of Access and the spreadsheets.
_OLD_ONES = (date(1753, 1, 1), date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1))
#: Those are real in a column that has other dates before this, as a long record of the weather does.
_END_OF_OLD_DATES = date(1905, 1, 1)
_OLD_YEAR = "1[78][0-9][0-9]|190[0-4]"


class StandIns(NamedTuple):
    """As days since 1970."""

    up_to: float
    from_on: float
    between: tuple[float, ...]

    def among(self, days: Vector) -> Mask:
        return (days <= self.up_to) | (days >= self.from_on) | np.isin(days, self.between)


def stand_ins_for(field: Field) -> StandIns:
    between = (_END_OF_THE_CENTURY,) if field.has_old_dates else (*_OLD_ONES, _END_OF_THE_CENTURY)
    return StandIns(day_number(_LAST_TOO_EARLY), day_number(_FIRST_TOO_LATE), tuple(map(day_number, between)))


def without_stand_ins(days: Vector, field: Field) -> Vector:
    is_stand_in = stand_ins_for(field).among(days)
    return np.where(is_stand_in, np.nan, days) if is_stand_in.any() else days


def are_old_dates(sample: pa.ChunkedArray) -> bool:
    """See `Field.has_old_dates`."""
    cells = sample.filter(matches(sample, _OLD_YEAR))
    if not len(cells):
        return False
    # Only the years matter, so either order of day and month will do.
    days = dates_in(Column("", "date", cells, day_first=True)).days
    if isinstance(days, Text):
        return False
    return bool((without_stand_ins(days, Field(name="", type="date")) < day_number(_END_OF_OLD_DATES)).any())

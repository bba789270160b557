"""Dates that a log keeps as numbers: a spreadsheet's count of days, or Unix time."""

import datetime
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector
from core.prepare.offers.conditions import date_formula
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference

_EPOCH = datetime.date(1970, 1, 1)
_SECONDS_IN_A_DAY = 86_400
#: The days since 1970 that a log may be of: from 1985, before which Unix time is too small to tell, to 2064.
_EARLIEST_DAY = 5_500
_LATEST_DAY = 34_500


@dataclass(frozen=True)
class Counting:
    start: datetime.date
    #: How many of its units make a day.
    per_day: int

    def days(self, numbers: Vector) -> Vector:
        """Since 1970."""
        return np.floor(numbers / self.per_day) + (self.start - _EPOCH).days

    def formula(self, name: str) -> str:
        days = reference(name) if self.per_day == 1 else f"{reference(name)} / {self.per_day}"
        return f"{date_formula(self.start)} + INT({days})"


_COUNTINGS = (
    # Excel takes 1900 for a leap year, so its later days count from this one.
    Counting(datetime.date(1899, 12, 30), per_day=1),
    Counting(_EPOCH, per_day=_SECONDS_IN_A_DAY),
    Counting(_EPOCH, per_day=1_000 * _SECONDS_IN_A_DAY),
)


def counting_of(column: Evidence) -> Counting | None:
    """For numbers that are named as a date, and lie where one of these countings would."""
    if not column.is_number or not (column.mentions("names.date") or column.mentions("logs.moment")):
        return None
    for counting in _COUNTINGS:
        first, last = counting.days(np.array([column.facts.low, column.facts.high]))
        if first >= _EARLIEST_DAY and last <= _LATEST_DAY:
            return counting
    return None

"""The day that `days_since` counts to."""

import math
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from core.base.arrays import Vector
from core.base.notices import Notice
from core.base.text import Text, plural
from core.steps.stepped_table import CountedTo
from core.table.dates import as_date, day_number

#: A latest date is suspect if nothing else comes within so many days of it but this share of the rows, or one row.
_LONELY_DAYS = 366
_LONELY_SHARE = 0.001
#: In fewer rows than this, a year without a date is nothing odd.
_FEWEST_ROWS_FOR_A_GAP = 50


@dataclass(kw_only=True)
class DayCounter:
    """For one taking of the steps. It notes each day that it has given, and what the user should know of it."""

    as_of: date | None
    #: See `Plan.as_of_lapses_after`.
    lapses_after: float | None
    counted: list[CountedTo] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    #: Of all the dates that were counted from.
    latest: float = -math.inf

    def day_for(self, column: str, days: Vector) -> float:
        """NaN if there is none."""
        latest = float(np.fmax.reduce(days, initial=np.nan))
        self.latest = float(np.fmax(self.latest, latest))
        has_lapsed = self.lapses_after is not None and latest > self.lapses_after
        is_given = self.as_of is not None and not has_lapsed
        day = day_number(self.as_of) if self.as_of and is_given else latest
        counted = CountedTo(column, day)
        if not math.isnan(day) and counted not in self.counted:
            self.counted.append(counted)
            self.notices += _about_a_given_day(counted, days) if is_given else _about_the_latest_day(counted, days)
        return day


def _about_a_given_day(counted: CountedTo, days: Vector) -> list[Notice]:
    column, day = counted
    text = Text("Days since “{column}” are counted to {date}, as was set.", column=column, date=as_date(day))
    notices = [Notice(text, public=text)]
    if later := int(np.count_nonzero(days > day)):
        warning = plural(
            "{n:,} date in “{column}” is after {date}, which gives negative days: "
            "filter it out, or count to a later date.",
            "{n:,} dates in “{column}” are after {date}, which gives negative days: "
            "filter them out, or count to a later date.",
            later,
            column=column,
            date=as_date(day),
        )
        notices.append(Notice(warning, warning=True, public=warning))
    return notices


def _about_the_latest_day(counted: CountedTo, days: Vector) -> list[Notice]:
    column, day = counted
    text = Text("Days since “{column}” are counted to {date}, its latest date.", column=column, date=as_date(day))
    notices = [Notice(text)]
    is_earlier = days <= day - _LONELY_DAYS
    earlier = int(np.count_nonzero(is_earlier))
    recent = int(np.count_nonzero(days > day - _LONELY_DAYS))
    if earlier >= _FEWEST_ROWS_FOR_A_GAP and recent <= max(1, _LONELY_SHARE * earlier):
        warning = Text(
            "{date} in “{column}” may be a typing error, since nearly all dates end on {usual}: "
            "filter it out, or set the date to count to.",
            column=column,
            date=as_date(day),
            usual=as_date(days[is_earlier].max()),
        )
        notices.append(Notice(warning, warning=True))
    return notices

"""Dates and times of SPSS, Stata and SAS, which are numbers that only their display format marks out.

pyreadstat can convert them, but then fails on one date after the year 9999, and drops the days of a long duration.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pyarrow as pa

from core.base.arrays import Vector

#: Turns numbers into dates or times. One that is too large becomes null.
Conversion = Callable[[Vector], pa.Array]
#: The conversion for each pattern of display formats. The first that matches counts.
Calendar = Mapping[str, Conversion]

_DAY = 86_400
_MICROSECONDS = 1_000_000
#: About 285,000 years, whose microseconds still fit into 64 bits.
_MOST_SECONDS = 9e12
#: From here on, a float's last digit is noise in the microseconds, so a moment is rounded to a decimal place fewer.
_COARSE_SECONDS = 2**32
_SPSS_EPOCH = np.datetime64("1582-10-14", "us")
#: Stata's too.
_SAS_EPOCH = np.datetime64("1960-01-01", "us")
#: Stata's last week of a year takes its odd days.
_WEEKS_IN_A_YEAR = 52
#: Periods beyond this many are no dates, and would overflow.
_MOST_PERIODS = 100_000


def conversion_for(display_format: str, calendar: Calendar) -> Conversion | None:
    """None for a format that shows plain numbers."""
    return next((convert for pattern, convert in calendar.items() if re.fullmatch(pattern, display_format)), None)


def _lengths(numbers: Vector, unit: float) -> np.ndarray:
    """As numpy's durations. `unit` is in seconds."""
    is_usable = np.abs(numbers) < _MOST_SECONDS / unit
    fractions, seconds = np.modf(np.where(is_usable, numbers, 0) * unit)
    fractions = np.where(np.abs(seconds) < _COARSE_SECONDS, fractions, fractions.round(5))
    microseconds = seconds.astype(np.int64) * _MICROSECONDS + np.rint(fractions * _MICROSECONDS).astype(np.int64)
    return np.where(is_usable, microseconds.astype("timedelta64[us]"), np.timedelta64("NaT", "us"))


def _moments(numbers: Vector, epoch: np.datetime64, unit: float = 1) -> pa.Array:
    return pa.array(epoch + _lengths(numbers, unit))


def _days(numbers: Vector, epoch: np.datetime64, unit: float = _DAY) -> pa.Array:
    return pa.array((epoch + _lengths(numbers, unit)).astype("datetime64[D]"))


def _durations(seconds: Vector) -> pa.Array:
    return pa.array(_lengths(seconds, unit=1))


def _times(numbers: Vector) -> pa.Array:
    """Times of day if they all lie within one, and otherwise durations."""
    durations = _durations(numbers)
    if ((numbers < 0) | (numbers >= _DAY)).any():
        return durations
    return durations.cast(pa.int64()).cast(pa.time64("us"))


def _stata_moments(milliseconds: Vector) -> pa.Array:
    return _moments(milliseconds, _SAS_EPOCH, unit=0.001)


def _stata_times(milliseconds: Vector) -> pa.Array:
    """A format that shows only the time may hide a date."""
    if (np.abs(milliseconds) >= 1_000 * _DAY).any():
        return _stata_moments(milliseconds)
    return _times(milliseconds / 1_000)


def _stata_periods(numbers: Vector, in_a_year: int) -> pa.Array:
    """The first day of each week, month, quarter or half-year."""
    is_usable = np.abs(numbers) < _MOST_PERIODS
    years, periods = np.divmod(np.floor(np.where(is_usable, numbers, 0)).astype(np.int64), in_a_year)
    new_years = _SAS_EPOCH.astype("datetime64[Y]") + years.astype("timedelta64[Y]")
    length = np.timedelta64(7, "D") if in_a_year == _WEEKS_IN_A_YEAR else np.timedelta64(12 // in_a_year, "M")
    return pa.array((new_years + periods * length).astype("datetime64[D]"), mask=~is_usable)


#: A format's name is followed by its width and decimals.
_WIDTH = r"[\d.]*"

SPSS_CALENDAR: Calendar = {
    rf"([AEJS]?DATE|QYR|MOYR|WKYR){_WIDTH}": partial(_days, epoch=_SPSS_EPOCH, unit=1),
    rf"(DATETIME|YMDHMS){_WIDTH}": partial(_moments, epoch=_SPSS_EPOCH),
    rf"TIME{_WIDTH}": _times,
    rf"[DM]TIME{_WIDTH}": _durations,
}
STATA_CALENDAR: Calendar = {
    r"%-?t?d.*": partial(_days, epoch=_SAS_EPOCH),
    r"%-?t[cC][Hh][HhMmSs:._aApP]*": _stata_times,
    r"%-?t[cC].*": _stata_moments,
    r"%-?tw.*": partial(_stata_periods, in_a_year=_WEEKS_IN_A_YEAR),
    r"%-?tm.*": partial(_stata_periods, in_a_year=12),
    r"%-?tq.*": partial(_stata_periods, in_a_year=4),
    r"%-?th.*": partial(_stata_periods, in_a_year=2),
}
_SAS_DAYS = (
    "DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN|(WEEK|WORD)DAT[EX]|NLDATE|(IS|E|B)8601DA"
)
_SAS_MOMENTS = "DATETIME|DATEAMPM|MDYAMPM|DTDATE|NLDATM|(IS|E|B)8601D[NTZ]"
_SAS_TIMES = "TIME|TIMEAMPM|TOD|HHMM|(IS|E|B)8601TM"
SAS_CALENDAR: Calendar = {
    rf"(?i)({_SAS_DAYS}){_WIDTH}": partial(_days, epoch=_SAS_EPOCH),
    rf"(?i)({_SAS_MOMENTS}){_WIDTH}": partial(_moments, epoch=_SAS_EPOCH),
    rf"(?i)({_SAS_TIMES}){_WIDTH}": _times,
    rf"(?i)MMSS{_WIDTH}": _durations,
}

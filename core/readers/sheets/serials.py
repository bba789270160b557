"""The text of a date, time or duration, from the number of days as which a workbook stores it."""

import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask, Vector
from core.readers.sheets.number_formats import Meaning
from core.table.durations import duration_text

_DAY_ZERO = np.datetime64("1899-12-30", "ms")
_DAY_ZERO_FROM_1904 = np.datetime64("1904-01-01", "ms")
#: Excel counts a 29 February 1900 that never was, so the days before this one are off by one.
_FALSE_LEAP_DAY = 60
#: Spreadsheets show nothing finer than a millisecond.
_MILLISECONDS_IN_A_DAY = 86_400_000
#: The days that lie in the years 1 to 9999, in either system.
_EARLIEST_DAY = -693_593
_LATEST_DAY = 2_958_465
_DAYS_FROM_1900_TO_1904 = 1_462
#: A number that is shown as a time of day is a sum of times up to this many days, and beyond them it has a date.
_LONGEST_SUM_OF_TIMES = 366


def can_be_shown(serials: Vector, from_1904: bool) -> Mask:
    """Which of these numbers of days lie within the calendar. The others remain plain numbers."""
    days = serials + _DAYS_FROM_1900_TO_1904 * from_1904
    return (days >= _EARLIEST_DAY) & (days < _LATEST_DAY + 1)


def serial_texts(serials: Vector, meaning: Meaning, from_1904: bool) -> pa.StringArray:
    """Such as 2024-01-31, 2024-01-31 08:30:00, 08:30:00 and -26:03:04. Each of the numbers `can_be_shown`."""
    milliseconds = np.rint(serials * _MILLISECONDS_IN_A_DAY).astype(np.int64)
    is_within_a_day = (milliseconds >= 0) & (milliseconds < _MILLISECONDS_IN_A_DAY)
    is_duration = np.full(len(serials), meaning == "duration")
    if meaning == "time":
        is_duration = ~is_within_a_day & (serials < _LONGEST_SUM_OF_TIMES)
    # Counted from 1904, day 0 is a real one.
    is_time = is_within_a_day & (meaning == "time" or not from_1904)

    texts = _moment_texts(milliseconds, from_1904, is_time)
    if is_duration.any():
        durations = milliseconds[is_duration].tolist()
        duration_texts = [duration_text(datetime.timedelta(milliseconds=duration)) for duration in durations]
        texts = pc.replace_with_mask(texts, is_duration, pa.array(duration_texts))
    return texts


def _moment_texts(milliseconds: np.ndarray, from_1904: bool, is_time: Mask) -> pa.StringArray:
    if from_1904:
        moments = _DAY_ZERO_FROM_1904 + milliseconds
    else:
        is_early = (milliseconds >= 0) & (milliseconds < _FALSE_LEAP_DAY * _MILLISECONDS_IN_A_DAY)
        moments = _DAY_ZERO + (milliseconds + is_early * _MILLISECONDS_IN_A_DAY)
    full = pa.array(moments.astype("datetime64[us]")).cast(pa.string())
    to_the_second = pc.utf8_slice_codeunits(full, 0, len("yyyy-mm-dd hh:mm:ss"))
    with_time = pc.if_else(milliseconds % 1_000 == 0, to_the_second, full)
    only_the_day = pc.utf8_slice_codeunits(full, 0, len("yyyy-mm-dd"))
    only_the_time = pc.utf8_slice_codeunits(with_time, len("yyyy-mm-dd "))
    dated = pc.if_else(milliseconds % _MILLISECONDS_IN_A_DAY == 0, only_the_day, with_time)
    return pc.if_else(is_time, only_the_time, dated)

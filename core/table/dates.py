"""Dates as numbers of days, for the user who asks to cluster on one."""

import datetime
import re

import numpy as np
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Vector
from core.base.errors import UserError
from core.base.text import Text
from core.table.table import Column

_AFTER_YEAR = vocabulary.any_of(vocabulary.words("dates.after_year"))
_AFTER_MONTH = vocabulary.any_of(vocabulary.words("dates.after_month"))
#: Three numbers at the start of a cell, or eight digits such as 20240131.
_LEADING_DATE = rf"^\s*(?P<date>\d{{1,4}}(?:[-/.]|{_AFTER_YEAR})\d\d?(?:[-/.]|{_AFTER_MONTH})\d{{1,4}}|\d{{8}})"

_EPOCH = datetime.date(1970, 1, 1)
#: Days that `datetime`, with its years 1 to 9999, can still show.
_EARLIEST_DAY = -700_000
_LATEST_DAY = 2_900_000
#: A year of two digits from this one on lies in the 1900s, as in POSIX.
_CENTURY_PIVOT = 69
_MONTHS = 12


def as_date(days: float) -> str:
    """Days since 1970 as a date such as 2024-01-31."""
    day = min(max(round(days), _EARLIEST_DAY), _LATEST_DAY)
    return (_EPOCH + datetime.timedelta(day)).isoformat()


def as_days(column: Column) -> Vector:
    """Days since 1970, with NaN for a cell that holds no date. The time of day is left out."""
    leading_dates = pc.struct_field(pc.extract_regex(column.cells, _LEADING_DATE), "date")
    # Dates repeat, so each different one is worked out once.
    encoded = pc.dictionary_encode(pc.fill_null(leading_dates, "")).combine_chunks()
    texts = encoded.dictionary.to_pylist()
    dates = [_numbers_in(text) for text in texts]

    year_last = [date for date in dates if date and len(date[0]) < 4]
    # Nobody who writes dates with points puts the month first.
    day_first = any(int(date[0]) > _MONTHS for date in year_last) or any("." in text for text in texts)
    month_first = any(int(date[1]) > _MONTHS for date in year_last)
    if not any(dates) or (year_last and day_first == month_first):
        raise UserError(
            Text("“{name}” does not show which number is the day: write its dates as 2024-01-31.", name=column.name)
        )
    days = np.array([_days_since_epoch(date, day_first) for date in dates], float)
    return days[encoded.indices.to_numpy()]


def _numbers_in(text: str) -> list[str]:
    """A date's three numbers as they are written, or none for an empty text."""
    if text.isdigit():
        return [text[:4], text[4:6], text[6:]]
    return re.findall(r"\d+", text)


def _days_since_epoch(date: list[str], day_first: bool) -> float:
    if not date:
        return np.nan
    if len(date[0]) == 4:
        year, month, day = map(int, date)
    elif day_first:
        day, month, year = map(int, date)
    else:
        month, day, year = map(int, date)
    if year < 100:
        year += 2000 if year < _CENTURY_PIVOT else 1900
    try:
        return (datetime.date(year, month, day) - _EPOCH).days
    except ValueError:  # Such as 30 February.
        return np.nan

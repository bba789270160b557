"""The numbers and dates that a user types, such as the ends of a range, and how they are written for typing over."""

import calendar
import datetime
import math
import re
from typing import NamedTuple

import pyarrow as pa

from core.base import vocabulary
from core.base.errors import UserError
from core.base.formatting import shorten
from core.base.text import Text
from core.readers.values.numbers import other_mark, parse_numbers
from core.table import calendar_words
from core.table.dates import as_date, dates_in
from core.table.table import Column, number_as_level
from core.table.written_dates import read_date

_YEAR = re.compile("[12][0-9]{3}")


class Period(NamedTuple):
    first: datetime.date
    last: datetime.date


def typed_number(text: str, decimal: str = ".") -> float:
    """With either decimal mark. `decimal` is the column's own, which settles what 1,250 is."""
    cells = pa.chunked_array([[text.strip()]])
    for mark in (decimal, other_mark(decimal)):
        number = float(parse_numbers(cells, mark)[0])
        if not math.isnan(number):
            return number
    raise UserError(Text("“{value}” is not a number.", value=shorten(text)))


def number_text(number: float, decimal: str = ".") -> str:
    """What `typed_number` reads back."""
    return number_as_level(number).replace(".", decimal)


def typed_date(text: str, day_first: bool | None = None) -> datetime.date:
    """As a cell may have it. `day_first` is the column's own order, which settles what 01/02/2024 is."""
    written = read_date(text)
    if written and written.day is not None:
        cell = Column(name="", kind="date", cells=pa.chunked_array([[text]]), day_first=day_first)
        days = dates_in(cell).days
        if not isinstance(days, Text) and not math.isnan(days[0]):
            return datetime.date.fromisoformat(as_date(days[0]))
    raise UserError(Text("“{value}” is not a date: write it as 2024-01-31.", value=shorten(text)))


def typed_period(text: str) -> Period | None:
    """A year, or a month or a quarter with its year. None for anything else, such as a day."""
    words = calendar_words.spaced_out(text)
    if _YEAR.fullmatch(words):
        return _months_from(int(words), 1, calendar_words.MONTHS)
    written = read_date(text)
    # Jan 19 may as well be a day.
    if not written or written.day is not None or written.rest or not _YEAR.fullmatch(written.year):
        return None
    return _months_from(written.full_year, written.month, _months_in(words.replace(written.year, "").strip()))


def _months_in(part_of_a_year: str) -> int:
    for year in vocabulary.words("calendar.periods"):
        names = year.split(",")
        if part_of_a_year in map(calendar_words.spaced_out, names):
            return calendar_words.MONTHS // len(names)
    return 1


def _months_from(year: int, month: int, count: int) -> Period:
    last_month = month + count - 1
    _, last_day = calendar.monthrange(year, last_month)
    return Period(datetime.date(year, month, 1), datetime.date(year, last_month, last_day))

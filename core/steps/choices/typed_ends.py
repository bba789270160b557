"""The numbers and dates that a user types, such as the ends of a range, and how they are written for typing over."""

import datetime
import math

import pyarrow as pa

from core.base.errors import UserError
from core.base.formatting import shorten
from core.base.text import Text
from core.readers.values.numbers import other_mark, parse_numbers
from core.table.dates import as_date, dates_in
from core.table.table import Column, number_as_level
from core.table.written_dates import read_date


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

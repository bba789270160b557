"""Dates as numbers of days. A month or a quarter counts as its first day."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector, spaced
from core.base.errors import UserError
from core.base.text import Text
from core.table.calendar_words import MONTHS
from core.table.cells import bytes_of, matches, take
from core.table.table import Column
from core.table.written_dates import TIME_BEFORE_YEAR, Form, WrittenDate, read_date

_EPOCH = datetime.date(1970, 1, 1)
#: Days that `datetime`, with its years 1 to 9999, can still show.
_EARLIEST_DAY = (datetime.date.min - _EPOCH).days
_LATEST_DAY = (datetime.date.max - _EPOCH).days
#: So many cells show whether a column's years stand after the time.
_SAMPLE = 200
#: What is left of the time in a cell that was cut after its first colon. One hour stands in for all: with none,
#: "Jan 10 9:30" would become a month in 2010.
_HOUR = r"[T ,]+\d\d?:$"
_LONGEST_MONTH = 31
#: A spreadsheet's number for a day from 1927 to 2173, with any time of day. It counts from the end of 1899.
_SERIAL = r"^\s*(?P<days>[0-9]{5})(?:[.,][0-9]*)?\s*$"
_SERIAL_OF_EPOCH = 25_569


@dataclass(frozen=True, eq=False, kw_only=True)
class Dates:
    """What a column's cells say as dates."""

    #: Days since 1970, or else why they cannot be counted.
    days: Vector | Text
    #: Whether 01/02/2024 is in February. None if nothing shows that.
    day_first: bool | None
    forms: tuple[Form, ...]


#: A column is read once, and what was found goes when the column does.
_READ: WeakKeyDictionary[Column, Dates] = WeakKeyDictionary()


def as_date(days: float) -> str:
    """Days since 1970 as a date such as 2024-01-31."""
    day = min(max(round(days), _EARLIEST_DAY), _LATEST_DAY)
    return (_EPOCH + datetime.timedelta(day)).isoformat()


def day_number(day: datetime.date) -> float:
    """As days since 1970."""
    return float((day - _EPOCH).days)


def as_days(column: Column) -> Vector:
    """Days since 1970, with NaN for a cell that holds no date. The time of day is left out."""
    days = dates_in(column).days
    if isinstance(days, Text):
        raise UserError(days)
    return days


def dates_in(column: Column) -> Dates:
    if column not in _READ:
        _READ[column] = _read_by_file(column) if _differs_by_file(column) else _read(column)
    return _READ[column]


def days_of_serials(cells: pa.ChunkedArray) -> Vector:
    """Days since 1970, for cells that hold the numbers by which a spreadsheet counts them."""
    digits = pc.struct_field(pc.extract_regex(cells, _SERIAL), "days")
    return digits.cast(pa.float64()).to_numpy() - _SERIAL_OF_EPOCH


def lacks_order(column: Column) -> bool:
    days = dates_in(column).days
    return isinstance(days, Text) and days == open_order(column.name)


def leave_order_open(dates: Sequence[WrittenDate]) -> bool:
    """Whether these cannot be counted until somebody says which number is the day."""
    has_order = bool(_orders_shown(dates)) or _is_day_first(dates, None) is not None
    return not has_order and any(date.may_be_swapped for date in dates)


def _differs_by_file(column: Column) -> bool:
    ways = column.writings.ways if column.writings else ()
    return {True, False} <= {way.day_first for way in ways} or any(way.counts_days for way in ways)


def _read_by_file(column: Column) -> Dates:
    """For stacked files that no one rule can read, as where some put the day first and some the month."""
    days = np.full(len(column.cells), np.nan)
    found_forms: set[Form] = set()
    for way, rows, alike in column.by_writing():
        if way.counts_days:
            days[rows] = days_of_serials(alike.cells)
            continue
        dates = _read(alike)
        found_forms.update(dates.forms)
        if not isinstance(dates.days, Text):
            days[rows] = dates.days
        elif dates.days in (open_order(column.name), _both_orders(column.name)):
            return dates
    return Dates(
        days=days, day_first=column.day_first, forms=tuple(form for form in get_args(Form) if form in found_forms)
    )


def _read(column: Column) -> Dates:
    # Dates repeat once their times are gone, so each different one is worked out once.
    with_hours = pc.dictionary_encode(_without_minutes(column.cells)).combine_chunks()
    without_hours = pc.dictionary_encode(pc.replace_substring_regex(with_hours.dictionary, _HOUR, " 0:"))
    written = [read_date(text) for text in without_hours.dictionary.to_pylist()]
    dates = [date for date in written if date]

    day_first = _is_day_first(dates, column.day_first)
    forms = tuple(form for form in get_args(Form) if any(form in date.forms for date in dates))
    if refusal := _refusal(column.name, dates, day_first):
        return Dates(days=refusal, day_first=day_first, forms=forms)
    days = np.array([_days_since_epoch(date, day_first) for date in written], float)
    days_with_hours = days[without_hours.indices.to_numpy()]
    return Dates(days=days_with_hours[with_hours.indices.to_numpy()], day_first=day_first, forms=forms)


def _without_minutes(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if matches(take(cells, spaced(len(cells), _SAMPLE)), TIME_BEFORE_YEAR).any():
        cells = pc.replace_substring_regex(cells, TIME_BEFORE_YEAR, r"\1")
    return pa.chunked_array([_to_first_colon(chunk) for chunk in cells.chunks if len(chunk)], pa.string())


def _to_first_colon(cells: pa.Array) -> pa.Array:
    """Each cell up to and including its first colon. A regular expression would take ten times as long."""
    text, starts = bytes_of(cells)
    if ord(":") not in text:
        return cells
    colons = pc.find_substring(cells, ":").to_numpy()
    # The same bytes as twice as many cells: each one's start, and then its rest.
    offsets = np.append(np.repeat(starts, 2), len(text)).astype(np.int32)
    offsets[1::2] = np.where(colons < 0, offsets[2::2], starts + colons + 1)
    halves = pa.StringArray.from_buffers(2 * len(cells), pa.py_buffer(offsets), pa.py_buffer(text))
    return halves.take(np.arange(0, len(halves), 2))


def _orders_shown(dates: Sequence[WrittenDate]) -> set[bool]:
    """Whether the day comes first, by each date in which only one number can be the month."""
    open_dates = [date for date in dates if date.may_be_swapped]
    return {date.month <= MONTHS for date in open_dates if (date.month > MONTHS) != ((date.day or 0) > MONTHS)}


def _is_day_first(dates: Sequence[WrittenDate], if_not_shown: bool | None) -> bool | None:
    if shown := _orders_shown(dates):
        return shown.pop() if len(shown) == 1 else None
    # Hardly anybody who writes dates with points puts the month first.
    if if_not_shown is None and any("." in date.text for date in dates if date.may_be_swapped):
        return True
    return if_not_shown


def _refusal(name: str, dates: Sequence[WrittenDate], day_first: bool | None) -> Text | None:
    if not dates or _lack_years(dates):
        return Text("“{name}” has no dates with a year: write them as 2024-01-31.", name=name)
    if day_first is None and any(date.may_be_swapped for date in dates):
        return _both_orders(name) if _orders_shown(dates) else open_order(name)
    return None


def open_order(name: str) -> Text:
    return Text(
        "“{name}” does not show which number is the day: choose the date order in the import options (--date-order).",
        name=name,
    )


def _both_orders(name: str) -> Text:
    return Text(
        "“{name}” has the day first in some dates, and the month in others: write them as 2024-01-31.", name=name
    )


def _lack_years(dates: Sequence[WrittenDate]) -> bool:
    """Whether the numbers in Jan-01 to Jan-31 are days. Years would not stop just where a month does."""
    if any(date.day is not None for date in dates):
        return False
    numbers = {int(date.year) for date in dates}
    return min(numbers) == 1 and max(numbers) in (_LONGEST_MONTH - 1, _LONGEST_MONTH)


def _days_since_epoch(date: WrittenDate | None, day_first: bool | None) -> float:
    if date is None:
        return np.nan
    written_day = 1 if date.day is None else date.day
    is_swapped = date.may_be_swapped and not day_first
    month = written_day if is_swapped else date.month
    day = date.month if is_swapped else written_day
    try:
        return (datetime.date(date.full_year, month, day) - _EPOCH).days
    except ValueError:  # Such as 30 February.
        return np.nan

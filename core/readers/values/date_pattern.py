"""Judges whether a cell, or a column, holds dates or times. Much that could be read as one is a code or a size."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import pyarrow as pa

from core.base import vocabulary
from core.base.arrays import spaced
from core.table.calendar_words import MONTHS
from core.table.cells import take
from core.table.durations import DURATION
from core.table.written_dates import TIME_BEFORE_YEAR, WrittenDate, read_date

#: A column holds dates if this share of its filled cells do, judged by so many of them.
DATE_SHARE = 0.8
_JUDGED_CELLS = 100
#: No date is longer, with its time and the name of its zone.
_LONGEST_CELL = 120
#: The same cells are asked about for the sheet, the header and the kind of column.
_REMEMBERED_CELLS = 2_048
#: Without a day, only a year in this range makes a date. 1001-01 is a code.
_LIKELY_YEARS = range(1800, 2100)
_LONGEST_MONTH = 31

_TWO_DIGITS = re.compile(r"\d\d")
#: Only these numbers alone are a month. 2024-1 is a term, 1/2024 a document, and 2024.01 and 202401 are amounts.
_MONTH_IN_NUMBERS = r"\d{4}[-/]\d\d|\d\d[-/]\d{4}"
#: Jan-24 and Jan '24 are months, while Mar 12 and MAR12 may be days, names or codes.
_MARK_BEFORE_SHORT_YEAR = r"[-/'’]\d\d$"


def is_date(text: str) -> bool:
    """Whether a cell is a date, a time, both, or a duration."""
    return len(text) <= _LONGEST_CELL and bool(_TWO_DIGITS.search(text)) and _is_date_or_time(text)


@lru_cache(_REMEMBERED_CELLS)
def _is_date_or_time(text: str) -> bool:
    return _whole_date(text) is not None or (":" in text and bool(_time_alone().match(text.strip())))


def are_dates(filled: pa.ChunkedArray) -> bool:
    """Whether a column holds dates or times, given the filled cells of a sample."""
    texts = take(filled, spaced(len(filled), _JUDGED_CELLS)).to_pylist()
    others = 0
    for text in texts:
        others += not is_date(text)
        if len(texts) - others < DATE_SHARE * len(texts):
            return False
    months = []
    for date in filter(None, map(_whole_date, set(texts))):
        if date.day is not None:
            return True
        months.append(date)
    return bool(texts) and not _are_seasons(texts) and not _are_numbered_codes(months)


def _whole_date(text: str) -> WrittenDate | None:
    """The date, if the text plainly is one and has nothing else but a time."""
    date = read_date(re.sub(TIME_BEFORE_YEAR, r"\1", text) if ":" in text else text)
    if date is None or (date.rest and not _after_date().fullmatch(date.rest)):
        return None
    is_likely = _is_likely_month(date) if date.day is None else _is_likely_day(date, date.day)
    return date if is_likely else None


def _is_likely_day(date: WrittenDate, day: int) -> bool:
    if date.text.isdecimal():
        # Alone, eight digits are a number. Only their column can show more.
        return ":" in date.rest or date.rest.startswith("T")
    if not date.may_be_swapped:
        return True
    # 90-60-90 is none. But the year may come first, as in 98-12-31.
    return date.month <= MONTHS or (day <= MONTHS and date.month <= _LONGEST_MONTH)


def _is_likely_month(date: WrittenDate) -> bool:
    if date.full_year not in _LIKELY_YEARS:
        return False
    if len(date.year) == 2:
        return bool(re.search(_MARK_BEFORE_SHORT_YEAR, date.text))
    return any(map(str.isalpha, date.text)) or bool(re.fullmatch(_MONTH_IN_NUMBERS, date.text))


def _are_seasons(texts: Sequence[str]) -> bool:
    """Whether 2010-11 and 2011-12 each run from one year into the next."""
    spans = {span.groups() for text in texts if (span := re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", text.strip()))}
    return len(spans) > 1 and all(int(end) == (int(start) + 1) % 100 for start, end in spans)


def _are_numbered_codes(months: Sequence[WrittenDate]) -> bool:
    """Whether these are SET-01, SET-02 and so on, rather than one month of several years, as in Dec-23 and Dec-24."""
    if len(months) < 2 or len({month.month for month in months}) > 1 or any(len(month.year) > 2 for month in months):
        return False
    return any(month.text.isupper() or month.year == "01" for month in months)


def _time() -> str:
    half_of_day = vocabulary.any_of(vocabulary.words("dates.half_of_day"))
    return rf"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?i:{half_of_day}))?"


@cache
def _time_alone() -> re.Pattern[str]:
    return re.compile(f"{_time()}$|{DURATION}")


@cache
def _after_date() -> re.Pattern[str]:
    """A unit such as 日, and a time such as "T093000Z", " at 9:30 pm" or " 09:30:00 GMT-0800 (PST)"."""
    units = vocabulary.words("dates.after_day") | vocabulary.words("dates.after_date")
    time = rf"(?:\D{{1,8}}{_time()}|T\d{{6}})"
    zone = r" ?(?:[A-Z][A-Za-z]{0,3})? ?(?:[-+]\d\d?(?::?\d\d)?)?(?: \(\D+\))?"
    return re.compile(rf"(?: ?{vocabulary.any_of(units)})?\.?(?:{time}{zone})?")

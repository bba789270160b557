"""Takes apart the date with which a text starts. `export/sql/dates.py` does the same in a database.

This reads all that can be a date. Whether it is likely to be one is for `readers/values/date_pattern.py` to judge.
"""

import re
from functools import cache
from typing import Literal, NamedTuple

from core.base import vocabulary
from core.table import calendar_words

#: What a query needs further steps for: 31. 1. 2024, Mon 31/01/2024, 31 Jan 2024, and 2024-Q1 or 2024-01.
Form = Literal["spaces", "weekday", "month name", "period"]

#: As in "Wed Oct 10 20:19:24 +0000 2018". Replacing this by its group leaves a date that is in one piece.
TIME_BEFORE_YEAR = r" \d\d?:\d\d.*( \d{4})\s*$"
#: A year of two digits from this one on lies in the 1900s, as in POSIX.
CENTURY_PIVOT = 69
#: Only a name of this length is read without a mark after it, as in 31JAN2024.
SHORT_NAME = 3

_LETTER = r"[^\W\d_]"
_GAP = r"[-/.,'’ ]{1,4}"
_LONG_YEAR = r"(?P<year>[12]\d{3})(?!\d)"
#: Two digits before a colon are an hour.
_YEAR = r"(?P<year>[12]\d{3}(?!\d)|\d\d(?![\d:]))"
_DAY = r"(?P<day>\d\d?)(?![\d:])"
#: Every date but those of three numbers has this within so many characters. Most tables are spared the vocabulary.
_YEAR_OR_WORD_AND_NUMBER = re.compile(rf"(?<!\d)[12]\d{{3}}|{_LETTER}{{2}}(?:{_GAP})?\d")
_LONGEST_DATE = 40


class WrittenDate(NamedTuple):
    #: Two or four digits.
    year: str
    month: int
    #: None for a month or a quarter.
    day: int | None
    forms: tuple[Form, ...]
    #: The text of the date, and what follows it.
    text: str
    rest: str
    #: Whether the day and the month are two numbers before the year. They are given as if the day came first.
    may_be_swapped: bool = False

    @property
    def full_year(self) -> int:
        year = int(self.year)
        if len(self.year) > 2:
            return year
        return year + (2000 if year < CENTURY_PIVOT else 1900)


def read_date(text: str) -> WrittenDate | None:
    text = text.strip()
    if date := _in_numbers(text):
        return date
    if not _YEAR_OR_WORD_AND_NUMBER.search(text, 0, _LONGEST_DATE):
        return None
    return _with_month_name(text) or _period(text) or _after_weekday(text)


@cache
def _numeric_shapes() -> list[re.Pattern[str]]:
    def gap(units: str) -> str:
        return f"(?:(?:[-/.]|{vocabulary.any_of(vocabulary.words(units))}) ?)"

    shapes = [
        rf"(?P<year>\d{{4}}){gap('dates.after_year')}(?P<month>\d\d?){gap('dates.after_month')}(?P<day>\d\d?)(?!\d)",
        r"(?P<day>\d\d?)[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<year>\d{4}|\d\d)(?!\d)",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
    ]
    return [re.compile(shape, re.ASCII) for shape in shapes]


def _in_numbers(text: str) -> WrittenDate | None:
    if not text[:1].isdecimal():
        return None
    for shape in _numeric_shapes():
        if parts := shape.match(text):
            return WrittenDate(
                year=parts["year"],
                month=int(parts["month"]),
                day=int(parts["day"]),
                forms=("spaces",) if " " in parts[0] else (),
                text=parts[0],
                rest=text[parts.end() :],
                may_be_swapped=parts.start("year") > 0,
            )
    return None


@cache
def _named_shapes() -> list[re.Pattern[str]]:
    ordinal = f"(?:{vocabulary.any_of(vocabulary.words('calendar.ordinal'))}(?={_GAP}))?"
    filler = f"(?:{_GAP}{vocabulary.any_of(vocabulary.words('calendar.filler'))}(?={_GAP}))?"
    month = rf"(?P<month>{_LETTER}{{{SHORT_NAME}}}(?=\d)|{_LETTER}+(?!\w))"
    gap = f"{filler}(?:{_GAP})?"
    shapes = [
        f"{_DAY}{ordinal}{gap}{month}{gap}{_YEAR}",
        f"{month}{gap}{_DAY}{ordinal}{_GAP}{_YEAR}",
        f"{month}{gap}{_LONG_YEAR}",
        rf"{month}{gap}(?P<year>\d\d)$",
        f"{_LONG_YEAR}{gap}{month}(?:{gap}{_DAY}|$)",
    ]
    return [re.compile(shape, re.IGNORECASE) for shape in shapes]


def _with_month_name(text: str) -> WrittenDate | None:
    for shape in _named_shapes():
        parts = shape.match(text)
        if parts and (month := calendar_words.months().get(parts["month"].lower())):
            day = parts.groupdict().get("day")
            return WrittenDate(
                year=parts["year"],
                month=month,
                day=int(day) if day else None,
                forms=("month name",),
                text=parts[0],
                rest=text[parts.end() :],
            )
    return None


def _period(text: str) -> WrittenDate | None:
    words = calendar_words.spaced_out(text)
    parts = re.fullmatch(r"(?P<year>[12][0-9]{3})(?P<name>.+)", words)
    parts = parts or re.fullmatch(r"(?P<name>.+)(?P<year>[12][0-9]{3})", words)
    if parts and (month := calendar_words.periods().get(parts["name"].strip())):
        return WrittenDate(year=parts["year"], month=month, day=None, forms=("period",), text=text, rest="")
    return None


def _after_weekday(text: str) -> WrittenDate | None:
    parts = re.match(f"({_LETTER}+){_GAP}(.+)", text)
    if not parts or parts[1].lower() not in calendar_words.weekdays():
        return None
    date = _in_numbers(parts[2]) or _with_month_name(parts[2])
    return date._replace(forms=("weekday", *date.forms)) if date else None

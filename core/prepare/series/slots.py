"""The places in a column's name that could say a time: its numbers, and the names of months and weekdays."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from core.base import vocabulary
from core.table import calendar_words

#: A "step" is a period of any length.
Unit = Literal["year", "quarter", "month", "week", "day", "hour", "step"]

_WORDS: dict[Unit, str] = {
    "year": "series.year",
    "quarter": "series.quarter",
    "month": "series.month",
    "week": "series.week",
    "day": "series.day",
    "hour": "series.hour",
    "step": "series.step",
}
_LETTERS: dict[Unit, str] = {
    "quarter": "series.quarter_letter",
    "month": "series.month_letter",
    "week": "series.week_letter",
    "day": "series.day_letter",
    "hour": "series.hour_letter",
    "step": "series.step_letter",
}

#: Chinese, Japanese and Korean start here. They mark no ends of words.
_FIRST_EAST_ASIAN = "\u2e80"
#: A word also ends before a capital, as in "SalesJan".
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_\u2e80-\uffff][^\W\d_A-Z\u2e80-\uffff]*")
_NUMBER = r"\d{1,18}"
#: What may stand between a number and its unit.
_JOINERS = " _-.:"


class Slot(NamedTuple):
    start: int
    end: int
    #: In lower case.
    text: str


class UnitWord(NamedTuple):
    unit: Unit
    #: Whether it is a single letter, which may well mean something else.
    is_letter: bool
    #: The characters from the slot to the word's far end. Negative if the word comes first.
    reach: int


def slots_of(name: str) -> list[Slot]:
    found = (Slot(match.start(), match.end(), match[0].lower()) for match in _part().finditer(name))
    return [slot for slot in found if slot.text.isdecimal() or slot.text in _calendar_words()]


def gaps_of(name: str, slots: list[Slot]) -> list[str]:
    """The text before each slot, and that after the last."""
    starts = [0, *(slot.end for slot in slots)]
    ends = [*(slot.start for slot in slots), len(name)]
    return [name[start:end] for start, end in zip(starts, ends, strict=True)]


def calendar_numbers(words: Iterable[str]) -> tuple[Unit, list[int]] | None:
    """Their numbers from 1, if these words are all months, all weekdays or all quarters."""
    words = list(words)
    for unit, numbers in _calendars().items():
        if all(word in numbers for word in words):
            return unit, [numbers[word] for word in words]
    return None


def unit_before(gap: str) -> UnitWord | None:
    """The unit that ends the text before a number, as in "Sales week 3"."""
    text = gap.rstrip(_JOINERS)
    words = [match for match in _WORD.finditer(text) if match.end() == len(text)]
    return _unit_word(words[0][0], words[0].start() - len(gap)) if words else None


def unit_after(gap: str) -> UnitWord | None:
    """The unit that starts the text after a number, as in "3月销量" and "13h"."""
    text = gap.lstrip(_JOINERS)
    skipped = len(gap) - len(text)
    match = _east_asian_unit().match(text) or _WORD.match(text)
    word = _unit_word(match[0], skipped + match.end()) if match else None
    return None if word and word.is_letter and skipped else word


def unit_named_in(text: str) -> Unit | None:
    """The first unit that a formula or a column's name mentions."""
    words = [*_WORD.findall(text), *_east_asian_unit().findall(text)]
    return next((_units()[word.lower()] for word in words if word.lower() in _units()), None)


def ordinal_length(gap: str) -> int:
    """How many of the last characters before a number belong to it, as in "第3周"."""
    return max((len(mark) for mark in vocabulary.words("series.ordinal") if gap.endswith(mark)), default=0)


def _unit_word(word: str, reach: int) -> UnitWord | None:
    word = word.lower()
    if word in _units():
        return UnitWord(_units()[word], is_letter=False, reach=reach)
    if word in _letters():
        return UnitWord(_letters()[word], is_letter=True, reach=reach)
    return None


@cache
def _units() -> dict[str, Unit]:
    return {word: unit for unit, kind in _WORDS.items() for word in vocabulary.words(kind)}


@cache
def _letters() -> dict[str, Unit]:
    return {letter: unit for unit, kind in _LETTERS.items() for letter in vocabulary.words(kind)}


@cache
def _calendars() -> dict[Unit, dict[str, int]]:
    return {
        "month": calendar_words.months() | _numbered("series.months"),
        "day": _numbered("series.weekdays"),
        "quarter": _numbered("series.quarters"),
    }


def _numbered(kind: str) -> dict[str, int]:
    runs = (entry.split(",") for entry in sorted(vocabulary.words(kind)))
    return {word.strip(): number for run in runs for number, word in enumerate(run, start=1)}


@cache
def _calendar_words() -> frozenset[str]:
    return frozenset(word for numbers in _calendars().values() for word in numbers)


@cache
def _part() -> re.Pattern[str]:
    return re.compile(f"{_NUMBER}|{_any_east_asian(_calendar_words())}|{_WORD.pattern}")


@cache
def _east_asian_unit() -> re.Pattern[str]:
    return re.compile(_any_east_asian(_units()))


def _any_east_asian(words: Iterable[str]) -> str:
    return vocabulary.any_of([word for word in words if word >= _FIRST_EAST_ASIAN])

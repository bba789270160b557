"""What a number format makes of a number: a date, a time of day, a duration, or digits padded with zeros."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from core.table.sheet_cells import GENERAL, NumberFormat

Meaning = Literal["number", "date", "time", "duration"]

#: Built-in formats, from ECMA-376 part 1, 18.8.30. Those from 27 to 36 and from 50 to 58 are East Asian, and those from
#: 71 on Thai. Some of them are dates in one language and times in another, which the value then shows.
_DATES = {*range(14, 18), 22, *range(27, 32), 34, 35, 36, *range(50, 59), *range(71, 75), 77, 81}
_TIMES = {*range(18, 22), 32, 33, 45, 47, 75, 76, 78, 80}
_DURATIONS = {46, 79}
#: Formats from this number on are a workbook's own.
_FIRST_CUSTOM = 164

#: What is shown as it stands, or not at all: quotations, escaped and filling characters, colours, conditions, locales.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general', re.IGNORECASE)
#: Such as 00000, perhaps followed by a space or by the sections for negative numbers.
_ZEROS = re.compile(r"(0{2,})(?:_.|;.*)?")


def formats_of_styles(numbers: Iterable[int], codes: Mapping[int, str]) -> list[NumberFormat]:
    """Each style's format, from its number and the codes that the workbook gives for some numbers."""
    formats = [codes.get(number) or (number if 0 < number < _FIRST_CUSTOM else GENERAL) for number in numbers]
    return formats or [GENERAL]


def meaning_of(number_format: NumberFormat | None) -> Meaning:
    if isinstance(number_format, str):
        return _meaning_of_code(number_format)
    if number_format in _DATES:
        return "date"
    if number_format in _TIMES:
        return "time"
    return "duration" if number_format in _DURATIONS else "number"


def _meaning_of_code(code: str) -> Meaning:
    positive, _, _ = _LITERAL.sub("", code).lower().partition(";")
    if "[" in positive:
        return "duration"
    # Beside hours or seconds, an m is a minute. Japanese and Chinese write the day of the week as aaa.
    if re.search("[dy]|mmm|aaa", positive):
        return "date"
    if re.search("[hs]", positive):
        return "time"
    return "date" if "m" in positive else "number"


def padded_digits(number_format: NumberFormat | None) -> int:
    """How many digits a format pads a number to with zeros, or 0 if it does not."""
    zeros = _ZEROS.fullmatch(number_format) if isinstance(number_format, str) else None
    return len(zeros[1]) if zeros else 0

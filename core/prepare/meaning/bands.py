"""Puts bands such as "Under 18", "18-24" and "$150,000+" in the order of their numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.prepare.meaning.answers import may_be_no_answer, words_of
from core.table.table import level_key

_FEWEST_BANDS = 3
_MOST_BANDS = 40
_NUMBER = re.compile(r"(?P<digits>\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+)(?P<decimals>[.,]\d\d?)?\s?(?P<size>k\b|[千万])?")
_SIZES = {None: 1, "k": 1_000, "千": 1_000, "万": 10_000}


def band_order(levels: Sequence[str]) -> tuple[str, ...]:
    """The bands from the lowest, or nothing unless they follow each other without overlapping."""
    if not _FEWEST_BANDS <= len(levels) <= _MOST_BANDS or sum(map(_has_digits, levels)) < _FEWEST_BANDS:
        return ()
    numbers = {level: _numbers_in(level) for level in levels if not may_be_no_answer(level)}
    if not all(1 <= len(found) <= 2 for found in numbers.values()):
        return ()
    # Single numbers alone, as in "Store 2", are names.
    if not any(len(found) == 2 or _is_open(level) for level, found in numbers.items()):
        return ()
    # "Under 18" has the first number of "18-24", and so comes before it.
    order = sorted(numbers, key=lambda level: (numbers[level], not _is_below(level)))
    every_number = [number for level in order for number in numbers[level]]
    return tuple(order) if all(low <= high for low, high in pairwise(every_number)) else ()


def _has_digits(level: str) -> bool:
    return any(map(str.isdecimal, level))


def _numbers_in(level: str) -> list[float]:
    found = list(_NUMBER.finditer(level_key(level)))
    numbers = [float(re.sub(r"\D", "", each["digits"]) + (each["decimals"] or "").replace(",", ".")) for each in found]
    sizes = [_SIZES[each["size"]] for each in found]
    # In "10-20k" the size is that of both.
    if len(found) == 2 and sizes[0] == 1 and numbers[0] <= numbers[1]:
        sizes[0] = sizes[1]
    return [number * size for number, size in zip(numbers, sizes, strict=True)]


def _is_open(level: str) -> bool:
    return _is_below(level) or any(word in level_key(level) for word in words_of("answers.above"))


def _is_below(level: str) -> bool:
    return any(word in level_key(level) for word in words_of("answers.below"))

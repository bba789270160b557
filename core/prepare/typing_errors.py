"""Recognises a lone value that lies so far beyond all the others that it can only be a typing error."""

import math
from collections.abc import Sequence

import numpy as np

from core.base.arrays import Vector
from core.base.formatting import listing, shorten
from core.base.text import Text, plural
from core.readers.values.amounts import amounts
from core.table.meaning import MissingCode
from core.table.table import Column

#: A typing error is at least this many times as far from zero as every other value.
TIMES_BEYOND = 100
#: A column may hold this many, each that far beyond the next. Two of like size are taken as real.
MOST_ERRORS = 3
#: With fewer other values than this, not counting zeros, nobody could say what is usual.
FEWEST_OTHERS = 8

#: How long a column's tail is shows in its largest values: one in so many, kept between the next two counts.
_TAIL_ONE_IN = 5
_SHORTEST_TAIL = 5
_LONGEST_TAIL = 50
#: In a power-law tail, the logarithm of the largest value's lead is exponential, with the tail's index as its mean.
#: A lead of this many means comes about by chance in one column of several thousand.
_UNLIKELY_LEAD = 9
#: A limit starts with one of these digits, so that it reads easily and tells little about any row.
_ROUND_DIGITS = (5, 2, 1)


def typing_error_limit(ordered: Vector) -> float | None:
    """A round size that only the typing errors among these sorted values exceed, or None if there are none."""
    zeros = np.searchsorted(ordered, 0, "right") - np.searchsorted(ordered, 0, "left")
    # Where most rows have nothing, such as claims or donations, the rare large amount is the point of the column.
    if zeros > len(ordered) / 2:
        return None
    sizes = _largest_sizes(ordered, MOST_ERRORS + _LONGEST_TAIL + 1)
    tail_length = min(max(len(ordered) // _TAIL_ONE_IN, _SHORTEST_TAIL), _LONGEST_TAIL)

    limit = None
    for errors in range(1, MOST_ERRORS + 1):
        others = sizes[errors:]
        if len(others) < FEWEST_OTHERS or sizes[errors - 1] / TIMES_BEYOND < others[0]:
            break
        if not _continues_the_tail(sizes[errors - 1], others[: tail_length + 1]):
            limit = _round_below(TIMES_BEYOND * float(others[0]))
    if limit is None or _is_constant_within(ordered, limit):
        return None
    return limit


def rows_past(column: Column, limit: float, missing_codes: Sequence[MissingCode] = ()) -> tuple[int, ...]:
    """The rows of a number column that are farther from zero than the limit, and do not hold a code for "missing"."""
    return tuple(np.flatnonzero(np.abs(amounts(column, missing_codes)) > limit).tolist())


def typing_error_text(column: Column, rows: Sequence[int], title: str) -> Text:
    """Rows are numbered as in Rows: from 1, under the header."""
    cells = [
        Text("{cell} in row {row:,}", cell=shorten(column.cells[row].as_py()), row=row + 1)
        for row in rows[:MOST_ERRORS]
    ]
    return plural(
        "“{name}” is {cells}, so far beyond its other values that it looks like a typing error and counts as blank.",
        "“{name}” has {n:,} values that lie so far beyond the others that they look like typing errors and count as "
        "blank, such as {cells}.",
        len(rows),
        name=title,
        cells=listing(cells),
    )


def _largest_sizes(ordered: Vector, count: int) -> Vector:
    """How far from zero the farthest values are, from the farthest. Zeros are left out."""
    ends = ordered if len(ordered) <= 2 * count else np.concatenate([ordered[:count], ordered[-count:]])
    sizes = np.sort(np.abs(ends[ends != 0]))
    return sizes[::-1][:count]


def _continues_the_tail(size: float, tail: Vector) -> bool:
    """Whether values that thin out as the `tail` does, which runs from its largest, could well have reached `size`."""
    logarithms = np.log(tail)
    # Hill's estimate: A simple general approach to inference about the tail of a distribution, 1975.
    tail_index = (logarithms[:-1] - logarithms[-1]).mean()
    lead = math.log(size) - logarithms[0]
    return bool(lead < _UNLIKELY_LEAD * tail_index)


def _round_below(size: float) -> float:
    exponent = math.floor(math.log10(size))
    candidates = (float(f"{digit}e{power}") for power in (exponent, exponent - 1) for digit in _ROUND_DIGITS)
    return next(candidate for candidate in candidates if candidate < size)


def _is_constant_within(ordered: Vector, limit: float) -> bool:
    """Then the lone value is all that the column has to say."""
    lowest = ordered[np.searchsorted(ordered, -limit, "left")]
    highest = ordered[np.searchsorted(ordered, limit, "right") - 1]
    return bool(lowest == highest)

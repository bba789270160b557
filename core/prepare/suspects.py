"""Finds numbers that look like codes for "missing": 99 on a scale of 1 to 5, -200 among readings, a heap of zeros."""

import re
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector

#: How codes are written above the real values: 7, 8 and 9; 77, 888 and 9999; 97, 998 and 99.9; and the highest numbers
#: of 8, 16 and 32 bits, which a sensor sends for no reading.
_HIGH_CODE = re.compile(r"[789]|([6-9])\1+|9+[5-8]|9{2,}\.9+|255|32767|65535|2147483647|4294967295")
#: And below them: -1 to -9; -66 and -999; -98 and -99.9; -100 and -200; and the lowest numbers of 8 and 16 bits.
_LOW_CODE = re.compile(r"-(?:[1-9]|66|77|88|([1-9])\1{2,}|9+[5-9]|9+\.9+|[12]00+|12[78]|3276[78])")
#: Of these, the one that is also a common real value, as the brightest of a picture's points.
_HIGHEST_BYTE = 255
#: No table has more codes at one end of a column.
_MOST_CODES = 9

#: A scale has whole numbers no farther from zero than this, and uses at least this share of those between its ends.
_SCALE_END = 10
_SCALE_DENSITY = 0.6
#: Codes of one digit are plain only beside a scale of this many points, and with so many rows for each real one.
_FEWEST_TELLING_POINTS = 4
_MOST_DIGIT_CODES = 0.3
#: A skipped question is often -2 or -3, also where no -1 occurs.
_LOWEST_EARLY_CODE = -3
#: A scale's end is a common answer, with at least this share of the rows. A count thins out before its stragglers.
_COMMON_END_SHARE = 0.05

#: A code lies this many times the range of the other values away from them, or less far if it makes a heap.
_CODE_GAP = 2
_HEAP_GAP = 1
#: So far away, it is plain whatever the other values are like.
_HUGE_GAP = 20
#: Chance seldom puts so many rows on one value far from the others.
_HEAP_ROWS = 3
#: With fewer different values than this, amounts may be a list of prices or sizes, with 99 as its last.
_FEWEST_READINGS = 8
#: A code this far from zero is plain even in a single row.
_UNMISTAKABLE = 600
#: Next to a real 0, a -1 is a code only if it has this many times as many rows. A tail would have fewer.
_HEAP_RATIO = 3

#: Zeros stand apart if the lowest reading is above this share of the readings' range. Blood pressure has 0.25.
_ZERO_GAP = 0.2


@dataclass(frozen=True)
class Suspect:
    value: float
    rows: int
    #: Whether it can hardly be anything but a code.
    is_plain: bool


@dataclass(frozen=True)
class Suspects:
    """A column's suspects in ascending order, and what the other values are like."""

    found: tuple[Suspect, ...] = ()
    #: The lowest and the highest of the others, if they are the points of a scale such as 1 to 5.
    scale: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class _Values:
    """Different values in ascending order, and the rows of each."""

    values: Vector
    rows: np.ndarray

    def part(self, start: int, stop: int) -> "_Values":
        return _Values(self.values[start:stop], self.rows[start:stop])

    def __len__(self) -> int:
        return len(self.values)

    @property
    def range(self) -> float:
        return float(self.values[-1]) - float(self.values[0])

    @property
    def has_every_point(self) -> bool:
        """Whether they count up from 0 or 1 without a gap."""
        return self.values[0] in (0, 1) and len(self) == self.range + 1

    @property
    def is_scale(self) -> bool:
        is_short = self.values[0] >= -_SCALE_END and self.values[-1] <= _SCALE_END
        return bool(is_short and len(self) >= _SCALE_DENSITY * (self.range + 1) and not (self.values % 1).any())


def suspects_among(ordered: Vector) -> Suspects:
    """`ordered` has one or more values, sorted."""
    if not (_has_shape(ordered[0], _LOW_CODE) or _has_shape(ordered[-1], _HIGH_CODE) or _has_zeros_apart(ordered)):
        return Suspects()
    firsts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    column = _Values(ordered[firsts], np.diff(firsts, append=len(ordered)))
    most_low = _count_shaped(column.values[:_MOST_CODES], _LOW_CODE)
    most_high = _count_shaped(column.values[::-1][:_MOST_CODES], _HIGH_CODE)

    # The most codes that all stand apart from what is left.
    ways = [(low, high) for low in range(most_low + 1) for high in range(most_high + 1) if low or high]
    for low, high in sorted(ways, key=sum, reverse=True):
        if found := _apart(column, start=low, stop=len(column) - high):
            return found
    if len(column) > _FEWEST_READINGS and _has_zeros_apart(ordered):
        return Suspects((Suspect(0.0, int(column.rows[0]), is_plain=False),))
    return Suspects()


def _has_shape(value: float, shape: re.Pattern[str]) -> bool:
    return bool(shape.fullmatch(f"{value:.15g}"))


def _count_shaped(outermost_first: Vector, shape: re.Pattern[str]) -> int:
    shaped = [_has_shape(value, shape) for value in outermost_first]
    return [*shaped, False].index(False)


def _has_zeros_apart(ordered: Vector) -> bool:
    zeros = int(np.searchsorted(ordered, 0, "right"))
    if ordered[0] != 0 or not _HEAP_ROWS <= zeros < len(ordered) / 2:
        return False
    return bool(ordered[zeros] > _ZERO_GAP * (ordered[-1] - ordered[zeros]))


def _apart(column: _Values, start: int, stop: int) -> Suspects | None:
    """All the values before `start` and from `stop` on, if they stand apart from those between."""
    if stop - start < 2:
        return None
    real = column.part(start, stop)
    found = []
    for codes, judge in ((column.part(0, start), _are_plain_below), (column.part(stop, len(column)), _are_plain_above)):
        is_plain = judge(codes, real) if len(codes) else False
        if is_plain is None:
            return None
        is_plain = is_plain and (real.is_scale or not _may_be_a_group(codes))
        pairs = zip(codes.values.tolist(), codes.rows.tolist(), strict=True)
        found += [Suspect(value, rows, is_plain) for value, rows in pairs]
    ends = (float(real.values[0]), float(real.values[-1]))
    return Suspects(tuple(found), scale=ends if real.is_scale else None)


def _may_be_a_group(codes: _Values) -> bool:
    """Beside readings, 97, 98 and 99 may be a tight group of their own. Nobody's readings are 997 to 999."""
    neighbours = np.count_nonzero(np.diff(codes.values) == 1)
    return bool(neighbours >= 2 and np.abs(codes.values).min() < _UNMISTAKABLE)


def _are_plain_above(codes: _Values, real: _Values) -> bool | None:
    """True for plain codes, False for doubtful ones, and None for real values."""
    lowest = float(codes.values[0])
    gap = lowest - float(real.values[-1])
    is_heap = codes.rows.sum() >= _HEAP_ROWS
    if real.is_scale and lowest > _SCALE_END:
        return None if lowest == _HIGHEST_BYTE else True
    if real.is_scale:
        return _are_plain_digits_above(codes, real)
    if lowest < _SCALE_END or gap <= (_HEAP_GAP if is_heap else _CODE_GAP) * real.range:
        return None
    # Where most rows have nothing, a heap at the top is the most that could be written down.
    is_mostly_zero = real.values[0] == 0 and real.rows[0] > real.rows.sum() / 2
    if is_mostly_zero and lowest == _HIGHEST_BYTE:
        return None
    are_readings = len(real) >= _FEWEST_READINGS and not is_mostly_zero
    is_unmistakable = lowest > _UNMISTAKABLE and not is_mostly_zero and gap > _CODE_GAP * real.range
    is_plainly_far = gap > _HUGE_GAP * real.range and len(real) > 2
    return bool(
        (is_heap and (are_readings or is_plainly_far)) or (is_unmistakable and (are_readings or len(codes) > 1))
    )


def _are_plain_digits_above(codes: _Values, real: _Values) -> bool | None:
    """For 7, 8 and 9 beside a scale. They may also be the stragglers of a count, or a group with high counts."""
    gap = codes.values[0] - real.values[-1]
    has_common_end = real.rows[-1] >= _COMMON_END_SHARE * real.rows.sum()
    are_few = codes.rows.sum() <= _MOST_DIGIT_CODES * real.rows.sum()
    if gap <= 1 or not (real.has_every_point and has_common_end and are_few):
        return None
    if len(real) < _FEWEST_TELLING_POINTS:
        may_be_a_group = bool((np.diff(codes.values) == 1).any())
        return None if may_be_a_group else False
    return bool(codes.rows.sum() >= _HEAP_ROWS and gap > 2)


def _are_plain_below(codes: _Values, real: _Values) -> bool | None:
    """As `_are_plain_above`."""
    highest = float(codes.values[-1])
    lowest_real = float(real.values[0])
    is_heap = codes.rows.sum() >= _HEAP_ROWS
    if highest > -_SCALE_END:
        return _are_plain_digits_below(codes, real)
    is_far = lowest_real - highest > _CODE_GAP * real.range
    if not is_far and lowest_real < 0:
        return None
    # A refund of 100 is written like a code, and so are the sales beside it.
    is_round = not (codes.values % 100).any()
    if is_round and not (real.values % 10).any():
        return None
    has_nines = "99" in f"{codes.values[0]:.15g}"
    return bool(is_heap or has_nines or (is_far and (real.is_scale or len(real) >= _FEWEST_READINGS)))


def _are_plain_digits_below(codes: _Values, real: _Values) -> bool | None:
    """For -1 to -9, which may also be the end of a tail, the lower half of a scale, or a group below zero."""
    gap = real.values[0] - codes.values[-1]
    # Surveys count their codes from -1 downwards, or from -9 upwards, and may leave out the first.
    is_from_an_end = codes.values[-1] == -1 or codes.values[0] == -9 or codes.values.tolist() == [-8]
    if real.is_scale and (is_from_an_end or codes.values[0] >= _LOWEST_EARLY_CODE):
        return _are_plain_below_a_scale(codes, real)
    if real.is_scale or not is_from_an_end:
        return None
    if real.values[0] < 0 or real.values[-1] <= _SCALE_END or codes.rows.sum() < 2:
        return None
    most_rows = codes.rows.max()
    continues_the_others = gap <= 1 and most_rows <= real.rows[0]
    if continues_the_others or (len(codes) > 1 and most_rows < _HEAP_ROWS):
        return None
    is_heap = most_rows >= (_HEAP_ROWS if gap > 1 else _HEAP_RATIO * real.rows[0])
    # Several in a row may be the low end of the readings, as an oversold stock is.
    return bool(is_heap and (len(codes) == 1 or codes.values[0] == -9))


def _are_plain_below_a_scale(codes: _Values, real: _Values) -> bool | None:
    gap = real.values[0] - codes.values[-1]
    is_two_sided = real.values[0] == -real.values[-1]
    is_lower_half = np.array_equal(-codes.values[::-1], real.values[real.values > 0])
    if not (real.has_every_point or is_two_sided) or is_lower_half or gap <= (2 if is_two_sided else 1):
        return None
    are_few = codes.rows.sum() <= _MOST_DIGIT_CODES * real.rows.sum()
    is_commonest_code = len(codes) == 1 and codes.values[0] in (-1, -9)
    return bool(codes.rows.sum() >= _HEAP_ROWS and (are_few or is_commonest_code))

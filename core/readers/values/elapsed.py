"""Durations as people write them, in seconds: 6:18, -0:07:46, 1h 30m, 2 days 03:04:05 or PT1H30M.

A duration is up to four numbers, each followed by a word or a colon. `export/sql/elapsed.py` is this file's twin.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask, Vector
from core.readers.values.numbers import parse_numbers
from core.readers.values.units import seconds_by_word
from core.table.cells import flags, matches

MOST_PARTS = 4
MINUTE = 60
HOUR = 3_600
DAY = 86_400
#: What may stand before the first number, and around a word.
BEFORE_PARTS = " +−-PT"
AROUND_WORDS = " ,.+-\r"
#: ISO 8601 counts months with the same letter as minutes, but before its T.
_ISO_MONTHS = "^ *-?P[^T]*M"
_PART = "(?P<number{0}>[0-9]+(?:[.,][0-9]+)?|)(?P<word{0}>[^0-9]*)"
_PARTS = f"^[{BEFORE_PARTS.replace('-', '')}-]*" + "".join(map(_PART.format, range(MOST_PARTS))) + "$"


def parse_durations(cells: pa.ChunkedArray, clock_has_hours: bool = False) -> Vector:
    """Each cell's seconds, or NaN. Durations repeat, so each different one is worked out once."""
    different = pc.unique(cells)
    seconds = _seconds(pa.chunked_array([different]), HOUR if clock_has_hours else MINUTE)
    return seconds[pc.index_in(cells, different).to_numpy()]


def _seconds(cells: pa.ChunkedArray, short_clock_unit: int) -> Vector:
    parts = pc.extract_regex(cells, _PARTS)
    numbers = [_numbers(pc.struct_field(parts, f"number{place}")) for place in range(MOST_PARTS)]
    words = [pc.utf8_trim(pc.struct_field(parts, f"word{place}"), AROUND_WORDS) for place in range(MOST_PARTS)]
    has_colon = [flags(pc.equal(word, ":")) for word in words]
    named = [_units_of(word) for word in words]

    # The word after 1:30 h is that of its first number.
    is_named_last = (named[1] == HOUR) | (named[1] == MINUTE)
    clock_unit = np.select([has_colon[1], is_named_last], [HOUR, named[1]], short_clock_unit)
    first_unit = np.where(has_colon[0], clock_unit, named[0])
    unit = first_unit
    first = numbers[0] * unit
    # Python and pandas write minus one hour as "-1 day, 23:00:00", and PostgreSQL gives each part its sign.
    is_only_first_signed = (unit == DAY) & has_colon[1] & ~matches(cells, "-.*-")
    rest = np.zeros(len(cells))
    for place in range(1, MOST_PARTS):
        follows_colon = has_colon[place - 1]
        has_no_word = flags(pc.equal(words[place], "")) | (follows_colon & (named[place] == first_unit))
        unit = _next_unit(
            unit,
            own=np.where(follows_colon, np.nan, named[place]),
            may_count_sixtieths=(has_colon[place] | has_no_word) & (numbers[place] < MINUTE),
            has_colon=has_colon[place],
        )
        rest += np.where(np.isnan(numbers[place]), 0, numbers[place] * unit)

    is_negative = matches(cells, "^[^0-9]*[-−]")
    seconds = np.where(is_negative, -first, first) + np.where(is_negative & ~is_only_first_signed, -rest, rest)
    seconds[matches(cells, _ISO_MONTHS) | matches(cells, ": *$")] = np.nan
    # Zero needs no unit.
    seconds[matches(cells, "^ *0 *$")] = 0
    return seconds


def _numbers(texts: pa.ChunkedArray) -> Vector:
    return parse_numbers(pc.replace_substring(pc.fill_null(texts, ""), ",", "."), ".")


def _units_of(words: pa.ChunkedArray) -> Vector:
    """The seconds that each word stands for, or NaN."""
    if pc.all(pc.is_in(pc.drop_null(words), pa.array(["", ":"], pa.string())), min_count=0).as_py():
        return np.full(len(words), np.nan)
    known = seconds_by_word()
    places = pc.index_in(words, pa.array(list(known), pa.string()))
    return pa.array(list(known.values()), pa.float64()).take(places).to_numpy(zero_copy_only=False)


def _next_unit(last: Vector, *, own: Vector, may_count_sixtieths: Mask, has_colon: Mask) -> Vector:
    """NaN unless it is smaller than the last. A number without a word counts sixtieths, as in 1:30 and 1h30."""
    are_sixtieths = may_count_sixtieths & ((last == HOUR) | (last == MINUTE))
    unit = np.select([has_colon & (last == DAY), are_sixtieths], [HOUR, last / MINUTE], own)
    return np.where(unit < last, unit, np.nan)

"""Works out whether a column holds durations. 6:18 may as well be a time of day, so its name and values decide."""

import re
from functools import cache

import numpy as np
import pyarrow as pa

from core.base import vocabulary
from core.base.arrays import Vector
from core.base.names import as_words
from core.readers.raw import RawColumn
from core.readers.values.elapsed import DAY, HOUR, MINUTE, parse_durations
from core.table.cells import matches
from core.table.format_codes import shows_elapsed_time
from core.table.number_style import NumberStyle

#: Only a cell with two numbers and a colon or letters between them, or one of ISO 8601, can show a duration.
_MAY_BE_ONE = r"^ *[-+−]?(?:[0-9]+(?::[0-5][0-9]| ?[^-0-9 :/.,]+[ ,.+-]*[0-9])|P(?:[0-9]+D)?T[0-9])"
SHORT_CLOCK = r"^ *[-+−]?[0-9]+:[0-9][0-9](?:[.,][0-9]+)? *$"
_LONG_CLOCK = r"^ *[-+−]?[0-9]+:[0-9][0-9]:[0-9][0-9](?:[.,][0-9]+)? *$"
#: Only seconds have fractions.
_FRACTION_IN_SHORT_CLOCK = "^[^:]*:[0-9]+[.,]"
#: As the French write both an hour and a half and half past one, 1h30, and as others do, 1:30 h.
_HOURS_AND_MINUTES = r"^ *[0-9]+(?: ?[hH] ?(?:[0-9][0-9])?|:[0-9][0-9] ?(?:h|hrs?|hs)\.?) *$"
#: Such as the 3:1 of a score, or the 1m75 of a height.
_LOOKALIKE = r":[0-9](?:[^0-9]|$)|[0-9] ?[mM] ?[0-9]+ *$|^ *[0-9]+[A-Z][0-9]+[A-Z] *$"

#: This share of the filled cells must be durations.
_LEAST_SHARE = 0.8
#: Few things are timed only before this hour of the day, whereas most durations end before it.
_SMALL_HOURS = 7
_MOSTLY = 0.95
#: So many times in ascending order are those of a log.
_FEWEST_FOR_A_LOG = 8


def style_of_durations(raw: RawColumn, filled: pa.ChunkedArray) -> NumberStyle | None:
    """`filled` is from the column's sample."""
    if not matches(filled, _MAY_BE_ONE).any():
        return None
    is_declared = _is_declared(raw)
    is_read = ~np.isnan(parse_durations(filled)) & ~matches(filled, _LOOKALIKE)
    if is_read.mean() < _LEAST_SHARE and not (is_declared and is_read.any()):
        return None
    cells = filled.filter(is_read)
    name = as_words(f"{raw.name} {raw.meaning.wording.label}")
    is_clock = matches(cells, f"{SHORT_CLOCK}|{_LONG_CLOCK}|{_HOURS_AND_MINUTES}|^ *0 *$")
    if is_clock.all() and not is_declared and not _are_clocks_durations(cells, name):
        return None
    return NumberStyle(form="duration", clock_has_hours=_has_hours(cells, name))


def has_short_clocks(cells: pa.ChunkedArray) -> bool:
    """Whether any is written as 6:18, which does not show its units."""
    return bool(matches(cells, SHORT_CLOCK).any())


def has_long_clocks(cells: pa.ChunkedArray) -> bool:
    return bool(matches(cells, _LONG_CLOCK).any())


def _is_declared(raw: RawColumn) -> bool:
    return raw.sheet_cells is not None and any(map(shows_elapsed_time, raw.sheet_cells.formats))


def _are_clocks_durations(cells: pa.ChunkedArray, name: str) -> bool:
    if _names(name, vocabulary.words("durations.duration_name")):
        return True
    if _names(name, vocabulary.words("durations.time_of_day_name")):
        return False
    if _names_hours(name) or _names_minutes(name):
        return True
    # The seconds since midnight, if these are times of day.
    times = parse_durations(cells, clock_has_hours=True)
    if _are_ratios(cells):
        return False
    if times.min() < 0 or times.max() > DAY or matches(cells, _FRACTION_IN_SHORT_CLOCK).any():
        return True
    return bool((times < _SMALL_HOURS * HOUR).mean() >= _MOSTLY and times.any() and not _is_log(times))


def _are_ratios(cells: pa.ChunkedArray) -> bool:
    """Whether they are shares of a hundred, as 60:40 is."""
    return all(sum(map(int, re.findall("[0-9]+", cell))) == 100 for cell in cells.to_pylist())


def _is_log(times: Vector) -> bool:
    """Whether they are the moments of one night, which start at midnight or rise in even steps."""
    steps = np.diff(times)
    if len(times) < _FEWEST_FOR_A_LOG or (steps < 0).any():
        return False
    # The results of a race are in order too, but even the winner takes a good part of the last one's time.
    return bool(times[0] < times[-1] / _FEWEST_FOR_A_LOG or len(np.unique(steps)) == 1)


def _has_hours(cells: pa.ChunkedArray, name: str) -> bool:
    """Whether 7:30, in this table or the next, is hours and minutes."""
    if matches(cells, _FRACTION_IN_SHORT_CLOCK).any():
        return False
    if not has_short_clocks(cells):
        # Where no duration has seconds, they are what a shorter one leaves out.
        return not (parse_durations(cells) % MINUTE).any()
    # Beside 1:02:03, it is the hours.
    return _names_hours(name) and not _names_minutes(name) and not has_long_clocks(cells)


def _names_hours(name: str) -> bool:
    return _names(name, vocabulary.words("durations.hours_name"))


def _names_minutes(name: str) -> bool:
    return _names(name, vocabulary.words("durations.minutes_name"))


def _names(name: str, words: frozenset[str]) -> bool:
    return bool(_any_of(words).search(name))


@cache
def _any_of(words: frozenset[str]) -> re.Pattern[str]:
    return re.compile(vocabulary.any_word_of(words))

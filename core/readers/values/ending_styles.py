"""Works out what the endings of a column's numbers are: flags, magnitudes, units, or a sign that these are labels.

One cell cannot tell. 5 b may be a break in a series, five billion or a flat, so the whole column decides.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector
from core.base.formatting import display_width
from core.readers.values.account_sides import has_crores, side_of, style_of_sides
from core.readers.values.currencies import currency_in
from core.readers.values.endings import BOUNDS, PARTS, EndedNumber, any_character_of, ending_key, parts_of
from core.readers.values.numbers import parse_numbers
from core.readers.values.shared_endings import FEW_LEVELS, FEW_REPEATED_LEVELS, TERSE_SCORE, style_of_shared_ending
from core.readers.values.units import factors_of, is_currency, magnitudes, plain_currency, unit_named_by, unit_of
from core.table.cells import matches
from core.table.number_style import NumberStyle

#: A number with a bound before it or something after it, but no date, time, range or fraction.
_MAY_HAVE_AN_ENDING = (
    rf"^[^0-9]{{0,6}}[0-9][0-9.,' ]*(?:[^-0-9.,' /:%]|[/%][^0-9])|^ *(?:{any_character_of(BOUNDS)}|\+/-)"
    f"|{TERSE_SCORE}"
)
#: A style must read this share of the cells that have endings. Among seats, only some end in B or K.
_LEAST_READ_SHARE = 0.8
#: Beside a text that we do not know as a unit, there may be this many bare numbers for each that has it.
_MOST_BARE_SHARE = 0.1
#: People shorten numbers from a thousand on, so bare ones beside them reach at least this.
_LEAST_BESIDE_MAGNITUDES = 100
#: Among mostly bare numbers, those with a unit may lie this many times beyond them. Farther off, the unit is another.
_MOST_TIMES_BEYOND_BARE = 3
#: From here on, a whole number with a letter is no house number or seat.
_LEAST_FIGURE = 2_500
#: Whole numbers with only the letter of this magnitude are seats or flats, as 3B is. Beyond it, 2.0T is an engine.
_BILLION = 1e9

#: The style that has the most flags.
_FLAGGED_PERCENTAGES = NumberStyle(form="flags", unit="%")


def may_have_endings(cells: pa.ChunkedArray) -> float:
    """The share of the cells that look like numbers with endings. It spares other text the vocabulary of units."""
    return float(matches(cells, _MAY_HAVE_AN_ENDING).mean()) if len(cells) else 0.0


def without_known_endings(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells, with only its number for each that has a flag, a magnitude, a unit or the side of an account."""
    parts = parts_of(cells)
    endings = set(pc.unique(parts.endings).to_pylist()) - {""}
    known = [ending for ending in endings if family_of(ending) is not None or side_of(ending_key(ending))]
    if len(known) < len(endings) and (shared := style_of_shared_ending(parts)):
        known += [ending for ending in endings if ending_key(ending) in factors_of(shared)]
    return pc.if_else(pc.is_in(parts.endings, pa.array(known, pa.string())), parts.numbers, cells)


def is_flag(ending: str) -> bool:
    """Whether an ending can be nothing but a flag or a footnote."""
    key = ending_key(ending)
    return key in factors_of(_FLAGGED_PERCENTAGES) and not unit_of(key)


def family_of(ending: str) -> str | None:
    """What endings that may share a column have in common: a base unit, or "" for the rest. None if it is unknown."""
    key = ending_key(ending)
    if is_flag(ending) or key in magnitudes():
        return ""
    unit = unit_of(unit_named_by(key))
    return unit.base if unit else None


def ending_in(text: str) -> str | None:
    """What follows the number with which a text starts, if it starts with one."""
    parts = _compiled_parts().match(text)
    return parts["ending"] if parts else None


def style_of_endings(others: pa.ChunkedArray, bare: Vector, decimal: str) -> NumberStyle | None:
    """From samples of the cells that are no ordinary numbers, and of the values of those that are."""
    cells = _cells_in(others, decimal)
    in_crores = has_crores(cells, bare)
    sides = None if in_crores else style_of_sides(cells, bare)
    if sides and sum(cell.key in factors_of(sides) for cell in cells) >= _LEAST_READ_SHARE * len(cells):
        return sides
    counts = {}
    for candidate in _candidates(cells, has_bare=len(bare) > 0):
        style = replace(candidate, has_crores=in_crores and candidate.form != "flags")
        read = [cell for cell in cells if cell.key in factors_of(style)]
        if read and len(read) >= _LEAST_READ_SHARE * len(cells) and _is_plausible(style, read, bare):
            counts[style] = len(read)
    if counts:
        # Of equally good styles, this takes the first.
        return max(counts, key=counts.__getitem__)
    # A bare zero needs no unit.
    has_few_bare = np.count_nonzero(bare) <= _MOST_BARE_SHARE * len(cells)
    return style_of_shared_ending(parts_of(others)) if has_few_bare else None


@cache
def _compiled_parts() -> re.Pattern[str]:
    return re.compile(PARTS)


def _cells_in(cells: pa.ChunkedArray, decimal: str) -> list[EndedNumber]:
    parts = parts_of(cells)
    values = parse_numbers(parts.numbers, decimal).tolist()
    return [
        EndedNumber(
            value=value,
            digits=number,
            key=ending_key(ending),
            is_joined=number[-1].isdigit() and not ending.startswith(("(", "[")),
            is_bound=bool(bound) or "+" in ending,
            is_whole=decimal not in number,
            currency=currency_in(number),
        )
        for value, bound, number, ending in zip(values, *(part.to_pylist() for part in parts), strict=True)
        if not np.isnan(value)
    ]


def _candidates(cells: Sequence[EndedNumber], has_bare: bool) -> Iterator[NumberStyle]:
    """From the likeliest, for the endings that are of several kinds: m, b, d or K."""
    named = _commonest([unit_named_by(cell.key) for cell in cells if cell.key not in magnitudes() or unit_of(cell.key)])
    currency = _commonest([cell.currency for cell in cells]) or plain_currency(named)
    is_percent = any(cell.key.startswith("%") for cell in cells)
    flags = NumberStyle(form="flags", unit="%" if is_percent else currency)
    multiples = NumberStyle(form="magnitudes", unit=currency)
    units = NumberStyle(form="units", unit=named)
    has_letters = any(cell.key not in ("", "%") for cell in cells)
    if not has_letters:
        yield flags
    elif currency:
        yield from (multiples, flags)
        if "/" in named:
            yield units
    elif not named:
        yield from (flags, multiples) if has_bare or not cells[0].is_joined else (multiples, flags)
    else:
        yield from (flags, units, multiples) if has_bare else (units, flags, multiples)


def _commonest(texts: Sequence[str]) -> str:
    """Of those that are not empty, whatever their order."""
    counts = Counter(filter(None, texts))
    return max(sorted(counts), key=counts.__getitem__, default="")


def _is_plausible(style: NumberStyle, cells: Sequence[EndedNumber], bare: Vector) -> bool:
    if _are_levels(cells, bare):
        return False
    if style.form == "flags":
        return _may_be_flags(style, cells, bare)
    if style.form == "magnitudes":
        return _may_be_magnitudes(style, cells, bare)
    return _may_be_units(style, cells, bare)


def _are_levels(cells: Sequence[EndedNumber], bare: Vector) -> bool:
    """Whether they are such as 4K, 720p, 20s, 3+, 5* or <=50K."""
    are_terse = all(cell.is_joined and _is_a_sign_at_most(cell.key) and not cell.currency for cell in cells)
    has_bounds = any(cell.is_bound for cell in cells)
    if not (has_bounds or (are_terse and _are_whole(cells, bare))):
        return False
    if len(bare) and (np.abs(bare).max() >= _LEAST_FIGURE or (bare % 1).any()):
        return False
    levels = len(set(cells)) + len(np.unique(bare))
    return levels <= FEW_LEVELS or levels <= min(FEW_REPEATED_LEVELS, (len(cells) + len(bare)) / 2)


def _is_a_sign_at_most(key: str) -> bool:
    """One Chinese character is a word, but a letter or a raised digit is not."""
    return len(key) <= 1 and display_width(key) <= 1


def _are_whole(cells: Sequence[EndedNumber], bare: Vector) -> bool:
    return all(cell.is_whole for cell in cells) and not (bare % 1).any()


def _may_be_flags(style: NumberStyle, cells: Sequence[EndedNumber], bare: Vector) -> bool:
    """Not the letters of house numbers (12b, 12 a), of numbered questions (1.2a) or of pence (50p)."""
    lettered = [cell for cell in cells if cell.key.isascii() and cell.key.isalpha()]
    joined = [cell for cell in lettered if cell.is_joined]
    if is_currency(style.unit) and not all(cell.currency for cell in lettered):
        return False
    if joined and not len(bare):
        return False
    if any(abs(cell.value) >= _LEAST_FIGURE for cell in lettered):
        return True
    if joined and all(cell.is_whole for cell in joined):
        return False
    return not (_are_whole(cells, bare) and any(cell.key == "a" for cell in lettered))


def _may_be_magnitudes(style: NumberStyle, cells: Sequence[EndedNumber], bare: Vector) -> bool:
    if style.unit:
        return True
    if len(bare) > len(cells) and np.abs(bare).max() < _LEAST_BESIDE_MAGNITUDES:
        return False
    factors = factors_of(style)
    are_seats = all(cell.is_whole and len(cell.key) == 1 and factors[cell.key] >= _BILLION for cell in cells)
    are_engines = all(len(cell.key) == 1 and factors[cell.key] > _BILLION for cell in cells)
    return not are_seats and not are_engines


def _may_be_units(style: NumberStyle, cells: Sequence[EndedNumber], bare: Vector) -> bool:
    """Bare numbers count as being in the unit, so they must be of the same size: not 900 g among weights of 1.2."""
    if not len(bare):
        return True
    factors = factors_of(style)
    usual = np.median([abs(cell.value) * factors[cell.key] for cell in cells])
    sizes = np.abs(bare)
    if len(bare) < len(cells):
        # A bare zero needs no unit.
        return not sizes.any() or bool(np.median(sizes[sizes > 0]) <= _LEAST_BESIDE_MAGNITUDES * usual)
    if all(cell.is_joined and cell.is_whole and _is_a_sign_at_most(cell.key) for cell in cells):
        return False  # Such as 12d among house numbers.
    return bool(np.quantile(sizes, 0.05) / _MOST_TIMES_BEYOND_BARE <= usual <= sizes.max() * _MOST_TIMES_BEYOND_BARE)

"""Numbers with something after their digits: a flag, a magnitude or a unit. `export/sql/endings.py` is its twin."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Vector
from core.readers.values.numbers import CURRENCY_LETTERS, GROUP_MARKS, parse_numbers
from core.readers.values.units import factors_of, key_of
from core.table.number_style import NumberStyle

BOUNDS = "".join(sorted(vocabulary.words("numbers.bound")))
FOOTNOTES = "".join(sorted(vocabulary.words("numbers.footnote")))
#: How a margin of error is written where there is no sign for it.
PLUS_OR_MINUS = "+/-"
#: All that may stand before the first digit, and all that the digits may have among them.
BEFORE_DIGITS = f" \u00a0(+−–-.{BOUNDS}{CURRENCY_LETTERS}"
AMONG_DIGITS = f"0123456789.,{GROUP_MARKS}"


def any_character_of(characters: str) -> str:
    """A class that `re`, Arrow and the databases all read alike. It may not hold a bracket or a backslash."""
    return f"[{characters.replace('-', '')}{'-' * ('-' in characters)}]"


#: It cannot fail to match a cell that starts with a number, and never goes back over what it has passed.
PARTS = (
    f"^(?P<bound>{any_character_of(f' {BOUNDS}')}*)"
    f"(?P<number>{any_character_of(BEFORE_DIGITS)}*[0-9]{any_character_of(AMONG_DIGITS)}*)"
    "(?P<ending>.*)$"
)
#: Such as [1] or [note 2].
_SQUARE_NOTE = re.compile(r"\[.*")


class Parts(NamedTuple):
    """Cells cut in three, as "<", "$5" and "k*". Each part is empty for a cell that starts with no number."""

    bounds: pa.ChunkedArray
    numbers: pa.ChunkedArray
    endings: pa.ChunkedArray


@dataclass(frozen=True)
class EndedNumber:
    """A number with an ending or a bound."""

    #: Of its digits alone.
    value: float
    #: As they are written, with any sign and currency.
    digits: str = field(compare=False)
    key: str
    #: Whether the ending follows the digits without a space or a bracket.
    is_joined: bool
    #: Whether it says "less than" or "or more".
    is_bound: bool
    is_whole: bool
    currency: str


def parts_of(cells: pa.ChunkedArray) -> Parts:
    parts = pc.extract_regex(pc.replace_substring(cells, PLUS_OR_MINUS, "±"), PARTS)
    bounds, numbers, endings = (pc.fill_null(pc.struct_field(parts, place), "") for place in range(3))
    # The bracket that closes a negative amount is left in its ending.
    return Parts(pc.utf8_trim(bounds, " "), pc.replace_substring(numbers, "(", "-"), endings)


def ending_key(ending: str) -> str:
    """An ending without its footnotes, as `factors_of` lists it."""
    return key_of(_SQUARE_NOTE.sub("", ending)).strip(f"{FOOTNOTES}\r")


def parse_with_endings(cells: pa.ChunkedArray, decimal: str, style: NumberStyle) -> Vector:
    """Each cell's value in the style's unit, or NaN."""
    parts = parts_of(cells)
    endings = pc.unique(parts.endings)
    factors = factors_of(style)
    factor_of_ending = np.array([factors.get(ending_key(ending), np.nan) for ending in endings.to_pylist()])
    return parse_numbers(parts.numbers, decimal) * factor_of_ending[pc.index_in(parts.endings, endings).to_numpy()]

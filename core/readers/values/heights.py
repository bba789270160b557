"""Heights in feet and inches, such as 5'11" or 6 ft 1 in, as inches. `export/sql/heights.py` is its twin."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Vector
from core.readers.values.numbers import parse_numbers
from core.table.cells import matches
from core.table.number_style import NumberStyle

INCHES_IN_A_FOOT = 12
#: Two numbers with a sign or a short word between them. It spares other text the vocabulary.
_MAY_BE_ONE = "^ *[0-9] ?[^0-9 :/.,-]{1,4}[ .]*[0-9]"
#: This share of the filled cells must be heights. Of paces such as 6'18", only a fifth could be.
_LEAST_SHARE = 0.8


def style_of_heights(filled: pa.ChunkedArray) -> NumberStyle | None:
    """`filled` is from the column's sample."""
    if not len(filled) or matches(filled, _MAY_BE_ONE).mean() < _LEAST_SHARE / 2:
        return None
    are_heights = (~np.isnan(parse_heights(filled))).mean() >= _LEAST_SHARE
    return NumberStyle(form="height", unit="in") if are_heights else None


def parse_heights(cells: pa.ChunkedArray) -> Vector:
    """Each cell's inches, or NaN."""
    foot = vocabulary.any_of(vocabulary.words("units.foot"))
    inch = vocabulary.any_of(vocabulary.words("units.inch"))
    pattern = rf"^ *(?P<feet>[0-9]+) *{foot} *(?P<inches>[0-9]+(?:\.[0-9]+)?|) *{inch}? *$"
    parts = pc.extract_regex(cells, pattern)
    feet, inches = (parse_numbers(pc.fill_null(pc.struct_field(parts, place), ""), ".") for place in range(2))
    inches = np.nan_to_num(inches)
    return np.where(inches < INCHES_IN_A_FOOT, feet * INCHES_IN_A_FOOT + inches, np.nan)

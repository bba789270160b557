"""What a cell holds, judged by its text alone."""

import re
from typing import Literal

import pyarrow as pa

from core.base import vocabulary
from core.base.arrays import Mask
from core.readers.values.date_pattern import is_date
from core.readers.values.numbers import ANY_NUMBER
from core.table.cells import is_one_of
from core.table.table import BLANKS

#: A "blank" cell is empty or spaces. A "missing" one says that there is no value, as "n/a" does.
CellKind = Literal["blank", "missing", "number", "date", "text"]

#: What "no value" looks like in a column of numbers, in lower case.
MISSING = BLANKS | vocabulary.words("cells.missing_number")


_COMPILED_NUMBER = re.compile(ANY_NUMBER)


def cell_kind(text: str) -> CellKind:
    text = text.strip()
    if not text:
        return "blank"
    if text.lower() in MISSING:
        return "missing"
    if _COMPILED_NUMBER.match(text):
        return "number"
    if is_date(text):
        return "date"
    return "text"


def is_missing(cells: pa.ChunkedArray) -> Mask:
    """Which cells are blank, or say that a number is missing."""
    return is_one_of(cells, MISSING)

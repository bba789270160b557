"""Where several lines of a long table fall into one cell: which column tells them apart."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices, Labels
from core.base.errors import UserError
from core.base.formatting import quoted_listing, shorten
from core.base.text import Text, plural
from core.steps.operands import Operand
from core.steps.texts import Encoded
from core.table.dates import as_date
from core.table.table import number_as_level

#: A column with more values than this is no dimension of a long table, as sex and year are.
_MOST_VALUES = 400
#: No more columns than this are named.
_MOST_COLUMNS = 3


class CrowdedCells(UserError):
    """Several lines with different values fall into one cell."""

    def __init__(self, cells: int, columns: Mapping[str, Operand]) -> None:
        """`columns` are those that tell the lines apart, if any do."""
        super().__init__(_refusal(cells, columns))
        self.columns = list(columns)


def columns_telling_apart(cell_of_line: Labels, lines: Indices, columns: Mapping[str, Operand]) -> list[str]:
    """The few columns that leave these lines alone in their cells, or else as nearly so as any do."""
    candidates = {}
    for name, operand in columns.items():
        encoded = _encoded_or_none(operand.take(lines))
        if encoded and len(encoded) <= _MOST_VALUES and not _is_measured(operand, encoded):
            candidates[name] = encoded

    cells: Indices = np.unique(cell_of_line[lines], return_inverse=True)[1]
    chosen: list[str] = []
    while candidates and len(chosen) < _MOST_COLUMNS:
        parted = {name: _parted(cells, encoded) for name, encoded in candidates.items()}
        # Of a code and its label, which part the lines alike, the label is the longer.
        best = max(parted, key=lambda name: (parted[name].max(), -len(candidates[name]), _length(candidates[name])))
        if parted[best].max() == cells.max():
            break
        chosen.append(best)
        cells = parted[best]
        del candidates[best]
    return chosen


def shown_values(operand: Operand, encoded: Encoded) -> list[str]:
    """A column's different values as a user would say them."""
    values = encoded.shown.to_pylist()
    if operand.field.type == "text":
        return values
    if operand.field.type == "date":
        return [as_date(day) for day in values]
    word_of = {number: word for word, number in operand.field.words.items()}
    return [word_of.get(number) or number_as_level(number) for number in values]


def _encoded_or_none(operand: Operand) -> Encoded | None:
    try:
        return operand.encoded
    except UserError:  # Its dates cannot be read.
        return None


def _is_measured(operand: Operand, encoded: Encoded) -> bool:
    """Such as a margin of error, which differs from line to line without saying what the line is about."""
    return operand.field.type == "number" and bool((encoded.keys.to_numpy() % 1).any())


def _parted(cells: Indices, encoded: Encoded) -> Indices:
    """The cells, numbered afresh, once each is parted by a column."""
    return np.unique(cells * (len(encoded) + 1) + encoded.codes, return_inverse=True)[1]


def _length(encoded: Encoded) -> int:
    return pc.sum(pc.utf8_length(encoded.shown.cast("string"))).as_py()


def _refusal(cells: int, columns: Mapping[str, Operand]) -> Text:
    names: Sequence[str] = list(columns)
    if not names:
        return plural(
            "Lines with different values fall into {n:,} cell, and no column tells them apart: take their sum or mean.",
            "Lines with different values fall into {n:,} cells, and no column tells them apart: "
            "take their sum or mean.",
            cells,
        )
    if names[1:]:
        return Text(
            "Several lines fall into one cell, and {columns} tell them apart: "
            "first filter each to one value, or take the lines’ sum or mean.",
            columns=quoted_listing(names),
        )
    operand = columns[names[0]]
    return Text(
        "Several lines fall into one cell, and “{column}” tells them apart, with {values}: "
        "first filter it to one value, or take the lines’ sum or mean.",
        column=names[0],
        values=quoted_listing(map(shorten, shown_values(operand, operand.encoded))),
    )

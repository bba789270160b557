"""One file's share of a stacked column."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pyarrow as pa

from core.base.arrays import Indices, Vector, spaced
from core.base.formatting import quoted_listing
from core.base.notices import Notice
from core.readers.values.cell_kinds import is_missing
from core.readers.values.number_columns import SAMPLE
from core.readers.values.styled import strays_in
from core.table.cells import holds_any_of, take
from core.table.meaning import Kind
from core.table.table import Column


@dataclass(frozen=True, eq=False, kw_only=True)
class Piece:
    #: The name of its file or sheet.
    part: str
    #: That of its file. Files that share one were most likely written by one program.
    separator: str | None
    column: Column
    #: As in `Writing`.
    counts_days: bool = False

    @property
    def rows(self) -> int:
        return len(self.column.cells)

    @property
    def values(self) -> Vector:
        assert self.column.values is not None
        return self.column.values

    @cached_property
    def filled(self) -> pa.ChunkedArray:
        """A sample of the cells that hold a value. It is empty only if none does."""
        cells = self.column.cells
        sample = take(cells, spaced(len(cells), SAMPLE))
        filled = sample.filter(~is_missing(sample))
        if len(filled):
            return filled
        filled = cells.filter(~is_missing(cells))
        return take(filled, spaced(len(filled), SAMPLE)) if len(filled) else filled

    @cached_property
    def has_marks(self) -> bool:
        """Whether any cell has a point or a comma. That in a stored number's text is our own."""
        column = self.column
        return holds_any_of(column.cells if column.stored is None else column.cells.filter(~column.stored), b".,")

    def strays(self) -> Indices:
        """For a piece that has values: the rows whose text is no number."""
        return strays_in(self.column.cells, self.values)

    def changed(self, **fields: Any) -> "Piece":
        return replace(self, column=replace(self.column, **fields))


@dataclass(frozen=True, eq=False, kw_only=True)
class Settled:
    """The pieces of a column, once each is read as the whole column is."""

    #: "text" stands for a category too, where only the joined cells can tell the two apart.
    kind: Kind
    pieces: Sequence[Piece]
    is_code: bool = False
    notices: Sequence[Notice] = field(default_factory=tuple)


def joined_cells(cells: Iterable[pa.ChunkedArray]) -> pa.ChunkedArray:
    """It shares their memory."""
    return pa.chunked_array([chunk for each in cells for chunk in each.chunks if len(chunk)], pa.string())


def parts_of(pieces: Iterable[Piece]) -> str:
    return quoted_listing(piece.part for piece in pieces)

"""What calamine does not tell about a sheet. Rows and columns count from 0, as the sheet has them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from core.base.arrays import Indices, Mask, Vector
from core.readers.sheets.records import Records
from core.readers.sheets.squeezing import Squeeze
from core.table.sheet_cells import NumberFormat

#: The columns of a sheet, and the most rows that any spreadsheet program offers. A file may claim more.
SHEET_COLUMNS = 2**14
SHEET_ROWS = 2**24
#: A column of less than this many characters, which is about a pixel, shows nothing.
NARROWEST_VISIBLE = 0.15


def _nowhere() -> Indices:
    return np.empty(0, np.int32)


@dataclass(frozen=True, eq=False, kw_only=True)
class Cells:
    """Where some cells are, and which style each has."""

    rows: Indices = field(default_factory=_nowhere)
    columns: Indices = field(default_factory=_nowhere)
    styles: Indices = field(default_factory=_nowhere)
    #: Which of them hold something, rather than only a style.
    filled: Mask = field(default_factory=lambda: np.empty(0, bool))

    @staticmethod
    def found(*, rows: Indices, columns: Indices, styles: Indices, filled: Mask) -> "Cells":
        """The cells of whole rows, without the rows that hold nothing: formatting may go a million rows down."""
        is_wanted = slice(None) if filled.all() else np.isin(rows, rows[filled])
        rows = rows[is_wanted]
        columns = columns[is_wanted]
        if not (_are_below(rows, SHEET_ROWS) and _are_below(columns, SHEET_COLUMNS)):
            raise ValueError("A cell lies outside any sheet")
        return Cells(
            rows=rows.astype(np.int32),
            columns=columns.astype(np.int16),
            styles=styles[is_wanted].astype(np.uint16),
            filled=filled[is_wanted],
        )

    @staticmethod
    def joined(parts: Sequence["Cells"]) -> "Cells":
        if not parts:
            return Cells()
        return Cells(
            rows=np.concatenate([part.rows for part in parts]),
            columns=np.concatenate([part.columns for part in parts]),
            styles=np.concatenate([part.styles for part in parts]),
            filled=np.concatenate([part.filled for part in parts]),
        )


def _are_below(places: Indices, limit: int) -> bool:
    return bool(((places >= 0) & (places < limit)).all())


@dataclass(frozen=True, eq=False, kw_only=True)
class Merges:
    """The rectangles of the merged cells."""

    first_rows: Indices = field(default_factory=_nowhere)
    last_rows: Indices = field(default_factory=_nowhere)
    first_columns: Indices = field(default_factory=_nowhere)
    last_columns: Indices = field(default_factory=_nowhere)

    @staticmethod
    def listed(records: Records, positions: Indices, size: int) -> "Merges":
        """Both binary formats give the rows and then the columns, in numbers of `size` bytes."""
        return Merges(
            first_rows=records.numbers(positions, size),
            last_rows=records.numbers(positions + size, size),
            first_columns=records.numbers(positions + 2 * size, size),
            last_columns=records.numbers(positions + 3 * size, size),
        )

    @staticmethod
    def joined(parts: Sequence["Merges"]) -> "Merges":
        return Merges(
            first_rows=np.concatenate([part.first_rows for part in parts]),
            last_rows=np.concatenate([part.last_rows for part in parts]),
            first_columns=np.concatenate([part.first_columns for part in parts]),
            last_columns=np.concatenate([part.last_columns for part in parts]),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Scan:
    """With nothing given, it is that of a sheet about which nothing is known."""

    cells: Cells = field(default_factory=Cells)
    #: The number format of each style. A cell that is not listed has the first.
    formats: Sequence[NumberFormat | None] = (None,)
    #: The days in each of the `cells` that is a time or a duration which calamine cannot read, and else NaN.
    days: Vector | None = None
    from_1904: bool = False
    hidden_rows: Indices = field(default_factory=_nowhere)
    hidden_columns: Indices = field(default_factory=_nowhere)
    merges: Merges = field(default_factory=Merges)
    #: The cells, such as "B3", that hold a formula but not its result.
    uncalculated: Sequence[str] = ()


class Scanner(Protocol):
    """Looks into a workbook of one format."""

    @property
    def loaded_at_once(self) -> Sequence[str]:
        """The sheets that calamine loads as soon as it opens the workbook, whether they are wanted or not."""

    def scan(self, sheet: str) -> Scan: ...

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        """The workbook with these sheets squeezed.

        Where dates are numbers with a format, the formats are taken out, so that calamine gives those very numbers.
        """


def spread(starts: Indices, counts: Indices) -> Indices:
    """Every place in some runs: 2, 3, 4, 9 for the starts 2 and 9 and the counts 3 and 1."""
    earlier = np.cumsum(counts) - counts
    return np.repeat(starts - earlier, counts) + np.arange(counts.sum())


def columns_in(ranges: Iterable[tuple[int, int]]) -> Indices:
    """The columns from the first to the last of each range."""
    is_covered = np.zeros(SHEET_COLUMNS, bool)
    for first, last in ranges:
        is_covered[first : last + 1] = True
    return np.flatnonzero(is_covered)


def counted_on(stated: Indices, before: int = -1, restarts: Mask | None = None) -> Indices:
    """Places of which a file may leave some out, given as -1. Such a one follows the last, or is 0 at a restart."""
    if (stated >= 0).all():
        return stated
    if restarts is not None:
        stated = np.where(restarts & (stated < 0), 0, stated)
    stated = np.append(before, stated)
    order = np.arange(len(stated))
    last_stated = np.maximum.accumulate(np.where(stated >= 0, order, 0))
    return (stated[last_stated] + order - last_stated)[1:]

"""What a format's reader hands on: columns of text, and whatever the file itself says about them."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from core.base.arrays import Indices, Mask, Vector
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress
from core.base.text import Text
from core.table.meaning import Kind, Meaning
from core.table.sheet_cells import SheetCells
from core.table.table import ReadOptions

READING = Text("Reading")
#: A refusal names this many of a file's sheets, and counts the rest.
MOST_LISTED_SHEETS = 12
#: Cells that a reader converts one by one, in Python, between two reports of progress.
_BATCH_CELLS = 100_000


@dataclass
class RawColumn:
    name: str
    cells: pa.ChunkedArray
    #: Which cells the file stored as a number, date or truth value. None for a text file.
    stored: Mask | None = None
    #: The kind that the file declares, and the values that go with "number".
    kind: Kind | None = None
    values: Vector | None = None
    #: For a workbook: whether it hides the column, and what else it holds in the cells.
    hidden: bool = False
    sheet_cells: SheetCells | None = None
    meaning: Meaning = field(default_factory=Meaning)

    def keep(self, rows: slice | Mask) -> None:
        """Drop all other rows. A slice copies nothing."""
        self.cells = self.cells[rows] if isinstance(rows, slice) else self.cells.filter(rows)
        if self.stored is not None:
            self.stored = self.stored[rows]
        if self.sheet_cells is not None:
            self.sheet_cells = self.sheet_cells.take(rows)


@dataclass
class RawTable:
    """A table while it is being read. Unlike a `Table`, it is changed in place."""

    columns: list[RawColumn]
    #: The options that are in force, as far as they are known yet.
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    alike_sheets: tuple[str, ...] = ()
    #: The names of all the columns that there were before the empty ones, which have None, were dropped.
    header: tuple[str | None, ...] = ()
    notices: list[Notice] = field(default_factory=list)
    #: Each row's line in the file or row in the sheet.
    lines: Indices | None = None
    #: Whether those are the lines of a text file.
    is_text: bool = False
    #: The rows of a sheet that are hidden, numbered like `lines`.
    hidden_lines: Indices | None = None

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    @property
    def hidden_rows(self) -> tuple[int, ...]:
        if self.lines is None or self.hidden_lines is None:
            return ()
        return tuple(np.flatnonzero(np.isin(self.lines, self.hidden_lines)).tolist())

    def keep(self, rows: slice | Mask) -> None:
        """Drop all other rows."""
        for column in self.columns:
            column.keep(rows)
        if self.lines is not None:
            self.lines = self.lines[rows]

    def row(self, row: int) -> list[str]:
        """A row's cells, without their outer spaces."""
        return [column.cells[int(row)].as_py().strip() for column in self.columns]

    def place(self, row: int) -> Text:
        """Where the user will find a row."""
        number = row + 1 if self.lines is None else int(self.lines[row])
        return Text("line {n:,}", n=number) if self.is_text else Text("row {n:,}", n=number)


def reading(fraction: float) -> Progress:
    return Progress(READING, fraction)


def rows_per_batch(width: int) -> int:
    return 1 + _BATCH_CELLS // width


@dataclass(frozen=True)
class ChoiceNotice(Notice):
    """Says which of a file's sheets or tables was read, where the user chose none."""


class NoRows(UserError):
    """Among several files, one without rows is passed over."""


def no_rows() -> UserError:
    return NoRows(Text("The table has column names but no data rows."))


def damaged(what: Text) -> UserError:
    return UserError(Text("The {what} is damaged or incomplete: save or download it again.", what=what))


def unclosed_quote(line: int) -> UserError:
    return UserError(Text("A quotation mark on line {line:,} is never closed: close it or remove it.", line=line))

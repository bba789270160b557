"""Writes workbooks in which numbers are numbers that look as they did, and text is never a formula."""

import math
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, Self

from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.workers import Workers
from core.export.labelled import EXPORTING, Labelled
from core.export.xlsx_cells import GENERAL, typed_cells
from core.table.table import Column

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

#: Excel's limits: the rows under a header, the characters in a cell, and those in a sheet's name.
MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
LONGEST_SHEET_NAME = 31

#: About this many cells are written between two reports of progress, so that cancelling is prompt.
CHUNK_CELLS = 5_000
#: Writing the rows counts for this share of the progress, and packing the file for the rest.
ROWS_SHARE = 0.9
#: Roughly the cycles that packing takes: enough for `Workers` always to give it a thread.
PACKING_COST = 1e9

#: Widths, in characters, in a small table. Its numbers have not been formatted, so they are all taken as alike.
NUMBER_WIDTH = 10
TABLE_PADDING = 2
WIDEST_TABLE_COLUMN = 60
#: Widths in the labelled table, which go by its first rows.
MEASURED_ROWS = 50
LABELLED_PADDING = 3
WIDEST_LABELLED_COLUMN = 45

#: A row of a small table. None leaves a cell empty.
Row = Sequence[str | float | None]


def check_fits(rows: int) -> None:
    if rows > MOST_ROWS:
        raise UserError(
            Text("A sheet holds {most:,} rows and the table has {rows:,}: export it as CSV.", most=MOST_ROWS, rows=rows)
        )


class _NumberFormats(dict[str, "Format | None"]):
    """A workbook's formats by their codes, each made when it is first asked for."""

    def __init__(self, workbook: "Workbook") -> None:
        super().__init__({GENERAL: None})
        self._workbook = workbook

    def __missing__(self, code: str) -> "Format | None":
        self[code] = self._workbook.add_format({"num_format": code})
        return self[code]


class Book:
    """A workbook that is being written. Within a `with` block, add its sheets and then `save` it."""

    def __init__(self, file: BinaryIO) -> None:
        import xlsxwriter

        # In constant memory each finished row goes to a scratch file, so rows must be written in order.
        self._scratch = tempfile.TemporaryDirectory(prefix="rimecluster-", ignore_cleanup_errors=True)
        options = {"constant_memory": True, "tmpdir": self._scratch.name, "use_zip64": True}
        self._workbook = xlsxwriter.Workbook(file, options)
        self._bold = self._workbook.add_format({"bold": True})
        self._number_formats = _NumberFormats(self._workbook)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A workbook that was not saved still has its scratch files open.
        for sheet in self._workbook.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()
        self._scratch.cleanup()

    def save(self) -> Task[None]:
        from xlsxwriter.exceptions import FileCreateError

        with Workers(1) as workers:
            try:
                packing = workers.start(PACKING_COST, self._workbook.close)
                yield from workers.collect(packing, Progress(EXPORTING, 1.0))
            except FileCreateError as error:
                # It wraps the OSError, which `replacing` can put into plain words.
                raise error.args[0] from None

    def add_sheet(self, name: str, rows: Sequence[Row], formats: Sequence[str] = ()) -> None:
        """A small table under a bold first row. `formats` holds the code of each column's number format."""
        sheet = self._workbook.add_worksheet(name[:LONGEST_SHEET_NAME])
        for column, width in enumerate(_table_widths(rows)):
            sheet.set_column(column, column, width)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    _write_text(sheet, row, column, cell, style=self._bold if row == 0 else None)
                elif cell is not None and math.isfinite(cell):
                    code = formats[column] if column < len(formats) else GENERAL
                    sheet.write_number(row, column, cell, self._number_formats[code])

    def add_labelled(self, labelled: Labelled) -> Task[None]:
        """The labelled table, under a header that stays in view and has filters."""
        row_count = labelled.table.rows
        column_count = len(labelled.header)
        check_fits(row_count)
        sheet = self._workbook.add_worksheet(tr("Rows"))
        for place, column in enumerate(labelled.columns(slice(MEASURED_ROWS))):
            sheet.set_column(place, place, _labelled_width(column))
            _write_text(sheet, 0, place, column.name, style=self._bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row_count, column_count - 1)

        chunk_rows = 1 + CHUNK_CELLS // column_count
        for first in range(0, row_count, chunk_rows):
            self._write_rows(sheet, labelled.columns(slice(first, first + chunk_rows)), first_row=first + 1)
            yield Progress(EXPORTING, ROWS_SHARE * first / row_count)

    def _write_rows(self, sheet: "Worksheet", columns: Sequence[Column], first_row: int) -> None:
        """This loop runs for every cell, so it picks each writer itself: `sheet.write` would also guess at text."""
        formats = self._number_formats
        rows = zip(*map(typed_cells, columns), strict=True)
        for row, cells in enumerate(rows, first_row):
            for column, (value, code) in enumerate(cells):
                if type(value) is str:
                    _write_text(sheet, row, column, value)
                elif type(value) is float:
                    sheet.write_number(row, column, value, formats[code])
                elif type(value) is bool:
                    sheet.write_boolean(row, column, value)
                else:
                    sheet.write_datetime(row, column, value, formats[code])


def _write_text(sheet: "Worksheet", row: int, column: int, text: str, style: "Format | None" = None) -> None:
    if len(text) > MOST_CHARACTERS:
        raise UserError(Text("A cell in row {row:,} is too long for a spreadsheet: export as CSV.", row=row))
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as XML. In pieces it is escaped, and three are the fewest it takes.
        pieces = (text[0], text[1], text[2:])
        sheet.write_rich_string(row, column, *pieces)
    elif text:
        sheet.write_string(row, column, text, style)


def _table_widths(rows: Sequence[Row]) -> list[int]:
    widths = []
    for column in range(max(map(len, rows))):
        cells = [row[column] for row in rows if column < len(row)]
        widest = max(len(cell) if isinstance(cell, str) else NUMBER_WIDTH for cell in cells)
        widths.append(min(widest + TABLE_PADDING, WIDEST_TABLE_COLUMN))
    return widths


def _labelled_width(column: Column) -> int:
    widest = max(len(text) for text in [column.name, *column.cells.to_pylist()])
    return min(widest + LABELLED_PADDING, WIDEST_LABELLED_COLUMN)

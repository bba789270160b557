"""Writes workbooks in which numbers are numbers that look as they did, and text is never a formula."""

import math
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, BinaryIO, Self

from core.base.errors import UserError
from core.base.scratch import scratch_folder
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.workers import Workers
from core.export.labelled import EXPORTING, Labelled
from core.export.xlsx_cells import ErrorValue, ExactNumber, TypedCell, typed_rows
from core.export.xlsx_widths import labelled_width, table_widths
from core.table.sheet_cells import GENERAL, NumberFormat
from core.table.table import Column

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

#: Excel's limits: the rows under a header, and the characters in a sheet's name.
MOST_ROWS = 1_048_575
LONGEST_SHEET_NAME = 31

#: About this many cells are written between two reports of progress, so that cancelling is prompt.
CHUNK_CELLS = 5_000
#: Writing the rows counts for this share of the progress, and packing the file for the rest.
ROWS_SHARE = 0.9
#: Roughly the cycles that packing takes: enough for `Workers` always to give it a thread.
PACKING_COST = 1e9

#: The widths of the labelled table's columns go by this many of its rows.
MEASURED_ROWS = 50

#: The place within text such as _x000D_, which a workbook uses to stand for another character, after its first one.
_WITHIN_AN_ESCAPE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4})")
#: XlsxWriter writes these as such escapes, and in a text of several pieces it then escapes them again.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

#: A row of a small table. None leaves a cell empty.
Row = Sequence[str | float | None]


def check_fits(rows: int) -> None:
    if rows > MOST_ROWS:
        raise UserError(
            Text("A sheet holds {most:,} rows and the table has {rows:,}: export it as CSV.", most=MOST_ROWS, rows=rows)
        )


class _NumberFormats(dict[NumberFormat, "Format | None"]):
    """A workbook's formats by their codes, each made when it is first asked for."""

    def __init__(self, workbook: "Workbook") -> None:
        super().__init__({GENERAL: None})
        self._workbook = workbook

    def __missing__(self, code: NumberFormat) -> "Format | None":
        self[code] = self._workbook.add_format({"num_format": code})
        return self[code]


class Book:
    """A workbook that is being written. Within a `with` block, add its sheets and then `save` it."""

    def __init__(self, file: BinaryIO) -> None:
        import xlsxwriter

        # In constant memory each finished row goes to a scratch file, so rows must be written in order.
        self._scratch = ExitStack()
        folder = self._scratch.enter_context(scratch_folder())
        options = {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True}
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
        self._scratch.close()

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
        for column, width in enumerate(table_widths(rows)):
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
        # Dates keep their numbers, and only this system can show a negative duration.
        self._workbook.date_1904 = any(
            column.sheet_cells and column.sheet_cells.from_1904 for column in labelled.table.columns
        )
        for place, column in enumerate(labelled.columns(slice(MEASURED_ROWS))):
            sheet.set_column(place, place, labelled_width(column), options={"hidden": column.hidden})
            self._write_name(sheet, place, column)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row_count, column_count - 1)

        hidden_rows = set(labelled.table.hidden_rows)
        chunk_rows = 1 + CHUNK_CELLS // column_count
        for row, cells in enumerate(typed_rows(labelled)):
            if row in hidden_rows:
                sheet.set_row(row + 1, options={"hidden": True})
            self._write_row(sheet, row + 1, cells)
            if row % chunk_rows == 0:
                yield Progress(EXPORTING, ROWS_SHARE * row / row_count)

    def _write_name(self, sheet: "Worksheet", place: int, column: Column) -> None:
        heading = column.sheet_cells.heading if column.sheet_cells else None
        # A name that had to be changed, to tell it from another, is text.
        if heading and heading.text == column.name:
            style = self._workbook.add_format({"bold": True, "num_format": heading.number_format})
            sheet.write_number(0, place, ExactNumber(heading.value), style)
        else:
            _write_text(sheet, 0, place, column.name, style=self._bold)

    def _write_row(self, sheet: "Worksheet", row: int, cells: Sequence[TypedCell]) -> None:
        """This loop runs for every cell, so it picks each writer itself: `sheet.write` would also guess at text."""
        formats = self._number_formats
        for column, (value, code) in enumerate(cells):
            if isinstance(value, float):
                sheet.write_number(row, column, value, formats[code])
            elif isinstance(value, str):
                _write_text(sheet, row, column, value, style=formats[code])
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value, formats[code])
            elif isinstance(value, ErrorValue):
                sheet.write_error(row, column, value.text, formats[code])
            else:
                sheet.write_datetime(row, column, value, formats[code])


def _write_text(sheet: "Worksheet", row: int, column: int, text: str, style: "Format | None" = None) -> None:
    if not text:
        failed = style and sheet.write_blank(row, column, None, style)
    elif "_x" in text and _WITHIN_AN_ESCAPE.search(text) and not _CONTROL_CHARACTER.search(text):
        failed = sheet.write_rich_string(row, column, *_in_pieces(text), *filter(None, [style]))
    else:
        failed = sheet.write_string(row, column, text, style)
    if failed:
        raise UserError(Text("A cell in row {row:,} is too long for a spreadsheet: export as CSV.", row=row))


def _in_pieces(text: str) -> list[str]:
    """Text cut so that no piece looks like an escape, which every program then reads as it stands.

    XlsxWriter's own escaping misses those that overlap, and not every reader undoes it.
    """
    *pieces, last = _WITHIN_AN_ESCAPE.split(text)
    # Three are the fewest pieces that it takes.
    return [*pieces, last[0], last[1:]]

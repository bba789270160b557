"""XLSX, XLS and ODS."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import python_calamine as calamine

from core.base.arrays import Mask
from core.base.errors import UserError
from core.base.formatting import listing
from core.base.limits import check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.base.workers import Workers
from core.readers.grid import describe_head, trim
from core.readers.header import HEAD_ROWS, find_layout
from core.readers.raw import MOST_LISTED_SHEETS, RawColumn, RawTable, damaged, no_rows, reading, rows_per_batch
from core.readers.sheet_details import Details, check_archive, is_zip, sheet_details
from core.table.table import ReadOptions

#: What calamine, and our own look into the archive, raise for a damaged file.
_SIGNS_OF_DAMAGE = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    OSError,
    EOFError,
    LookupError,
    ValueError,
    RuntimeError,
)
#: Rough processor cycles to load a byte of the file, from which `Workers` decides whether it is worth a thread.
_COST_PER_BYTE = 1e3
#: The share of the progress that has passed once the sheet is loaded.
_LOADED = 0.3

#: In a sheet's score, a number counts this many times as much as another cell, up to this many numbers in a row.
_NUMBER_SCORE = 10
_MOST_SCORED_NUMBERS = 4
#: A row with fewer cells is a title, or a setting and its value.
_FEWEST_SCORED_CELLS = 3
#: The first sheet with this score is taken, and later ones are not even loaded.
_CONVINCING_SCORE = 200

#: From here on, a whole number is written with an exponent.
_LARGEST_WRITTEN_OUT = 1e21


@dataclass(frozen=True)
class _Sheet:
    cells: calamine.CalamineSheet
    details: Details


def read_workbook(data: bytes, options: ReadOptions) -> Task[RawTable]:
    # An encrypted XLSX is not a zip archive, but a container like XLS with one stream of this name.
    if not is_zip(data) and "EncryptedPackage".encode("utf-16-le") in data:
        raise _protected()
    with _plain_errors(), Workers(1) as workers:
        check_archive(data)
        loading = workers.start(_COST_PER_BYTE * len(data), calamine.load_workbook, io.BytesIO(data))
        book = yield from workers.collect(loading, reading(0.0))
        names = tuple(sheet.name for sheet in _worksheets(book))
        sheet = yield from _best_sheet(data, book, names=_sheets_to_try(book, options.sheet), workers=workers)
        if sheet is None or not sheet.cells.height:
            raise UserError(Text("The workbook is empty.") if options.sheet is None else Text("The sheet is empty."))
        try:
            raw = yield from _read_sheet(sheet, options)
        except UserError as error:
            error.sheets = names
            raise
    raw.sheets = names
    if len(names) > 1 and options.sheet is None:
        text = Text("Read the sheet “{name}”, one of {n:,} in the workbook.", name=raw.options.sheet, n=len(names))
        raw.notices.insert(0, Notice(text, preview=True))
    return raw


def _protected() -> UserError:
    return UserError(Text("The workbook is protected by a password: save a copy without one."))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise _protected() from None
    except UserError:
        raise
    except BaseException as error:
        # Rust's panics arrive as a class that cannot be imported.
        if isinstance(error, _SIGNS_OF_DAMAGE) or type(error).__name__ == "PanicException":
            raise damaged(Text("workbook")) from error
        raise


def _worksheets(book: calamine.CalamineWorkbook) -> list[calamine.SheetMetadata]:
    """The sheets of cells, without those of charts and macros."""
    return [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]


def _sheets_to_try(book: calamine.CalamineWorkbook, chosen: str | None) -> list[str]:
    sheets = _worksheets(book)
    names = [sheet.name for sheet in sheets]
    if chosen is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        return visible or names
    if chosen not in names:
        raise UserError(
            Text("There is no sheet “{name}”, only {names}.", name=chosen, names=listing(names, MOST_LISTED_SHEETS))
        )
    return [chosen]


def _best_sheet(
    data: bytes, book: calamine.CalamineWorkbook, names: list[str], workers: Workers
) -> Task[_Sheet | None]:
    """The first of these sheets that plainly holds a table, or else the one that is most like one."""

    def load(name: str) -> _Sheet:
        # The details come first, since they refuse a sheet that is too large to load.
        details = sheet_details(data, name)
        return _Sheet(book.get_sheet_by_name(name, load_merged_cells=False), details)

    best = None
    best_score = -1
    for name in names:
        sheet = yield from workers.collect(workers.start(_COST_PER_BYTE * len(data), load, name), reading(0.1))
        score = _table_score(sheet.cells)
        if score > best_score:
            best = sheet
            best_score = score
        if score >= _CONVINCING_SCORE:
            break
    return best


def _table_score(sheet: calamine.CalamineSheet) -> int:
    """How much like a table a sheet's first rows are."""
    rows = sheet.to_python(nrows=HEAD_ROWS) if sheet.height else []
    score = len(rows)
    for row in rows:
        numbers = sum(isinstance(cell, int | float) for cell in row)
        score += _NUMBER_SCORE * min(numbers, _MOST_SCORED_NUMBERS)
        filled = sum(cell != "" for cell in row)
        if filled >= _FEWEST_SCORED_CELLS:
            score += filled
    return score


def _read_sheet(sheet: _Sheet, options: ReadOptions) -> Task[RawTable]:
    columns = yield from _read_columns(sheet)
    height = len(columns[0].cells)
    if (options.header_row or 0) >= height:
        raise no_rows()
    top_row, _ = sheet.cells.start or (0, 0)
    head_rows = top_row + HEAD_ROWS + (options.header_row or 0)
    head_columns = [column.cells.slice(0, head_rows).to_pylist() for column in columns]
    head = [list(row) for row in zip(*head_columns, strict=True)]
    # Row 0, which says that there is no header, becomes NO_HEADER.
    layout = find_layout(head, None if options.header_row is None else options.header_row - 1)

    for place, column in enumerate(columns):
        assert column.stored is not None
        column.name = "" if layout.header is None else head[layout.header][place]
        column.cells = column.cells.slice(layout.first_data)
        column.stored = column.stored[layout.first_data :]
    header_row = 0 if layout.header is None else layout.header + 1
    raw = RawTable(
        columns=columns,
        options=ReadOptions(sheet=sheet.cells.name, decimal=options.decimal, header_row=header_row),
        notices=describe_head(head, layout),
        lines=np.arange(layout.first_data, height) + 1,
    )
    if sheet.details.uncalculated:
        text = Text(
            "Formulas with no saved result count as blank: {cells}. Open the workbook in a spreadsheet and save it.",
            cells=listing(sheet.details.uncalculated),
        )
        raw.notices.append(Notice(text, warning=True))
    yield from trim(raw)
    return raw


def _read_columns(sheet: _Sheet) -> Task[list[RawColumn]]:
    """The sheet's used columns, as yet unnamed, from its very first row down."""
    width = sheet.cells.width
    check_shape(sheet.cells.height, width)
    _, left_column = sheet.cells.start or (0, 0)
    bottom_row, _ = sheet.cells.end or (0, 0)
    rows = (row[-width:] for row in sheet.cells.iter_rows(preserve_errors=True))
    texts: list[list[pa.Array]] = [[] for _ in range(width)]
    stored: list[list[Mask]] = [[] for _ in range(width)]
    rows_read = 0
    while batch := list(islice(rows, rows_per_batch(width))):
        for number, row in enumerate(batch, rows_read):
            for column, digits in sheet.details.padded.get(number, {}).items():
                place = column - left_column
                if 0 <= place < len(row) and _text(row[place]).isdigit():
                    row[place] = _text(row[place]).zfill(digits)
        for place, cells in enumerate(zip(*batch, strict=True)):
            texts[place].append(pa.array([_text(cell) for cell in cells], pa.string()))
            stored[place].append(np.array([type(cell) not in (str, calamine.CellError) for cell in cells]))
        rows_read += len(batch)
        yield reading(_LOADED + (1 - _LOADED) * rows_read / (bottom_row + 1))
    return [
        RawColumn("", pa.chunked_array(chunks), stored=np.concatenate(masks))
        for chunks, masks in zip(texts, stored, strict=True)
    ]


def _text(cell: object) -> str:
    """A cell's value as text. This runs for every cell, so the commonest types come first."""
    if type(cell) is str:
        return cell
    if type(cell) is float:
        return str(int(cell)) if cell.is_integer() and abs(cell) < _LARGEST_WRITTEN_OUT else repr(cell)
    if type(cell) is bool:
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.timedelta):
        all_minutes, seconds = divmod(round(cell.total_seconds()), 60)
        hours, minutes = divmod(all_minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}"
    if isinstance(cell, calamine.CellError):
        return cell.value
    return str(cell)

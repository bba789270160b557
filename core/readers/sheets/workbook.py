"""XLSX, XLSB, XLS and ODS: which sheet holds the table, and where in it the table is."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow.compute as pc
import python_calamine as calamine

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.formatting import listing, quoted_listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task, portion
from core.base.text import Text, plural
from core.base.workers import Workers
from core.readers.layout.grid import describe_head, trim
from core.readers.layout.header import HEAD_ROWS, find_layout
from core.readers.raw import MOST_LISTED_SHEETS, ChoiceNotice, NoRows, RawTable, damaged, no_rows, reading
from core.readers.sheets.addresses import address
from core.readers.sheets.archive import is_zip
from core.readers.sheets.choosing import likeness_to_data
from core.readers.sheets.columns import note_heading, read_columns
from core.readers.sheets.likeness import have_same_names
from core.readers.sheets.loading import Sheet, Workbook
from core.readers.sheets.merged_cells import fill_downwards, merged_columns, spans_in
from core.readers.sheets.scan import Merges
from core.table.table import ReadOptions

#: What calamine, and our own look into the archive, raise for a damaged file.
_SIGNS_OF_DAMAGE = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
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


@dataclass
class KeptWorkbook:
    """Keeps a workbook open from the reading of one sheet to that of the next."""

    book: Workbook | None = None

    @property
    def hidden_sheets(self) -> list[str]:
        return [sheet.name for sheet in self.book.worksheets if not _is_visible(sheet)] if self.book else []


class _Loaded(NamedTuple):
    #: Those of all the sheets.
    names: tuple[str, ...]
    sheet: Sheet | None
    alike: tuple[str, ...]


def read_workbook(data: bytes, options: ReadOptions, kept: KeptWorkbook | None = None) -> Task[RawTable]:
    # An encrypted XLSX is not a zip archive, but a container like XLS with one stream of this name.
    if not is_zip(data) and "EncryptedPackage".encode("utf-16-le") in data:
        raise _protected()
    with _plain_errors():
        names, sheet, alike = yield from _load_sheet(data, options.sheet, kept)
        try:
            if sheet is None or not sheet.values.height:
                raise NoRows(Text("The workbook is empty.") if options.sheet is None else Text("The sheet is empty."))
            raw = yield from _read_sheet(sheet, options)
        except UserError as error:
            error.sheets = names
            raise
    raw.sheets = names
    raw.alike_sheets = alike
    if alike:
        sentence = plural(
            "The sheet {names} has the same or similar columns, and can be stacked with this one.",
            "The sheets {names} have the same or similar columns, and can be stacked with this one.",
            len(alike),
            names=quoted_listing(alike),
        )
        raw.notices.insert(0, ChoiceNotice(sentence, preview=True))
    if len(names) > 1 and options.sheet is None:
        text = Text("Read the sheet “{name}”, one of {n:,} in the workbook.", name=raw.options.sheet, n=len(names))
        raw.notices.insert(0, ChoiceNotice(text, preview=True))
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


def _load_sheet(data: bytes, chosen: str | None, kept: KeptWorkbook | None) -> Task[_Loaded]:
    """The sheet to read. The rest of the workbook is let go, unless it is kept."""
    cost = _COST_PER_BYTE * len(data)
    with Workers(1) as workers:
        book = kept.book if kept else None
        if book is None:
            book = yield from workers.collect(workers.start(cost, Workbook, data), reading(0.0))
        if kept:
            kept.book = book
        sheet = yield from _best_sheet(book, _sheets_to_try(book, chosen), cost=cost, workers=workers)
        alike: tuple[str, ...] = ()
        if sheet and chosen is None and len(book.worksheets) > 1:
            alike = yield from workers.collect(workers.start(cost, _sheets_like, book, sheet.values.name), reading(0.1))
    return _Loaded(tuple(each.name for each in book.worksheets), sheet, alike)


def _sheets_like(book: Workbook, name: str) -> tuple[str, ...]:
    rows = book.first_texts(name)
    others = [sheet.name for sheet in book.worksheets if _is_visible(sheet) and sheet.name != name]
    alike = []
    for other in others:
        # Damage in another sheet must not keep this one from being read.
        with suppress(UserError), _plain_errors():
            if have_same_names(rows, book.first_texts(other)):
                alike.append(other)
    return tuple(alike)


def _sheets_to_try(book: Workbook, chosen: str | None) -> list[str]:
    sheets = book.worksheets
    names = [sheet.name for sheet in sheets]
    if chosen is None:
        visible = [sheet.name for sheet in sheets if _is_visible(sheet)]
        return visible or names
    if chosen not in names:
        raise UserError(
            Text("There is no sheet “{name}”, only {names}.", name=chosen, names=listing(names, MOST_LISTED_SHEETS))
        )
    return [chosen]


def _is_visible(sheet: calamine.SheetMetadata) -> bool:
    return sheet.visible == calamine.SheetVisibleEnum.Visible


def _best_sheet(book: Workbook, names: list[str], *, cost: float, workers: Workers) -> Task[Sheet | None]:
    """The first of these sheets that plainly holds a table, or else the one that is most like one."""
    all_names = [sheet.name for sheet in book.worksheets]
    best = None
    best_score = -1
    for name in names:
        sheet = yield from workers.collect(workers.start(cost, book.load, name), reading(0.1))
        if len(names) == 1:
            return sheet
        likeness = likeness_to_data(sheet.values, all_names)
        if likeness.is_data:
            return sheet
        if likeness.score > best_score:
            best = sheet
            best_score = likeness.score
    return best


def _read_sheet(sheet: Sheet, options: ReadOptions) -> Task[RawTable]:
    columns = yield from portion(read_columns(sheet), _LOADED, 1.0)
    raw = RawTable(columns, lines=sheet.rows + 1, hidden_lines=sheet.scan.hidden_rows + 1)
    _skip_strays(raw, sheet)
    places = np.setdiff1d(sheet.columns, sheet.strays.columns)
    header_row = _cut_off_head(raw, options.header_row, merges=sheet.scan.merges, places=places)
    raw.options = ReadOptions(sheet=sheet.values.name, decimal=options.decimal, header_row=header_row)
    if sheet.scan.uncalculated:
        text = Text(
            "Formulas with no saved result count as blank: {cells}. Open the workbook in a spreadsheet and save it.",
            cells=listing(sheet.scan.uncalculated),
        )
        raw.notices.append(Notice(text, warning=True))
    merged = merged_columns(raw, sheet.scan.merges, places)
    yield from trim(raw)
    yield from fill_downwards(raw, merged)
    return raw


def _skip_strays(raw: RawTable, sheet: Sheet) -> None:
    strays = sheet.strays
    if not strays.cells:
        return
    quoted = []
    for row, column in strays.cells:
        # A cell whose text is empty may lie outside what calamine gives.
        if row in sheet.rows and column in sheet.columns:
            cells = raw.columns[np.searchsorted(sheet.columns, column)].cells
            if text := cells[np.searchsorted(sheet.rows, row)].as_py().strip():
                quoted.append(Text("“{cell}” in {place}", cell=shorten(text), place=address(row, column)))
    if quoted:
        sentence = plural(
            "Skipped {n:,} cell that lies far from the table: {cells}.",
            "Skipped {n:,} cells that lie far from the table: {cells}.",
            len(quoted),
            cells=listing(quoted),
        )
        raw.notices.append(Notice(sentence))

    is_stray_column = np.isin(sheet.columns, strays.columns)
    raw.columns = [column for column, is_stray in zip(raw.columns, is_stray_column, strict=True) if not is_stray]
    raw.keep(~np.isin(sheet.rows, strays.rows))


def _cut_off_head(raw: RawTable, chosen_row: int | None, *, merges: Merges, places: Indices) -> int:
    """Name the columns, and drop all that is above the data. Returns the sheet's row of names, or 0 for none.

    `places` are those of the columns in the sheet.
    """
    assert raw.lines is not None
    if not raw.rows or (chosen_row or 0) >= raw.lines[-1]:
        raise no_rows()
    # Row 0, which says that there is no header, becomes NO_HEADER.
    chosen = None if chosen_row is None else int(np.searchsorted(raw.lines, chosen_row, "right")) - 1
    top_row = _top_row(raw)
    head_columns = [column.cells[: max(top_row, chosen or 0) + HEAD_ROWS].to_pylist() for column in raw.columns]
    head = [list(row) for row in zip(*head_columns, strict=True)]
    layout = find_layout(head, chosen, spans_in(merges, raw.lines[: len(head)], places))

    raw.notices += describe_head(head, layout)
    header_row = 0
    if layout.header is not None:
        header_row = int(raw.lines[layout.header])
        for column, name in zip(raw.columns, layout.names, strict=True):
            column.name = name
            note_heading(column, layout.header)
    raw.keep(slice(layout.first_data, None))
    return header_row


def _top_row(raw: RawTable) -> int:
    """The first row that is not empty."""
    top = raw.rows
    for column in raw.columns:
        filled = pc.index(pc.equal(column.cells[:top], ""), False).as_py()
        top = top if filled < 0 else filled
        if not top:
            break
    return top

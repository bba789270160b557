"""XLSX, XLS and ODS."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any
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
from core.readers.raw import RawColumn, RawTable, damaged, no_rows, reading
from core.readers.sheet_details import Details, check_archive, sheet_details
from core.table.table import ReadOptions

WORKBOOK = Text("workbook")


def protected() -> UserError:
    return UserError(Text("The workbook is protected by a password: save a copy without one."))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise protected() from None
    except UserError:
        raise
    except BaseException as error:
        expected = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, ParseError, OSError, EOFError, LookupError)
        # Rust's panics arrive as a class that cannot be imported.
        if isinstance(error, (*expected, ValueError, RuntimeError)) or type(error).__name__ == "PanicException":
            raise damaged(WORKBOOK) from error
        raise


def read_workbook(data: bytes, options: ReadOptions) -> Task[RawTable]:
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise protected()
    with _plain_errors(), Workers(1) as workers:
        check_archive(data)
        load = partial(calamine.load_workbook, io.BytesIO(data))
        book = yield from workers.collect(workers.start(1e3 * len(data), load), reading(0.0))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        if options.sheet is not None and options.sheet not in names:
            raise UserError(
                Text("There is no sheet “{name}”, only {names}.", name=options.sheet, names=listing(names, 12))
            )
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]

        best = None
        for name in [options.sheet] if options.sheet is not None else visible or names:
            started = workers.start(1e3 * len(data), _load, data, book, name)
            sheet, details = yield from workers.collect(started, reading(0.1))
            size = _table_size(sheet)
            if best is None or size > best[0]:
                best = size, sheet, details
            if size >= 200:
                break
        if best is None or not best[1].height:
            raise UserError(Text("The workbook is empty.") if options.sheet is None else Text("The sheet is empty."))
        try:
            raw = yield from _read_sheet(best[1], best[2], options)
        except UserError as error:
            error.sheets = names
            raise
    raw.sheets = names
    if len(names) > 1 and options.sheet is None:
        text = Text("Read the sheet “{name}”, one of {n:,} in the workbook.", name=raw.options.sheet, n=len(names))
        raw.notices.insert(0, Notice(text, preview=True))
    return raw


def _load(data: bytes, book: Any, name: str) -> tuple[Any, Details]:
    details = sheet_details(data, name)
    return book.get_sheet_by_name(name, load_merged_cells=False), details


def _table_size(sheet: Any) -> int:
    """How much like a table a sheet is. The first to reach 200 is taken, and otherwise the highest."""
    rows = sheet.to_python(nrows=HEAD_ROWS) if sheet.height else []
    counts = [sum(isinstance(cell, int | float) for cell in row) for row in rows]
    filled = [sum(cell != "" for cell in row) for row in rows]
    return 10 * sum(min(count, 4) for count in counts) + sum(count for count in filled if count > 2) + len(rows)


def _text(cell: Any) -> str:
    if type(cell) is str:
        return cell
    if type(cell) is float:
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else repr(cell)
    if type(cell) is bool:
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


def _read_sheet(sheet: Any, details: Details, options: ReadOptions) -> Task[RawTable]:
    check_shape(sheet.height, sheet.width)
    left, height = sheet.start[1], sheet.end[0] + 1
    rows = (row[-sheet.width :] for row in sheet.iter_rows(preserve_errors=True))
    texts: list[list[pa.Array]] = [[] for _ in range(sheet.width)]
    stored: list[list[Mask]] = [[] for _ in range(sheet.width)]
    done = 0
    while batch := list(islice(rows, 1 + 100_000 // sheet.width)):
        for place, row in enumerate(batch, done):
            for column, digits in details.padded.get(place, {}).items():
                if 0 <= column - left < len(row) and _text(row[column - left]).isdigit():
                    row[column - left] = _text(row[column - left]).zfill(digits)
        for c, cells in enumerate(zip(*batch, strict=True)):
            texts[c].append(pa.array([_text(cell) for cell in cells], pa.string()))
            stored[c].append(np.array([type(cell) not in (str, calamine.CellError) for cell in cells]))
        done += len(batch)
        yield reading(0.3 + 0.7 * done / height)

    columns = [pa.chunked_array(chunks) for chunks in texts]
    looked_at = sheet.start[0] + HEAD_ROWS + (options.header_row or 0)
    head = [list(row) for row in zip(*(column.slice(0, looked_at).to_pylist() for column in columns), strict=True)]
    if (options.header_row or 0) >= done:
        raise no_rows()
    layout = find_layout(head, None if options.header_row is None else options.header_row - 1)
    names = [""] * sheet.width if layout.header is None else head[layout.header]
    raw = RawTable(
        [
            RawColumn(name, column.slice(layout.first), np.concatenate(masks)[layout.first :])
            for name, column, masks in zip(names, columns, stored, strict=True)
        ],
        replace(ReadOptions(), sheet=sheet.name, decimal=options.decimal, header_row=_row_number(layout.header)),
        notices=describe_head(head, layout),
        lines=np.arange(layout.first, done) + 1,
    )
    if details.uncalculated:
        text = Text(
            "Formulas with no saved result count as blank: {cells}. Open the workbook in a spreadsheet and save it.",
            cells=listing(details.uncalculated),
        )
        raw.notices.append(Notice(text, warning=True))
    yield from trim(raw)
    return raw


def _row_number(position: int | None) -> int:
    return 0 if position is None else position + 1

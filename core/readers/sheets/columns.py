"""A loaded sheet's values as columns of text, each with what an export needs to give the same cells back."""

import datetime
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import python_calamine as calamine

from core.base.arrays import Indices, Mask, Vector
from core.base.limits import check_shape
from core.base.tasks import Task
from core.readers.layout.header import HEAD_ROWS
from core.readers.raw import RawColumn, reading, rows_per_batch
from core.readers.sheets.loading import Sheet
from core.readers.sheets.number_formats import Meaning, meaning_of, padded_digits
from core.readers.sheets.serials import can_be_shown, serial_texts
from core.table.cells import flags
from core.table.durations import duration_text
from core.table.sheet_cells import GENERAL, Heading, NumberFormat, SheetCells

#: From here on, a whole number is written with an exponent.
_LARGEST_WRITTEN_OUT = 1e21
#: Between these sizes Arrow writes a number just as `_text` does, in a fraction of the time.
_SMALLEST_PLAIN = 1e-4
_LARGEST_PLAIN = 1e10
#: What a cell holds. Any other value is a truth value, or a date that calamine has read.
_TEXT = 0
_NUMBER = 1
_ERROR = 2
_OTHER_VALUE = 3
_CONTENTS = {str: _TEXT, float: _NUMBER, int: _NUMBER, calamine.CellError: _ERROR}
#: The share of the progress that goes to the values. The rest goes to their formats.
_VALUES_SHARE = 0.9


class _Values(NamedTuple):
    """Some cells of a column, before their formats are looked at."""

    texts: pa.StringArray
    contents: Indices


def read_columns(sheet: Sheet) -> Task[list[RawColumn]]:
    """One for each of the sheet's `columns`, as yet unnamed, with a cell for each of its `rows`."""
    width = len(sheet.columns)
    check_shape(len(sheet.rows), width)
    scan = sheet.scan
    # A cell's style may be one that the workbook does not have.
    styles = _laid_out(sheet, np.where(scan.cells.styles < len(scan.formats), scan.cells.styles, 0), absent=0)
    days = None if scan.days is None else _laid_out(sheet, scan.days, absent=np.nan)

    rows = (row[-width:] for row in sheet.values.iter_rows(preserve_errors=True))
    batches: list[list[_Values]] = [[] for _ in range(width)]
    rows_read = 0
    # One cell of another type slows its whole batch, so the rows that may hold names are a batch of their own.
    while batch := list(islice(rows, rows_per_batch(width) if rows_read else HEAD_ROWS)):
        for place, cells in enumerate(zip(*batch, strict=True)):
            batches[place].append(_as_values(cells))
        rows_read += len(batch)
        yield reading(_VALUES_SHARE * rows_read / len(sheet.rows))

    is_hidden = np.isin(sheet.columns, scan.hidden_columns)
    columns = []
    for place in range(width):
        column = _as_column(batches[place], sheet, styles=styles[place], days=None if days is None else days[place])
        column.hidden = bool(is_hidden[place])
        columns.append(column)
        yield reading(_VALUES_SHARE + (1 - _VALUES_SHARE) * place / width)
    return columns


def note_heading(column: RawColumn, row: int) -> None:
    """Keep what the cell that names the column is, if that is a number or a date."""
    assert column.stored is not None and column.sheet_cells is not None
    sheet_cells = column.sheet_cells
    if not column.stored[row]:
        return
    text = column.cells[row].as_py()
    serial = np.nan if sheet_cells.serials is None else sheet_cells.serials[row]
    number_format = sheet_cells.formats[sheet_cells.format_of_row[row]] or GENERAL
    # A truth value, or a date that is not stored as a number, stays a name like any other.
    with suppress(ValueError):
        value = float(text if np.isnan(serial) else serial)
        if math.isfinite(value):
            column.sheet_cells = replace(sheet_cells, heading=Heading(text, value, number_format))


def _laid_out(sheet: Sheet, values: np.ndarray, absent: float) -> np.ndarray:
    """Something that the scan gives for each of its cells, by column and row of the loaded sheet."""
    cells = sheet.scan.cells
    # One more column and row take the cells that were not loaded.
    laid_out = np.full((len(sheet.columns) + 1, len(sheet.rows) + 1), absent, values.dtype)
    laid_out[_places_among(sheet.columns, cells.columns), _places_among(sheet.rows, cells.rows)] = values
    return laid_out[:-1, :-1]


def _places_among(loaded: Indices, wanted: Indices) -> Indices:
    """The place of each wanted row or column among those that were loaded, or the one after the last."""
    places = np.full(max(int(loaded[-1]), int(wanted.max(initial=0))) + 1, len(loaded), np.int32)
    places[loaded] = np.arange(len(loaded))
    return places[wanted]


def _as_values(cells: Sequence[object]) -> _Values:
    types = set(map(type, cells))
    if types == {str}:
        return _Values(pa.array(cells, pa.string()), np.full(len(cells), _TEXT, np.uint8))
    if types <= {float, int}:
        return _Values(_number_texts(np.array(cells, float)), np.full(len(cells), _NUMBER, np.uint8))
    contents = np.array([_CONTENTS.get(type(cell), _OTHER_VALUE) for cell in cells], np.uint8)
    return _Values(pa.array([_text(cell) for cell in cells], pa.string()), contents)


def _number_texts(numbers: Vector) -> pa.StringArray:
    # Adding zero turns -0 into 0.
    texts = pa.array(numbers + 0.0).cast(pa.string())
    sizes = np.abs(numbers)
    is_unusual = (sizes >= _LARGEST_PLAIN) | ((sizes < _SMALLEST_PLAIN) & (sizes > 0))
    if not is_unusual.any():
        return texts
    return pc.replace_with_mask(texts, is_unusual, pa.array([_text(each) for each in numbers[is_unusual].tolist()]))


def _text(cell: object) -> str:
    """A cell's value as text. This runs for many cells, so the commonest types come first."""
    if type(cell) is str:
        return cell
    if type(cell) is float:
        return str(int(cell)) if cell.is_integer() and abs(cell) < _LARGEST_WRITTEN_OUT else repr(cell)
    if type(cell) is bool:
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.timedelta):
        return duration_text(cell)
    if isinstance(cell, calamine.CellError):
        return cell.value
    return str(cell)


def _as_column(batches: list[_Values], sheet: Sheet, *, styles: Indices, days: Vector | None) -> RawColumn:
    """A column whose numbers read as their formats mean them: as dates, times, durations or codes."""
    cells = pa.chunked_array([batch.texts for batch in batches], pa.string())
    contents = np.concatenate([batch.contents for batch in batches])
    from_1904 = sheet.scan.from_1904
    formats, format_of_row = _formats_in_use(styles, sheet.scan.formats)
    if days is not None:
        contents[~np.isnan(days)] = _NUMBER
    is_number = contents == _NUMBER

    serials = np.full(len(cells), np.nan)
    meanings = [meaning_of(number_format) for number_format in formats]
    for meaning in set(meanings) - {"number"}:
        has_meaning = is_number & np.array([each == meaning for each in meanings])[format_of_row]
        serials[has_meaning] = _numbers(cells, has_meaning) if days is None else days[has_meaning]
        serials[~can_be_shown(serials, from_1904)] = np.nan
        cells = _with_serials(cells, np.where(has_meaning, serials, np.nan), meaning=meaning, from_1904=from_1904)
    for place, number_format in enumerate(formats):
        if digits := padded_digits(number_format):
            is_padded = is_number & (format_of_row == place) & flags(pc.ascii_is_decimal(cells))
            cells = pc.if_else(is_padded, pc.ascii_lpad(cells, digits, "0"), cells)

    is_error = contents == _ERROR
    sheet_cells = SheetCells(
        formats=formats,
        format_of_row=format_of_row,
        serials=None if np.isnan(serials).all() else serials,
        from_1904=from_1904,
        errors=is_error if is_error.any() else None,
    )
    return RawColumn("", cells, stored=is_number | (contents == _OTHER_VALUE), sheet_cells=sheet_cells)


def _formats_in_use(
    styles: Indices, format_of_style: Sequence[NumberFormat | None]
) -> tuple[tuple[NumberFormat | None, ...], Indices]:
    """A column's different formats, and each row's place among them. Many styles differ only in fonts and fills."""
    used = np.flatnonzero(np.bincount(styles)).tolist()
    formats = tuple(dict.fromkeys(format_of_style[style] for style in used))
    place_of_style = np.zeros(used[-1] + 1, np.min_scalar_type(len(formats)))
    place_of_style[used] = [formats.index(format_of_style[style]) for style in used]
    return formats, place_of_style[styles]


def _numbers(cells: pa.ChunkedArray, rows: Mask) -> Vector:
    """The text of a number has all its digits."""
    return cells.filter(rows).cast(pa.float64()).to_numpy()


def _with_serials(cells: pa.ChunkedArray, serials: Vector, *, meaning: Meaning, from_1904: bool) -> pa.ChunkedArray:
    """The cells with the text of each serial that is not NaN in its place."""
    chunks = []
    first_row = 0
    for chunk in cells.chunks:
        own = serials[first_row : first_row + len(chunk)]
        is_given = ~np.isnan(own)
        chunks.append(pc.replace_with_mask(chunk, is_given, serial_texts(own[is_given], meaning, from_1904)))
        first_row += len(chunk)
    return pa.chunked_array(chunks, pa.string())

"""The value and the number format that each of a column's cells gets in a workbook."""

import datetime
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base.arrays import Mask, Vector
from core.export.labelled import EMPTY, Added, Labelled
from core.export.written_numbers import MOST_GENERAL_DIGITS, WrittenNumbers
from core.readers.values.numbers import parse_numbers
from core.table.durations import as_duration
from core.table.sheet_cells import GENERAL, NumberFormat, SheetCells
from core.table.table import Column


@dataclass(frozen=True)
class ErrorValue:
    text: str


Value = str | bool | float | datetime.datetime | ErrorValue
#: A value and its number format. It is a plain tuple because one is made for every cell.
TypedCell = tuple[Value, NumberFormat]

#: About this many cells are typed at a time. Each call for a column has a cost, so a wide table keeps some rows.
BATCH_CELLS = 5_000
FEWEST_BATCH_ROWS = 20
#: Spreadsheets have no dates before 1900, and disagree on the days before this one.
FIRST_SAFE_DAY = datetime.datetime(1900, 3, 1)
#: The errors that a cell can hold as its value (ECMA-376 part 1, 18.17.3). Newer ones, such as #SPILL!, stay text.
_ERRORS = frozenset(["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#GETTING_DATA"])
_TRUTH_VALUES = {"TRUE": True, "FALSE": False, "true": True, "false": False}
#: XlsxWriter writes this many digits of a number, so a text that is no longer than this loses none.
_WRITTEN_DIGITS = 16


class ExactNumber(float):
    """A number that is written with all its digits, however it is formatted: some need seventeen."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")


class CellTyper:
    """For one whole column, whose cells are then asked for a part at a time."""

    def __init__(self, column: Column) -> None:
        self._column = column
        self._numbers = {mark: WrittenNumbers(column.cells, mark) for mark in ".,"}

    def cells(self, rows: slice) -> list[TypedCell]:
        """What a file stored as text stays text, even if it reads as a number."""
        part = self._column.take(rows)
        if part.writings is None:
            return self._cells_of(part)
        cells: list[TypedCell] = [("", GENERAL)] * len(part.cells)
        for _, places, alike in part.by_writing():
            for place, cell in zip(places.tolist(), self._cells_of(alike), strict=True):
                cells[place] = cell
        return cells

    def _cells_of(self, part: Column) -> list[TypedCell]:
        texts = part.cells.to_pylist()
        if part.stored is not None and part.sheet_cells is not None:
            return _as_in_sheet(texts, part.stored, part.sheet_cells)
        if part.stored is not None:
            return _stored_cells(texts, part.stored)
        if part.values is None:
            return [(text, GENERAL) for text in texts]
        written_cell = partial(self._written_cell, self._numbers[part.decimal])
        return list(map(written_cell, texts, self._ordinary_values(part).tolist()))

    def _ordinary_values(self, part: Column) -> Vector:
        """NaN where a cell says more than its value, as 71.2 p, 900 g and 6:18 do. It then stays text."""
        assert part.values is not None
        if part.number_style.is_ordinary:
            return part.values
        return np.where(parse_numbers(part.cells, part.decimal) == part.values, part.values, np.nan)

    def _written_cell(self, numbers: WrittenNumbers, text: str, value: float) -> TypedCell:
        code = None if math.isnan(value) else numbers.format_of(text, value)
        if code is None:
            return text, GENERAL
        if len(text) > _WRITTEN_DIGITS:
            return ExactNumber(value), code
        # Dividing by a hundred may have left a trace in the last digit.
        return (float(f"{value:.15g}") if "%" in text else value), code


def typed_rows(labelled: Labelled) -> Iterator[tuple[TypedCell, ...]]:
    """Each row's cells: the source's, and then ours."""
    typers = [CellTyper(column) for column in labelled.table.columns]
    cells_of_codes = [_added_cells(column) for column in labelled.added]
    batch_rows = max(FEWEST_BATCH_ROWS, BATCH_CELLS // len(labelled.header))
    for first in range(0, labelled.table.rows, batch_rows):
        rows = slice(first, first + batch_rows)
        cells = [typer.cells(rows) for typer in typers]
        for added, cell_of_code in zip(labelled.added, cells_of_codes, strict=True):
            cells.append([cell_of_code[code] for code in added.codes[rows].tolist()])
        yield from zip(*cells, strict=True)


def _added_cells(column: Added) -> list[TypedCell]:
    """The cell for each code of one of our columns. The last is for `EMPTY`."""
    codes = np.array([*range(len(column.texts)), EMPTY], np.int32)
    return CellTyper(replace(column, codes=codes).column(slice(None))).cells(slice(None))


def _as_in_sheet(texts: list[str], stored: Mask, sheet_cells: SheetCells) -> list[TypedCell]:
    """The cells with the workbook's own formats, its errors, and its numbers for dates."""
    serials = np.full(len(texts), np.nan) if sheet_cells.serials is None else sheet_cells.serials
    has_serial = ~np.isnan(serials)
    cells = _stored_cells(texts, stored & ~has_serial)
    for row, serial in zip(np.flatnonzero(has_serial).tolist(), serials[has_serial].tolist(), strict=True):
        cells[row] = (serial if serial.is_integer() else ExactNumber(serial), GENERAL)
    if sheet_cells.errors is not None:
        for row in np.flatnonzero(sheet_cells.errors).tolist():
            if texts[row] in _ERRORS:
                cells[row] = (ErrorValue(texts[row]), GENERAL)
    formats = [sheet_cells.formats[place] for place in sheet_cells.format_of_row.tolist()]
    # A date that the workbook wrote out in full needs a format, if it had none, to be a date in the export.
    return [
        cell if own is None or (own == GENERAL and type(cell[0]) is datetime.datetime) else (cell[0], own)
        for cell, own in zip(cells, formats, strict=True)
    ]


def _stored_cells(texts: list[str], stored: Mask) -> list[TypedCell]:
    return [
        _stored_cell(text) if is_stored else (text, GENERAL)
        for text, is_stored in zip(texts, stored.tolist(), strict=True)
    ]


def _stored_cell(text: str) -> TypedCell:
    """The truth value, number, time, duration or date that a reader wrote as this text."""
    try:
        number = float(text)
    except ValueError:
        if text in _TRUTH_VALUES:
            return _TRUTH_VALUES[text], GENERAL
        return _stored_moment(text) or _stored_duration(text) or (text, GENERAL)
    if len(text) <= MOST_GENERAL_DIGITS:
        return (number if math.isfinite(number) else text), GENERAL
    return ExactNumber(number), "0" if text.lstrip("-").isdigit() else GENERAL


def _stored_moment(text: str) -> TypedCell | None:
    with suppress(ValueError):
        moment = datetime.datetime.fromisoformat(text)
        if not moment.tzinfo and moment >= FIRST_SAFE_DAY:
            is_only_a_day = len(text) == len("yyyy-mm-dd")
            return moment, "yyyy-mm-dd" if is_only_a_day else _with_fraction("yyyy-mm-dd hh:mm:ss", text)
    return None


def _stored_duration(text: str) -> TypedCell | None:
    """A time of day too, which is how long the day has lasted."""
    duration = as_duration(text)
    if duration is None:
        return None
    is_time_of_day = text[2] == ":" and datetime.timedelta(0) <= duration < datetime.timedelta(days=1)
    return ExactNumber(duration / datetime.timedelta(days=1)), _with_fraction(
        "hh:mm:ss" if is_time_of_day else "[h]:mm:ss", text
    )


def _with_fraction(code: str, text: str) -> str:
    return f"{code}.000" if "." in text else code

"""Columns of the formats that store typed values: Parquet, SPSS, Stata, SAS and MATLAB."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask, Vector
from core.readers.formats.typed_cells import as_cells
from core.readers.raw import RawColumn
from core.readers.values.numbers import SIXTEEN_DIGITS
from core.table.cells import flags, holds_any_of
from core.table.sheet_cells import SheetCells

#: A float keeps any number of this many digits.
FLOAT_DIGITS = 15


def from_arrow(name: str, values: pa.ChunkedArray) -> RawColumn:
    """Numbers and dates keep their kind, and nested values are text. The rest is judged like the text of any file."""
    if pa.types.is_dictionary(values.type):
        return from_arrow(name, values.cast(values.type.value_type))
    cells = as_cells(values)
    if pa.types.is_nested(values.type):
        return RawColumn(name, cells, stored=np.zeros(len(values), bool), kind="text")
    if pa.types.is_duration(values.type):
        return RawColumn(name, cells, stored=np.ones(len(values), bool), sheet_cells=_as_durations(cells))
    if pa.types.is_time(values.type):
        # Programs keep short durations as times too, so the name and the values decide.
        return RawColumn(name, cells, stored=np.ones(len(values), bool))
    if pa.types.is_temporal(values.type):
        return RawColumn(name, cells, stored=np.ones(len(values), bool), kind="date")
    numbers = _as_numbers(values, cells)
    if numbers is None:
        return RawColumn(name, cells, stored=np.full(len(values), pa.types.is_boolean(values.type)))
    is_finite = np.isfinite(numbers)
    stored = is_finite & _fit_a_float(values, cells)
    return RawColumn(name, cells, stored=stored, kind="number", values=np.where(is_finite, numbers, np.nan))


def have_at_most(digits: int, numbers: pa.ChunkedArray) -> Mask:
    """Which numbers are written with no more significant digits than this."""
    mantissas = pc.replace_substring_regex(numbers, r"[eE].*|[-.]", "")
    return flags(pc.less_equal(pc.utf8_length(pc.utf8_trim(mantissas, "0")), digits))


def _as_durations(cells: pa.ChunkedArray) -> SheetCells:
    """Their text alone does not tell twelve hours from noon."""
    number_format = "[h]:mm:ss.000" if holds_any_of(cells, b".") else "[h]:mm:ss"
    return SheetCells(formats=(number_format,), format_of_row=np.zeros(len(cells), np.uint8))


def _fit_a_float(values: pa.ChunkedArray, cells: pa.ChunkedArray) -> Mask:
    """Which numbers a spreadsheet can hold. A decimal with more digits is still clustered on, but exported as text."""
    if not pa.types.is_decimal(values.type) or values.type.precision <= FLOAT_DIGITS:
        return np.ones(len(values), bool)
    return have_at_most(FLOAT_DIGITS, cells)


def _as_numbers(values: pa.ChunkedArray, cells: pa.ChunkedArray) -> Vector | None:
    """None unless the values are numbers that a float can hold."""
    is_exact = pa.types.is_integer(values.type) or pa.types.is_decimal(values.type)
    if not is_exact and not pa.types.is_floating(values.type):
        return None
    # A float32 0.1 is 0.1 to its owner, not 0.10000000149.
    meant = cells if values.type == pa.float32() else values
    numbers = pc.cast(pc.if_else(pc.equal(cells, ""), None, meant), pa.float64(), safe=False).to_numpy()
    if is_exact and (np.abs(numbers) >= SIXTEEN_DIGITS).any():
        return None
    return numbers

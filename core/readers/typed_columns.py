"""Columns of the formats that store typed values: Parquet, SPSS and MATLAB."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Mask, Vector
from core.readers.numbers import SIXTEEN_DIGITS
from core.readers.raw import RawColumn
from core.table.cells import flags, holds_any_of
from core.table.durations import duration_text
from core.table.sheet_cells import SheetCells

#: A float keeps any number of this many digits.
_FLOAT_DIGITS = 15


def from_arrow(name: str, values: pa.ChunkedArray) -> RawColumn:
    """Numbers and dates keep their kind. Anything else is left as text, to be judged like that of any file."""
    if pa.types.is_dictionary(values.type):
        return from_arrow(name, values.cast(values.type.value_type))
    cells = _as_text(values)
    if pa.types.is_duration(values.type):
        return RawColumn(name, cells, stored=np.ones(len(values), bool), kind="date", sheet_cells=_as_durations(cells))
    if pa.types.is_temporal(values.type):
        return RawColumn(name, cells, stored=np.ones(len(values), bool), kind="date")
    numbers = _as_numbers(values, cells)
    if numbers is None:
        return RawColumn(name, cells, stored=np.full(len(values), pa.types.is_boolean(values.type)))
    is_finite = np.isfinite(numbers)
    stored = is_finite & _fit_a_float(values, cells)
    return RawColumn(name, cells, stored=stored, kind="number", values=np.where(is_finite, numbers, np.nan))


def _as_durations(cells: pa.ChunkedArray) -> SheetCells:
    """Their text alone does not tell twelve hours from noon."""
    number_format = "[h]:mm:ss.000" if holds_any_of(cells, b".") else "[h]:mm:ss"
    return SheetCells(formats=(number_format,), format_of_row=np.zeros(len(cells), np.uint8))


def _fit_a_float(values: pa.ChunkedArray, cells: pa.ChunkedArray) -> Mask:
    """Which numbers a spreadsheet can hold. A decimal with more digits is still clustered on, but exported as text."""
    if not pa.types.is_decimal(values.type) or values.type.precision <= _FLOAT_DIGITS:
        return np.ones(len(values), bool)
    mantissas = pc.replace_substring_regex(cells, r"E.*|[-.]", "")
    return flags(pc.less_equal(pc.utf8_length(pc.utf8_trim(mantissas, "0")), _FLOAT_DIGITS))


def _as_text(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values as cells, which are empty for a null or NaN."""
    text = _format(values)
    if pa.types.is_floating(values.type):
        text = pc.if_else(pc.is_nan(values), "", text)
    if pa.types.is_timestamp(values.type) or pa.types.is_time(values.type):
        text = pc.replace_substring_regex(text, r"\.0+(Z?)$", r"\1")  # 09:30:00.000 needs no fraction.
    return pc.fill_null(text, "")


def _format(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_duration(values.type):
        # Arrow would write a bare count, without its unit.
        return _format_durations(values)
    try:
        if pa.types.is_timestamp(values.type) and values.type.tz:
            # Formatting in a time zone needs a database that Windows lacks.
            in_utc = values.cast(pa.timestamp(values.type.unit)).cast(pa.string())
            return pc.binary_join_element_wise(in_utc, "Z", "")
        return values.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # Such as lists, and bytes that are not text.
        return _format_in_python(values)


def _format_durations(values: pa.ChunkedArray) -> pa.ChunkedArray:
    # Python's durations have no nanoseconds.
    unit = "us" if values.type.unit == "ns" else values.type.unit
    durations = values.cast(pa.duration(unit), safe=False).to_pylist()
    return pa.chunked_array([[None if each is None else duration_text(each) for each in durations]], pa.string())


def _format_in_python(values: pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.chunked_array([[None if value is None else str(value) for value in values.to_pylist()]], pa.string())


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

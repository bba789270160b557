"""Columns of the formats that store typed values: Parquet, SPSS and MATLAB."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector
from core.readers.numbers import SIXTEEN_DIGITS
from core.readers.raw import RawColumn


def from_arrow(name: str, values: pa.ChunkedArray) -> RawColumn:
    """Numbers and dates keep their kind. Anything else is left as text, to be judged like that of any file."""
    if pa.types.is_dictionary(values.type):
        return from_arrow(name, values.cast(values.type.value_type))
    cells = _as_text(values)
    if pa.types.is_temporal(values.type):
        return RawColumn(name, cells, stored=np.ones(len(values), bool), kind="date")
    numbers = _as_numbers(values, cells)
    if numbers is None:
        return RawColumn(name, cells, stored=np.zeros(len(values), bool))
    is_finite = np.isfinite(numbers)
    return RawColumn(name, cells, stored=is_finite, kind="number", values=np.where(is_finite, numbers, np.nan))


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
        return _format_in_python(values)
    try:
        if pa.types.is_timestamp(values.type) and values.type.tz:
            # Formatting in a time zone needs a database that Windows lacks.
            in_utc = values.cast(pa.timestamp(values.type.unit)).cast(pa.string())
            return pc.binary_join_element_wise(in_utc, "Z", "")
        return values.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # Such as lists, and bytes that are not text.
        return _format_in_python(values)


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

"""Gives a column the unit that its cells show, as they spell it."""

from dataclasses import replace

import pyarrow as pa

from core.readers.values.currencies import currency_in
from core.readers.values.endings import parts_of
from core.readers.values.units import key_of
from core.table.table import Column


def with_unit(column: Column, filled: pa.ChunkedArray) -> Column:
    """`filled` is from the column's sample. A unit that the file declares is kept."""
    style = column.number_style
    wording = column.meaning.wording
    if wording.unit or style.unit[:1] in ("", "%"):
        return column
    unit = _as_spelt(style.unit, filled) if style.form == "units" else style.unit
    return replace(column, meaning=replace(column.meaning, wording=replace(wording, unit=unit)))


def _as_spelt(key: str, cells: pa.ChunkedArray) -> str:
    """Such as "sq ft" for "sqft", and "$/hr" for the "/hr" of $12/hr."""
    parts = parts_of(cells)
    for number, ending in zip(parts.numbers.to_pylist(), parts.endings.to_pylist(), strict=True):
        if key_of(ending) == key:
            return currency_in(number) + ending.strip(" ()")
    return key

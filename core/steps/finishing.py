"""Turns the columns that steps worked on into those of a table, each with its cells."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector
from core.steps.operands import MadeOperand, Operand, SourceOperand, cells_at
from core.table.dates import as_date, dates_in
from core.table.meaning import Meaning, Wording
from core.table.table import Column

#: Cells show as many digits as a spreadsheet does. The rest are the noise of a calculation.
_DIGITS = 15
#: Arrow writes an exponent for numbers outside this range.
_SMALLEST_PLAIN = 1e-6
_LARGEST_PLAIN = 1e10
#: Text that a formula made is a category if it has no more values than this, as it is for the reader.
_MOST_LEVELS = 200


def as_column(operand: Operand, decimal: str) -> Column:
    """`decimal` is the mark for the numbers that a formula made."""
    if isinstance(operand, SourceOperand):
        return operand.column if operand.lines is None else source_lines(operand.column, operand.lines)
    assert isinstance(operand, MadeOperand)
    name = operand.field.name
    if operand.field.type == "text":
        return Column(name, "category" if 0 < len(operand.encoded) <= _MOST_LEVELS else "text", operand.cells)
    if operand.field.type == "date":
        days = operand.encoded
        dates = pa.array([*map(as_date, days.keys.to_pylist()), ""], pa.string())
        return Column(name, "date", pa.chunked_array([dates.take(days.codes % len(dates))]))
    return Column(
        name,
        "number",
        pa.chunked_array([number_cells(operand.numbers, decimal)]),
        values=operand.numbers,
        decimal=decimal,
        decimal_basis="shown",
        meaning=Meaning(wording=Wording(label=operand.label, unit=operand.unit), is_share=operand.is_share),
    )


def source_lines(column: Column, lines: Indices) -> Column:
    """Some lines of a source's column, which are read as they were among all the others."""
    without_cells = replace(column, cells=pa.chunked_array([pa.nulls(len(column.cells))]))
    taken = replace(without_cells.take(lines), cells=cells_at(column.cells, lines))
    return replace(taken, day_first=dates_in(column).day_first) if column.kind == "date" else taken


def number_cells(numbers: Vector, decimal: str) -> pa.Array:
    sizes = np.abs(numbers)
    is_ordinary = (sizes >= _SMALLEST_PLAIN) & (sizes < _LARGEST_PLAIN)
    scales = 10.0 ** (_DIGITS - 1 - np.floor(np.log10(np.where(is_ordinary, sizes, 1))))
    rounded = np.rint(np.where(is_ordinary, numbers, 0) * scales) / scales
    cells = pc.fill_null(pa.array(rounded, mask=np.isnan(numbers)).cast(pa.string()), "")
    is_odd = ~is_ordinary & (sizes > 0)
    if is_odd.any():
        odd_cells = [f"{number:.{_DIGITS}g}" for number in numbers[is_odd].tolist()]
        cells = pc.replace_with_mask(cells, pa.array(is_odd), pa.array(odd_cells, pa.string()))
    return cells if decimal == "." else pc.replace_substring(cells, ".", decimal)

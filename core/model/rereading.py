"""Reads another table's numbers as those of a model's table were read."""

from dataclasses import replace

import numpy as np

from core.readers.values.cell_kinds import is_missing
from core.readers.values.numbers import parse_numbers
from core.table.table import Column


def reread_numbers(column: Column) -> Column | None:
    """None if a cell of a column of another kind is neither a number nor a way to say that one is missing."""
    if column.kind == "number":
        return column
    values = parse_numbers(column.cells, column.decimal)
    if (np.isnan(values) & ~is_missing(column.cells)).any():
        return None
    return replace(column, kind="number", values=values)

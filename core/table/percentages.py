"""Whether a column's numbers are shares, which are read as percentages."""

import numpy as np

from core.table.cells import take
from core.table.format_codes import shows_percent
from core.table.table import Column

#: How many of a column's first rows are looked at, and how many of their numbers for percent signs.
_FIRST_ROWS = 500
_ROWS_FOR_A_SIGN = 5


def holds_percentages(column: Column) -> bool:
    if column.values is None:
        return False
    if column.meaning.is_share:
        return True
    rows = np.flatnonzero(~np.isnan(column.values[:_FIRST_ROWS]))
    if any("%" in cell for cell in take(column.cells, rows[:_ROWS_FOR_A_SIGN]).to_pylist()):
        return True
    if column.sheet_cells is None or not len(rows):
        return False
    usual_format = np.bincount(column.sheet_cells.format_of_row[rows]).argmax()
    return shows_percent(column.sheet_cells.formats[usual_format])

"""Closes up the empty space in a sheet.

calamine sets aside memory for the entire rectangle around the cells, so a single one far away would take gigabytes.
It is therefore given a copy of such a sheet, in which the cells have moved together.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.limits import MOST_SHEET_CELLS, check_memory
from core.base.text import Text

#: More empty rows than this on end are no longer a gap within a table.
LONGEST_GAP = 1_000
#: Empty columns with fewer cells than this cost less to read than a copy of the sheet costs to make.
_MOST_WASTED_CELLS = 1_000_000
#: Each also has a cost of its own, however short it is, and counts towards the limit on columns.
_MOST_EMPTY_COLUMNS = 100
#: The memory that reading takes for each cell of the rectangle, roughly.
_BYTES_PER_CELL = 60


@dataclass(frozen=True, eq=False)
class Squeeze:
    """The rows and the columns of a sheet that are kept, in ascending order."""

    rows: Indices
    columns: Indices

    def new_rows(self, rows: Indices) -> Indices:
        """How many kept rows come before each of these, which for a kept row is where it moves to."""
        return np.searchsorted(self.rows, rows)

    def new_columns(self, columns: Indices) -> Indices:
        return np.searchsorted(self.columns, columns)


def plan_squeeze(rows: Indices, columns: Indices) -> Squeeze | None:
    """For a sheet with filled cells at these places. None if it can be loaded as it is."""
    if not len(rows):
        return None
    used_columns = np.flatnonzero(np.bincount(columns))
    kept_rows = _without_long_gaps(np.flatnonzero(np.bincount(rows)))
    height = len(kept_rows)
    check_area(height * len(used_columns))
    # calamine gives every row from the sheet's left edge.
    empty_columns = used_columns[-1] + 1 - len(used_columns)
    has_long_gaps = height <= kept_rows[-1]
    if has_long_gaps or empty_columns > _MOST_EMPTY_COLUMNS or height * empty_columns > _MOST_WASTED_CELLS:
        return Squeeze(kept_rows, used_columns)
    return None


def check_area(cells: int) -> None:
    if cells > MOST_SHEET_CELLS:
        raise UserError(
            Text(
                "The rows and columns in use on the sheet span more than {most:,} cells: "
                "delete what lies outside the table.",
                most=MOST_SHEET_CELLS,
            )
        )
    check_memory(_BYTES_PER_CELL * cells)


def _without_long_gaps(used: Indices) -> Indices:
    """The rows down to the last that is used. A long gap keeps its first row, so that it still sets things apart."""
    is_kept = np.ones(used[-1] + 1, bool)
    gap_starts = np.append(0, used[:-1] + 1)
    is_long = used - gap_starts > LONGEST_GAP
    for start, end in zip(gap_starts[is_long], used[is_long], strict=True):
        is_kept[start + 1 : end] = False
    return np.flatnonzero(is_kept)

"""Finds the few cells that lie far from a sheet's table, such as a key pressed by mistake in its last row."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Mask
from core.readers.sheets.squeezing import LONGEST_GAP

#: Cells are far to the side beyond this many empty columns, which is more than a screen shows.
_WIDEST_GAP = 25
#: More cells than this in one place were put there on purpose.
_MOST_STRAYS = 10


@dataclass(frozen=True, eq=False)
class Strays:
    #: The row and column of each stray cell, in reading order.
    cells: list[tuple[int, int]]
    #: The rows, and the columns, that hold nothing else.
    rows: Indices
    columns: Indices


def find_strays(rows: Indices, columns: Indices) -> Strays:
    """Among the filled cells at these places. What could be a row or a column of the table is no stray, however far."""
    stray_rows = []
    stray_columns = []
    groups_of_rows = _small_far_groups(rows, LONGEST_GAP)
    groups_of_columns = _small_far_groups(columns, _WIDEST_GAP)
    is_near = np.ones(len(rows), bool)
    for group in [*groups_of_rows, *groups_of_columns]:
        is_near[group] = False
    if is_near.any() and not is_near.all():
        is_table_column = np.bincount(columns[is_near], minlength=int(columns.max()) + 1) > 0
        for group in groups_of_rows:
            if not _has_a_row(rows[group], columns[group], is_table_column):
                stray_rows += rows[group].tolist()
        for group in groups_of_columns:
            if not _has_a_column(rows[group], columns[group], table_rows=rows[is_near]):
                stray_columns += columns[group].tolist()
    is_stray = np.isin(rows, stray_rows) | np.isin(columns, stray_columns)
    cells = sorted(zip(rows[is_stray].tolist(), columns[is_stray].tolist(), strict=True))
    return Strays(cells, rows=np.array(stray_rows, int), columns=np.array(stray_columns, int))


def _small_far_groups(places: Indices, longest_gap: int) -> list[Indices]:
    """The cells of each small group of rows or columns that long gaps set apart from a larger one."""
    counts = np.bincount(places)
    used = np.flatnonzero(counts)
    groups = np.split(used, np.flatnonzero(np.diff(used) - 1 > longest_gap) + 1)
    sizes = [counts[group].sum() for group in groups]
    most = min(_MOST_STRAYS, max(sizes) - 1)
    return [
        np.flatnonzero((places >= group[0]) & (places <= group[-1]))
        for group, size in zip(groups, sizes, strict=True)
        if 0 < size <= most
    ]


def _has_a_row(rows: Indices, columns: Indices, is_table_column: Mask) -> bool:
    """Whether several of these cells stand side by side in most of the table's columns."""
    _, counts = np.unique(rows[is_table_column[columns]], return_counts=True)
    return bool((counts > max(1, is_table_column.sum() / 2)).any())


def _has_a_column(rows: Indices, columns: Indices, table_rows: Indices) -> bool:
    """Whether several of these cells stand above one another beside the table, as a name and its values do."""
    _, counts = np.unique(columns[np.isin(rows, table_rows)], return_counts=True)
    return bool((counts > 1).any())

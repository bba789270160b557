"""Where the map puts the number of a cluster that is made of pieces.

Its mean may lie outside it, as a ring's does, and no piece stands for the whole. So the number goes on its rows.
"""

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, spaced
from rimegui.charts.cloud import Cloud

#: The places are worked out at every repaint, so they come from at most this many rows.
_MOST_ROWS = 20_000
#: The map is cut into this many cells across, and up. One is then a little larger than a number's mark.
_CELLS = 16
#: A number may go in any cell that is at least this share as good for it as the best.
_GOOD_ENOUGH = 0.5


def number_places(cloud: Cloud, k: int) -> Matrix:
    """An x and a y for each cluster, or NaN for one that has no row on the map.

    Of the cells in which a cluster has many rows and others have few, it is the nearest to the cluster's mean.
    """
    assert cloud.labels is not None
    rows = spaced(len(cloud.labels), _MOST_ROWS)
    points = np.column_stack([cloud.xs[rows], cloud.ys[rows]]).astype(np.float64)
    is_shown = np.isfinite(points).all(axis=1)
    points = points[is_shown]
    labels = cloud.labels[rows][is_shown]
    places = np.full((k, 2), np.nan)
    if not len(points):
        return places

    extent = np.ptp(points, axis=0)
    in_cells = (points - points.min(axis=0)) / np.where(extent > 0, extent, 1) * _CELLS
    across, up = np.minimum(in_cells.astype(np.intp), _CELLS - 1).T
    cells = across * _CELLS + up
    rows_by_cell = np.bincount(cells)
    for cluster in np.unique(labels):
        members = np.flatnonzero(labels == cluster)
        own_cells = cells[members]
        is_good = _is_in_a_good_cell(own_cells, rows_by_cell)
        from_mean = np.linalg.norm(in_cells[members] - in_cells[members].mean(axis=0), axis=1)
        best_cell = own_cells[np.where(is_good, from_mean, np.inf).argmin()]
        places[cluster] = points[members[own_cells == best_cell]].mean(axis=0)
    return places


def _is_in_a_good_cell(own_cells: Indices, rows_by_cell: Indices) -> Mask:
    """For each row of one cluster. A cell's merit is the cluster's rows in it, times their share of all that are."""
    own_rows = np.bincount(own_cells)[own_cells]
    merits = own_rows**2 / rows_by_cell[own_cells]
    return merits >= _GOOD_ENOUGH * merits.max()

"""Joins the prototypes that merely tile one cloud of rows.

If each kept its own values, the estimates would jump from tile to tile, and so open gaps where the table has none.
"""

from itertools import combinations

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.prepare.estimates.mixture import Cells, Mixture

#: A row is placed between two prototypes only if its present cells hold this share of their difference.
LEAST_SHARE_PRESENT = 0.5
#: On the line from one prototype, at 0, to the other, at 1, rows are counted within this reach of these marks.
MARKS = np.linspace(0, 1, 7)
MARK_REACH = 1 / 6
#: Two prototypes are of one cloud if rows nowhere between them are thinner than this share of the thinner end.
#: A lower share would also join groups that touch, whose blanks are then estimated less well.
LEAST_THICKNESS = 0.6


def groups_of(mixture: Mixture) -> Indices:
    """For each prototype, the first of those that are joined to it."""
    cells = mixture.cells
    labels = mixture.labels
    precisions = cells.is_amount * cells.weights / mixture.variances
    groups = np.arange(len(mixture.shares))
    for first, second in combinations(range(len(groups)), 2):
        if groups[first] == groups[second]:
            continue
        rows = np.flatnonzero((labels == first) | (labels == second))
        if _has_no_dip(_positions(cells, rows, mixture.means[[first, second]], precisions)):
            kept, joined = sorted(groups[[first, second]])
            groups[groups == joined] = kept
    return groups


def _positions(cells: Cells, rows: Indices, ends: Matrix, precisions: Vector) -> Vector:
    """Where these rows lie on the line between two prototypes, by their present cells."""
    start, end = ends
    line = (end - start) * precisions
    present = cells.present[rows]
    lengths = present @ (line * (end - start))
    is_placed = lengths > LEAST_SHARE_PRESENT * line @ (end - start)
    along = cells.values[rows] @ line - present @ (line * start)
    return np.asarray(along[is_placed] / lengths[is_placed])


def _has_no_dip(positions: Vector) -> bool:
    counts = (np.abs(positions[:, None] - MARKS) < MARK_REACH).sum(axis=0)
    thinnest = counts[1:-1].min()
    return bool(thinnest > 0 and thinnest >= LEAST_THICKNESS * min(counts[0], counts[-1]))

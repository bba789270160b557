"""Takes out the gaps that come only from how values are recorded: flags, answers, counts and repeated rows."""

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix, Vector

#: Where the columns' values allow this many times more rows than there are different ones, equal rows are copies.
#: On a fuller grid they are different cases that were rounded alike, and their number is the density.
SPARSE_GRID = 20


def rows_without_copies(points: Matrix) -> Indices:
    """Copies would each look like a dense little group."""
    every_row = np.arange(len(points))
    log_cells = 0.0
    for column in points.T:
        values = len(np.unique(column))
        if values == len(points):
            return every_row
        log_cells += np.log(values)
    _, different = np.unique(points, axis=0, return_index=True)
    return np.sort(different) if log_cells > np.log(SPARSE_GRID * len(different)) else every_row


def unrounded(points: Matrix, rng: Generator) -> Matrix:
    """A value that several rows share stands for all that would be rounded to it, and is drawn from those."""
    return np.column_stack([_unrounded_column(column, rng) for column in points.T])


def _unrounded_column(column: Vector, rng: Generator) -> Vector:
    values, places, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(values) in (1, len(column)):
        return column
    half_steps = np.diff(values) / 2
    below = np.append(half_steps[0], half_steps)
    above = np.append(half_steps, half_steps[-1])
    drawn = (values - below)[places] + (below + above)[places] * rng.random(len(column))
    return np.where(counts[places] > 1, drawn, column)

"""Moves centres until rows whose clusters are settled already lie nearest to their own, much as Kohonen's LVQ2 does.

A row's ratio is its distance to the nearest centre of its own cluster, over that to the nearest centre of any other.
"""

import math

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.engine.kernels.compiler import as_int64, kernel
from core.engine.kernels.distances import place_of_least, sum_squares

#: A row with a higher ratio than this moves the centres, just enough to give it the lower one. The room between the
#: two keeps the next small move from undoing that, and more room would move the centres further from the means.
TOLERATED_RATIO = 0.995
AIMED_RATIO = 0.96


@kernel
def nudge_centres(
    points: Matrix, labels: Labels, rows: Indices, by_column: Matrix, starts: Indices, ratios: Vector
) -> None:
    """Each of these rows in turn may draw in its own centre and push away its rival. It writes the ratio that it had.

    `by_column` is the centres, transposed. Those of cluster j lie from `starts[j]` to `starts[j + 1]`.
    There are at least two clusters.
    """
    columns, count = by_column.shape
    squares = np.empty(count)
    bits = squares.view(np.int64)
    for place, row in enumerate(rows):
        sum_squares(points[row], by_column, as_int64(0), squares)
        first = starts[labels[row]]
        end = starts[labels[row] + 1]
        own = place_of_least(bits, first, end, first)
        rival = place_of_least(bits, as_int64(0), first, end % count)
        rival = place_of_least(bits, end, count, rival)
        ratio = math.sqrt(squares[own] / squares[rival]) if squares[rival] > 0 else np.inf
        ratios[place] = ratio
        if TOLERATED_RATIO < ratio < np.inf:
            step = (ratio - AIMED_RATIO) / (ratio + AIMED_RATIO)
            for column in range(columns):
                by_column[column, own] += step * (points[row, column] - by_column[column, own])
                by_column[column, rival] -= step * (points[row, column] - by_column[column, rival])

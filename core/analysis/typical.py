"""The few rows that stand best for each cluster."""

import numpy as np

from core.base.arrays import Indices, Matrix, Singles, Vector, spaced
from core.base.tasks import Progress, Task
from core.run.result import Result
from core.run.samples import rows_by_cluster

TYPICAL_ROWS = 5
#: Every pair among this many of a cluster's rows is measured.
MOST_CANDIDATES = 500
#: A row's neighbours are this share of its cluster. With fewer, a chance clump at the edge would pass for the thick.
NEIGHBOURS_SHARE = 0.2


def typical_rows(result: Result, distance: Vector, known: Singles | None, waiting: Progress) -> Task[list[Indices]]:
    """For each cluster, source rows from the most typical. `distance` is from each row to its nearest centre.

    They are the rows nearest to the centre. A cluster of pieces has one at every edge, and its mean may lie outside
    it, as a ring's does. So there they are the rows that have most of their cluster close by.

    Estimates lie near a centre by design, so only the rows of which most is `known` come into question.
    """
    typical = []
    for rows in rows_by_cluster(result.fit.labels, result.sizes):
        members = rows if known is None else _best_known(rows, known)
        if result.fit.assigner.has_pieces:
            candidates = members[spaced(len(members), MOST_CANDIDATES)]
            remoteness = _distance_to_neighbours(result.points[candidates])
        else:
            candidates = members
            remoteness = distance[members]
        typical.append(result.rows[candidates[_lowest_first(remoteness)]])
        yield waiting
    return typical


def _best_known(rows: Indices, known: Singles) -> Indices:
    """The whole ones, or as many as it takes of the next best."""
    least = np.sort(known[rows])[-TYPICAL_ROWS:][0]
    return rows[known[rows] >= least]


def _lowest_first(values: Vector) -> Indices:
    """The places of the lowest few. The others are not put in order."""
    lowest = np.argpartition(values, min(TYPICAL_ROWS, len(values) - 1))[:TYPICAL_ROWS]
    return lowest[np.argsort(values[lowest], kind="stable")]


def _distance_to_neighbours(points: Matrix) -> Vector:
    """The sum of each point's squared distances to its nearest neighbours, in a unit of their own."""
    offsets = points - points.mean(axis=0)
    offsets /= np.abs(offsets).max() or 1
    products = offsets @ offsets.T
    lengths = products.diagonal()
    squares = lengths[:, None] + lengths - 2 * products
    # The nearest is the point itself.
    neighbours = 1 + max(1, round(NEIGHBOURS_SHARE * len(points)))
    return np.sort(squares, axis=1)[:, :neighbours].sum(axis=1)

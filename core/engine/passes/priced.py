"""Holds every row against centres that have prices."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.pricing import cheapest_moves, label_by_price
from core.engine.passes.blocks import Blocks, Span, cut_into_blocks


class Cheapest(NamedTuple):
    #: Each row's cheapest centre, its distance to that, and its margin: 0 on a border, and 1 at a centre.
    centres: Labels
    distance: Vector
    margin: Singles


def cheapest_centres(
    points: Matrix, centres: Matrix, prices: Vector, *, clusters: Labels, workers: Workers, waiting: Progress
) -> Task[Cheapest]:
    """`clusters` holds the cluster of each centre."""
    count = len(points)
    cheapest = Cheapest(np.empty(count, np.int32), np.empty(count), np.empty(count, np.float32))
    by_column = np.ascontiguousarray(centres.T)

    def label_block(span: Span) -> None:
        block = slice(*span)
        label_by_price(
            points[block],
            by_column,
            prices,
            clusters,
            cheapest=cheapest.centres[block],
            distance=cheapest.distance[block],
            margin=cheapest.margin[block],
        )

    blocks = _blocks(points, len(centres))
    yield from workers.map(blocks.cost_each, label_block, blocks.spans, waiting=waiting)
    return cheapest


def least_move_costs(
    points: Matrix, centres: Matrix, labels: Labels, *, loads: Vector, workers: Workers, waiting: Progress
) -> Task[Matrix]:
    """For each two clusters, the least by which a squared distance grows if a row goes from the first to the second."""
    k = len(centres)
    by_column = np.ascontiguousarray(centres.T)
    costs = np.full((k, k), np.inf)
    blocks = _blocks(points, k)
    for span in blocks.spans:
        block = slice(*span)
        started = workers.start(
            blocks.cost_each, cheapest_moves, points[block], by_column, labels[block], loads[block], costs
        )
        yield from workers.collect(started, waiting)
    return costs


def _blocks(points: Matrix, k: int) -> Blocks:
    count, columns = points.shape
    per_centre = 4 + columns / 2
    per_row = 10 * columns
    return cut_into_blocks(count, per_row + k * per_centre)

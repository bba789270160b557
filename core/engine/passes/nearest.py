"""Holds every row against centres that stay where they are."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix, Singles
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.lanes import LANES
from core.engine.kernels.lloyd import sweep_blocks, tile_cost
from core.engine.kernels.rows import Rows
from core.engine.kernels.scoring import margins
from core.engine.passes.loading import aligned, block_edges


class Margins(NamedTuple):
    #: From each row to its nearest centre.
    distance: Singles
    #: 1 less the ratio of that distance to the distance to the next cluster: 0 on a border, and 1 at a centre.
    margin: Singles


def nearest_centres(rows: Rows, centres: Matrix, workers: Workers, waiting: Progress) -> Task[Labels]:
    """Each row's nearest centre, exactly, by the kernel that Lloyd's rounds use. Of equally near ones, the first."""
    count, columns = centres.shape
    nearest = np.full(len(rows.tiles) * LANES, -1, np.int32)
    slack = aligned(len(nearest))
    slack.fill(0)
    cost = tile_cost(count, columns)
    edges = block_edges(len(rows.tiles), cost)

    def sweep_block(block: int) -> None:
        unused_sums = np.zeros((1, count, columns + 1))
        sweep_blocks(rows, centres, nearest, slack, unused_sums, np.inf, edges[block : block + 2])

    yield from workers.map(cost * edges[1], sweep_block, range(len(edges) - 1), waiting)
    return nearest[: len(rows.points)]


def margins_of(rows: Rows, centres: Matrix, clusters: Labels, workers: Workers, waiting: Progress) -> Task[Margins]:
    """`clusters` holds the cluster of each centre."""
    distance = aligned(len(rows.tiles) * LANES)
    margin = aligned(len(distance))
    cost = tile_cost(*centres.shape)
    edges = block_edges(len(rows.tiles), cost).tolist()

    def measure_block(block: tuple[int, int]) -> None:
        margins(rows, centres, clusters, distance, margin, *block)

    yield from workers.map(cost * edges[1], measure_block, pairwise(edges), waiting)
    count = len(rows.points)
    return Margins(distance=distance[:count] / np.float32(rows.scale), margin=margin[:count])

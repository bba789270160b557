"""Works on every candidate of a population, for the published methods, whose candidates are not refined first.

A population is an array of candidates × centres × columns.
"""

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.engine.kernels.assigning import assign_tiles, scratch_for
from core.engine.kernels.compiler import as_int64, kernel
from core.engine.kernels.lanes import LANES, in_lane
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import empty_partition
from core.engine.kernels.rows import Rows, copy_rows
from core.engine.kernels.scoring import pack_centres, room_for_centres, two_nearest


@kernel
def evaluate(rows: Rows, population: Matrix, errors: Vector, empty_clusters: Indices) -> None:
    """Write each candidate's SSE, to about six digits, and how many of its centres have no row."""
    _, k, columns = population.shape
    packed = room_for_centres(k, columns)
    has_rows = np.empty(k, np.int64)
    for candidate in range(len(population)):
        pack_centres(rows, population[candidate], packed)
        has_rows.fill(0)
        total = 0.0
        for tile in range(len(rows.tiles)):
            labels, nearest, _ = two_nearest(rows.tiles[tile], packed)
            tile_total = 0.0
            for lane in range(min(LANES, len(rows.points) - tile * LANES)):
                tile_total += in_lane(nearest, lane)
                has_rows[np.uint32(in_lane(labels, lane))] = 1
            total += tile_total
            if rows.halt[0]:
                return
        errors[candidate] = total / rows.scale**2
        empty_clusters[candidate] = k
        for cluster in range(k):
            empty_clusters[candidate] -= has_rows[cluster]


@kernel
def kmeans_round(rows: Rows, population: Matrix) -> None:
    """Move each candidate's centres to the means of their rows. A centre without rows stays."""
    _, k, columns = population.shape
    # Each candidate starts from the last one's partition, so that only the rows that differ are summed again.
    partition = empty_partition(rows, k)
    scratch = scratch_for(k, columns)
    means = np.empty((k, columns))
    no_streak = as_int64(0)
    for candidate in range(len(population)):
        if rows.halt[0]:
            return
        centres = population[candidate]
        assign_tiles(rows, centres, partition, np.inf, as_int64(0), len(rows.tiles), scratch)
        copy_rows(centres, means, k)
        move_centres(rows, centres, means, partition.sums, no_streak)

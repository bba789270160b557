"""Evaluates whole populations for the published methods, whose candidates are not refined first."""

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.engine.kernels.compiler import as_int64, kernel
from core.engine.kernels.descent import copy_rows
from core.engine.kernels.lanes import LANES, lane
from core.engine.kernels.lloyd import Partition, move_centres, scratch_for, sweep
from core.engine.kernels.rows import Rows
from core.engine.kernels.scoring import narrow, narrow_space, two_nearest


@kernel
def evaluate(rows: Rows, population: Matrix, errors: Vector, empties: Indices) -> None:
    """Write the SSE of each population[i], to about six digits, and how many of its centres have no row."""
    _, k, columns = population.shape
    groups, used = narrow_space(k, columns), np.empty(k, np.int64)
    for i in range(len(population)):
        narrow(rows, population[i], groups)
        used.fill(0)
        total = 0.0
        for tile in range(len(rows.tiles)):
            label, squared, _ = two_nearest(rows.tiles[tile], groups)
            subtotal = 0.0
            for place in range(min(LANES, len(rows.points) - tile * LANES)):
                subtotal += lane(squared, place)
                used[np.uint32(lane(label, place))] = 1
            total += subtotal
            if rows.halt[0]:
                return
        errors[i], empties[i] = total / rows.scale**2, k
        for j in range(k):
            empties[i] -= used[j]


@kernel
def kmeans_step(rows: Rows, population: Matrix) -> None:
    """Move the centres of each population[i] to the means of their rows. One without rows stays."""
    _, k, columns = population.shape
    padded = len(rows.tiles) * LANES
    part = Partition(np.empty(padded, np.int32), np.empty(padded, np.float32), np.empty((k, columns + 1)))
    scratch, means = scratch_for(k, columns), np.empty((k, columns))
    part.labels.fill(-1)
    part.slack.fill(0)
    part.sums.fill(0)
    for i in range(len(population)):
        if rows.halt[0]:
            return
        # The last individual's partition is the start: only rows that differ are summed again.
        sweep(rows, population[i], part, np.inf, as_int64(0), len(rows.tiles), scratch)
        copy_rows(population[i], means, k)
        move_centres(rows, population[i], means, part.sums, as_int64(0))

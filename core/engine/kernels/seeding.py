"""Places new centres where the error is: greedy k-means++ (Arthur and Vassilvitskii, 2007)."""

import numpy as np

from core.base.arrays import Matrix, Singles, Vector
from core.engine.kernels.chance import Stream, uniform
from core.engine.kernels.compiler import as_int64, inlined, kernel
from core.engine.kernels.lanes import LANES, lane, least, load, multiply_add, spread, store
from core.engine.kernels.rows import Rows, weight_of
from core.engine.kernels.scoring import four_distances, measure, narrow, narrow_space

TRIALS = 4


@inlined
def _accumulate(nearest: Singles, weights: Singles, running: Vector) -> None:
    """Running totals of the weighted error, tile by tile."""
    total = 0.0
    for tile in range(len(running)):
        error = load(nearest, tile * LANES) * load(weights, tile * LANES)
        subtotal = lane(error, 0)
        for i in range(1, LANES):
            subtotal += lane(error, i)
        total += subtotal
        running[tile] = total


@inlined
def _draw(count: int, nearest: Singles, weights: Singles, running: Vector, stream: Stream) -> int:
    """A row, with a chance in proportion to its error."""
    low, high = 0, len(running) - 1
    if not 0 < running[high] < np.inf:
        return int(uniform(stream) * count)
    mark = uniform(stream) * running[high]
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if running[middle] <= mark else (low, middle)
    mark -= running[low - 1] if low else 0.0
    row, last = low * LANES, min(count, low * LANES + LANES) - 1
    while row < last:
        mark -= nearest[row] * weights[row]
        if mark < 0:
            break
        row += 1
    return row


@inlined
def _best_trial(rows: Rows, group: Singles, nearest: Singles, weights: Singles) -> int:
    s0 = s1 = s2 = s3 = spread(0.0)
    for tile in range(len(rows.tiles)):
        d0, d1, d2, d3 = four_distances(rows.tiles[tile], group)
        known, weight = load(nearest, tile * LANES), load(weights, tile * LANES)
        s0, s1 = multiply_add(least(d0, known), weight, s0), multiply_add(least(d1, known), weight, s1)
        s2, s3 = multiply_add(least(d2, known), weight, s2), multiply_add(least(d3, known), weight, s3)
    best, lowest = 0, np.inf
    for trial, sums in enumerate((s0, s1, s2, s3)):
        total = 0.0
        for i in range(LANES):
            total += lane(sums, i)
        if total < lowest:
            best, lowest = trial, total
    return best


@kernel
def add_centres(rows: Rows, centres: Matrix, have: int, greedy: bool, reach: float, stream: Stream) -> float:
    """Fill centres[have:] from rows drawn by their error; if `greedy`, from the best of four such rows each.

    With a `reach` below 1, a new centre goes only that part of the way from the row's own centre to the row,
    which splits that cluster. Returns about the SSE that the centres have with a reach of 1.
    """
    count, columns = rows.points.shape
    padded = len(rows.tiles) * LANES
    weights, nearest = np.empty(padded, np.float32), np.empty(padded, np.float32)
    labels, running = np.empty(padded, np.int32), np.empty(len(rows.tiles))
    for row in range(padded):
        weights[row] = weight_of(rows, row) if row < count else 0.0
    if not have:
        start = int(uniform(stream) * count)
        for c in range(columns):
            centres[0, c] = rows.points[start, c]
        have += 1
    measure(rows, centres[:have], labels, nearest, as_int64(0), len(rows.tiles))
    trials, drawn, space = np.empty((TRIALS, columns)), np.empty(TRIALS, np.int64), narrow_space(TRIALS, columns)
    for j in range(have, len(centres)):
        _accumulate(nearest, weights, running)
        for trial in range(TRIALS):
            drawn[trial] = _draw(count, nearest, weights, running, stream)
            for c in range(columns):
                trials[trial, c] = rows.points[drawn[trial], c]
        narrow(rows, trials, space)
        group = space[0]
        best = _best_trial(rows, group, nearest, weights) if greedy else 0
        for c in range(columns):
            own = centres[labels[drawn[best]], c]
            centres[j, c] = trials[best, c] if reach == 1 else own + reach * (trials[best, c] - own)
        if rows.halt[0]:
            break
        for tile in range(len(rows.tiles)):
            squared = spread(0.0)
            for c in range(columns):
                difference = load(rows.tiles[tile], c * LANES) - spread(group[c, best])
                squared = multiply_add(difference, difference, squared)
            store(nearest, tile * LANES, least(squared, load(nearest, tile * LANES)))
    _accumulate(nearest, weights, running)
    return running[len(running) - 1] / rows.scale**2

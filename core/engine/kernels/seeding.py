"""Places new centres where the error is: greedy k-means++ (Arthur and Vassilvitskii, 2007).

A row's error is its squared distance to the nearest centre so far. Errors and weights are padded to fill the last
tile, where the weights are 0.
"""

import numpy as np

from core.base.arrays import Matrix, Singles, Vector
from core.engine.kernels.compiler import as_int64, inlined, kernel
from core.engine.kernels.lanes import LANES, broadcast, in_lane, load, minimum, multiply_add, store
from core.engine.kernels.random_stream import Stream, uniform
from core.engine.kernels.rows import Rows, weight_of
from core.engine.kernels.scoring import GROUP_SIZE, approximate_nearest, group_distances, pack_centres, room_for_centres

#: The rows that are drawn for each new centre: as many as one pass over the tiles can score.
TRIALS = GROUP_SIZE
#: With this reach, a new centre lies on the row that was drawn.
FULL_REACH = 1.0


@inlined
def _accumulate(errors: Singles, weights: Singles, running_totals: Vector) -> None:
    """Write the total weighted error up to the end of each tile."""
    total = 0.0
    for tile in range(len(running_totals)):
        weighted = load(errors, tile * LANES) * load(weights, tile * LANES)
        tile_total = in_lane(weighted, 0)
        for lane in range(1, LANES):
            tile_total += in_lane(weighted, lane)
        total += tile_total
        running_totals[tile] = total


@inlined
def _draw_row(count: int, errors: Singles, weights: Singles, running_totals: Vector, stream: Stream) -> int:
    """One of `count` rows, with a chance in proportion to its weighted error."""
    last_tile = len(running_totals) - 1
    total = running_totals[last_tile]
    if not 0 < total < np.inf:
        return int(uniform(stream) * count)
    remaining = uniform(stream) * total

    # Find the tile by bisection, and then the row within it.
    low, high = 0, last_tile
    while low < high:
        middle = (low + high) // 2
        if running_totals[middle] <= remaining:
            low = middle + 1
        else:
            high = middle
    if low:
        remaining -= running_totals[low - 1]
    row = low * LANES
    last_row = min(count, row + LANES) - 1
    while row < last_row:
        remaining -= errors[row] * weights[row]
        if remaining < 0:
            break
        row += 1
    return row


@inlined
def _best_trial(rows: Rows, trials: Singles, errors: Singles, weights: Singles) -> int:
    """Which of a packed group of trial centres would leave the least error."""
    left0 = left1 = left2 = left3 = broadcast(0.0)
    for tile in range(len(rows.tiles)):
        distances = group_distances(rows.tiles[tile], trials)
        error = load(errors, tile * LANES)
        weight = load(weights, tile * LANES)
        left0 = multiply_add(minimum(distances[0], error), weight, left0)
        left1 = multiply_add(minimum(distances[1], error), weight, left1)
        left2 = multiply_add(minimum(distances[2], error), weight, left2)
        left3 = multiply_add(minimum(distances[3], error), weight, left3)
    best = 0
    least_left = np.inf
    for trial, left_by_lane in enumerate((left0, left1, left2, left3)):
        left = 0.0
        for lane in range(LANES):
            left += in_lane(left_by_lane, lane)
        if left < least_left:
            best = trial
            least_left = left
    return best


@inlined
def _lower_errors(rows: Rows, trials: Singles, chosen: int, errors: Singles) -> None:
    """Bring the errors up to date, now that one of a packed group of trials has become a centre."""
    for tile in range(len(rows.tiles)):
        squared = broadcast(0.0)
        for column in range(len(rows.origin)):
            offset = load(rows.tiles[tile], column * LANES) - broadcast(trials[column, chosen])
            squared = multiply_add(offset, offset, squared)
        store(errors, tile * LANES, minimum(squared, load(errors, tile * LANES)))


@kernel
def add_centres(rows: Rows, centres: Matrix, placed: int, greedy: bool, reach: float, stream: Stream) -> float:
    """Fill centres[placed:] from rows drawn by their error. If `greedy`, each is the best of several such rows.

    With a `reach` below 1, a new centre goes only that part of the way from the row's own centre to the row,
    which splits that cluster. Returns about the SSE that the centres would have with the full reach.
    """
    count, columns = rows.points.shape
    padded = len(rows.tiles) * LANES
    weights = np.empty(padded, np.float32)
    for row in range(padded):
        weights[row] = weight_of(rows, row) if row < count else 0.0
    if not placed:
        first_row = int(uniform(stream) * count)
        for column in range(columns):
            centres[0, column] = rows.points[first_row, column]
        placed += 1
    labels = np.empty(padded, np.int32)
    errors = np.empty(padded, np.float32)
    approximate_nearest(rows, centres[:placed], labels, errors, as_int64(0), len(rows.tiles))

    running_totals = np.empty(len(rows.tiles))
    trial_rows = np.empty(TRIALS, np.int64)
    trials = np.empty((TRIALS, columns))
    packed = room_for_centres(TRIALS, columns)
    for centre in range(placed, len(centres)):
        _accumulate(errors, weights, running_totals)
        for trial in range(TRIALS):
            trial_rows[trial] = _draw_row(count, errors, weights, running_totals, stream)
            for column in range(columns):
                trials[trial, column] = rows.points[trial_rows[trial], column]
        pack_centres(rows, trials, packed)
        packed_trials = packed[0]
        chosen = _best_trial(rows, packed_trials, errors, weights) if greedy else 0
        for column in range(columns):
            at_row = trials[chosen, column]
            at_centre = centres[labels[trial_rows[chosen]], column]
            centres[centre, column] = at_row if reach == FULL_REACH else at_centre + reach * (at_row - at_centre)
        if rows.halt[0]:
            break
        _lower_errors(rows, packed_trials, chosen, errors)
    _accumulate(errors, weights, running_totals)
    return running_totals[len(running_totals) - 1] / rows.scale**2

"""The second half of a Lloyd round: move each centre to the mean of its rows."""

import math

from core.base.arrays import Matrix
from core.engine.kernels.compiler import lean_kernel
from core.engine.kernels.partition import EMPTY_BELOW
from core.engine.kernels.rows import Rows

#: The streak at which momentum reaches a half. A lower one speeds up sooner, and overshoots more often.
HALF_MOMENTUM_STREAK = 2.0


@lean_kernel
def move_centres(rows: Rows, centres: Matrix, means: Matrix, sums: Matrix, streak: int) -> tuple[float, float, int]:
    """Move each centre to the mean of its rows, and with a `streak` past it, the way the means are travelling.

    That is Nesterov's momentum. The streak counts the rounds in which the means have gone on in the same direction.
    Momentum grows with it, and crosses the long shallow valleys of evenly spread data in a fraction of the rounds.

    `means` holds the last round's means and receives these. The centre of an empty cluster stays where it is.
    Returns the drift for `assign_tiles`, by how much the means lower the SSE, and the next streak.
    """
    k, columns = centres.shape
    gain = 0.0
    # Positive while the rows pull the centres on in the direction in which the means last moved.
    alignment = 0.0
    for cluster in range(k):
        weight = sums[cluster, columns]
        if weight > EMPTY_BELOW:
            for column in range(columns):
                mean = rows.origin[column] + sums[cluster, column] / weight
                pull = mean - centres[cluster, column]
                gain += weight * pull**2
                alignment += weight * pull * (mean - means[cluster, column])
    if alignment <= 0:
        streak = 0
    momentum = streak / (streak + HALF_MOMENTUM_STREAK)

    # The two longest moves, squared. At worst a row's own centre leaves by one, and another nears it by the other.
    longest = 0.0
    second_longest = 0.0
    for cluster in range(k):
        weight = sums[cluster, columns]
        squared_move = 0.0
        if weight > EMPTY_BELOW:
            for column in range(columns):
                mean = rows.origin[column] + sums[cluster, column] / weight
                target = mean + momentum * (mean - means[cluster, column])
                squared_move += (target - centres[cluster, column]) ** 2
                centres[cluster, column] = target
                means[cluster, column] = mean
        second_longest = max(second_longest, min(longest, squared_move))
        longest = max(longest, squared_move)
    drift = math.sqrt(longest) + math.sqrt(second_longest)
    return drift, gain, streak + 1

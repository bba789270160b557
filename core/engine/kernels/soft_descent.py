"""Takes one candidate of a soft method down to a local optimum on one thread, or gives it up when it cannot win."""

import numpy as np

from core.base.arrays import Vector
from core.engine.kernels.compiler import as_int64, kernel
from core.engine.kernels.components import Components
from core.engine.kernels.expectation import expect, factorise
from core.engine.kernels.maximisation import maximise
from core.engine.kernels.rows import Rows

#: A candidate is given up when this many more rounds like the last would not catch up with its parent. More waste
#: work on losers, and fewer lose candidates that start slowly.
CATCH_UP_ROUNDS = 12
#: None is given up in its first rounds, whose gains say little about the later ones.
GRACE_ROUNDS = 3
#: This bounds the work of a candidate that is slow to settle.
MOST_ROUNDS = 200


@kernel
def descend_soft(
    rows: Rows, model: Components, variance_floor: Vector, least_gain: float, to_beat: float
) -> tuple[float, int, bool]:
    """Improve the model in place until a round gains no more than `least_gain`, or it cannot get below `to_beat`.

    Returns its objective, the rounds taken and whether it has collapsed.
    """
    k, columns, depth = model.covariances.shape
    whitening = np.empty((k, columns, depth))
    log_peaks = np.empty(k)
    moments = np.empty((k, columns + 1, depth + 1))
    no_memberships = np.empty((0, 0), np.float32)
    previous = np.inf
    rounds = 0
    while True:
        collapsed = factorise(model, variance_floor, whitening, log_peaks)
        objective = expect(rows, model, whitening, log_peaks, as_int64(0), len(rows.points), moments, no_memberships)
        rounds += 1
        gain = previous - objective
        # Written so that an objective of NaN counts as settled.
        settled = not gain > least_gain
        hopeless = rounds > GRACE_ROUNDS and objective - CATCH_UP_ROUNDS * gain > to_beat
        if settled or hopeless or rounds == MOST_ROUNDS or rows.halt[0]:
            return objective, rounds, collapsed
        maximise(model, moments, variance_floor)
        previous = objective

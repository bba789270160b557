"""Rounds of a soft method over a whole table, on all cores."""

import numpy as np

from core.base.arrays import Singles, Vector, spaced
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.assigners.soft import soft_assigner
from core.engine.fit import Fit
from core.engine.iteration import FINAL_ROUNDS, Iteration
from core.engine.kernels.components import Components
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows, squared_error
from core.engine.kernels.soft import maximise
from core.engine.passes.expectation import expectation, memberships_of

_NO_MEMBERSHIPS: Singles = np.empty((0, 0), np.float32)


def variance_floor(rows: Rows) -> Vector:
    """What is added to every variance, so that no cluster collapses to a point: 1e-6, less in smaller units."""
    variance = rows.points[spaced(len(rows.points), 2_000)].var(axis=0)
    return 1e-6 * np.where(variance > 0, np.minimum(variance, 1), 1)


def refine_soft(rows: Rows, start: Components, max_rounds: int, workers: Workers) -> Task[Fit]:
    """Improve a model until it has settled. A cluster that is no row's first choice is dropped."""
    model, floor, count = start.copy(), variance_floor(rows), len(rows.points)
    previous, waiting = np.inf, Progress(FINAL_ROUNDS, 0.0)
    for done in range(1, max_rounds + 1):
        objective, sums = yield from expectation(rows, model, floor, _NO_MEMBERSHIPS, workers, waiting)
        waiting = Progress(FINAL_ROUNDS, done / (done + 10))
        yield Iteration(FINAL_ROUNDS, waiting.fraction, assigner=soft_assigner(model.copy()), objective=objective)
        if previous - objective <= (
            1e-8 * objective if model.fuzziness else min(1e-5 * count, max(1e-4, 1e-9 * count**2))
        ):
            break
        maximise(model, sums, floor)
        previous = objective
    while True:
        memberships, labels, objective = yield from memberships_of(rows, model, workers, Progress(FINAL_ROUNDS, 1.0))
        used = np.flatnonzero(np.bincount(labels))
        if len(used) == len(model.centres):
            break
        model = model.take(used)
    sse = squared_error(rows, model.centres, labels, 0, -(-count // LANES))
    return Fit(labels=labels, assigner=soft_assigner(model), sse=sse, memberships=memberships, objective=objective)

"""Rounds of a soft method over every row of a table, on all cores."""

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.assigners.soft import soft_assigner
from core.engine.fit import Fit
from core.engine.iteration import FINAL_ROUNDS, Iteration
from core.engine.kernels.components import Components
from core.engine.kernels.maximisation import maximise
from core.engine.kernels.rows import Rows, squared_error
from core.engine.passes.expectation import expectation, memberships_of

#: Added to every variance, so that no cluster collapses to a point. A higher floor blurs tight clusters.
VARIANCE_FLOOR = 1e-6
#: The floor needs only the order of size of a column's variance, which this many rows give.
VARIANCE_ROWS = 2_000

#: The rounds end at a gain below these. Lower ones give more digits of the same answer, for more passes over the rows.
#: For fuzzy c-means it is a share of the objective.
FUZZY_SETTLED_GAIN = 1e-8
#: For a mixture it is a gain in log-likelihood. Rounds are cheap on a small table, so it grows with the square of the
#: rows, from a least gain up to a most for each row.
MIXTURE_LEAST_GAIN = 1e-4
MIXTURE_GAIN_PER_ROW_SQUARED = 1e-9
MIXTURE_MOST_GAIN_PER_ROW = 1e-5

#: How many rounds it will take is not known, so progress passes a half at this round and slows from there.
HALFWAY_ROUND = 10


def variance_floor(rows: Rows) -> Vector:
    """The floor of each column. It is lower in proportion where the column's own variance is below 1."""
    variance = rows.points[spaced(len(rows.points), VARIANCE_ROWS)].var(axis=0)
    return VARIANCE_FLOOR * np.where(variance > 0, np.minimum(variance, 1), 1)


def refine_soft(rows: Rows, start: Components, max_rounds: int, workers: Workers) -> Task[Fit]:
    """Improve a model until it has settled. A cluster that is no row's first choice is dropped."""
    model = start.copy()
    floor = variance_floor(rows)
    previous = np.inf
    waiting = Progress(FINAL_ROUNDS, 0.0)
    for done in range(1, max_rounds + 1):
        objective, moments = yield from expectation(rows, model, floor, workers=workers, waiting=waiting)
        waiting = Progress(FINAL_ROUNDS, done / (done + HALFWAY_ROUND))
        yield Iteration(FINAL_ROUNDS, waiting.fraction, assigner=soft_assigner(model.copy()), objective=objective)
        if previous - objective <= _settled_gain(model, objective, len(rows.points)):
            break
        maximise(model, moments, floor)
        previous = objective
    return (yield from _fit_without_unused_clusters(rows, model, workers))


def _settled_gain(model: Components, objective: float, count: int) -> float:
    if model.fuzziness:
        return FUZZY_SETTLED_GAIN * objective
    by_size = max(MIXTURE_LEAST_GAIN, MIXTURE_GAIN_PER_ROW_SQUARED * count**2)
    return min(MIXTURE_MOST_GAIN_PER_ROW * count, by_size)


def _fit_without_unused_clusters(rows: Rows, model: Components, workers: Workers) -> Task[Fit]:
    waiting = Progress(FINAL_ROUNDS, 1.0)
    while True:
        memberships, labels, objective = yield from memberships_of(rows, model, workers, waiting=waiting)
        used = np.flatnonzero(np.bincount(labels))
        if len(used) == len(model.centres):
            break
        model = model.take(used)
    sse = squared_error(rows, model.centres, labels, first_tile=0, end_tile=len(rows.tiles))
    return Fit(labels=labels, assigner=soft_assigner(model), sse=sse, memberships=memberships, objective=objective)

"""Plain K-means and K-means++: Lloyd's rounds from a start, and the best of several such runs."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.base.tasks import Progress, Task, portion, relay
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import KMEANS, Iteration
from core.engine.kernels.rows import Rows
from core.engine.kernels.seeding import add_centres
from core.engine.methods.settings import KMeansParams
from core.engine.passes.loading import STARTING
from core.engine.search.lloyd import Lloyd


def kmeans(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started from k rows drawn at random."""

    def run() -> Task[Fit]:
        start = rows.points[rng.choice(len(rows.points), size=k, replace=False)]
        return Lloyd(rows, start, workers, phase=KMEANS).run(params.max_rounds)

    return best_of(params.restarts, run)


def kmeans_plus_plus(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started by greedy k-means++."""

    def run() -> Task[Fit]:
        start, stream = np.empty((k, len(rows.origin))), rng.integers(2**63, size=1, dtype=np.uint64)
        started = workers.start(k * rows.points.size, add_centres, rows, start, 0, True, 1.0, stream)
        yield from workers.collect(started, STARTING)
        return (yield from Lloyd(rows, start, workers, phase=KMEANS).run(params.max_rounds))

    return best_of(params.restarts, run)


def best_of(restarts: int, run: Callable[[], Task[Fit]]) -> Task[Fit]:
    """The best of several runs. Steps show the best so far, with a run that trails it as a particle."""
    best = yield from portion(run(), 0, 1 / restarts)

    def best_so_far(step: Progress) -> Progress:
        if isinstance(step, Iteration) and step.objective > best.sse:
            return replace(step, assigner=best.assigner, objective=best.sse, particles=(step.assigner.centres,))
        return step

    for done in range(1, restarts):
        fit = yield from relay(portion(run(), done / restarts, (done + 1) / restarts), best_so_far)
        best = min(best, fit, key=lambda each: each.sse)
    return best

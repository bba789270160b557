"""Plain K-means and K-means++: Lloyd's rounds from a start, and the best of several such runs."""

from functools import partial

import numpy as np
from numpy.random import Generator

from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import KMEANS
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import KMeansParams
from core.engine.passes.loading import STARTING
from core.engine.search.kmeans_moves import kmeans_plus_plus_seeding
from core.engine.search.lloyd import Lloyd
from core.engine.search.restarts import best_of


def kmeans(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started from k rows drawn at random."""
    chances = rows.weights / rows.weights.sum() if len(rows.weights) else None

    def run() -> Task[Fit]:
        centres = rows.points[rng.choice(len(rows.points), size=k, replace=False, p=chances)]
        return Lloyd(rows, centres, workers, phase=KMEANS).run(params.max_rounds)

    return best_of(params.restarts, run)


def kmeans_plus_plus(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started by greedy k-means++."""

    def run() -> Task[Fit]:
        seed = int(rng.integers(2**63, dtype=np.uint64))
        started = workers.start(k * rows.points.size, partial(kmeans_plus_plus_seeding, rows, k, seed))
        seeding = yield from workers.collect(started, STARTING)
        return (yield from Lloyd(rows, seeding.centres, workers, phase=KMEANS).run(params.max_rounds))

    return best_of(params.restarts, run)

"""Plain K-means and K-means++: Lloyd's rounds from a start, and the best of several such runs."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from core.arrays import Matrix
from core.fit import Fit
from core.kernels.rows import Rows
from core.kernels.seeding import add_centres
from core.methods.settings import KMeansParams
from core.search.lloyd import Lloyd
from core.search.loading import STARTING
from core.tasks import Step, Task, relay
from core.text import Text
from core.workers import Workers


def random_rows(rows: Rows, k: int, rng: Generator, workers: Workers) -> Task[Matrix]:
    yield STARTING
    return rows.points[rng.choice(len(rows.points), size=k, replace=False)]


def plus_plus(rows: Rows, k: int, rng: Generator, workers: Workers) -> Task[Matrix]:
    centres, stream = np.empty((k, len(rows.origin))), rng.integers(2**63, size=1, dtype=np.uint64)
    started = workers.start(k * rows.points.size, add_centres, rows, centres, 0, True, 1.0, stream)
    yield from workers.collect(started, STARTING)
    return centres


def kmeans(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started from k rows drawn at random."""
    return _best_run(random_rows, rows, k, params, rng, workers)


def kmeans_plus_plus(rows: Rows, k: int, params: KMeansParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """K-means, started by greedy k-means++."""
    return _best_run(plus_plus, rows, k, params, rng, workers)


def _best_run(
    seeding: Callable[[Rows, int, Generator, Workers], Task[Matrix]],
    rows: Rows,
    k: int,
    params: KMeansParams,
    rng: Generator,
    workers: Workers,
) -> Task[Fit]:
    best: Fit | None = None
    run = 0

    def best_so_far(step: Step) -> Step:
        phase, progress = Text("K-means"), (run + step.progress) / params.restarts
        if best and step.centres is not None and step.objective is not None and step.objective > best.sse:
            return Step(phase, progress, best.centres, best.sse, particles=(step.centres,))
        return Step(phase, progress, step.centres, step.objective)

    for run in range(params.restarts):  # noqa: B007 (read by best_so_far)
        start = yield from relay(seeding(rows, k, rng, workers), best_so_far)
        fit = yield from relay(Lloyd(rows, start, workers).run(params.max_rounds), best_so_far)
        if best is None or fit.sse < best.sse:
            best = fit
    assert best is not None
    return best

"""Whether shapes would cost the stability that the round clusters have.

In many dimensions the cheapest cut through one cloud may part fewer neighbours than K-means does, and yet lie somewhere
else in each resample. The round segments are then the ones to act on.
"""

import numpy as np

from core.base.arrays import Labels, spaced
from core.base.overlaps import CLEARLY_STABLE, STABLE
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import with_effort
from core.engine.methods.resampling import Resampler
from core.engine.shapes.survey import SURVEYING, Survey

#: More of either would give a steadier figure, and take longer.
RESAMPLES = 6
MOST_ROWS = 3_000


def would_lose_stability(survey: Survey, shapes: Labels, compact: Labels, workers: Workers) -> Task[bool]:
    """Both label the surveyed rows, with the same K."""
    k = int(shapes.max()) + 1
    if not survey.has_many_dimensions or k == survey.valleys.count:
        return False
    of_round_clusters = yield from _least_stability(survey, compact, k, "rime", workers)
    if of_round_clusters < STABLE:
        return False
    of_shapes = yield from _least_stability(survey, shapes, k, "shapes", workers)
    return of_shapes < min(of_round_clusters, CLEARLY_STABLE)


def _least_stability(survey: Survey, labels: Labels, k: int, method_name: str, workers: Workers) -> Task[float]:
    method = METHODS[method_name]
    rows = spaced(len(labels), MOST_ROWS)
    resampler = Resampler(
        points=survey.points[rows],
        labels=labels[rows],
        k=k,
        method=method,
        params=with_effort(method.params(), "quick"),
        workers=workers,
    )
    overlaps = yield from resampler.overlaps(RESAMPLES, np.random.default_rng(survey.seed), SURVEYING)
    return overlaps.least

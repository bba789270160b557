"""How reliably each cluster comes back when the rows are resampled (Hennig, 2007)."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Vector, spaced
from core.base.tasks import Progress, Task, finish
from core.base.text import Text
from core.base.workers import Workers
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import with_effort
from core.engine.methods.settings import RimeParams
from core.engine.passes.loading import distinct_rows, load_rows
from core.run.result import Result
from core.run.scores import contingency, jaccard

RESAMPLES = 20
SAMPLE = 3_000
STABLE, DOUBTFUL = 0.75, 0.6
WORDS = {"stable": Text("stable"), "doubtful": Text("doubtful"), "unstable": Text("unstable")}


@dataclass(frozen=True, eq=False)
class Stability:
    #: For each cluster, the mean Jaccard overlap with its best match in a fresh clustering of a resample.
    jaccard: Vector
    sample: int | None

    def level(self, cluster: int) -> str:
        value = self.jaccard[cluster]
        return "stable" if value >= STABLE else "doubtful" if value >= DOUBTFUL else "unstable"

    def word(self, cluster: int) -> Text:
        return WORDS[self.level(cluster)]


def stability_of(result: Result) -> Task[Stability]:
    fit, recipe = result.fit, result.recipe
    method = METHODS[recipe.search.method]
    params = with_effort(recipe.search.params, "quick")
    if method.minimises_sse:
        # The question is whether the clusters are in the data, not whether a weak search finds them again.
        method = METHODS["rime"]
        params = RimeParams(effort="quick")
    size = max(20 * fit.k, min(SAMPLE, 600_000 // result.points.shape[1]))
    taken, weights = (
        _with_small_clusters(fit.labels, result.sizes, size)
        if method.takes_weights
        else (spaced(len(fit.labels), size), None)
    )
    points, labels = result.points[taken], fit.labels[taken]

    with Workers() as workers:

        def overlaps(rng: Generator) -> Vector:
            drawn = rng.integers(len(points), size=len(points))
            counts = None if weights is None else weights[drawn]
            with Workers(1) as own:
                rows = finish(load_rows(points[drawn], own, counts))
                k = len(finish(distinct_rows(rows, fit.k)))
                again = finish(method.run(rows, k, params, rng, own), workers.check_halt)
            shared = contingency(labels[drawn], again.labels, fit.k, k, counts)
            return np.where(shared.any(axis=1), jaccard(shared).max(axis=1), np.nan)

        streams = np.random.default_rng(recipe.search.seed).spawn(RESAMPLES)
        found = np.array((yield from workers.map(1e8, overlaps, streams, Progress(Text("Resampling"), 0.0))))
    seen = (~np.isnan(found)).sum(axis=0)
    return Stability(
        np.nansum(found, axis=0) / np.maximum(seen, 1), len(taken) if len(taken) < len(fit.labels) else None
    )


def _with_small_clusters(labels: Labels, sizes: Indices, size: int) -> tuple[Indices, Vector | None]:
    """A sample in which even the smallest cluster has rows, and the weights that make up for that."""
    if len(labels) <= 2 * size:
        return np.arange(len(labels)), None
    wanted = np.minimum(sizes, np.maximum(20, sizes * size // len(labels)))
    order, starts = np.argsort(labels.astype(np.int16), kind="stable"), np.cumsum(sizes) - sizes
    taken = np.concatenate([order[start + spaced(n, m)] for start, n, m in zip(starts, sizes, wanted, strict=True)])
    return taken, (sizes / wanted)[labels[taken]]

"""Clusters a resample of some rows by a method, to see which of their clusters come back."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.base.arrays import Labels, Matrix, Vector
from core.base.errors import UserError
from core.base.overlaps import Overlaps, best_overlaps, contingency
from core.base.params import Params
from core.base.tasks import Progress, Task, finish
from core.base.weights import relative_weights, weights_at
from core.base.workers import Workers
from core.engine.kernels.quotas import Quotas
from core.engine.methods.method import Method
from core.engine.size_limits import for_sample

#: Roughly the processor cycles of clustering one resample.
_CYCLES_TO_CLUSTER = 1e8


@dataclass(frozen=True, eq=False, kw_only=True)
class Resampler:
    """Some rows with their clusters, and how to cluster them again."""

    points: Matrix
    labels: Labels
    weights: Vector | None = None
    quotas: Quotas | None = None
    k: int
    method: Method
    params: Params
    #: Those that it runs in.
    workers: Workers

    def overlaps(self, times: int, rng: Generator, waiting: Progress) -> Task[Overlaps]:
        """Each resample has a stream of its own, so the number of threads changes nothing."""
        jaccard = yield from self.workers.map(_CYCLES_TO_CLUSTER, self._overlaps_in_one, rng.spawn(times), waiting)
        return Overlaps(np.array(jaccard))

    def _overlaps_in_one(self, rng: Generator) -> Vector:
        """Each cluster's overlap with its best match in one resample, or NaN if none of its rows was drawn."""
        from core.engine.passes.loading import distinct_rows, load_rows

        drawn = rng.integers(len(self.points), size=len(self.points))
        if self.method.joins_pieces:
            # A row's copies would be its nearest neighbours, and each would pass for a dense spot.
            drawn = np.unique(drawn)
        weights = relative_weights(weights_at(self.weights, drawn))
        with Workers(1) as one_thread:
            rows = finish(load_rows(self.points[drawn], one_thread, weights, is_sample=self.weights is not None))
            # A resample may hold fewer different rows than there are clusters.
            k = len(finish(distinct_rows(rows, self.k)))
            quotas = self.quotas and for_sample(self.quotas, self.quotas.loads[drawn])
            if quotas and k < self.k:
                return np.zeros(self.k)
            try:
                fit = finish(self.method.fit(rows, k, self.params, rng, one_thread, quotas), self.workers.check_halt)
            except UserError:
                # These rows do not make such clusters at all.
                return np.zeros(self.k)
        return best_overlaps(contingency(self.labels[drawn], fit.labels, rows=self.k, columns=k, weights=weights))

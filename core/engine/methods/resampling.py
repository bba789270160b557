"""Clusters a resample of some rows by a method, to see which of their clusters come back."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.errors import UserError
from core.base.overlaps import Overlaps, best_overlaps, contingency
from core.base.params import Params
from core.base.tasks import Progress, Task, finish
from core.base.weights import relative_weights, weights_at
from core.base.workers import Workers
from core.engine.assigners.edited import Edited, rows_handed_to
from core.engine.kernels.quotas import Quotas
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import Method
from core.engine.methods.settings import RimeParams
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
    #: Where the clusters were merged or split by hand. The quotas are those of its first division.
    edits: Edited | None = None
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
        drawn = rng.integers(len(self.points), size=len(self.points))
        if self.method.joins_pieces:
            # A row's copies would be its nearest neighbours, and each would pass for a dense spot.
            drawn = np.unique(drawn)
        try:
            labels = self._edited_alike(drawn, rng) if self.edits else self._clustered(drawn, self.k, rng)
        except UserError:
            # These rows do not make such clusters at all.
            return np.zeros(self.k)
        weights = weights_at(self.weights, drawn)
        return best_overlaps(contingency(self.labels[drawn], labels, rows=self.k, columns=self.k, weights=weights))

    def _clustered(self, drawn: Indices, k: int, rng: Generator) -> Labels:
        from core.engine.passes.loading import distinct_rows, load_rows

        weights = relative_weights(weights_at(self.weights, drawn))
        with Workers(1) as one_thread:
            rows = finish(load_rows(self.points[drawn], one_thread, weights, is_sample=self.weights is not None))
            # A resample may hold fewer different rows than there are clusters.
            possible_k = len(finish(distinct_rows(rows, k)))
            quotas = for_sample(self.quotas, self.quotas.loads[drawn]) if self.quotas and possible_k == k else None
            fitting = self.method.fit(rows, possible_k, self.params, rng, one_thread, quotas)
            return finish(fitting, self.workers.check_halt).labels

    def _edited_alike(self, drawn: Indices, rng: Generator) -> Labels:
        """The search is run again, and its clusters are merged and split as their closest matches were."""
        from scipy.optimize import linear_sum_assignment

        assert self.edits
        splitting = replace(self, method=METHODS["rime"], params=RimeParams(effort="quick"), quotas=None)
        outcomes = np.zeros(len(drawn), np.int32)
        for place, (assigner, own_outcomes) in enumerate(self.edits.divisions):
            rows = rows_handed_to(place, outcomes)
            if not len(rows):
                continue
            again = (splitting if place else self)._clustered(drawn[rows], assigner.k, rng)
            before = finish(assigner.label(self.points[drawn[rows]], threads=1))
            _, matches = linear_sum_assignment(contingency(again, before, assigner.k, assigner.k), maximize=True)
            outcomes[rows] = own_outcomes[matches[again]]
        return outcomes

"""What a sweep holds each K's clusters against: clusterings of resamples, and of structureless data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Matrix
from core.base.overlaps import Overlaps, best_overlaps, contingency
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.run.quick_search import Optimum, QuickSearch, draw_seed, load_search_on_one_thread
from core.run.references import box_like, principal_coordinates
from core.run.scores import gap_statistic, spread_scores

#: More of either give steadier scores, and each is clustered at every K.
RESAMPLES = 6
REFERENCES = 2
#: Few moves are enough at each K, since it starts from the optimum of the K below.
MOVES = 2
#: The seeds of one K and the next are this far apart, as each move takes the seed after the last.
SEEDS_FOR_EACH_K = 100
#: Roughly the processor cycles that turning rows to their principal coordinates takes for each value.
CYCLES_TO_TURN = 200


@dataclass(frozen=True)
class BaselineScores:
    overlaps: Overlaps
    gap: float


class _GrowingSearch:
    """Optima of one set of rows for rising K, each grown from the last."""

    def __init__(self, search: QuickSearch, seed: int) -> None:
        self._search = search
        self._seed = seed
        self._centres: Matrix | None = None

    def optima(self, ks: Sequence[int]) -> dict[int, Optimum]:
        optima = {}
        for k in ks:
            seed = self._seed + SEEDS_FOR_EACH_K * k
            optima[k] = self._search.optimum(k, start=self._centres, moves=MOVES, seed=seed)
            self._centres = optima[k].centres
        return optima


@dataclass(frozen=True, eq=False, kw_only=True)
class Baselines:
    """The same resamples and references serve every K, so that chance does not tell one K from the next."""

    points: Matrix
    #: Which of the points each resample holds.
    drawn: Sequence[Indices]
    resamples: Sequence[_GrowingSearch]
    references: Sequence[_GrowingSearch]
    #: The variance along the directions that the references leave out. It counts as error at every K.
    variance_left_out: float
    workers: Workers

    def score(
        self, partitions: Mapping[int, Labels], cost: float, waiting: Progress
    ) -> Task[dict[int, BaselineScores]]:
        """`partitions` label the points, by rising K, and go on from the Ks that were scored before."""
        ks = list(partitions)
        searches = [*self.resamples, *self.references]
        optima = yield from self.workers.map(cost, lambda search: search.optima(ks), searches, waiting)
        scores = {}
        for k, labels in partitions.items():
            at_k = [by_k[k] for by_k in optima]
            scores[k] = BaselineScores(
                overlaps=self._overlaps(labels, k, of_resamples=at_k[: len(self.resamples)]),
                gap=self._gap(labels, k, of_references=at_k[len(self.resamples) :]),
            )
        return scores

    def _overlaps(self, labels: Labels, k: int, of_resamples: Sequence[Optimum]) -> Overlaps:
        jaccard = []
        for drawn, optimum in zip(self.drawn, of_resamples, strict=True):
            jaccard.append(best_overlaps(contingency(labels[drawn], optimum.labels, rows=k, columns=k)))
        return Overlaps(np.array(jaccard))

    def _gap(self, labels: Labels, k: int, of_references: Sequence[Optimum]) -> float:
        count = len(self.points)
        error = spread_scores(self.points, labels, k).sse / count
        reference_errors = [optimum.sse / count + self.variance_left_out for optimum in of_references]
        return gap_statistic(error, reference_errors)


def draw_baselines(
    points: Matrix, *, highest_k: int, rng: Generator, workers: Workers, waiting: Progress
) -> Task[Baselines]:
    def growing_search(rows: Matrix) -> _GrowingSearch:
        return _GrowingSearch(load_search_on_one_thread(rows, highest_k, halted_by=workers), draw_seed(rng))

    drawn = [rng.integers(len(points), size=len(points)) for _ in range(RESAMPLES)]
    resamples = [growing_search(points[rows]) for rows in drawn]

    turning = workers.start(CYCLES_TO_TURN * points.size, principal_coordinates, points)
    coordinates = yield from workers.collect(turning, waiting)
    references = [growing_search(box_like(coordinates, rng)) for _ in range(REFERENCES)]
    variance_left_out = float(points.var(axis=0).sum() - coordinates.var(axis=0).sum())
    return Baselines(
        points=points,
        drawn=drawn,
        resamples=resamples,
        references=references,
        variance_left_out=max(0.0, variance_left_out),
        workers=workers,
    )

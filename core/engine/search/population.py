"""What the published population methods share: bounds, evaluation on all cores, iterations and the last K-means.

A population is a matrix with a row for each candidate, which holds its K centres laid end to end.
"""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.base.tasks import Progress, Task, portion
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.kernels.population import evaluate, kmeans_round
from core.engine.kernels.rows import Rows
from core.engine.kernels.work import tile_cost
from core.engine.passes.blocks import CYCLES_WORTH_SHARING, even_spans
from core.engine.search.lloyd import Lloyd

#: The final K-means ends after this many rounds, or once the centres move no more than this.
MOST_FINAL_ROUNDS = 100
FINAL_LEAST_MOVE = 1e-6
#: The search's share of the progress bar. The final K-means has the rest.
SEARCH_PROGRESS = 0.9

#: Sums carry over from one candidate to the next in a K-means round, so the parts into which a population is cut must
#: not depend on the threads. More parts can use more cores, but each has to sum every row once.
KMEANS_ROUND_PARTS = 6

#: Cycles to add up a tile's errors, on top of scoring it.
SUMMING_CYCLES = 40
#: A K-means round costs about as much as this many evaluations.
EVALUATIONS_PER_ROUND = 4
#: Bounds are found for this many values at a time, between two chances to stop, at so many cycles each.
BOUNDS_VALUES = 1_000_000
BOUNDS_CYCLES = 10


class Bounds(NamedTuple):
    """The lowest and highest value of each coordinate of a candidate. The articles call them lb and ub."""

    low: Vector
    high: Vector

    @property
    def width(self) -> Vector:
        return self.high - self.low

    def at(self, fractions: Matrix) -> Matrix:
        """The values that lie these parts of the way from low to high."""
        return self.low + fractions * self.width

    def clip(self, population: Matrix) -> Matrix:
        return np.clip(population, self.low, self.high)


class Evaluation(NamedTuple):
    #: Each candidate's SSE.
    errors: Vector
    #: How many of each candidate's centres are no row's nearest.
    empty_clusters: Indices


class PopulationScorer:
    """Judges populations on these rows, and reports the search's progress in this phase."""

    def __init__(self, rows: Rows, k: int, workers: Workers, phase: Text) -> None:
        self.rows = rows
        #: What to yield while a call is awaited.
        self.waiting = Progress(phase, 0.0)
        self._k = k
        self._workers = workers
        self._phase = phase
        self._candidate_cost = len(rows.tiles) * (tile_cost(k, len(rows.origin)) + SUMMING_CYCLES)

    def bounds(self) -> Task[Bounds]:
        points = self.rows.points
        rows_at_once = 1 + BOUNDS_VALUES // points.shape[1]

        def bounds_from(first_row: int) -> Bounds:
            part = points[first_row : first_row + rows_at_once]
            return Bounds(part.min(axis=0), part.max(axis=0))

        cost = BOUNDS_CYCLES * min(BOUNDS_VALUES, points.size)
        parts = yield from self._workers.map(
            cost, bounds_from, range(0, len(points), rows_at_once), waiting=self.waiting
        )
        low = np.min([part.low for part in parts], axis=0)
        high = np.max([part.high for part in parts], axis=0)
        return Bounds(np.tile(low, self._k), np.tile(high, self._k))

    def evaluate(self, population: Matrix) -> Task[Evaluation]:
        candidates = self._as_centres(np.ascontiguousarray(population))
        errors = np.empty(len(candidates))
        empty_clusters = np.empty(len(candidates), np.int64)

        def evaluate_part(part: slice) -> None:
            evaluate(self.rows, candidates[part], errors=errors[part], empty_clusters=empty_clusters[part])

        parts = self._parts(len(candidates), most=self._workers.threads)
        cost = self._candidate_cost * len(candidates) / len(parts)
        yield from self._workers.map(cost, evaluate_part, parts, waiting=self.waiting)
        return Evaluation(errors, empty_clusters)

    def kmeans_round(self, population: Matrix) -> Task[Matrix]:
        """A new population, in which each centre has moved to the mean of its rows."""
        candidates = self._as_centres(population.copy())

        def move_part(part: slice) -> None:
            kmeans_round(self.rows, candidates[part])

        parts = self._parts(len(candidates), most=KMEANS_ROUND_PARTS)
        cost = EVALUATIONS_PER_ROUND * self._candidate_cost * len(candidates) / len(parts)
        yield from self._workers.map(cost, move_part, parts, waiting=self.waiting)
        return candidates.reshape(population.shape)

    def iteration(
        self,
        time: float,
        *,
        population: Matrix,
        objectives: Vector,
        best: Vector,
        best_objective: float,
        sampled: bool = False,
    ) -> Iteration:
        """What to yield at the end of an iteration. `time` is t/T, and `waiting` moves on to it."""
        fraction = SEARCH_PROGRESS * time
        self.waiting = Progress(self._phase, fraction)
        return Iteration(
            self._phase,
            fraction,
            assigner=NearestCentre(best.reshape(self._k, -1).copy()),
            objective=float(best_objective),
            mean=float(objectives.mean()),
            particles=tuple(self._as_centres(population.copy())),
            sampled=sampled,
        )

    def final_kmeans(self, all_rows: Rows, best: Vector) -> Task[Fit]:
        """Lloyd's rounds from the best candidate, in which an empty cluster keeps its centre."""
        lloyd = Lloyd(all_rows, best.reshape(self._k, -1), self._workers, refill=False)
        return portion(lloyd.run(MOST_FINAL_ROUNDS, least_move=FINAL_LEAST_MOVE), SEARCH_PROGRESS, 1)

    def _as_centres(self, population: Matrix) -> Matrix:
        return population.reshape(len(population), self._k, len(self.rows.origin))

    def _parts(self, candidates: int, most: int) -> list[slice]:
        worth_sharing = self._candidate_cost * candidates > CYCLES_WORTH_SHARING
        parts = min(candidates, most) if worth_sharing else 1
        return [slice(*span) for span in even_spans(candidates, parts)]

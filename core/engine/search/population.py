"""What the published population methods share: bounds, evaluation on all cores, steps and the last K-means."""

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.base.tasks import Progress, Task, portion
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.kernels.lloyd import tile_cost
from core.engine.kernels.population import evaluate, kmeans_step
from core.engine.kernels.rows import Rows
from core.engine.search.lloyd import Lloyd


class PopulationScorer:
    """Judges populations. Each of their rows is one candidate: K centres laid end to end."""

    def __init__(self, rows: Rows, k: int, workers: Workers, phase: Text) -> None:
        self.rows, self._k, self._workers, self._phase = rows, k, workers, phase
        self._cost = len(rows.tiles) * (tile_cost(k, len(rows.origin)) + 40)
        self.waiting = Progress(phase, 0.0)

    def bounds(self) -> Task[tuple[Vector, Vector]]:
        """The lowest and highest value of each coordinate."""
        points, chunk = self.rows.points, 1 + 1_000_000 // len(self.rows.origin)

        def extremes(first: int) -> tuple[Vector, Vector]:
            return points[first : first + chunk].min(axis=0), points[first : first + chunk].max(axis=0)

        found = yield from self._workers.map(
            min(1e7, 10 * points.size), extremes, range(0, len(points), chunk), self.waiting
        )
        return np.tile(np.min(found, axis=(0, 1)), self._k), np.tile(np.max(found, axis=(0, 1)), self._k)

    def evaluate(self, population: Matrix) -> Task[tuple[Vector, Indices]]:
        """Each candidate's SSE, and its number of empty clusters."""
        shaped = self._shaped(np.ascontiguousarray(population))
        errors, empties = np.empty(len(shaped)), np.empty(len(shaped), np.int64)
        parts = self._parts(len(shaped), self._workers.threads)
        cost = self._cost * len(shaped) / len(parts)
        yield from self._workers.map(
            cost, lambda x: evaluate(self.rows, shaped[x], errors[x], empties[x]), parts, self.waiting
        )
        return errors, empties

    def kmeans_step(self, population: Matrix) -> Task[Matrix]:
        # Sums carry over within a part, so the parts must not depend on the number of threads.
        shaped, parts = self._shaped(population.copy()), self._parts(len(population), 6)
        cost = 4 * self._cost * len(shaped) / len(parts)
        yield from self._workers.map(cost, lambda part: kmeans_step(self.rows, shaped[part]), parts, self.waiting)
        return shaped.reshape(population.shape)

    def step(self, progress: float, best: Vector, objective: float, population: Matrix, errors: Vector) -> Iteration:
        self.waiting = Progress(self._phase, 0.9 * progress)
        particles = tuple(self._shaped(population.copy()))
        centres = best.reshape(self._k, -1).copy()
        return Iteration(
            self._phase,
            0.9 * progress,
            assigner=NearestCentre(centres),
            objective=float(objective),
            mean=float(errors.mean()),
            particles=particles,
        )

    def refine(self, rows: Rows, best: Vector) -> Task[Fit]:
        """Up to 100 Lloyd rounds, until the centres move less than 1e-6. An empty cluster keeps its centre."""
        lloyd = Lloyd(rows, best.reshape(self._k, -1), self._workers, refill=False)
        return portion(lloyd.run(100, least_move=1e-6), 0.9, 1)

    def _shaped(self, population: Matrix) -> Matrix:
        return population.reshape(len(population), self._k, len(self.rows.origin))

    def _parts(self, count: int, most: int) -> list[slice]:
        shares = max(1, min(count, most if self._cost * count > 1e6 else 1))
        return [slice(share * count // shares, (share + 1) * count // shares) for share in range(shares)]

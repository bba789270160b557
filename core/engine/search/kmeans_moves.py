"""RIME's moves for the K-means objective."""

import numpy as np

from core.base.arrays import Matrix
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.kernels import rime
from core.engine.kernels.descent import Particle
from core.engine.kernels.lloyd import tile_cost
from core.engine.kernels.rows import Rows
from core.engine.kernels.seeding import add_centres


def most_growth(k: int) -> int:
    """How many centres soft rime may add at once, while β is 1."""
    return min(8, max(2, round(0.3 * k)))


class KMeansMoves:
    def __init__(self, rows: Rows, k: int, distinct: int) -> None:
        """The rows must hold at least `distinct` different ones, which is more than k."""
        self._rows, self._k = rows, k
        self._growth = min(most_growth(k), distinct - k)
        self.cost = 12.0 * len(rows.tiles) * tile_cost(k, len(rows.origin)) + k * k * len(rows.origin)
        self.seedings: list[tuple[float, Matrix]] = []
        self.sampled = len(rows.weights) > 0
        # Among many rows, one solution comes in variants that differ in a few border rows.
        self._tolerance = 1e-4 if self.sampled else 1e-5 * min(1.0, len(rows.points) / k / 500) ** 2
        self._noise = max(self._tolerance, 0.1 / len(rows.points) ** 0.5 if self.sampled else 0.0)

    def assigner(self, particle: Particle) -> NearestCentre:
        return NearestCentre(particle.centres)

    def start(self, given: Matrix | None, seed: int) -> Particle:
        if given is None:
            given = np.empty((self._k, len(self._rows.origin)))
            self.seedings.append((add_centres(self._rows, given, 0, True, 1.0, np.array([seed], np.uint64)), given))
        return rime.start(self._rows, given, self._k, seed)

    def soft(self, particle: Particle, beta: float, seed: int) -> Particle:
        return rime.soft_rime(self._rows, particle, max(1, round(beta * self._growth)), seed)

    def hard(self, particle: Particle, donor: Particle, seed: int) -> Particle:
        return rime.hard_rime(self._rows, particle, donor.centres, seed)

    def alike(self, a: float, b: float) -> bool:
        return abs(a - b) <= self._tolerance * min(a, b)

    def as_good(self, a: float, b: float) -> bool:
        return abs(a - b) <= self._noise * min(a, b)

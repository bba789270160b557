"""RIME's moves for the K-means objective. The moves themselves are in `kernels/rime.py`."""

import numpy as np

from core.base.arrays import Matrix
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.kernels.descent import Particle
from core.engine.kernels.rime import hard_rime, new_particle, soft_rime
from core.engine.kernels.rows import Rows
from core.engine.kernels.seeding import FULL_REACH, add_centres
from core.engine.kernels.work import tile_cost
from core.engine.search.rime import Seeding

#: Soft rime adds at most this share of K, within these limits. More centres at once can mend several places in one
#: move, and make the move dearer and likelier to spoil what was good.
GROWTH_SHARE = 0.3
LEAST_GROWTH = 2
MOST_GROWTH = 8

#: A move costs about as much as scoring every row this many times. It decides only whether a move gets a thread.
PASSES_PER_MOVE = 12.0

#: Among many rows, one solution comes in variants that differ in a few border rows. SSEs within this share of each
#: other count as one solution. A wider tolerance ends searches sooner, and can pass over a slightly better optimum.
SAME_SOLUTION = 1e-5
SAME_SOLUTION_IN_SAMPLE = 1e-4
#: In clusters of fewer rows than this, a single row matters, so the tolerance shrinks.
FULL_TOLERANCE_ROWS = 500
#: In a sample of n rows, a gain of less than this share over √n is not worth waiting for.
SAMPLE_NOISE = 0.1


def most_growth(k: int) -> int:
    """How many centres soft rime may add at once, while β is 1."""
    return min(MOST_GROWTH, max(LEAST_GROWTH, round(GROWTH_SHARE * k)))


class KMeansMoves:
    """The `Moves` whose particles are local optima of the SSE."""

    def __init__(self, rows: Rows, k: int, distinct: int) -> None:
        """The rows must hold at least `distinct` different ones, which is more than k."""
        count, columns = rows.points.shape
        self._rows = rows
        self._k = k
        self._most_added = min(most_growth(k), distinct - k)
        self.cost = PASSES_PER_MOVE * len(rows.tiles) * tile_cost(k, columns) + k * k * columns
        self.seedings: list[Seeding] = []
        self.sampled = rows.is_sample
        if self.sampled:
            self._alike_within = SAME_SOLUTION_IN_SAMPLE
            self._as_good_within = max(SAME_SOLUTION_IN_SAMPLE, SAMPLE_NOISE / count**0.5)
        else:
            self._alike_within = SAME_SOLUTION * min(1.0, count / k / FULL_TOLERANCE_ROWS) ** 2
            self._as_good_within = self._alike_within

    def assigner(self, particle: Particle) -> NearestCentre:
        return NearestCentre(particle.centres)

    def start(self, given: Matrix | None, seed: int) -> Particle:
        if given is None:
            seeding = kmeans_plus_plus_seeding(self._rows, self._k, seed)
            self.seedings.append(seeding)
            given = seeding.centres
        return new_particle(self._rows, given, k=self._k, seed=seed)

    def soft(self, particle: Particle, beta: float, seed: int) -> Particle:
        most_added = max(1, round(beta * self._most_added))
        return soft_rime(self._rows, particle, most_added=most_added, seed=seed)

    def hard(self, particle: Particle, donor: Particle, seed: int) -> Particle:
        return hard_rime(self._rows, particle, donor=donor.centres, seed=seed)

    def alike(self, a: float, b: float) -> bool:
        return abs(a - b) <= self._alike_within * min(a, b)

    def as_good(self, a: float, b: float) -> bool:
        return abs(a - b) <= self._as_good_within * min(a, b)


def kmeans_plus_plus_seeding(rows: Rows, k: int, seed: int) -> Seeding:
    """K centres by greedy k-means++, and about their SSE."""
    centres = np.empty((k, len(rows.origin)))
    stream = np.array([seed], np.uint64)
    sse = add_centres(rows, centres, placed=0, greedy=True, reach=FULL_REACH, stream=stream)
    return Seeding(sse, centres)

"""RIME's moves under size limits. Each ends with rounds that keep the limits.

The free search adds centres and merges them away. Here that would lead back to the clusters that break the limits.
"""

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix, Vector
from core.engine.assigners.priced import PricedCentres
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rime import match_region
from core.engine.kernels.rows import Rows
from core.engine.kernels.work import balancing_cost
from core.engine.limits.rounds import Rounds, Solution
from core.engine.search.kmeans_moves import kmeans_plus_plus_seeding
from core.engine.search.rime import Seeding

#: A descent costs about as much as this many rounds that have no sizes to mend.
ROUNDS_PER_DESCENT = 60
#: SSEs within this share of each other count as one solution.
SAME_SOLUTION = 1e-4

#: How often soft rime sends one centre far, rather than scatter a few neighbouring ones.
JUMP_CHANCE = 0.4
#: The centre that jumps is the cheapest of so many, and it goes this part of the way to a row in the dearest of so many
#: clusters.
DRAWS = 2
JUMP_REACH = 0.5
#: Two centres are scattered, and up to so many more while β is 1. They go this part of the way from their middle to
#: rows of theirs.
MOST_MORE_SCATTERED = 4
SCATTER_REACH = 0.5


def descent_cost(rows: Rows, k: int) -> float:
    return float(ROUNDS_PER_DESCENT * balancing_cost(len(rows.tiles), k, len(rows.origin)))


class LimitedMoves:
    """The `Moves` whose particles are local optima of the SSE under the quotas."""

    def __init__(self, rows: Rows, quotas: Quotas, k: int) -> None:
        self._rows = rows
        self._quotas = quotas
        self._k = k
        self.cost = descent_cost(rows, k)
        self.sampled = rows.is_sample
        self.seedings: list[Seeding] = []

    def assigner(self, particle: Solution) -> PricedCentres:
        return PricedCentres(particle.centres, particle.prices)

    def start(self, given: Matrix | None, seed: int) -> Solution:
        """k-means++ suits loose limits. Rows at random lie where the rows are many, which suits tight ones."""
        if given is None and seed % 2:
            given = kmeans_plus_plus_seeding(self._rows, self._k, seed).centres
        elif given is None:
            given = self._rows.points[
                np.random.default_rng(seed).choice(len(self._rows.points), self._k, replace=False)
            ]
        rounds = Rounds(self._rows, self._quotas, given)
        rounds.step()
        self.seedings.append(Seeding(rounds.sse, rounds.means.copy()))
        return rounds.descend()

    def soft(self, particle: Solution, beta: float, seed: int) -> Solution:
        rng = np.random.default_rng(seed)
        centres = particle.centres.copy()
        prices = particle.prices.copy()
        if rng.random() < JUMP_CHANCE:
            self._jump(particle, centres, prices, rng)
        else:
            self._scatter(particle, centres, prices, rng, most=2 + round(beta * MOST_MORE_SCATTERED))
        return Rounds(self._rows, self._quotas, centres, prices).descend(to_beat=particle.objective)

    def hard(self, particle: Solution, donor: Solution, seed: int) -> Solution:
        donated = match_region(particle.centres, donor.centres, seed)
        is_replaced = donated >= 0
        centres = np.where(is_replaced[:, None], donor.centres[donated], particle.centres)
        prices = np.where(is_replaced, donor.prices[donated], particle.prices)
        return Rounds(self._rows, self._quotas, centres, prices).descend(to_beat=particle.objective)

    def alike(self, a: float, b: float) -> bool:
        return abs(a - b) <= SAME_SOLUTION * min(a, b)

    def as_good(self, a: float, b: float) -> bool:
        return self.alike(a, b)

    def _jump(self, particle: Solution, centres: Matrix, prices: Vector, rng: Generator) -> None:
        """From where rows are scarce to where they are too many."""
        moved = min(rng.integers(self._k, size=DRAWS), key=lambda cluster: prices[cluster])
        row = max(rng.integers(len(particle.labels), size=DRAWS), key=lambda row: prices[particle.labels[row]])
        host = particle.labels[row]
        centres[moved] = centres[host] + JUMP_REACH * (self._rows.points[row] - centres[host])
        prices[moved] = prices[host]

    def _scatter(self, particle: Solution, centres: Matrix, prices: Vector, rng: Generator, most: int) -> None:
        """The rows of a few neighbouring clusters are divided afresh."""
        row = rng.integers(len(particle.labels))
        nearest_first = np.argsort(((centres - centres[particle.labels[row]]) ** 2).sum(axis=1))
        region = nearest_first[: rng.integers(2, most + 1)]
        is_in_region = np.zeros(self._k, bool)
        is_in_region[[*region, particle.labels[row]]] = True
        rows = rng.choice(np.flatnonzero(is_in_region[particle.labels]), len(region))
        middle = centres[region].mean(axis=0)
        centres[region] = middle + SCATTER_REACH * (self._rows.points[rows] - middle)
        prices[region] = prices[region].mean()

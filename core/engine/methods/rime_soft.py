"""Fuzzy c-means and Gaussian mixtures, found by the default method's RIME search with other moves."""

import math
import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix
from core.base.limits import check_memory
from core.base.tasks import Progress, Task, portion, relay
from core.base.workers import Workers
from core.engine.assigners.soft import SoftAssigner, soft_assigner
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING, Iteration
from core.engine.kernels.components import Components
from core.engine.kernels.rime import match_region, start
from core.engine.kernels.rows import Rows
from core.engine.kernels.soft import climb, maximise, tally_labels
from core.engine.methods.rime_kmeans import EFFORTS, plan_for
from core.engine.methods.settings import FuzzyParams, MixtureParams
from core.engine.passes.expectation import row_cost
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.rime import search
from core.engine.search.soft_rounds import refine_soft, variance_floor


class SoftParticle(NamedTuple):
    model: Components
    objective: float
    work: int
    #: Whether a component has no spread in some direction, and how many have too few rows to have a shape.
    collapsed: bool
    starved: int

    @property
    def centres(self) -> Matrix:
        return self.model.centres


class SoftMoves:
    """A mixture can raise its likelihood without limit by collapsing onto a few rows, or onto one repeated value.
    A good search finds those, so it refuses a move that starves a component or brings the first collapse. Only
    where plain EM collapses too, as it does on flags and codes, is the variance floor left to hold it.
    """

    sampled = False

    def __init__(self, rows: Rows, k: int, params: FuzzyParams | MixtureParams) -> None:
        self._rows, self._k, self._floor = rows, k, variance_floor(rows)
        self.seedings: list[tuple[float, Matrix]] = []
        count, columns = rows.points.shape
        self._fuzziness = params.fuzziness if isinstance(params, FuzzyParams) else 0.0
        self._depth = 0 if isinstance(params, FuzzyParams) else columns if params.covariance == "full" else 1
        check_memory(8 * 60 * k * columns * self._depth)
        self.round_cost = count * row_cost(k, columns, self._depth) + k * columns * self._depth**2
        self.cost = 15 * self.round_cost
        self._fewest_rows = min(2 * (self._depth + 1), count / k / 4) if self._depth else 0

    def assigner(self, particle: SoftParticle) -> SoftAssigner:
        return soft_assigner(particle.model)

    def start(self, given: Matrix | None, seed: int) -> SoftParticle:
        """From a K-means optimum."""
        k, columns = self._k, len(self._rows.origin)
        hard = start(self._rows, np.empty((0, columns)) if given is None else given, k, seed)
        model = Components(hard.centres.copy(), np.zeros((k, columns, self._depth)), np.empty(k), self._fuzziness)
        sums = np.empty((k, columns + 1, self._depth + 1))
        tally_labels(self._rows, model.centres, hard.labels, sums)
        maximise(model, sums, self._floor)
        return self._climb(model, None, 0.0 if math.isinf(hard.objective) else hard.objective)

    def soft(self, particle: SoftParticle, beta: float, seed: int) -> SoftParticle:
        """Move a few clusters, small ones more often, to split others."""
        chance, model, points = random.Random(seed), particle.model.copy(), self._rows.points
        if self._k == 1:
            return particle._replace(work=0)
        for _ in range(chance.randint(1, max(1, round(beta * self._k / 4)))):
            (moved,) = chance.choices(range(self._k), (1 / (model.shares + 0.5 / self._k)).tolist())
            others = [j for j in range(self._k) if j != moved]
            (host,) = chance.choices(others, model.shares[others].tolist())
            # One of the rows nearest to the host gives the direction of the split.
            rows = points[[chance.randrange(len(points)) for _ in range(self._k)]]
            offsets = rows - model.centres[host]
            offset = offsets[np.einsum("ij,ij->i", offsets, offsets).argmin()]
            model.centres[moved] = model.centres[host] + offset / 2
            model.centres[host] -= offset / 2
            model.covariances[moved] = model.covariances[host]
            model.shares[[moved, host]] = model.shares[host] / 2
        return self._climb(model, particle, particle.objective)

    def hard(self, particle: SoftParticle, donor: SoftParticle, seed: int) -> SoftParticle:
        model, source = particle.model.copy(), match_region(particle.centres, donor.centres, seed)
        for own, theirs in zip(model[:3], donor.model[:3], strict=True):
            own[source >= 0] = theirs[source[source >= 0]]
        return self._climb(model, particle, particle.objective)

    def alike(self, a: float, b: float) -> bool:
        return abs(a - b) <= (1e-4 * min(a, b) if self._fuzziness else 1e-3 * len(self._rows.points))

    as_good = alike

    def _climb(self, model: Components, parent: SoftParticle | None, sse: float) -> SoftParticle:
        count = len(self._rows.points)
        model.shares[:] /= model.shares.sum()
        enough = 1e-5 * sse if self._fuzziness else 2e-4 * count
        objective, rounds, collapsed = climb(
            self._rows, model, self._floor, enough, parent.objective if parent else math.inf
        )
        starved = int((model.shares * count < self._fewest_rows).sum())
        if parent and (
            starved > parent.starved or (collapsed and not parent.collapsed) or not math.isfinite(objective)
        ):
            objective = math.inf
        return SoftParticle(model, objective, int(rounds * self.round_cost) + 100_000, collapsed, starved)


def rime_soft(rows: Rows, k: int, params: FuzzyParams | MixtureParams, rng: Generator, workers: Workers) -> Task[Fit]:
    effort = EFFORTS[params.effort]
    count, columns = rows.points.shape
    size, searched = 3 * max(effort.sample, effort.per_cluster * k), rows
    if count > 2 * size:
        taken = np.union1d(rng.choice(count, size, replace=False), (yield from distinct_rows(rows, k)))
        searched = yield from load_rows(rows.points[taken], workers)
    blow_up = count / len(searched.points)
    moves = SoftMoves(searched, k, params)
    plan = plan_for(params, len(searched.points), k, columns)
    if params.iterations is None:
        work = effort.work * (4e6 + 80 * moves.round_cost)
        plan = replace(plan, work=work, least_work=work / 10, patience=plan.patience // 2)

    def for_all_rows(step: Progress) -> Progress:
        if not isinstance(step, Iteration) or step.mean is None or searched is rows:
            return step
        return replace(step, objective=step.objective * blow_up, mean=step.mean * blow_up, sampled=True)

    yield Progress(SEARCHING, 0.0)
    starts = [None] * (params.population or effort.population + effort.population // 4)
    population = yield from relay(portion(search(moves, starts, plan, rng, workers), 0, 0.8), for_all_rows)
    return (yield from portion(refine_soft(rows, population[0].model, 300, workers), 0.8, 1))

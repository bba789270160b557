"""RIME-Kmeans rule for rule as its article gives it. It is a baseline, so do not improve it.

Fitness is the SSE with a penalty for each empty cluster, so lower is better. `time` is the article's t/T.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Mask, Matrix, Vector
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import ClassicParams
from core.engine.passes.loading import load_rows
from core.engine.search.population import Bounds, PopulationScorer
from core.engine.search.restarts import best_of

#: The article's figures. Over a run, θ turns from the first angle by so many degrees.
FIRST_ANGLE = -60
ANGLE_TURNED = 120
#: The standard deviation of hard rime's noise, as a share of the width of the bounds.
PUNCTURE_NOISE = 0.1


def rime_classic(rows: Rows, k: int, params: ClassicParams, rng: Generator, workers: Workers) -> Task[Fit]:
    return best_of(params.restarts, partial(_run_once, rows, k, params=params, rng=rng, workers=workers))


def beta_at(time: float, decay: float) -> float:
    return 1 - time**decay


def soft_rime(best: Vector, bounds: Bounds, *, count: int, time: float, decay: float, rng: Generator) -> Matrix:
    """`count` candidates, each best + r·cos θ·β·(h·(ub − lb) + lb) with an r and an h of its own."""
    theta = math.radians(FIRST_ANGLE + ANGLE_TURNED * time)
    r = rng.uniform(-1, 1, (count, 1))
    h = rng.random((count, 1))
    return bounds.clip(best + r * math.cos(theta) * beta_at(time, decay) * bounds.at(h))


def hard_rime(particles: Matrix, best: Vector, bounds: Bounds, *, chance: float, rng: Generator) -> Matrix:
    """Each coordinate, with this chance, becomes best + 0.1·(ub − lb)·N(0, 1)."""
    punctured = rng.random(particles.shape) < chance
    near_best = best + PUNCTURE_NOISE * bounds.width * rng.standard_normal(particles.shape)
    return bounds.clip(np.where(punctured, near_best, particles))


def puncture_chance(params: ClassicParams, time: float) -> float:
    """The article ties the rising form to RIME's attachment coefficient, √(t/T), and gives no other formula."""
    if params.puncture_schedule == "rising":
        return params.puncture * math.sqrt(time)
    return params.puncture


def temperature_at(params: ClassicParams, time: float, best_fitness: float) -> float:
    """The article gives no formula. Here it is a share of the best fitness, and falls with β."""
    if params.acceptance == "metropolis":
        return params.temperature * beta_at(time, params.decay) * best_fitness
    return 0.0


def accepted(old: Vector, new: Vector, temperature: float, rng: Generator) -> Mask:
    """Greedy selection, or above zero temperature the Metropolis rule."""
    if temperature <= 0:
        return new < old
    worsening = np.maximum(new - old, 0)
    return rng.random(len(old)) < np.exp(-worsening / temperature)


@dataclass(kw_only=True)
class _Search:
    scorer: PopulationScorer
    params: ClassicParams
    rng: Generator
    bounds: Bounds
    particles: Matrix
    fitness: Vector
    #: What each empty cluster adds to the fitness.
    penalty: float

    def __post_init__(self) -> None:
        self._keep_best()

    def iterate(self, time: float) -> Task[None]:
        """Soft rime for all but the fittest particle, and then hard rime for the weaker half."""
        temperature = temperature_at(self.params, time, self.best_fitness)

        others = np.delete(np.arange(len(self.particles)), self.fitness.argmin())
        moved = soft_rime(self.best, self.bounds, count=len(others), time=time, decay=self.params.decay, rng=self.rng)
        yield from self._select(others, moved, temperature)

        weak = self.rng.permutation(np.flatnonzero(self.fitness > np.median(self.fitness)))
        chance = puncture_chance(self.params, time)
        punctured = hard_rime(self.particles[weak], self.best, self.bounds, chance=chance, rng=self.rng)
        yield from self._select(weak, punctured, temperature)

        if self.fitness.min() < self.best_fitness:
            self._keep_best()

    def _select(self, places: Indices, candidates: Matrix, temperature: float) -> Task[None]:
        """Let each candidate replace the particle in its place, if it is accepted."""
        errors, empty_clusters = yield from self.scorer.evaluate(candidates)
        fitness = errors + self.penalty * empty_clusters
        kept = accepted(self.fitness[places], fitness, temperature, rng=self.rng)
        self.particles[places[kept]] = candidates[kept]
        self.fitness[places[kept]] = fitness[kept]

    def _keep_best(self) -> None:
        # A copy, because the Metropolis rule can replace the best particle with a worse one.
        self.best: Vector = self.particles[self.fitness.argmin()].copy()
        self.best_fitness: float = self.fitness.min()


def _run_once(rows: Rows, k: int, params: ClassicParams, rng: Generator, workers: Workers) -> Task[Fit]:
    count = len(rows.points)
    sample_size = max(params.sample, k) if params.sample else count
    searched = rows
    if sample_size < count:
        searched = yield from load_rows(rows.points[rng.choice(count, sample_size, replace=False)], workers)
    rows_per_searched_row = count / len(searched.points)

    scorer = PopulationScorer(searched, k, workers, phase=SEARCHING)
    search = yield from _start_search(scorer, k, params, rng=rng)
    for iteration in range(params.iterations + 1):
        time = iteration / params.iterations
        if iteration > 0:
            yield from search.iterate(time)
        yield scorer.iteration(
            time,
            population=search.particles,
            objectives=search.fitness * rows_per_searched_row,
            best=search.best,
            best_objective=search.best_fitness * rows_per_searched_row,
            sampled=searched is not rows,
        )
    return (yield from scorer.final_kmeans(rows, search.best))


def _start_search(scorer: PopulationScorer, k: int, params: ClassicParams, rng: Generator) -> Task[_Search]:
    """Each particle starts as k random rows."""
    points = scorer.rows.points
    bounds = yield from scorer.bounds()
    drawn = np.array([rng.choice(len(points), k, replace=False) for _ in range(params.population)])
    particles = points[drawn].reshape(params.population, -1)
    errors, empty_clusters = yield from scorer.evaluate(particles)
    # The first particle's SSE serves as an ordinary one.
    penalty = params.penalty * errors[0]
    return _Search(
        scorer=scorer,
        params=params,
        rng=rng,
        bounds=bounds,
        particles=particles,
        fitness=errors + penalty * empty_clusters,
        penalty=penalty,
    )

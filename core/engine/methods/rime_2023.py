"""The original RIME (Su et al., 2023), followed by K-means. It is a baseline, so do not improve it.

Fitness is the SSE, so lower is better. `time` is the article's t/T.
"""

import math

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix, Vector
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import Rime2023Params
from core.engine.search.population import Bounds, PopulationScorer

#: The angle at the end of a run, as in the authors' code. Their text has π/10.
LAST_ANGLE = 10 * math.pi
#: β falls from 1 to 0 in this many equal drops.
BETA_DROPS = 5


def rime_2023(rows: Rows, k: int, params: Rime2023Params, rng: Generator, workers: Workers) -> Task[Fit]:
    scorer = PopulationScorer(rows, k, workers, phase=SEARCHING)
    bounds = yield from scorer.bounds()
    population = bounds.at(rng.random((params.population, len(bounds.low))))
    fitness, _ = yield from scorer.evaluate(population)
    for iteration in range(params.iterations + 1):
        time = iteration / params.iterations
        if iteration > 0:
            best = population[fitness.argmin()]
            candidates = soft_rime(population, best, bounds, time=time, rng=rng)
            candidates = bounds.clip(hard_rime(candidates, best, fitness, rng=rng))
            candidate_fitness, _ = yield from scorer.evaluate(candidates)
            better = candidate_fitness < fitness
            population[better] = candidates[better]
            fitness[better] = candidate_fitness[better]
        yield scorer.iteration(
            time,
            population=population,
            objectives=fitness,
            best=population[fitness.argmin()],
            best_objective=fitness.min(),
        )
    return (yield from scorer.final_kmeans(rows, population[fitness.argmin()]))


def soft_rime(population: Matrix, best: Vector, bounds: Bounds, *, time: float, rng: Generator) -> Matrix:
    """Each coordinate, with the chance √(t/T), becomes best + r·cos θ·β·(h·(ub − lb) + lb). One r serves them all."""
    # Halves round up, as they do in MATLAB.
    beta = 1 - math.floor(BETA_DROPS * time + 0.5) / BETA_DROPS
    factor = rng.uniform(-1, 1) * math.cos(LAST_ANGLE * time) * beta
    attached = rng.random(population.shape) < math.sqrt(time)
    return np.where(attached, best + factor * bounds.at(rng.random(population.shape)), population)


def hard_rime(population: Matrix, best: Vector, fitness: Vector, *, rng: Generator) -> Matrix:
    """Each coordinate of particle i, with the chance fᵢ/‖f‖, becomes the best's."""
    norm = math.hypot(*fitness)
    chance = fitness / norm if norm else fitness
    punctured = rng.random(population.shape) < chance[:, None]
    return np.where(punctured, best, population)

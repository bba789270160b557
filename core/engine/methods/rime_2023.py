"""The original RIME (Su et al., 2023), followed by K-means. It is a baseline, so do not improve it."""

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
from core.engine.search.population import PopulationScorer


def move(
    population: Matrix, fitness: Vector, best: Vector, low: Vector, high: Vector, time: float, rng: Generator
) -> Matrix:
    """Soft rime and then hard rime, coordinate by coordinate. `time` is t/T.

    The angle is 10πt/T, as in the authors' code; their text has πt/(10T). Halves round up, as they do in MATLAB.
    """
    factor = rng.uniform(-1, 1) * math.cos(10 * math.pi * time) * (1 - math.floor(5 * time + 0.5) / 5)
    attached = rng.random(population.shape) < math.sqrt(time)
    moved = np.where(attached, best + factor * (rng.random(population.shape) * (high - low) + low), population)
    punctured = rng.random(population.shape) < (fitness / (math.hypot(*fitness) or 1))[:, None]
    return np.clip(np.where(punctured, best, moved), low, high)


def rime_2023(rows: Rows, k: int, params: Rime2023Params, rng: Generator, workers: Workers) -> Task[Fit]:
    scorer = PopulationScorer(rows, k, workers, SEARCHING)
    low, high = yield from scorer.bounds()
    population = low + rng.random((params.population, len(low))) * (high - low)
    fitness, _ = yield from scorer.evaluate(population)
    for t in range(params.iterations + 1):
        if t:
            candidates = move(population, fitness, population[fitness.argmin()], low, high, t / params.iterations, rng)
            found, _ = yield from scorer.evaluate(candidates)
            better = found < fitness
            population[better], fitness[better] = candidates[better], found[better]
        yield scorer.step(t / params.iterations, population[fitness.argmin()], fitness.min(), population, fitness)
    return (yield from scorer.refine(rows, population[fitness.argmin()]))

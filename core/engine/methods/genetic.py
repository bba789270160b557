"""Adaptive genetic K-means, as its paper gives it. It is a baseline, so do not improve it."""

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix, Vector
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import BREEDING
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import GeneticParams
from core.engine.search.population import PopulationScorer


def adaptive(own: Vector, fitness: Vector, most: float, least: float) -> Vector:
    """A probability that is `most` up to the mean fitness, and falls from there to `least` for the fittest."""
    mean, span = fitness.mean(), fitness.max() - fitness.mean()
    if span <= 1e-12 * mean:
        return np.full(len(own), most)
    return np.where(own >= mean, most - (most - least) * (own - mean) / span, most)


def roulette(fitness: Vector, rng: Generator) -> Indices:
    wheel = np.cumsum(fitness)
    return np.minimum(np.searchsorted(wheel, rng.random(len(fitness)) * wheel[-1], "right"), len(fitness) - 1)


def crossover(population: Matrix, fitness: Vector, params: GeneticParams, rng: Generator) -> Matrix:
    """Arithmetic crossover of neighbours: x₁′ = a·x₁ + (1 − a)·x₂, and the reverse."""
    pairs = len(population) // 2
    left, right = slice(0, 2 * pairs, 2), slice(1, 2 * pairs, 2)
    chance = adaptive(np.maximum(fitness[left], fitness[right]), fitness, params.pc1, params.pc2)
    a = np.where(rng.random(pairs) < chance, rng.random(pairs), 1.0)[:, None]
    children = population.copy()
    children[left] = a * population[left] + (1 - a) * population[right]
    children[right] = a * population[right] + (1 - a) * population[left]
    return children


def mutate(
    population: Matrix, fitness: Vector, low: Vector, high: Vector, params: GeneticParams, rng: Generator
) -> Matrix:
    """Uniform mutation: a gene becomes min + r·(max − min)."""
    mutated = rng.random(population.shape) < adaptive(fitness, fitness, params.pm1, params.pm2)[:, None]
    return np.where(mutated, low + rng.random(population.shape) * (high - low), population)


def genetic(rows: Rows, k: int, params: GeneticParams, rng: Generator, workers: Workers) -> Task[Fit]:
    scorer = PopulationScorer(rows, k, workers, BREEDING)
    low, high = yield from scorer.bounds()
    dealt = np.arange(len(rows.points)) % k
    sizes = np.bincount(dealt)

    def partition_means(stream: Generator) -> Vector:
        labels = stream.permutation(dealt)
        return np.transpose([np.bincount(labels, column) / sizes for column in rows.points.T]).ravel()

    starts = yield from workers.map(
        20 * rows.points.size, partition_means, rng.spawn(params.population), scorer.waiting
    )
    population = np.array(starts)
    errors, _ = yield from scorer.evaluate(population)
    for t in range(params.iterations + 1):
        if t:
            elite, elite_error = population[errors.argmin()], errors.min()
            chosen = roulette(params.b / (1 + errors), rng)
            population = crossover(population[chosen], params.b / (1 + errors[chosen]), params, rng)
            errors, _ = yield from scorer.evaluate(population)
            population = mutate(population, params.b / (1 + errors), low, high, params, rng)
            population = yield from scorer.kmeans_step(population)
            errors, _ = yield from scorer.evaluate(population)
            worst = errors.argmax()
            population[worst], errors[worst] = elite, elite_error
        yield scorer.step(t / params.iterations, population[errors.argmin()], errors.min(), population, errors)
    return (yield from scorer.refine(rows, population[errors.argmin()]))

"""Adaptive genetic K-means, as its paper gives it. It is a baseline, so do not improve it.

Fitness is b / (1 + SSE), so higher is better.
"""

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix, Vector
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import BREEDING
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import GeneticParams
from core.engine.search.population import Bounds, PopulationScorer

#: When the fittest is within this share of the mean, all are equally fit but for rounding.
EQUAL_FITNESS = 1e-12
#: Cycles for each value of the table, to make one candidate. They decide only whether that gets a thread.
STARTING_CYCLES = 20


def genetic(rows: Rows, k: int, params: GeneticParams, rng: Generator, workers: Workers) -> Task[Fit]:
    scorer = PopulationScorer(rows, k, workers, phase=BREEDING)
    bounds = yield from scorer.bounds()
    population = yield from _first_generation(scorer, k, rng.spawn(params.population), workers=workers)
    errors, _ = yield from scorer.evaluate(population)
    for generation in range(params.iterations + 1):
        if generation > 0:
            population, errors = yield from _breed(scorer, population, errors, bounds=bounds, params=params, rng=rng)
        yield scorer.iteration(
            generation / params.iterations,
            population=population,
            objectives=errors,
            best=population[errors.argmin()],
            best_objective=errors.min(),
        )
    return (yield from scorer.final_kmeans(rows, population[errors.argmin()]))


def fitness_of(errors: Vector, params: GeneticParams) -> Vector:
    return params.b / (1 + errors)


def adaptive_chance(own: Vector, fitness: Vector, *, most: float, least: float) -> Vector:
    """For each of the `own` fitnesses: `most` up to the mean of all, falling from there to `least` for the fittest."""
    mean = fitness.mean()
    lead = fitness.max() - mean
    if lead <= EQUAL_FITNESS * mean:
        return np.full(len(own), most)
    return np.where(own >= mean, most - (most - least) * (own - mean) / lead, most)


def roulette(fitness: Vector, rng: Generator) -> Indices:
    """As many parents as there are candidates, each drawn with a chance in proportion to its fitness."""
    wheel = np.cumsum(fitness)
    spins = rng.random(len(fitness)) * wheel[-1]
    return np.minimum(np.searchsorted(wheel, spins, side="right"), len(fitness) - 1)


def crossover(parents: Matrix, fitness: Vector, *, params: GeneticParams, rng: Generator) -> Matrix:
    """Arithmetic crossover of neighbours: x₁′ = a·x₁ + (1 − a)·x₂, and the reverse. An odd one out stays as it is."""
    pairs = len(parents) // 2
    left = slice(0, 2 * pairs, 2)
    right = slice(1, 2 * pairs, 2)
    fitter_parent = np.maximum(fitness[left], fitness[right])
    crossed = rng.random(pairs) < adaptive_chance(fitter_parent, fitness, most=params.pc1, least=params.pc2)
    a = np.where(crossed, rng.random(pairs), 1.0)[:, None]
    children = parents.copy()
    children[left] = a * parents[left] + (1 - a) * parents[right]
    children[right] = a * parents[right] + (1 - a) * parents[left]
    return children


def mutate(population: Matrix, fitness: Vector, bounds: Bounds, *, params: GeneticParams, rng: Generator) -> Matrix:
    """Uniform mutation: a gene becomes min + r·(max − min)."""
    chance = adaptive_chance(fitness, fitness, most=params.pm1, least=params.pm2)
    mutated = rng.random(population.shape) < chance[:, None]
    return np.where(mutated, bounds.at(rng.random(population.shape)), population)


def _first_generation(scorer: PopulationScorer, k: int, rngs: list[Generator], workers: Workers) -> Task[Matrix]:
    """One candidate from each generator: the means of a random partition into clusters of equal size."""
    points = scorer.rows.points
    labels_in_turn = np.arange(len(points)) % k
    sizes = np.bincount(labels_in_turn)

    def random_means(rng: Generator) -> Vector:
        labels = rng.permutation(labels_in_turn)
        means_by_column = [np.bincount(labels, weights=column) / sizes for column in points.T]
        return np.transpose(means_by_column).ravel()

    candidates = yield from workers.map(STARTING_CYCLES * points.size, random_means, rngs, waiting=scorer.waiting)
    return np.array(candidates)


def _breed(
    scorer: PopulationScorer, parents: Matrix, errors: Vector, *, bounds: Bounds, params: GeneticParams, rng: Generator
) -> Task[tuple[Matrix, Vector]]:
    """The next generation, and the SSE of each of its candidates."""
    fitness = fitness_of(errors, params)
    chosen = roulette(fitness, rng)
    children = crossover(parents[chosen], fitness[chosen], params=params, rng=rng)
    child_errors, _ = yield from scorer.evaluate(children)
    children = mutate(children, fitness_of(child_errors, params), bounds, params=params, rng=rng)
    children = yield from scorer.kmeans_round(children)
    child_errors, _ = yield from scorer.evaluate(children)

    # The best parent lives on in place of the worst child.
    best_parent = errors.argmin()
    worst_child = child_errors.argmax()
    children[worst_child] = parents[best_parent]
    child_errors[worst_child] = errors[best_parent]
    return children, child_errors

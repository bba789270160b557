"""RIME-Kmeans rule for rule as its article gives it. It is a baseline, so do not improve it."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.base.arrays import Mask, Matrix, Vector
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.rows import Rows
from core.engine.methods.kmeans import best_of
from core.engine.methods.settings import ClassicParams
from core.engine.passes.loading import load_rows
from core.engine.search.population import PopulationScorer


def soft_rime(best: Vector, low: Vector, high: Vector, count: int, time: float, decay: float, rng: Generator) -> Matrix:
    """best + r·cos θ·β·(h·(ub − lb) + lb), with one r and one h for each candidate. `time` is t/T."""
    beta, theta = 1 - time**decay, math.radians(-60 + 120 * time)
    r, h = rng.uniform(-1, 1, (count, 1)), rng.random((count, 1))
    return np.clip(best + r * math.cos(theta) * beta * (h * (high - low) + low), low, high)


def hard_rime(particles: Matrix, best: Vector, low: Vector, high: Vector, chance: float, rng: Generator) -> Matrix:
    """Each coordinate, with this chance, becomes best + 0.1·(ub − lb)·N(0, 1)."""
    punctured = rng.random(particles.shape) < chance
    near_best = best + 0.1 * (high - low) * rng.standard_normal(particles.shape)
    return np.clip(np.where(punctured, near_best, particles), low, high)


def puncture_chance(params: ClassicParams, time: float) -> float:
    """The article ties the rising form to RIME's attachment coefficient, √(t/T), and gives no other formula."""
    return params.puncture * (math.sqrt(time) if params.puncture_schedule == "rising" else 1)


def accepted(old: Vector, new: Vector, temperature: float, rng: Generator) -> Mask:
    """Greedy selection, or above zero temperature the Metropolis rule."""
    if temperature <= 0:
        return new < old
    return rng.random(len(old)) < np.exp(-np.maximum(new - old, 0) / temperature)


def rime_classic(rows: Rows, k: int, params: ClassicParams, rng: Generator, workers: Workers) -> Task[Fit]:
    return best_of(params.restarts, lambda: _run(rows, k, params, rng, workers))


def _run(rows: Rows, k: int, params: ClassicParams, rng: Generator, workers: Workers) -> Task[Fit]:
    searched, count = rows, len(rows.points)
    if params.sample and max(params.sample, k) < count:
        searched = yield from load_rows(rows.points[rng.choice(count, max(params.sample, k), replace=False)], workers)
    blow_up = count / len(searched.points)
    scorer = PopulationScorer(searched, k, workers, SEARCHING)
    low, high = yield from scorer.bounds()
    starts = [rng.choice(len(searched.points), k, replace=False) for _ in range(params.population)]
    population = searched.points[np.array(starts)].reshape(params.population, -1)
    errors, empties = yield from scorer.evaluate(population)
    penalty = params.penalty * errors[0]
    fitness = errors + penalty * empties
    best, best_fitness = population[fitness.argmin()].copy(), fitness.min()

    def offer(places: np.ndarray, candidates: Matrix, temperature: float) -> Task[None]:
        found, lacking = yield from scorer.evaluate(candidates)
        kept = accepted(fitness[places], found + penalty * lacking, temperature, rng)
        population[places[kept]], fitness[places[kept]] = candidates[kept], (found + penalty * lacking)[kept]

    for t in range(params.iterations + 1):
        time = t / params.iterations
        if t:
            heat = params.temperature * (1 - time**params.decay) * best_fitness
            temperature = heat if params.acceptance == "metropolis" else 0.0
            others = np.delete(np.arange(params.population), fitness.argmin())
            yield from offer(others, soft_rime(best, low, high, len(others), time, params.decay, rng), temperature)
            weak = rng.permutation(np.flatnonzero(fitness > np.median(fitness)))
            chance = puncture_chance(params, time)
            yield from offer(weak, hard_rime(population[weak], best, low, high, chance, rng), temperature)
            if fitness.min() < best_fitness:
                best, best_fitness = population[fitness.argmin()].copy(), fitness.min()
        step = scorer.step(time, best, best_fitness * blow_up, population, fitness * blow_up)
        yield replace(step, sampled=searched is not rows)
    return (yield from scorer.refine(rows, best))

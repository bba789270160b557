"""The published operators on cases worked by hand, with a scripted random source."""

import math

import numpy as np
import pytest
from sklearn.datasets import load_iris

from core import cluster
from core.base.tasks import finish
from core.engine.iteration import Iteration
from core.engine.methods import classic, genetic, rime_2023
from core.engine.methods.running import run_method
from core.engine.methods.settings import ClassicParams, GeneticParams

LOW, HIGH, BEST = np.array([1.0, 10.0]), np.array([5.0, 30.0]), np.array([2.0, 20.0])


class Scripted:
    """Gives these draws in turn. `uniform` maps its draw from [0, 1), so a wrong range shows."""

    def __init__(self, *draws):
        self.draws = list(draws)

    def random(self, size=()):
        return np.reshape(np.array(self.draws.pop(0), float), size)

    standard_normal = random

    def uniform(self, low, high, size=()):
        return low + (high - low) * self.random(size)


def test_classic_soft_rime():
    # t/T = 1/4: β = 15/16 and θ = -30°. r = 0.5 and -1, h = 0.25 and 1.
    moved = classic.soft_rime(BEST, LOW, HIGH, 2, 0.25, 2, Scripted([0.75, 0.0], [0.25, 1.0]))
    step = 0.5 * math.sqrt(3) / 2 * 15 / 16
    assert moved == pytest.approx(np.array([[2 + step * 2, 20 + step * 15], [1, 10]]))


@pytest.mark.parametrize(("decay", "beta"), [(1, 0.5), (2, 0.75), (3, 0.875)])
def test_classic_decay_of_beta(decay, beta):
    moved = classic.soft_rime(BEST, LOW, HIGH, 1, 0.5, decay, Scripted([1.0], [0.0]))
    assert moved[0] == pytest.approx([2 + beta, 20 + 10 * beta])


def test_classic_hard_rime():
    draws = Scripted([[0.4, 0.6], [0.5, 0.1]], [[1.5, 9], [9, 7]])
    moved = classic.hard_rime(np.array([[4.0, 12.0], [3.0, 11.0]]), BEST, LOW, HIGH, 0.5, draws)
    assert moved == pytest.approx(np.array([[2.6, 12], [3, 30]]))


def test_classic_puncture_and_acceptance():
    assert classic.puncture_chance(ClassicParams(), 0.25) == 0.5
    assert classic.puncture_chance(ClassicParams(puncture=0.8, puncture_schedule="rising"), 0.25) == 0.4
    old, new = np.array([10.0, 10.0, 10.0]), np.array([9.0, 12.0, 12.0])
    assert classic.accepted(old, new, 0.0, Scripted()).tolist() == [True, False, False]
    assert classic.accepted(old, new, 2.0, Scripted([0.99, 0.36, 0.37])).tolist() == [True, True, False]


def test_original_rime():
    # t/T = 0.1: cos π = -1 and round(0.5) = 1, so F = 0.5 · -1 · 0.8. E = 0.316, and p = 0.6 and 0.8.
    draws = Scripted(0.75, [[0.3, 0.32], [0.1, 0.1]], [[0.25, 0], [0.25, 1]], [[0.61, 0.9], [0.79, 0.81]])
    moved = rime_2023.move(np.array([[4.0, 12.0], [3.0, 11.0]]), np.array([3.0, 4.0]), BEST, LOW, HIGH, 0.1, draws)
    assert moved == pytest.approx(np.array([[1.2, 12], [2, 10]]))


def test_genetic_probabilities_adapt():
    fitness = np.array([1.0, 2.0, 4.0, 5.0])
    assert genetic.adaptive(fitness, fitness, 0.9, 0.6) == pytest.approx([0.9, 0.9, 0.75, 0.6])
    assert genetic.adaptive(np.ones(2), np.ones(2), 0.9, 0.6) == pytest.approx([0.9, 0.9])


def test_genetic_operators():
    fitness, population = np.array([1.0, 2.0, 4.0, 5.0]), np.array([[0.0, 0], [4, 8], [1, 1], [2, 2]])
    assert genetic.roulette(fitness, Scripted([0.05, 0.2, 0.5, 0.6])).tolist() == [0, 1, 2, 3]
    children = genetic.crossover(population, fitness, GeneticParams(), Scripted([0.89, 0.61], [0.25, 0.5]))
    assert children.tolist() == [[3, 6], [1, 2], [1, 1], [2, 2]]
    draws = Scripted([[0.09, 0.11], [1, 1], [0.06, 0.05], [0.002, 0.0005]], np.full((4, 2), 0.25))
    assert genetic.mutate(population, fitness, LOW, HIGH, GeneticParams(), draws).tolist() == [
        [2, 0],
        [4, 8],
        [1, 15],
        [2, 15],
    ]


def test_the_genetic_search_always_reaches_the_optimum_on_iris():
    assert all(cluster(load_iris().data, 3, "ga", seed=seed).sse == pytest.approx(78.851441) for seed in range(10))


def test_each_classic_option_changes_the_search():
    def curve(**settings):
        steps = []
        finish(run_method(load_iris().data, 7, "rime-classic", ClassicParams(**settings), 1), steps.append)
        return tuple(step.mean for step in steps if isinstance(step, Iteration) and step.mean is not None)

    options = [{}, {"decay": 1.0}, {"puncture_schedule": "rising"}, {"acceptance": "metropolis"}, {"penalty": 0.0}]
    curves = [curve(**each) for each in [*options, {"sample": 60}, {"restarts": 2}]]
    assert len(set(curves)) == len(curves) and len(curves[0]) == 51

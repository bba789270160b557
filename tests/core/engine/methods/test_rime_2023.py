"""The original RIME's rules on cases worked by hand, with a scripted random source."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from support.engine import Scripted, sse_to_nearest, watch_method

from core.engine.methods.rime_2023 import hard_rime, soft_rime
from core.engine.search.population import Bounds

BOUNDS = Bounds(low=np.array([1.0, 10.0]), high=np.array([5.0, 30.0]))
BEST = np.array([2.0, 20.0])
POPULATION = np.array([[4.0, 12.0], [3.0, 11.0]])


def test_soft_rime_attaches_some_coordinates_near_the_best_s():
    # At t/T = 0.1, cos π = -1 and round(0.5) = 1, so the factor is 0.5 · -1 · 0.8. The chance is √0.1 = 0.316.
    draws = Scripted(0.75, [[0.3, 0.32], [0.1, 0.1]], [[0.25, 0], [0.25, 1]])

    moved = soft_rime(POPULATION, BEST, BOUNDS, time=0.1, rng=draws)

    assert moved == pytest.approx(np.array([[2 - 0.4 * 2, 12], [2 - 0.4 * 2, 20 - 0.4 * 30]]))


def test_hard_rime_copies_the_best_into_worse_particles_more_often():
    # Fitnesses of 3 and 4 give chances of 0.6 and 0.8.
    draws = Scripted([[0.61, 0.59], [0.79, 0.81]])

    moved = hard_rime(POPULATION, BEST, np.array([3.0, 4.0]), rng=draws)

    assert moved.tolist() == [[4, 20], [2, 11]]


def test_hard_rime_leaves_a_population_that_is_perfect_already():
    moved = hard_rime(POPULATION, BEST, np.zeros(2), rng=Scripted(np.zeros((2, 2))))

    assert np.array_equal(moved, POPULATION)


def test_particles_stay_in_bounds_and_only_ever_improve():
    iris = load_iris().data

    iterations = watch_method(iris, 3, "rime-2023", iterations=20, population=8).search_iterations

    particles = np.array([iteration.particles for iteration in iterations])
    errors = np.array([[sse_to_nearest(iris, centres) for centres in population] for population in particles])
    assert errors.shape == (1 + 20, 8)
    assert (particles >= iris.min(axis=0)).all()
    assert (particles <= iris.max(axis=0)).all()
    assert np.diff(errors, axis=0).max() < 1e-3
    assert errors[-1].mean() < errors[0].mean() / 2
    assert [iteration.objective for iteration in iterations] == pytest.approx(errors.min(axis=1), rel=1e-5)

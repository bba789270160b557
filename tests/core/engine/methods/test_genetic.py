"""The paper's operators on cases worked by hand, with a scripted random source."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from support.engine import Scripted, cloud, sse_to_nearest, watch_method

from core import cluster
from core.engine.methods.genetic import adaptive_chance, crossover, fitness_of, mutate, roulette
from core.engine.methods.settings import GeneticParams
from core.engine.search.population import Bounds

BOUNDS = Bounds(low=np.array([1.0, 10.0]), high=np.array([5.0, 30.0]))
POPULATION = np.array([[0.0, 0], [4, 8], [1, 1], [2, 2]])
FITNESS = np.array([1.0, 2.0, 4.0, 5.0])


def test_fitness_falls_as_the_sse_rises():
    assert fitness_of(np.array([0.0, 3.0]), GeneticParams()).tolist() == [1000, 250]


def test_chances_fall_between_the_mean_fitness_and_the_highest():
    assert adaptive_chance(FITNESS, FITNESS, most=0.9, least=0.6) == pytest.approx([0.9, 0.9, 0.75, 0.6])


def test_equally_fit_candidates_all_get_the_highest_chance():
    assert adaptive_chance(np.ones(2), np.ones(2), most=0.9, least=0.6) == pytest.approx([0.9, 0.9])


def test_the_roulette_wheel_is_shared_out_by_fitness():
    # The borders are at 1/12, 3/12 and 7/12.
    assert roulette(FITNESS, Scripted([0.05, 0.2, 0.5, 0.6])).tolist() == [0, 1, 2, 3]


def test_crossover_blends_a_pair_with_the_chance_of_its_fitter_parent():
    # The pairs' chances are 0.9 and 0.6.
    draws = Scripted([0.89, 0.61], [0.25, 0.5])

    children = crossover(POPULATION, FITNESS, params=GeneticParams(), rng=draws)

    assert children.tolist() == [[3, 6], [1, 2], [1, 1], [2, 2]]


def test_a_parent_without_a_partner_stays_as_it_is():
    children = crossover(POPULATION[:3], FITNESS[:3], params=GeneticParams(), rng=Scripted([0.0], [0.5]))

    assert children.tolist() == [[2, 4], [2, 4], [1, 1]]


def test_mutation_redraws_a_gene_within_its_bounds_and_less_often_for_the_fit():
    # The candidates' chances are 0.1, 0.1, 0.0505 and 0.001.
    draws = Scripted([[0.09, 0.11], [1, 1], [0.06, 0.05], [0.002, 0.0005]], np.full((4, 2), 0.25))

    mutated = mutate(POPULATION, FITNESS, BOUNDS, params=GeneticParams(), rng=draws)

    assert mutated.tolist() == [[2, 0], [4, 8], [1, 15], [2, 15]]


def test_the_first_generation_holds_the_means_of_equal_parts_of_the_rows():
    points = cloud(90, 2)

    first = watch_method(points, 3, "ga", iterations=1).search_iterations[0]

    assert np.allclose(np.mean(first.particles, axis=1), points.mean(axis=0))


def test_the_best_candidate_survives_even_when_every_gene_mutates():
    points = cloud(200, 2)

    iterations = watch_method(points, 5, "ga", iterations=20, population=4, pm1=1.0, pm2=1.0).search_iterations

    objectives = [iteration.objective for iteration in iterations]
    shown = [sse_to_nearest(points, iteration.assigner.centres) for iteration in iterations]
    assert objectives == sorted(objectives, reverse=True)
    assert objectives == pytest.approx(shown, rel=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_the_search_always_reaches_the_optimum_on_iris(seed):
    assert cluster(load_iris().data, 3, "ga", seed=seed).sse == pytest.approx(78.851441)

"""What the published population methods share."""

import numpy as np
import pytest
from support.engine import cloud, column, means_of, nearest, rows_of, sse_to_nearest, watch

from core.base.tasks import finish
from core.engine.iteration import BREEDING, REFINING
from core.engine.search import population as population_module
from core.engine.search.population import PopulationScorer

#: Enough for the population to be cut into parts.
POINTS = cloud(20_000, 2)
CANDIDATES = POINTS[:60].reshape(20, 3, 2)
POPULATION = CANDIDATES.reshape(20, 6)


def scorer_for(points, k, workers):
    return PopulationScorer(rows_of(points), k, workers, phase=BREEDING)


def test_the_bounds_are_each_column_s_extremes_once_for_each_centre(workers, monkeypatch):
    monkeypatch.setattr(population_module, "BOUNDS_VALUES", 2)
    scorer = scorer_for([[3, 10], [1, 20], [2, 30], [5, 15], [4, -7]], 2, workers)

    bounds = finish(scorer.bounds())

    assert bounds.low.tolist() == [1, -7, 1, -7]
    assert bounds.high.tolist() == [5, 30, 5, 30]


def test_each_candidate_of_a_population_gets_its_own_sse(workers):
    evaluation = finish(scorer_for(POINTS, 3, workers).evaluate(POPULATION))

    assert evaluation.errors == pytest.approx([sse_to_nearest(POINTS, centres) for centres in CANDIDATES], rel=1e-5)
    assert not evaluation.empty_clusters.any()


def test_a_population_without_candidates_has_no_errors(workers):
    assert finish(scorer_for(POINTS, 3, workers).evaluate(POPULATION[:0])).errors.size == 0


def test_a_kmeans_round_gives_a_new_population_at_the_means(workers):
    population = POPULATION.copy()
    expected = np.array([means_of(POINTS, nearest(POINTS, centres)).ravel() for centres in CANDIDATES])

    moved = finish(scorer_for(POINTS, 3, workers).kmeans_round(population))

    assert moved == pytest.approx(expected)
    assert np.array_equal(population, POPULATION)


def test_an_iteration_keeps_showing_the_population_as_it_was(workers):
    scorer = scorer_for(column(0, 9), 2, workers)
    population = np.array([[1.0, 2.0], [3.0, 4.0]])

    iteration = scorer.iteration(
        0.5, population=population, objectives=np.array([10, 4]), best=population[1], best_objective=4
    )
    population.fill(0)

    assert iteration.assigner.centres.tolist() == [[3], [4]]
    assert np.array_equal(iteration.particles, [[[1], [2]], [[3], [4]]])
    assert iteration.objective == 4
    assert iteration.mean == 7
    assert iteration.fraction == 0.45


def test_the_final_kmeans_uses_all_rows_and_fills_an_empty_cluster_only_at_the_end(workers):
    scorer = scorer_for(column(0, 2), 2, workers)

    run = watch(scorer.final_kmeans(rows_of(column(0, 2, 10)), np.array([0.0, 99.0])))

    assert run.result.centres.ravel().tolist() == [4, 10]
    assert {iteration.phase for iteration in run.iterations} == {REFINING}
    assert run.iterations[0].fraction > 0.9

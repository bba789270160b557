"""The soft methods reach the known optima, and search a sample of a large table."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.mixture import GaussianMixture
from support.engine import cloud, fitted_on_one_thread, watch_method
from support.tables import blobs, distances

from core import cluster


@pytest.mark.parametrize("seed", range(10))
def test_the_mixture_finds_the_iris_species(seed):
    fit = cluster(load_iris().data, 3, "mixture", seed=seed)

    assert sorted(fit.sizes) == [45, 50, 55]
    assert fit.objective == pytest.approx(180.186, abs=0.01)


@pytest.mark.parametrize(("covariance", "their_name"), [("full", "full"), ("diagonal", "diag")])
def test_the_mixture_is_no_worse_than_the_best_of_ten_by_scikit_learn(covariance, their_name):
    wine = load_wine().data
    theirs = fitted_on_one_thread(GaussianMixture(3, covariance_type=their_name, n_init=10, random_state=0), wine)

    fit = cluster(wine, 3, "mixture", covariance=covariance)

    assert -fit.objective / len(wine) >= theirs.score(wine) - 1e-6


@pytest.mark.parametrize(("covariance", "tilts"), [("full", True), ("diagonal", False)])
def test_only_a_full_covariance_lets_a_cluster_tilt(covariance, tilts):
    fit = cluster(load_iris().data, 2, "mixture", effort="quick", covariance=covariance)

    assert np.triu(fit.assigner.covariances[0], 1).any() == tilts


def test_fuzzy_c_means_reaches_the_known_minimum_on_iris():
    assert cluster(load_iris().data, 3, "fuzzy").objective == pytest.approx(60.5057, abs=1e-3)


@pytest.mark.parametrize("fuzziness", [1.3, 2.0, 3.0])
def test_the_fuzzy_sse_weighs_each_distance_by_a_power_of_the_membership(fuzziness):
    iris = load_iris().data

    fit = cluster(iris, 3, "fuzzy", effort="quick", fuzziness=fuzziness)

    assert fit.objective == pytest.approx((fit.memberships**fuzziness * distances(iris, fit.centres)).sum(), rel=1e-5)


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
@pytest.mark.parametrize(("group_size", "sampled"), [(4_000, False), (10_000, True)])
def test_the_search_s_figures_are_for_all_rows_even_if_it_sees_only_a_sample(method, group_size, sampled):
    points, _ = blobs(np.full(3, group_size))

    run = watch_method(points, 3, method, effort="quick")

    last_searched = run.search_iterations[-1]
    assert last_searched.sampled == sampled
    assert last_searched.objective == pytest.approx(run.result.objective, rel=0.05)
    assert last_searched.mean == pytest.approx(run.result.objective, rel=0.05)
    assert len(run.result.labels) == len(points)


def test_rare_distinct_rows_of_a_large_table_are_not_lost_by_sampling():
    points = np.vstack([np.zeros((100_000, 2)), 10 + cloud(2, 2)])

    assert sorted(cluster(points, 3, "fuzzy", effort="quick").sizes) == [1, 1, 100_000]


@pytest.mark.parametrize(("effort", "population"), [("quick", 3), ("standard", 10), ("thorough", 25)])
def test_a_soft_search_has_a_quarter_more_particles(effort, population):
    iteration = watch_method(cloud(50, 2), 2, "fuzzy", effort=effort, iterations=1).search_iterations[-1]

    assert 1 + len(iteration.particles) == population

"""How far the K-means moves go, and which SSEs they take for one solution."""

import numpy as np
import pytest
from support.engine import cloud, column, rows_of, sse_to_nearest

from core.engine.search import kmeans_moves
from core.engine.search.kmeans_moves import KMeansMoves, most_growth


@pytest.mark.parametrize(("k", "growth"), [(2, 2), (10, 3), (20, 6), (300, 8)])
def test_soft_rime_may_add_more_centres_as_k_grows(k, growth):
    assert most_growth(k) == growth


@pytest.mark.parametrize(("distinct", "beta", "most_added"), [(99, 1.0, 6), (99, 0.5, 3), (99, 0.0, 1), (22, 1.0, 2)])
def test_soft_rime_adds_fewer_as_beta_falls_or_distinct_rows_run_out(distinct, beta, most_added, monkeypatch):
    monkeypatch.setattr(kmeans_moves, "soft_rime", lambda rows, parent, most_added, seed: most_added)
    moves = KMeansMoves(rows_of(cloud(99, 2)), 20, distinct)

    assert moves.soft(None, beta, 0) == most_added


def test_a_particle_from_nothing_notes_its_seeding_and_improves_on_it():
    points = cloud(200, 2)
    moves = KMeansMoves(rows_of(points), 5, 200)

    particle = moves.start(None, 1)

    (seeding,) = moves.seedings
    assert seeding.objective == pytest.approx(sse_to_nearest(points, seeding.centres), rel=1e-5)
    assert particle.objective < seeding.objective


def test_a_particle_from_given_centres_starts_there():
    moves = KMeansMoves(rows_of(column(0, 2, 10, 12)), 2, 4)

    particle = moves.start(column(12, 0), 1)

    assert particle.centres.ravel().tolist() == [11, 1]
    assert not moves.seedings


@pytest.mark.parametrize(("count", "tolerance"), [(5_000, 1e-5), (1_000, 1e-5), (100, 1e-7)])
def test_smaller_clusters_are_told_apart_more_finely(count, tolerance):
    moves = KMeansMoves(rows_of(cloud(count, 1)), 2, count)

    assert moves.alike(100, 100 * (1 + 0.9 * tolerance))
    assert not moves.alike(100, 100 * (1 + 1.1 * tolerance))
    assert not moves.as_good(100, 100 * (1 + 1.1 * tolerance))


def test_in_a_sample_a_small_gain_is_another_solution_but_not_worth_waiting_for():
    moves = KMeansMoves(rows_of(cloud(2_500, 1), weights=np.full(2_500, 8), is_sample=True), 2, 2_500)

    assert moves.alike(100, 100.009)
    assert not moves.alike(100, 100.19)
    assert moves.as_good(100, 100.19)
    assert not moves.as_good(100, 100.21)

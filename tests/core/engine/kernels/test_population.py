"""Evaluating and moving every candidate of a population, against numpy."""

import numpy as np
import pytest
from support.engine import column, means_of, nearest, rows_of, sse_to_nearest

from core.engine.kernels.population import evaluate, kmeans_round


@pytest.fixture
def candidates(case):
    """The last has a centre that is far from every row."""
    candidates = np.array([case.centres, case.centres + 0.5, case.centres])
    candidates[2, 0] = 1e4
    return candidates


def evaluation(rows, candidates):
    errors = np.empty(len(candidates))
    empty_clusters = np.empty(len(candidates), np.int64)
    evaluate(rows, candidates, errors=errors, empty_clusters=empty_clusters)
    return errors, empty_clusters


def test_each_candidate_gets_its_sse_and_its_number_of_empty_clusters(case, candidates):
    clusters_used = np.array([len(np.unique(nearest(case.points, centres))) for centres in candidates])

    errors, empty_clusters = evaluation(case.rows, candidates)

    assert errors == pytest.approx([sse_to_nearest(case.points, centres) for centres in candidates], rel=1e-5)
    assert np.array_equal(empty_clusters, len(case.centres) - clusters_used)


def test_the_sse_is_in_the_table_s_own_units_when_the_tiles_are_rescaled():
    errors, _ = evaluation(rows_of(1e40 * column(0, 1, 3)), np.array([column(0)]))

    assert errors == pytest.approx([10e80])


def test_a_round_moves_each_centre_to_its_mean_and_leaves_one_without_rows(case, candidates):
    expected = candidates.copy()
    for centres in expected:
        labels = nearest(case.points, centres)
        centres[np.unique(labels)] = means_of(case.points, labels)

    kmeans_round(case.rows, candidates)

    assert candidates == pytest.approx(expected)

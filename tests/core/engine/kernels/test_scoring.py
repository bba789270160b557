"""Distances in float32, against numpy's in float64."""

import numpy as np
import pytest
from support.engine import column, nearest, rows_of
from support.tables import distances

from core.engine.kernels.scoring import approximate_nearest, margins
from core.engine.passes.blocks import padded_length


def distances_and_margins(rows, centres, clusters):
    distance = np.empty(padded_length(rows), np.float32)
    margin = np.empty(padded_length(rows), np.float32)
    clusters = np.array(clusters, np.int32)
    margins(rows, centres, clusters, distance=distance, margin=margin, first_tile=0, end_tile=len(rows.tiles))
    return distance[: len(rows.points)], margin[: len(rows.points)]


def test_each_row_gets_its_nearest_centre_and_the_squared_distance(case):
    points, centres, rows = case
    labels = np.empty(padded_length(rows), np.int32)
    errors = np.empty(padded_length(rows), np.float32)

    approximate_nearest(rows, centres, labels=labels, errors=errors, first_tile=0, end_tile=len(rows.tiles))

    assert np.array_equal(labels[: len(points)], nearest(points, centres))
    assert errors[: len(points)] == pytest.approx(distances(points, centres).min(axis=1), abs=1e-3)


def test_with_one_centre_in_each_cluster_the_margin_is_to_the_second_nearest_centre(case):
    points, centres, rows = case
    first, second = np.sqrt(np.sort(distances(points, centres))[:, :2].T)

    distance, margin = distances_and_margins(rows, centres, range(len(centres)))

    assert distance == pytest.approx(first, abs=1e-4)
    assert margin == pytest.approx(1 - first / second, abs=1e-4)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_with_several_centres_in_a_cluster_the_margin_is_to_the_nearest_other_cluster(case, k, seed):
    points, centres, rows = case
    clusters = np.random.default_rng(seed).permutation(len(centres)) % k
    apart = np.sqrt(distances(points, centres))
    own_cluster = clusters[apart.argmin(axis=1)]
    to_other_cluster = np.where(clusters == own_cluster[:, None], np.inf, apart).min(axis=1)

    distance, margin = distances_and_margins(rows, centres, clusters)

    assert distance == pytest.approx(apart.min(axis=1), abs=1e-4)
    assert margin == pytest.approx(1 - apart.min(axis=1) / to_other_cluster, abs=1e-4)


def test_a_border_between_two_centres_of_one_cluster_is_no_border():
    rows = rows_of(column(0, 1, 6, 9))

    distance, margin = distances_and_margins(rows, column(0, 10, 2), clusters=[0, 1, 0])

    assert distance.tolist() == [0, 1, 4, 1]
    assert margin == pytest.approx([1, 1 - 1 / 9, 0, 1 - 1 / 7])


def test_every_row_is_sure_of_the_only_cluster():
    _, margin = distances_and_margins(rows_of(column(0, 1, 6)), column(0, 2), clusters=[0, 0])

    assert margin.tolist() == [1, 1, 1]


def test_a_row_on_the_centres_of_two_clusters_has_a_margin_that_is_a_number():
    _, margin = distances_and_margins(rows_of(column(3, 4)), column(3, 3), clusters=[0, 1])

    assert np.isfinite(margin).all()

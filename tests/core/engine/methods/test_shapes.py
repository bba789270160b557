import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from support.shapes import SHAPES, labelled, moons, three_rings
from support.tables import blobs

from core import cluster
from core.base.tasks import finish
from core.engine.search.pieces import MOST_PIECES


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_found_where_k_means_misses_them(shape):
    points, truth = shape()
    k = truth.max() + 1

    assert adjusted_rand_score(truth, cluster(points, k, method="shapes").labels) == 1
    assert adjusted_rand_score(truth, cluster(points, k, effort="quick").labels) < 0.6


@pytest.mark.parametrize("shape", [three_rings, moons])
def test_the_pieces_label_rows_that_they_have_not_seen(shape):
    points, truth = shape()
    later_points, later_truth = shape(seed=1)

    assigner = cluster(points, truth.max() + 1, method="shapes").assigner

    assert adjusted_rand_score(later_truth, finish(assigner.label(later_points))) > 0.99


def test_a_large_sorted_table_is_judged_by_a_fair_sample():
    points, truth = three_rings(60_000)

    assert adjusted_rand_score(truth, cluster(points, 3, method="shapes").labels) == 1


def test_pieces_are_few_and_none_is_nearest_to_fewer_than_three_rows():
    points = np.random.default_rng(0).normal(size=(2_500, 8))

    centres = cluster(points, 6, method="shapes").assigner.centres

    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    assert 6 < len(centres) <= MOST_PIECES
    assert np.bincount(nearest).min() >= 3


def test_groups_that_lie_far_apart_need_one_piece_each():
    points, _ = blobs([80, 60, 70], columns=2, apart=30)

    assert len(cluster(points, 3, method="shapes").assigner.centres) == 3


def test_with_fewer_clusters_than_shapes_no_shape_is_cut():
    points, truth = three_rings()

    labels = cluster(points, 2, method="shapes").labels

    assert len(set(zip(truth, labels, strict=True))) == 3


def test_with_more_clusters_than_shapes_no_cluster_spans_a_gap():
    points, truth = three_rings()

    labels = cluster(points, 5, method="shapes").labels

    assert len(set(zip(truth, labels, strict=True))) == 5


def test_a_far_handful_of_rows_does_not_take_one_of_the_k_clusters():
    points, truth = moons()
    with_strays, _ = labelled(points, np.random.default_rng(0).normal(8, 0.02, (20, 2)))

    assert adjusted_rand_score(truth, cluster(with_strays, 2, method="shapes").labels[: len(truth)]) == 1


@pytest.mark.parametrize(("count", "k"), [(10, 3), (300, 80)])
def test_too_few_rows_or_too_many_clusters_for_shapes_give_round_clusters(count, k):
    points = np.random.default_rng(0).normal(size=(count, 2))

    assert cluster(points, k, method="shapes").sse == cluster(points, k).sse

"""Each score against scikit-learn's, or a case that is worked out by hand."""

import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.mixture import GaussianMixture
from support.clustered import labels_of_sizes
from support.tables import blobs

from core.base.tasks import Progress, finish
from core.base.text import Text
from core.run.scores import (
    bic,
    cluster_means,
    gap_statistic,
    silhouettes,
    spread_scores,
)


def silhouettes_of(points, *partitions):
    return finish(silhouettes(np.array(points, float), partitions, Progress(Text(""), 0.0)))


def on_a_line(*positions):
    return np.concatenate(positions, dtype=float)[:, None]


@pytest.fixture(scope="module")
def touching_groups():
    """One of them is a single row."""
    return blobs([300, 150, 1, 60], 5, apart=3)


def test_silhouettes_are_scikit_learn_s_even_far_from_the_origin(touching_groups):
    points, labels = touching_groups

    (values,) = silhouettes_of(points + 1e6, labels)

    assert values == pytest.approx(metrics.silhouette_samples(points, labels), abs=1e-6)


def test_partitions_that_are_scored_together_each_get_their_own_silhouettes(touching_groups):
    points, labels = touching_groups
    partitions = [labels % 2, labels, np.arange(len(points)) % 7]

    scored = silhouettes_of(points, *partitions)

    for values, partition in zip(scored, partitions, strict=True):
        assert values == pytest.approx(metrics.silhouette_samples(points, partition), abs=1e-6)


def test_a_cluster_that_has_no_rows_in_the_sample_is_nobody_s_neighbour():
    (values,) = silhouettes_of([[0], [2], [10], [12]], np.array([0, 0, 2, 2]))

    assert values == pytest.approx([9 / 11, 7 / 9, 7 / 9, 9 / 11])


@pytest.mark.parametrize(
    ("points", "labels"), [([[0], [1], [5]], [0, 0, 0]), ([[3], [3], [3], [3]], [0, 0, 1, 1])], ids=["one", "alike"]
)
def test_a_silhouette_with_nothing_to_compare_is_zero(points, labels):
    (values,) = silhouettes_of(points, np.array(labels))

    assert values.tolist() == [0] * len(labels)


def test_calinski_harabasz_and_davies_bouldin_are_scikit_learn_s(touching_groups):
    points, labels = touching_groups

    scores = spread_scores(points, labels, 4)

    assert scores.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(points, labels))
    assert scores.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(points, labels))


def test_the_sse_is_taken_about_the_clusters_means():
    points = on_a_line([0, 2], [10, 13, 16])
    labels = labels_of_sizes(2, 3)

    assert cluster_means(points, labels, 2).tolist() == [[1], [13]]
    assert spread_scores(points, labels, 2).sse == 1 + 1 + 9 + 0 + 9


def test_a_perfect_fit_has_no_calinski_harabasz_score():
    scores = spread_scores(on_a_line([1, 1], [5, 5]), labels_of_sizes(2, 2), 2)

    assert math.isnan(scores.calinski_harabasz)
    assert scores.davies_bouldin == 0


def test_the_gap_statistic_is_the_logarithm_of_how_much_tighter_the_table_is():
    assert gap_statistic(2.0, [7.0, 9.0]) == pytest.approx(math.log(4))
    assert gap_statistic(8.0, [7.0, 9.0]) == 0


@pytest.mark.parametrize(("error", "references"), [(0.0, [1.0, 2.0]), (1.0, [0.0, 0.0])])
def test_a_perfect_fit_has_no_gap_statistic(error, references):
    assert math.isnan(gap_statistic(error, references))


def test_the_bic_is_scikit_learn_s():
    points, _ = blobs([60, 40], 2)
    mixture = GaussianMixture(2, random_state=0).fit(points)
    # Two means of two values, two covariances of three, and one share.
    free_parameters = 4 + 6 + 1

    criterion = bic(-mixture.score_samples(points).sum(), free_parameters, rows=100)

    assert criterion == pytest.approx(mixture.bic(points))


def test_a_cluster_without_rows_changes_no_score(touching_groups):
    points, labels = touching_groups

    scores = spread_scores(points, labels, k=5)

    assert scores.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(points, labels))
    assert scores.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(points, labels))

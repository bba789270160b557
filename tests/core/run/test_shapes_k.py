"""K on Auto, in tables whose groups are not round."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from support.shapes import SHAPES, arc, labelled, three_rings
from support.tables import blobs, inspection_of, numbers, result_of


def table_with(points):
    return inspection_of(numbers(points.round(5)))


def core_in_a_ring():
    """The ring's arcs bend the SSE, and have a dip between their means and the core's."""
    rng = np.random.default_rng(0)
    return labelled(rng.normal(0, 0.12, (400, 2)), arc(rng, 360, width=0.06))


@pytest.mark.parametrize("method", ["auto", "shapes"])
@pytest.mark.parametrize("shape", [*SHAPES, core_in_a_ring])
def test_the_number_of_shapes_is_found(shape, method):
    points, truth = shape()

    result = result_of(table_with(points), method=method, k=None)

    assert result.sweep.recommended == truth.max() + 1
    assert adjusted_rand_score(truth, result.labels) > 0.97


def test_the_reason_says_that_the_scores_miss_the_shapes():
    sweep = result_of(table_with(three_rings()[0]), method="auto", k=None).sweep

    assert str(sweep.reason) == "Gaps set 3 groups apart. The scores are those of round clusters, and miss that."


def test_shapes_at_the_k_of_round_clusters_do_not_borrow_their_scores():
    cloud = table_with(np.random.default_rng(0).random((300, 2)))

    by_shapes = result_of(cloud, method="shapes", k=None)
    by_rime = result_of(cloud, method="rime", k=None)

    assert str(by_rime.reason_for_k) == str(by_rime.sweep.reason)
    assert str(by_shapes.reason_for_k).endswith(". That is said of round clusters, not of these shapes.")


def test_the_recommended_k_by_hand_gives_the_same_labels():
    inspection = table_with(three_rings()[0])

    on_auto = result_of(inspection, method="auto", k=None)
    by_hand = result_of(inspection, method="auto", k=3)

    assert on_auto.labels.tolist() == by_hand.labels.tolist()


def test_rime_is_never_given_the_number_of_shapes():
    result = result_of(table_with(three_rings()[0]), method="rime", k=None)

    assert result.sweep.shapes is None
    assert result.method == "rime"


def test_round_groups_that_touch_are_not_joined_into_shapes():
    chain = np.repeat([[0, 0], [4, 0], [8, 0], [8, 4], [8, 8], [30, 30]], 150, axis=0)
    points = chain + np.random.default_rng(0).normal(size=chain.shape)

    result = result_of(table_with(points), method="auto", k=None)

    assert result.fit.k == 6
    assert result.method == "rime"


def test_one_cloud_gets_segments_and_no_shapes():
    points, _ = blobs([800], columns=3)

    result = result_of(table_with(points), method="auto", k=None)

    assert result.sweep.recommends_segments
    assert result.method == "rime"

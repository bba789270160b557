"""Drawing rows with given chances."""

import numpy as np
import pytest

from core.engine.kernels.sampling import count_and_sum, draw_sample


def draw(labels, errors, chance_by_cluster, chance_per_error=0.0, room=900):
    taken = np.empty(room, np.int64)
    weights = np.empty(room)
    count = draw_sample(
        np.asarray(labels, np.int32),
        np.asarray(errors, np.float32),
        own_weights=np.empty(0),
        chance_by_cluster=np.array(chance_by_cluster),
        chance_per_error=chance_per_error,
        stream=np.array([1], np.uint64),
        taken=taken,
        weights=weights,
    )
    return taken[:count], weights[:count]


def test_clusters_are_counted_and_errors_summed():
    sizes = np.zeros(3)

    total = count_and_sum(np.array([2, 0, 2], np.int32), np.array([1.5, 2, 4], np.float32), np.empty(0), sizes)

    assert sizes.tolist() == [1, 0, 2]
    assert total == 7.5


def test_a_sample_is_unbiased_and_keeps_a_far_row():
    errors = np.random.default_rng(0).random(5_000)
    errors[1234] = 1e4

    taken, weights = draw(np.zeros(5_000), errors, chance_by_cluster=[0.1], chance_per_error=0.05)

    assert 1234 in taken
    assert weights == pytest.approx(1 / np.minimum(0.1 + 0.05 * errors[taken], 1))
    assert weights.sum() == pytest.approx(5_000, rel=0.02)


def test_each_cluster_is_drawn_from_at_its_own_rate():
    labels = np.repeat([0, 1], 400)

    taken, _ = draw(labels, np.zeros(800), chance_by_cluster=[1 / 8, 1 / 2])

    assert np.bincount(labels[taken]).tolist() == [50, 200]


def test_no_more_rows_are_taken_than_there_is_room_for():
    taken, _ = draw(np.zeros(10), np.zeros(10), chance_by_cluster=[1.0], room=4)

    assert taken.tolist() == [0, 1, 2, 3]

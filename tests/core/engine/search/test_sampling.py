"""A sample stands in for its table."""

import numpy as np
import pytest
from support.engine import WAITING, cloud, column, rows_of, sse_to_nearest
from support.tables import distances

from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.search.sampling import sampler_for

COUNT = 200_000
SIZE = 2_000


def sample_of(points, rough_centres, always_taken=(), threads=2):
    with Workers(threads) as workers:
        always_taken = np.array(always_taken, np.int64)
        measuring = sampler_for(rows_of(points), rough_centres, always_taken, workers=workers, waiting=WAITING)
        return finish(finish(measuring).draw(SIZE, np.random.default_rng(0), WAITING))


def test_a_sample_of_about_the_size_asked_for_gives_the_table_s_count_and_sse():
    points = cloud(COUNT, 3)
    other_centres = points[10:15]

    sample = sample_of(points, points[:5].copy())

    estimate = sample.weights @ distances(sample.points, other_centres).min(axis=1)
    assert len(sample.points) == pytest.approx(SIZE, rel=0.01)
    assert sample.weights.sum() == pytest.approx(COUNT, rel=0.03)
    assert estimate == pytest.approx(sse_to_nearest(points, other_centres), rel=0.05)


def test_a_few_far_rows_are_all_taken_and_stand_for_themselves():
    points = cloud(COUNT, 1)
    points[[5, 100_000, COUNT - 1]] = column(500, 600, 700)

    sample = sample_of(points, column(0))

    is_far = sample.points[:, 0] > 100
    assert sample.points[is_far, 0].tolist() == [500, 600, 700]
    assert sample.weights[is_far].tolist() == [1, 1, 1]


def test_a_small_tight_cluster_is_not_missed():
    points = cloud(COUNT, 1)
    points[1_000:1_020] = 50

    sample = sample_of(points, column(0, 50))

    assert (sample.points == 50).sum() == 20


def test_rows_that_must_be_taken_are_there_once_each():
    points = cloud(COUNT, 1)
    points[7] = 900
    always_taken = [0, 7, 150_000, COUNT - 1]

    sample = sample_of(points, column(0), always_taken)

    assert (sample.points == points[always_taken].T).sum(axis=0).tolist() == [1, 1, 1, 1]
    assert len(sample.weights) == len(sample.points)


def test_a_table_whose_rows_all_lie_on_the_rough_centres_is_sampled_too():
    points = column(0, 1).repeat(COUNT // 2, axis=0)

    assert sample_of(points, column(0, 1)).weights.sum() == pytest.approx(COUNT, rel=0.01)


def test_the_sample_is_the_same_on_any_number_of_threads():
    points = cloud(COUNT, 3)

    on_one = sample_of(points, points[:5].copy(), threads=1)
    on_three = sample_of(points, points[:5].copy(), threads=3)

    assert np.array_equal(on_one.points, on_three.points)
    assert np.array_equal(on_one.weights, on_three.weights)

"""Moving centres to their means, on cases worked by hand."""

import numpy as np
import pytest
from support.engine import column, nearest, partition_of, rows_of, sse_to_nearest

from core.engine.kernels.means import move_centres


def sums_with_means(*means):
    """Of clusters that weigh 3 each, about an origin of 0."""
    return np.array([[3.0 * mean, 3.0] for mean in means])


@pytest.fixture
def rows_at_zero():
    return rows_of(column(0, 0, 0))


def test_the_gain_is_what_the_means_take_off_the_sse(case):
    points, centres, rows = case
    labels = nearest(points, centres)
    sse_before = sse_to_nearest(points, centres)
    sums = partition_of(rows, labels, len(centres)).sums

    _, gain, _ = move_centres(rows, centres, means=centres.copy(), sums=sums, streak=0)

    assert gain == pytest.approx(sse_before - ((points - centres[labels]) ** 2).sum())


@pytest.mark.parametrize("means", [(1, 2, 4), (4, 2, 1), (2, 4, 1)])
def test_the_drift_is_the_sum_of_the_two_longest_moves(rows_at_zero, means):
    centres = column(0, 0, 0)

    drift, _, _ = move_centres(rows_at_zero, centres, means=centres.copy(), sums=sums_with_means(*means), streak=0)

    assert drift == 4 + 2


def test_momentum_carries_a_centre_past_its_mean_while_it_keeps_its_direction(rows_at_zero):
    centres = column(2)
    means = column(1)

    _, _, streak = move_centres(rows_at_zero, centres, means=means, sums=sums_with_means(3), streak=2)

    assert centres.item() == 3 + (3 - 1) / 2
    assert means.item() == 3
    assert streak == 3


def test_momentum_is_lost_when_the_mean_turns_back(rows_at_zero):
    centres = column(2)

    _, _, streak = move_centres(rows_at_zero, centres, means=column(5), sums=sums_with_means(3), streak=2)

    assert centres.item() == 3
    assert streak == 1


def test_the_centre_of_an_empty_cluster_stays(rows_at_zero):
    centres = column(2, 7)

    move_centres(rows_at_zero, centres, means=centres.copy(), sums=np.array([[9.0, 3.0], [0.0, 0.0]]), streak=0)

    assert centres.ravel().tolist() == [3, 7]

"""k-means++, against the chances that its definition gives."""

import numpy as np
import pytest
from support.engine import column, rows_of, sse_to_nearest
from support.tables import distances

from core.engine.kernels.seeding import FULL_REACH, add_centres

DRAWS = 3_000


def second_centres(rows, greedy, reach=FULL_REACH):
    """Where the second centre goes in many tries, when the first is at 0."""
    stream = np.array([1], np.uint64)
    placed = []
    for _ in range(DRAWS):
        centres = np.zeros((2, 1))
        add_centres(rows, centres, placed=1, greedy=greedy, reach=reach, stream=stream)
        placed.append(centres[1, 0])
    return np.array(placed)


def test_rows_are_drawn_in_proportion_to_their_weighted_error():
    rows = rows_of(column(0, 1, 2, 3), weights=[1, 4, 1, 1])

    drawn = second_centres(rows, greedy=False).astype(int)

    assert np.bincount(drawn) / DRAWS == pytest.approx(np.array([0, 4, 4, 9]) / 17, abs=0.03)


def test_rows_in_every_tile_get_their_chance():
    points = np.zeros((70, 1))
    points[[5, 20, 30, 69]] = column(1, 2, 3, 4)

    drawn = second_centres(rows_of(points), greedy=False).astype(int)

    assert np.bincount(drawn) / DRAWS == pytest.approx(np.array([0, 1, 4, 9, 16]) / 30, abs=0.03)


def test_the_greedy_choice_is_the_best_of_four_draws():
    # Of the error of 13, a centre at 3 leaves 4, and one at -2 leaves 9. That one wins only if it is all four draws.
    placed = second_centres(rows_of(column(0, -2, 3)), greedy=True)

    assert (placed == -2).mean() == pytest.approx((4 / 13) ** 4, abs=0.006)


def test_a_short_reach_puts_the_centre_part_of_the_way_to_the_row():
    placed = second_centres(rows_of(column(0, 8)), greedy=False, reach=0.25)

    assert set(placed) == {2}


def test_the_centres_are_different_rows_and_their_sse_is_returned(case):
    points, centres, rows = case

    sse = add_centres(rows, centres, placed=0, greedy=True, reach=FULL_REACH, stream=np.array([1], np.uint64))

    assert (distances(centres, points).min(axis=1) == 0).all()
    assert len(np.unique(centres, axis=0)) == len(centres)
    assert sse == pytest.approx(sse_to_nearest(points, centres), rel=1e-5)


def test_the_sse_of_weighted_rows_is_weighted():
    rows = rows_of(column(0, 1, 2, 3), weights=[1, 4, 1, 1])

    sse = add_centres(rows, column(0), placed=1, greedy=False, reach=FULL_REACH, stream=np.array([1], np.uint64))

    assert sse == 4 * 1 + 4 + 9

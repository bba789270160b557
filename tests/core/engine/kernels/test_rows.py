"""The rows in tiles, the distinct ones among them, and their exact SSE."""

import numpy as np
import pytest
from support.engine import column, rows_of

from core.engine.kernels.rows import find_distinct, squared_error


def test_tiles_hold_the_rows_about_the_origin_and_then_zeros(case):
    count, columns = case.points.shape

    unpacked = case.rows.tiles.transpose(0, 2, 1).reshape(-1, columns)

    assert np.array_equal(unpacked[:count], (case.points - case.rows.origin).astype(np.float32))
    assert not unpacked[count:].any()


def test_the_total_is_the_sum_of_squares_about_the_origin(case):
    assert case.rows.total == pytest.approx(((case.points - case.rows.origin) ** 2).sum())


def test_the_sse_is_to_each_row_s_own_centre_however_far(case):
    points, centres, rows = case
    labels = (np.arange(len(points)) % len(centres)).astype(np.int32)

    sse = squared_error(rows, centres, labels, first_tile=0, end_tile=len(rows.tiles))

    assert sse == pytest.approx(((points - centres[labels]) ** 2).sum(), rel=1e-12)


def test_a_row_counts_in_the_sse_as_often_as_its_weight():
    rows = rows_of(column(1, 2, 5), weights=[1, 10, 2])

    sse = squared_error(rows, column(0, 2), np.array([0, 0, 1], np.int32), first_tile=0, end_tile=1)

    assert sse == 1 * 1 + 10 * 4 + 2 * 9


@pytest.mark.parametrize(("room", "expected"), [(5, [0, 2, 3]), (2, [0, 2])])
def test_distinct_rows_are_the_first_of_their_kind(room, expected):
    points = rows_of([[1, 2], [1, 2], [1, 3], [0, 2], [1, 3]]).points
    distinct = np.empty(room, np.int64)

    count = find_distinct(points, distinct, count=0, first_row=0, end_row=5)

    assert distinct[:count].tolist() == expected

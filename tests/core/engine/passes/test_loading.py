"""Loading a matrix: what is refused, what is rescaled, and which rows are distinct."""

import math

import numpy as np
import pytest
from support.engine import cloud, column, rows_of

from core import UserError
from core.base.tasks import finish
from core.engine.passes import loading
from core.engine.passes.loading import distinct_rows


def test_the_origin_is_not_drawn_off_by_a_far_row():
    assert rows_of([[1, 30], [2, 10], [1e9, 20]]).origin.tolist() == [2, 20]


def test_the_total_counts_each_row_by_its_weight():
    assert rows_of(column(0, 2, 5), weights=[3, 7, 2]).total == 3 * 4 + 2 * 9


def test_a_table_of_many_blocks_is_packed_and_summed_in_full():
    points = cloud(100_001, 8)

    rows = rows_of(points)

    assert rows.total == pytest.approx(((points - rows.origin) ** 2).sum())
    assert rows.tiles[-1, :, 0] == pytest.approx(points[-1] - rows.origin)


def test_the_caller_s_matrix_is_neither_copied_nor_locked():
    points = cloud(20, 2)

    rows = rows_of(points)

    assert np.shares_memory(rows.points, points)
    assert points.flags.writeable


@pytest.mark.parametrize("unit", [0, 1e-3, 1, 1e9])
def test_ordinary_units_are_not_rescaled(unit):
    assert rows_of(unit * cloud(100, 2)).scale == 1


@pytest.mark.parametrize("unit", [1e-100, 1e-9, 1e20, 1e140])
def test_extreme_units_are_brought_near_to_one_by_a_power_of_two(unit):
    rows = rows_of(unit * cloud(96, 2))

    assert math.log2(rows.scale).is_integer()
    assert 0.5 <= (rows.tiles**2).sum() / 96 < 2


def test_the_total_of_rescaled_rows_stays_in_the_table_s_own_units():
    assert rows_of(1e40 * column(0, 2, 5)).total == pytest.approx(13e80)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[1, 2], [3, np.nan]], r"points\[1, 1\] is nan"),
        ([[1, 2, 3], [np.inf, 4, np.nan]], r"points\[1, 0\] is inf"),
        ([[1, 2, -np.inf]], r"points\[0, 2\] is -inf"),
        ([[1e200], [-1e200]], "too large to square"),
        ([[1e150], [-1e150]], "too large to square"),
    ],
)
def test_a_value_that_no_method_could_use_is_refused(points, message):
    with pytest.raises(UserError, match=message):
        rows_of(points)


@pytest.mark.parametrize(("most", "expected"), [(2, [0, 7]), (3, [0, 7, 29]), (9, [0, 7, 29])])
def test_distinct_rows_are_found_across_pauses(most, expected, monkeypatch):
    monkeypatch.setattr(loading, "COMPARISONS_BETWEEN_PAUSES", 12)
    points = np.zeros((30, 1))
    points[[7, 20, 29]] = column(1, 1, 2)

    assert finish(distinct_rows(rows_of(points), most)).tolist() == expected

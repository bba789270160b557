"""Centres that rest on fewer than three values."""

import pytest
from support.models import explanation_of, rows_of

from core.model.small_groups import thin_centres


def causes_and_rows(rows, **recipe):
    result = explanation_of(rows, **recipe).result.without_matrix()
    return [(str(thin.cause), thin.rows) for thin in thin_centres(result)]


@pytest.mark.parametrize(
    ("size", "expected"),
    [(1, [("Cluster 2 has only 1 row.", (6,))]), (2, [("Cluster 2 has only 2 rows.", (6, 7))]), (3, [])],
)
def test_a_cluster_of_fewer_than_three_rows_is_named_once_whatever_its_columns(size, expected):
    values = [*range(6), *range(100, 100 + size)]

    assert causes_and_rows(rows_of(x=values, y=values)) == expected


@pytest.mark.parametrize(
    ("bonuses", "expected"),
    [
        ([None, None, None, None], []),
        ([None, 7, None, None], [("“Bonus” is filled in for only 1 row of cluster 2.", (6,))]),
        ([None, 7, None, 8], [("“Bonus” is filled in for only 2 rows of cluster 2.", (6, 8))]),
        ([6, 7, None, 8], []),
    ],
)
def test_a_column_is_thin_where_a_cluster_has_one_or_two_values_of_it(bonuses, expected):
    rows = rows_of(x=[0, 1, 2, 3, 4, 100, 101, 102, 103], Bonus=[1, 2, 3, 4, 5, *bonuses])

    assert causes_and_rows(rows) == expected


def test_codes_for_missing_and_rows_that_were_left_out_are_no_values():
    rows = rows_of(x=[0, 1, 2, 3, 4, 100, 101, 102, 103], Bonus=[1, 2, 3, 4, 5, 6, 7, 8, 99])

    found = causes_and_rows(rows, choices={"Bonus": {"missing_codes": (99.0,)}}, excluded=(5,))

    assert found == [("“Bonus” is filled in for only 2 rows of cluster 2.", (6, 7))]

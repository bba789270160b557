"""What `core.cluster` takes from a script, and what it refuses."""

import numpy as np
import pytest
from support.engine import cloud, groups_of

from core import UserError, cluster

TWO_ROWS = [[1], [2]]


@pytest.mark.parametrize(
    "points",
    [
        [[0], [2], [10], [12]],
        [0, 2, 10, 12],
        np.array([0, 2, 10, 12], np.uint8),
        np.array([[0, 5], [2, 5], [10, 5], [12, 5]], np.float32, order="F"),
        np.ma.array([0, 2, 10, 12]),
    ],
    ids=["lists", "a flat list", "bytes", "by column", "nothing masked"],
)
def test_any_table_of_numbers_is_clustered_as_it_is_given(points):
    fit = cluster(points, np.int64(2))

    assert groups_of(fit.labels) == {frozenset({0, 1}), frozenset({2, 3})}
    assert fit.sse == 4


def test_kmeans_begins_from_the_given_start_and_keeps_to_its_rounds():
    fit = cluster([0, 2, 10, 12], 2, method="kmeans", start=[2, 0], max_rounds=1)

    assert fit.centres.ravel().tolist() == [8, 0]


def test_another_seed_gives_another_start():
    points = cloud(300, 2)

    assert cluster(points, 20, "kmeans", seed=1).sse != cluster(points, 20, "kmeans", seed=2).sse


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([[1, 2], [3, np.nan]], r"points\[1, 1\] is nan"),
        ([[1, 2], [np.inf, 4]], r"points\[1, 0\] is inf"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 2), r"points\[0, 1\] is nan"),
        ([[1e200], [-1e200]], "too large"),
        ([[1], [1], [1]], "only 1 distinct row"),
        ([[0], [1e-200]], "differ too little"),
        ([["a"], ["b"]], "points must be a table of numbers"),
        ([[1, 2], [3]], "table of numbers"),
        (np.array([[1j], [2]]), "table of numbers"),
        (np.zeros((2, 2, 2)), "table of numbers"),
        ([], "at least one row"),
        ([[], []], "at least one row and one column"),
    ],
)
def test_bad_points_are_a_clear_error(points, message):
    with pytest.raises(UserError, match=message):
        cluster(points, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be a whole number, 1 or more"),
        ({"k": 2.0}, "k must be a whole number"),
        ({"seed": -1}, "seed must be a whole number, 0 or more"),
        ({"threads": 0}, "threads must be a whole number, 1 or more"),
        ({"method": "magic"}, "no method"),
        ({"effort": "some"}, "quick, standard, thorough"),
        ({"population": 1}, "from 2 to 200"),
        ({"colour": 1}, "no setting"),
        ({"start": TWO_ROWS}, "only be given to the method “kmeans”"),
        ({"method": "kmeans", "start": [[1]]}, "2 rows of 1"),
        ({"method": "kmeans", "start": [[1], [np.nan]]}, "finite numbers"),
        ({"method": "kmeans", "start": "left"}, "start must be a table of numbers"),
    ],
)
def test_a_bad_option_is_a_clear_error(options, message):
    with pytest.raises(UserError, match=message):
        cluster(TWO_ROWS, **{"k": 2, **options})


def test_the_lowest_value_of_each_option_is_allowed():
    assert cluster(TWO_ROWS, k=1, seed=0, threads=1, population=2).sse == 0.5

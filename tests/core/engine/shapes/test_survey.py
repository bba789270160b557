import numpy as np
import pytest
from support.shapes import SHAPES, labelled, moons, surveyed, three_rings

from core.engine.shapes.unrounding import rows_without_copies, unrounded

STRUCTURELESS = {
    "a cloud": lambda rng: rng.normal(size=(700, 2)),
    "a box": lambda rng: rng.random((700, 2)),
    "a thin line": lambda rng: rng.random((700, 1)) + rng.normal(0, 0.01, (700, 2)),
    "heavy tails": lambda rng: rng.standard_t(2, (700, 3)),
    "answers on a scale": lambda rng: rng.integers(1, 6, (700, 2)),
    "a flag beside amounts": lambda rng: np.column_stack([rng.normal(size=700), 4 * rng.integers(0, 2, 700)]),
    "compressed counts": lambda rng: np.column_stack([np.log1p(rng.geometric(0.15, 700) - 1), rng.random(700)]),
    "rows that come six times": lambda rng: rng.normal(size=(120, 2)).repeat(6, axis=0),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_valleys_set_the_true_groups_apart(shape):
    points, truth = shape()

    valleys = surveyed(points).valleys

    assert valleys.count == truth.max() + 1
    assert len(set(zip(truth, valleys.partitions[valleys.count], strict=True))) == valleys.count


@pytest.mark.parametrize("kind", STRUCTURELESS)
def test_structureless_rows_have_no_valleys(kind):
    tables = [STRUCTURELESS[kind](np.random.default_rng(seed)) for seed in range(4)]

    assert [surveyed(points).valleys.count for points in tables] == [None] * 4


def test_a_few_strays_beside_one_cloud_are_no_division():
    rng = np.random.default_rng(0)
    cloud = rng.normal(size=(2_000, 2))

    assert surveyed(labelled(cloud, rng.normal(9, 0.1, (25, 2)))[0]).valleys.count is None
    assert surveyed(labelled(cloud, rng.normal(9, 0.1, (60, 2)))[0]).valleys.count == 2


def test_rounding_hides_no_real_gap():
    points, _ = three_rings(3_000)

    assert surveyed((points * 6).round()).valleys.count == 3


@pytest.mark.parametrize(("columns", "spread_in"), [(2, 2), (12, 2), (12, 5)])
def test_the_dimension_is_that_in_which_the_rows_spread(columns, spread_in):
    rng = np.random.default_rng(0)
    turn, _ = np.linalg.qr(rng.normal(size=(columns, spread_in)))

    assert surveyed(rng.random((1_500, spread_in)) @ turn.T).density.dimension == pytest.approx(spread_in, rel=0.15)


def test_only_clusters_with_a_valley_at_every_border_are_set_apart():
    points, truth = moons()
    one_cut_in_two = np.where((truth == 1) & (points[:, 0] > 1), 2, truth)
    survey = surveyed(points)

    assert survey.are_set_apart(truth, 2).tolist() == [True, True]
    assert survey.are_set_apart(one_cut_in_two, 4).tolist() == [True, False, False, False]


def test_too_few_different_rows_get_no_survey():
    assert surveyed(np.random.default_rng(0).normal(size=(16, 3)).repeat(30, axis=0)) is not None
    assert surveyed(np.random.default_rng(0).normal(size=(15, 3)).repeat(30, axis=0)) is None


def test_a_shared_value_is_spread_halfway_to_its_neighbours_and_a_lone_one_stays():
    column = np.array([0.0] * 300 + [2.0] * 300 + [10.0])[:, None]

    spread = unrounded(column, np.random.default_rng(0))[:, 0]

    assert (spread[:300].min(), spread[:300].max()) == pytest.approx((-1, 1), abs=0.05)
    assert (spread[300:600].min(), spread[300:600].max()) == pytest.approx((1, 6), abs=0.1)
    assert spread[-1] == 10


def test_equal_rows_are_copies_only_where_the_grid_is_sparse():
    rng = np.random.default_rng(0)

    assert rows_without_copies(rng.normal(size=(40, 2)).repeat(3, axis=0)).tolist() == list(range(0, 120, 3))
    assert len(rows_without_copies(rng.integers(1, 6, (120, 2)).astype(float))) == 120

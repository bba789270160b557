"""Scaling each row of a series by its own level."""

import numpy as np
import pytest
from support.series import MONTHS, SHAPES, groups_in, in_turn, rows_with, sales
from support.tables import inspection_of, result_of, said

from core.base.errors import UserError
from core.base.tasks import finish
from core.prepare.preparing import prepare


def prepared_by_shape(rows):
    inspection = inspection_of(rows)
    recipe = inspection.recipe.with_columns(rows[0], role="use", missing_codes=()).with_settings(scale="shape")
    return finish(prepare(inspection.table, recipe.preparation))


def points_of(rows):
    """In the table's order."""
    prepared = prepared_by_shape(rows)
    return prepared.points[np.argsort(prepared.rows)]


def test_a_row_s_shape_is_its_departure_from_its_mean_as_a_share_of_its_root_mean_square():
    values = np.array([[1.5, 1.5, 4.5, 4.5], [70, 10, 10, 70], [-2, -4, 2, 4]])

    points = points_of(rows_with(values, MONTHS[:4]))

    shapes = (values - values.mean(axis=1, keepdims=True)) / np.sqrt((values**2).mean(axis=1, keepdims=True))
    swing = round(float(np.sqrt(shapes.var(axis=0).mean())), 3)
    assert points == pytest.approx(shapes / swing)


def test_one_shape_is_one_point_at_any_size():
    points = points_of(rows_with(sales(["rising", "summer"], each=3, noise=0)))

    assert len(np.unique(points, axis=0)) == 2


def test_rows_are_grouped_by_shape_and_not_by_size():
    inspection = inspection_of(rows_with(sales(SHAPES)))

    by_shape = result_of(inspection, scale="shape", k=6)
    by_size = result_of(inspection, k=6)

    assert groups_in(by_shape.labels) == in_turn(6)
    assert groups_in(by_size.labels) != in_turn(6)


def test_flat_rows_lie_together_and_rows_with_nothing_beside_them():
    values = [[7.5] * 12, [0.1] * 12, [-300] * 12, [0] * 12, [np.nan] * 12, SHAPES["rising"]]

    points = points_of(rows_with(values, Size=range(6)))[:, :12]

    assert (points[:3] == 0).all()
    assert (points[3] == -1).all()
    assert np.isfinite(points).all()


def test_the_noise_of_a_flat_row_stays_small():
    points = points_of(rows_with(sales(["flat", "rising"], noise=0.02)))

    lengths = np.linalg.norm(points, axis=1)
    assert lengths[:12].max() < lengths[12:].min() / 10


def test_a_few_single_sales_are_no_season():
    single_sales = np.eye(12)
    values = np.vstack([sales(["rising", "summer"], sizes=(10, 1_000)).round(), single_sales, np.zeros((6, 12))])

    result = result_of(inspection_of(rows_with(values)), scale="shape", k=3)

    assert groups_in(result.labels) == [list(range(12)), list(range(12, 24)), list(range(24, 42))]


def test_a_row_that_starts_late_follows_the_others_growth():
    growth = 1.3 ** np.arange(12)
    values = np.outer([1, 5, 20, 100, 400, 3], growth)
    values[-1, :6] = np.nan
    (shape,) = prepared_by_shape(rows_with(values)).transform.joints

    multiples = shape.levelled(values).multiples

    assert multiples[-1] == pytest.approx(growth / growth.mean(), abs=0.01)


def test_each_series_is_scaled_by_its_own_level_and_other_columns_automatically():
    sold = sales(["rising", "falling"], noise=0)
    returned = sales(["summer", "holiday"], sizes=(7, 2), noise=0)
    names = [f"{what} {month}" for what in ("Sold", "Returned") for month in MONTHS]
    prices = np.arange(24.0)

    points = points_of(rows_with(np.hstack([sold, returned]), names, Price=prices))

    assert len(np.unique(points[:, :24], axis=0)) == 2
    assert points[:, 24] == pytest.approx((prices - prices.mean()) / prices.std())


def test_without_names_of_periods_the_used_numbers_are_the_series():
    rows = rows_with(sales(["rising", "falling", "summer"]), [f"V{number}" for number in range(12)])

    assert groups_in(result_of(inspection_of(rows), scale="shape", k=3).labels) == in_turn(3)


def test_two_columns_have_no_shape():
    with pytest.raises(UserError, match="needs at least three number columns"):
        prepared_by_shape(rows_with([[1, 2], [3, 5], [4, 9]], ["Length", "Width"]))


@pytest.mark.parametrize("seed", range(5))
def test_any_values_are_prepared_finitely_and_alike_in_any_order(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(30, 12)) * 10.0 ** rng.integers(-100, 100, (30, 1))
    values[rng.random(values.shape) < 0.3] = rng.choice([0, np.nan])
    order = rng.permutation(30)

    points = points_of(rows_with(values))

    assert np.isfinite(points).all()
    assert points_of(rows_with(values[order])) == pytest.approx(points[order])


def test_a_series_total_and_extremes_only_describe():
    values = sales(["rising", "falling"])
    others = {"All": values.sum(axis=1).round(), "MIN": values.min(axis=1), "Stock": values[::-1, 0]}

    recipe = inspection_of(rows_with(values, **others)).recipe

    assert [recipe.role(name) for name in others] == ["describe", "describe", "use"]


@pytest.mark.parametrize(("step", "role"), [(1, "describe"), (-1, "use")], ids=["the same rows", "other rows"])
def test_the_series_again_from_0_to_1_only_describes(step, role):
    values = sales(["rising", "falling"])
    rescaled = (values - values.min(axis=1, keepdims=True)) / np.ptp(values, axis=1, keepdims=True)
    names = [f"{word}{week}" for word in ("W", "Normalized ") for week in range(12)]

    recipe = inspection_of(rows_with(np.hstack([values, rescaled[::step].round(2)]), names)).recipe

    assert [recipe.role(name) for name in names] == ["use"] * 12 + [role] * 12


def test_a_series_is_offered_by_shape_until_it_is_taken():
    inspection = inspection_of(rows_with(sales(["rising", "falling"])))
    (offer,) = inspection.recipe_offers

    taken = offer.apply(inspection.recipe)

    assert taken.preparation.scale == "shape"
    assert "To do so, add: --scale shape" in str(said(inspection.notices(inspection.recipe)))
    assert "--scale shape" not in str(said(inspection.notices(taken)))


def test_a_few_years_among_many_other_columns_are_not():
    names = ["2021", "2022", "2023", *(f"Trait {letter}" for letter in "ABCDEFGHI")]

    assert inspection_of(rows_with(sales(["rising", "falling"]), names)).recipe_offers == ()

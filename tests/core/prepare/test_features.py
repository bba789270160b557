"""How a column is scaled, and what its tooltip says about that."""

import numpy as np
import pytest
from scipy.stats import skew
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from support.reading import category_column, column_of, number_column

from core.prepare.features import fit_amount, fit_category
from core.prepare.recipe import ColumnChoice

ALL_ROWS = slice(None)
SCALES = ["auto", "none", "zscore", "minmax", "robust"]


def fitted(values, scale="auto", rows=ALL_ROWS, missing_codes=(), weight=1.0):
    return fit_amount(number_column(values), rows, scale, ColumnChoice(missing_codes=missing_codes, weight=weight))


def matrix_of(feature, column):
    matrix = np.empty((len(column.cells), feature.width))
    feature.write(feature.source(column), matrix)
    return matrix


def scaled(values, scale="auto", **choices):
    return matrix_of(fitted(values, scale, **choices), number_column(values))[:, 0]


def long_tail(rows=101):
    return np.random.default_rng(0).lognormal(0, 1.5, rows)


@pytest.mark.parametrize(
    ("scale", "scaler"), [("zscore", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)]
)
def test_a_named_scaling_is_scikit_learn_s(scale, scaler):
    values = long_tail(100)

    assert scaled(values, scale) == pytest.approx(scaler().fit_transform(values[:, None])[:, 0])


def test_no_scaling_changes_not_a_bit():
    assert np.array_equal(scaled(long_tail(), "none"), long_tail())


def test_auto_scaling_gives_an_ordinary_column_its_z_scores():
    assert scaled([2, 4, 4, 4, 5, 5, 7, 9]).tolist() == [-1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2]


def test_auto_scaling_puts_a_rare_flag_at_0_and_2():
    assert scaled([10] * 99 + [30]).tolist() == [0] * 99 + [2]


def test_a_typing_error_does_not_set_the_scale_and_is_capped():
    values = [*range(1, 20), 19_570]
    # Without the outermost value at each end the range is 2 to 19, so nothing counts as more than 19 + 17.
    clipped = np.array([*range(1, 20), 36])

    prepared = scaled(values)

    assert prepared[:-1] == pytest.approx((clipped[:-1] - clipped.mean()) / clipped.std())
    assert prepared[-1] == 4


def test_a_wild_low_value_is_treated_alike():
    values = np.array([*range(1, 20), 19_570])

    assert scaled(-values) == pytest.approx(-scaled(values))


def test_fewer_than_ten_rows_cannot_show_a_typing_error():
    assert fitted([-1, 2, 3, 4, 5, 6, 7, 8, 866]).centre == 100


def test_a_long_tail_is_standardised_after_a_logarithm():
    values = np.array([0, 0, 1, 2, 3, 4, 5, 6, 1_000])
    # The median of the positive values is 4.
    logarithms = np.log(1 + values / 4)

    assert scaled(values) == pytest.approx((logarithms - logarithms.mean()) / logarithms.std())


@pytest.mark.parametrize(("largest", "is_long"), [(24, False), (25, True)])
def test_a_tail_is_long_from_a_skewness_of_two(largest, is_long):
    values = [1, 2, 3, 4, 5, 6, 7, 8, largest]

    assert (skew(values) > 2) == is_long
    assert (fitted(values).log_unit is not None) == is_long


def test_a_column_with_a_negative_value_gets_no_logarithm():
    assert fitted([-1, 0, 1, 2, 3, 4, 5, 6, 1_000]).log_unit is None


def test_auto_scaling_leaves_a_large_column_with_a_deviation_near_one():
    ages = np.append(np.random.default_rng(0).normal(40, 10, 999), 19_570)

    assert scaled(ages).std() == pytest.approx(1, abs=0.05)
    assert scaled(long_tail(1_000)).std() == pytest.approx(1, abs=0.05)


def test_a_blank_gets_the_median():
    assert scaled([1.5, np.nan, 2.5, 9.5], "none").tolist() == [1.5, 2.5, 2.5, 9.5]


@pytest.mark.parametrize("scale", SCALES)
def test_blanks_are_filled_before_the_scale_is_fitted(scale):
    assert scaled([1, np.nan, 2, 4, np.nan, 9], scale) == pytest.approx(scaled([1, 3, 2, 4, 3, 9], scale))


def test_a_code_for_missing_is_filled_like_a_blank():
    assert scaled([1, 999, 2, 6], "none", missing_codes=(999,)).tolist() == [1, 2, 2, 6]


def test_only_the_given_rows_set_the_scale():
    assert scaled([0, 5, 10, 40], "minmax", rows=np.array([0, 1, 2])).tolist() == [0, 0.5, 1, 4]


def test_a_weight_multiplies_the_variance():
    assert scaled(long_tail(), "zscore", weight=4.0).var() == pytest.approx(4)


@pytest.mark.parametrize("scale", ["auto", "zscore", "minmax", "robust"])
@pytest.mark.parametrize("values", [[0.1] * 7, [np.nan] * 7])
def test_a_column_that_does_not_vary_becomes_zeros(values, scale):
    assert scaled(values, scale) == pytest.approx(0)


def test_equal_quartiles_do_not_divide_by_zero():
    assert scaled([5] * 8 + [7], "robust").tolist() == [0] * 8 + [2]


@pytest.mark.parametrize("scale", SCALES)
def test_the_order_of_the_rows_changes_not_a_bit(scale):
    assert fitted(long_tail()[::-1], scale) == fitted(long_tail(), scale)


@pytest.mark.parametrize("scale", SCALES)
def test_prepared_values_turn_back_into_the_column_s_units(scale):
    values = [0, 0, 1, 2, 3, 4, 5, 6, 1_000]

    original = fitted(values, scale, weight=3.0).original(scaled(values, scale, weight=3.0))

    assert original == pytest.approx(values, abs=1e-9)


def test_the_saved_percentiles_are_numpy_s_without_the_blanks():
    values = long_tail(40)

    feature = fitted([*values, np.nan, np.nan])

    assert feature.quantiles == pytest.approx(np.percentile(values, [5, 25, 50, 75, 95]))


@pytest.mark.parametrize(("distinct", "is_discrete"), [(10, True), (11, False)])
def test_up_to_ten_values_lie_in_layers(distinct, is_discrete):
    assert fitted(list(range(distinct)) * 2).discrete == is_discrete


@pytest.mark.parametrize(
    ("values", "scale", "sentence"),
    [
        ([0, 1, 1], "auto", "Two values, kept on a fixed scale"),
        ([2, 4, 4, 4, 5, 5, 7, 9], "auto", "Standardised about 5 in steps of 2, and capped at 4 of those"),
        (long_tail(), "auto", "Long tail compressed by a logarithm, standardised, and capped at 4 deviations"),
        ([1, 5, 9], "none", "Used as it is"),
        ([0, 8], "minmax", "Measured from 0 in steps of 8"),
        ([2001, 2005, 2009], "robust", "Measured from 2005 in steps of 4"),
    ],
)
def test_the_tooltip_says_what_the_column_got(values, scale, sentence):
    assert str(fitted(values, scale).describe()) == sentence


@pytest.mark.parametrize("cells", [list("xy") * 6, list("pqrstu") * 2, ["Red", "red ", "Blue", "", "RED", "Blue"]])
@pytest.mark.parametrize("weight", [1.0, 3.0])
def test_a_category_s_levels_together_weigh_as_one_column(cells, weight):
    column = category_column(cells)

    matrix = matrix_of(fit_category(column, ALL_ROWS, ColumnChoice(weight=weight)), column)

    assert matrix.var(axis=0).sum() == pytest.approx(weight)


def test_a_rare_level_is_no_farther_away_than_a_flag_s_other_value():
    column = category_column(["common"] * 99 + ["rare"])

    matrix = matrix_of(fit_category(column, ALL_ROWS, ColumnChoice()), column)

    assert np.linalg.norm(matrix[0] - matrix[-1]) == pytest.approx(2)


def test_blanks_are_a_level_of_their_own():
    column = category_column(["Red", "red ", "Blue", "", "Red"])

    feature = fit_category(column, ALL_ROWS, ColumnChoice())

    assert feature.levels == ("", "Blue", "Red")
    assert feature.blank(feature.source(column)).tolist() == [False, False, False, True, False]
    assert str(feature.describe()) == "3 categories that together weigh as one column"


def test_only_the_fifty_commonest_levels_are_kept():
    common = [f"level {number}" for number in range(10, 60)]

    feature = fit_category(category_column(["a rare one", *common, *common]), ALL_ROWS, ColumnChoice())

    assert feature.levels == tuple(common)


def test_a_level_of_rows_that_are_left_out_is_not_kept():
    assert fit_category(category_column(["a", "b", "c"]), np.array([0, 2]), ColumnChoice()).levels == ("a", "c")


def test_another_table_s_spellings_match_and_its_new_values_are_zero_everywhere():
    feature = fit_category(category_column(["Blue", "Red"]), ALL_ROWS, ColumnChoice())
    other = category_column(["RED ", "green", ""])

    assert matrix_of(feature, other).tolist() == [[0, np.sqrt(2)], [0, 0], [0, 0]]
    assert feature.blank(feature.source(other)).tolist() == [False, False, True]


def test_numbers_as_categories_match_by_value():
    feature = fit_category(column_of(["1", "2", "10"]), ALL_ROWS, ColumnChoice())

    assert feature.numeric
    assert feature.source(column_of(["10.0", "1.0"])).tolist() == [2, 0]


def test_a_long_tail_is_noticed_in_values_whose_cubes_would_overflow():
    assert fitted(np.array([1, 2, 3, 4, 5, 6, 7, 8, 1_000]) * 1e120).log_unit == pytest.approx(5e120)


def test_a_question_s_scale_is_not_compressed_however_lopsided_its_answers_are():
    column = number_column([1] * 90 + [2] * 5 + [3, 4, 5, 5, 5])

    assert fit_amount(column, ALL_ROWS, "auto", ColumnChoice()).log_unit == 1
    assert fit_amount(column, ALL_ROWS, "auto", ColumnChoice(is_question=True)).log_unit is None

"""The warnings that a column is in other units, or has shifted."""

import datetime

import numpy as np
import pytest
from support.models import applied_to, model_from, rows_of

#: Its percentiles are their own numbers: the median is 50, and 90 lie between the 5th and the 95th.
ORIGINAL = np.arange(101.0)


def drift_warnings(model, values):
    rows = rows_of(x=list(values), other=["a"] * len(values))
    notices = applied_to(model, rows).notices
    return [str(notice) for notice in notices if notice.warning and str(notice).startswith("“x”")]


def model_of_column(values):
    return model_from(rows_of(x=list(values)), k=1)


@pytest.fixture(scope="module")
def model():
    return model_of_column(ORIGINAL)


def test_the_same_values_have_not_drifted(model):
    assert drift_warnings(model, ORIGINAL[::-1]) == []


@pytest.mark.parametrize(("factor", "shown"), [(1_000, "1,000"), (2.204, "2.2"), (0.4536, "0.45"), (0.01, "0.01")])
def test_values_that_were_multiplied_may_be_in_other_units(model, factor, shown):
    assert drift_warnings(model, ORIGINAL * factor) == [
        f"“x” may be in other units: its values are about {shown} times what they were."
    ]


def test_negative_values_can_be_in_other_units_too():
    (warning,) = drift_warnings(model_of_column(ORIGINAL - 60), (ORIGINAL - 60) * 10)

    assert "about 10 times" in warning


def test_growth_of_less_than_double_is_a_shift_and_not_other_units(model):
    assert drift_warnings(model, ORIGINAL * 1.9) == ["“x” has shifted: its median was 50 and is now 95."]


def test_a_fall_of_less_than_half_is_not_other_units(model):
    assert drift_warnings(model, ORIGINAL * 0.55) == []


def test_larger_values_of_the_same_spread_are_a_shift_and_not_other_units(model):
    assert drift_warnings(model, ORIGINAL + 1_000) == ["“x” has shifted: its median was 50 and is now 1,050."]


# With 101 values the median may move by 90 × (0.2 + 1 / √101) = 26.96.
@pytest.mark.parametrize(("shift", "median"), [(28, 78), (-28, 22)])
def test_a_median_that_moved_beyond_chance_has_shifted(model, shift, median):
    assert drift_warnings(model, ORIGINAL + shift) == [f"“x” has shifted: its median was 50 and is now {median}."]


@pytest.mark.parametrize("shift", [26, -26])
def test_a_median_that_moved_a_little_has_not_shifted(model, shift):
    assert drift_warnings(model, ORIGINAL + shift) == []


def test_a_larger_table_is_allowed_less_for_chance(model):
    # With 10,100 values it may move by 18.9.
    many = np.tile(ORIGINAL, 100)

    assert drift_warnings(model, many + 18) == []
    assert drift_warnings(model, many + 20) == ["“x” has shifted: its median was 50 and is now 70."]


def test_blanks_do_not_hide_a_shift(model):
    assert drift_warnings(model, [*(ORIGINAL + 40), None]) == ["“x” has shifted: its median was 50 and is now 90."]


def test_four_values_are_too_few_to_show_a_shift(model):
    assert drift_warnings(model, [500, 501, 502, 503]) == []
    assert drift_warnings(model, [500, 501, 502, 503, 504]) == ["“x” has shifted: its median was 50 and is now 502."]


@pytest.mark.parametrize(("count", "words"), [(9, "has shifted"), (10, "may be in other units")])
def test_it_takes_ten_values_to_show_other_units(model, count, words):
    (warning,) = drift_warnings(model, np.linspace(0, 10_000, count))

    assert words in warning


def test_the_median_of_a_rating_may_jump_while_its_middle_half_overlaps():
    model = model_of_column([1, 2, 3, 4, 5] * 20)

    assert drift_warnings(model, [1] * 10 + [4] * 30 + [5] * 60) == []


@pytest.mark.parametrize("rating", [1, 5])
def test_a_rating_has_shifted_once_its_middle_half_is_clear_of_the_old_one(rating):
    model = model_of_column([1, 2, 3, 4, 5] * 20)

    assert drift_warnings(model, [rating] * 100) == [f"“x” has shifted: its median was 3 and is now {rating}."]


def test_a_column_that_was_nearly_all_zeros_is_not_in_other_units():
    model = model_of_column([0] * 400 + list(range(1, 13)))

    assert drift_warnings(model, [0] * 40 + list(range(1, 61))) == []


def test_dates_shift_but_are_never_in_other_units():
    def dates(days):
        return [str(datetime.date(1970, 1, 1) + datetime.timedelta(day)) for day in days]

    warnings = drift_warnings(model_of_column(dates(ORIGINAL)), dates(ORIGINAL * 10))

    assert warnings == ["“x” has shifted: its median was 1970-02-20 and is now 1971-05-16."]

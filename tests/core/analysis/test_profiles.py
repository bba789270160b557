"""Each column within each cluster, against cases that are worked out by hand."""

import math

import numpy as np
import pytest
from scipy.stats import f_oneway
from support.clustered import LEFT_OUT, clustered, labels_of_sizes, recipe_for
from support.tables import table_with

from core.analysis import profiling
from core.analysis.profiles import CategoryProfile
from core.analysis.profiling import profiles_of, quantiles_of
from core.base.tasks import finish


def result_describing(cells, labels, **choice):
    """The cells are those of the column "Cells", which only describes."""
    table = table_with(Row=range(len(labels)), Cells=cells)
    return clustered(table, labels, recipe_for(table, describe=["Cells"]).with_columns(["Cells"], **choice))


def profile_of(cells, labels, **choice):
    profiles = finish(profiles_of(result_describing(cells, labels, **choice)))
    return {profile.name: profile for profile in profiles}.get("Cells")


def test_an_amount_s_figures():
    profile = profile_of([1, 3, 8, 10, 13], labels_of_sizes(2, 3))

    # The squares about the mean of 7 are 36, 16, 1, 9 and 36.
    variance = 98 / 5
    assert profile.means == pytest.approx([2, 31 / 3])
    assert profile.mean == pytest.approx(7)
    assert profile.deviation == pytest.approx(math.sqrt(variance))
    assert profile.effects == pytest.approx(np.array([-5, 10 / 3]) / math.sqrt(variance))
    assert profile.separation == pytest.approx((2 * 5**2 + 3 * (10 / 3) ** 2) / 98)


def test_an_amount_s_separation_is_that_of_an_analysis_of_variance_even_far_from_zero():
    labels = labels_of_sizes(50, 30, 20)
    values = np.random.default_rng(0).normal(labels).round(2)
    f = f_oneway(*(values[labels == cluster] for cluster in range(3))).statistic

    profile = profile_of((values + 1e9).round(2), labels)

    assert profile.separation == pytest.approx(2 * f / (2 * f + 97), rel=1e-5)


@pytest.mark.parametrize(
    ("cell", "label", "choice"),
    [("", 0, {}), (-99, 0, {"missing_codes": (-99,)}), (5_000, LEFT_OUT, {}), ("", LEFT_OUT, {})],
    ids=["blank", "code for missing", "left out", "blank and left out"],
)
def test_a_cell_that_is_missing_or_left_out_counts_nowhere(cell, label, choice):
    result = result_describing([1, 3, cell, 7, 9], [0, 0, label, 1, 1], **choice)

    (profile,) = [profile for profile in finish(profiles_of(result)) if profile.name == "Cells"]

    assert profile.means == pytest.approx([2, 8])
    assert profile.mean == pytest.approx(5)
    assert profile.deviation == pytest.approx(math.sqrt(10))
    assert profile.separation == pytest.approx(0.9)
    assert quantiles_of(result, "Cells")[:, 2].tolist() == [2, 8]


def test_a_cluster_with_only_blanks_has_no_mean_and_no_box():
    cells = ["", "", 7, 9]
    labels = labels_of_sizes(2, 2)

    profile = profile_of(cells, labels)

    assert profile.centre(0) is None
    assert profile.centre(1) == 8
    assert profile.text(0) == "–"
    assert profile.effects.tolist() == [0, 0]
    assert np.isnan(quantiles_of(result_describing(cells, labels), "Cells")[0]).all()


@pytest.mark.parametrize("cell", [4, "North"])
def test_a_column_with_one_value_separates_nothing(cell):
    profile = profile_of([cell] * 4, labels_of_sizes(2, 2))

    assert profile.separation == 0
    assert not profile.effects.any()


@pytest.mark.parametrize(
    ("cells", "first_cluster", "overall"),
    [
        ([10_000, 15_000, 30_000, 45_000], "12,500", "25,000"),
        ([0, 1, 1, 1], "50%", "75%"),
        ([0, 1, "", 1], "50%", "67%"),
        ([0, 1, 1, 2], "0.5", "1"),
        (["10%", "20%", "40%", "50%"], "15%", "30%"),
        ([1990, 1994, 2010, 2014], "1992", "2002"),
        (["2024-01-01", "2024-01-03", "2024-01-11", "2024-01-13"], "2024-01-02", "2024-01-07"),
    ],
    ids=["number", "flag", "flag with a blank", "count", "percentage", "year", "date"],
)
def test_a_mean_is_shown_in_its_column_s_style(cells, first_cluster, overall):
    profile = profile_of(cells, labels_of_sizes(2, 2))

    assert profile.text(0) == first_cluster
    assert profile.text(None) == overall


def test_a_column_that_only_begins_with_zeros_and_ones_is_no_flag():
    assert not profile_of([0, 1] * 100 + [2], labels_of_sizes(100, 101)).flag


def test_the_centre_of_dates_is_a_date():
    assert profile_of(["2024-01-01", "2024-01-03", "2024-05-11"], labels_of_sizes(2, 1)).centre(0) == "2024-01-02"


def test_dates_whose_day_and_month_cannot_be_told_apart_describe_nothing():
    assert profile_of(["01/02/2024", "03/04/2024", "05/06/2024", "07/08/2024"], labels_of_sizes(2, 2)) is None


def test_a_category_s_figures():
    profile = profile_of("bbba" + "aaaaab", labels_of_sizes(4, 6))

    assert profile.levels == ("a", "b")
    assert profile.shares == pytest.approx(np.array([[1 / 4, 3 / 4], [5 / 6, 1 / 6]]))
    assert profile.overall == pytest.approx([0.6, 0.4])
    assert profile.effects[0] == pytest.approx(np.array([-0.35, 0.35]) / math.sqrt(0.6 * 0.4))
    assert [profile.centre(0), profile.centre(1)] == ["b", "a"]
    # The Gini impurity is 0.48 in the table, and 3/8 and 5/18 in the clusters.
    assert profile.separation == pytest.approx(1 - (0.4 * 3 / 8 + 0.6 * 5 / 18) / 0.48)


def test_levels_come_from_the_commonest_and_blanks_are_one_of_them():
    profile = profile_of(["a", "", "c", "c", "", "c"], labels_of_sizes(2, 4))

    assert profile.levels == ("c", "(blank)", "a")
    assert profile.overall == pytest.approx([3 / 6, 2 / 6, 1 / 6])


def test_levels_of_rows_that_were_left_out_count_nowhere():
    profile = profile_of("aab" + "bbbz", [0, 0, 1] + [LEFT_OUT] * 4)

    assert profile.levels == ("a", "b")
    assert profile.shares.tolist() == [[1, 0], [0, 1]]
    assert profile.overall == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(("rare", "last_level", "its_rows"), [(0, "common 29", 3), (4, "(others)", 4)])
def test_levels_beyond_the_thirty_commonest_are_counted_together(rare, last_level, its_rows):
    cells = [f"common {number:02}" for number in range(30)] * 3 + [f"a rare {number}" for number in range(rare)]

    profile = profile_of(cells, labels_of_sizes(30, len(cells) - 30))

    assert profile.levels[:30] == tuple(cells[:30])
    assert profile.levels[-1] == last_level
    assert profile.overall[-1] == pytest.approx(its_rows / len(cells))
    assert profile.shares.sum(axis=1) == pytest.approx([1, 1])


def test_numbers_that_are_taken_as_categories_have_levels():
    profile = profile_of([7, 7, 2], labels_of_sizes(2, 1), kind="category")

    assert isinstance(profile, CategoryProfile)
    assert profile.levels == ("7", "2")


def test_used_and_describing_columns_come_from_the_one_that_separates_most():
    table = table_with(Weak=[1, 5, 2, 6], Ignored=[1, 1, 9, 9], Strong=[1, 2, 8, 9], Perfect="aabb")
    recipe = recipe_for(table, describe=["Perfect"]).with_columns(["Ignored"], role="ignore")

    profiles = finish(profiles_of(clustered(table, labels_of_sizes(2, 2), recipe)))

    assert [profile.name for profile in profiles] == ["Perfect", "Strong", "Weak"]
    assert [profile.used for profile in profiles] == [False, True, True]


def test_a_cluster_s_box_has_the_quartiles_of_its_rows_and_whiskers_at_5_and_95_percent():
    result = result_describing([*range(101), 1_001, 1_002, 1_003, 1_004, 1_005], labels_of_sizes(101, 5))

    low, high = quantiles_of(result, "Cells")

    assert low == pytest.approx([5, 25, 50, 75, 95])
    assert high == pytest.approx([1_001.2, 1_002, 1_003, 1_004, 1_004.8])


def test_boxes_of_a_large_table_come_from_a_sample_of_each_cluster_s_own_rows(monkeypatch):
    monkeypatch.setattr(profiling, "QUANTILE_SAMPLE", 500)
    result = result_describing(range(2_000), labels_of_sizes(1_000, 1_000))

    medians = quantiles_of(result, "Cells")[:, 2]

    assert medians == pytest.approx([500, 1_500], abs=80)
    assert medians.tolist() != [499.5, 1_499.5]


def test_an_outlier_that_was_left_out_of_the_first_row_spoils_no_figure():
    profile = profile_of([1e9, 1, 3, 7, 9], [LEFT_OUT, 0, 0, 1, 1])

    assert profile.deviation == pytest.approx(math.sqrt(10))
    assert profile.separation == pytest.approx(0.9)


def test_a_flag_is_a_percentage_whatever_a_row_that_was_left_out_holds():
    assert profile_of([0, 1, 7, 1, 1], [0, 0, LEFT_OUT, 1, 1]).text(0) == "50%"


def test_the_rare_levels_together_are_not_a_cluster_s_commonest():
    cells = [f"town {number:02}" for number in range(30)] * 3 + ["town 07"]
    cells += [f"hamlet {number}" for number in range(20)]

    profile = profile_of(cells, labels_of_sizes(30, len(cells) - 30))

    assert profile.levels[profile.shares[1].argmax()] == "(others)"
    assert profile.centre(1) == "town 07"


def test_a_listed_level_is_not_called_the_commonest_where_an_unlisted_one_is():
    cells = [f"town {number:02}" for number in range(30)] * 5 + ["town 07"] + ["hamlet"] * 4

    profile = profile_of(cells, labels_of_sizes(150, 5))

    assert profile.centre(1) == "(others)"

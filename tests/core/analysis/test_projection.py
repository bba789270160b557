"""The axes of the map, against scikit-learn's principal components."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from support.clustered import LEFT_OUT, clustered, recipe_for, table_of_points
from support.tables import table_with

from core.analysis import projection as projection_module
from core.analysis.projection import column_axis, principal_axes, projection_of
from core.base.tasks import finish
from core.prepare.preparing import prepare
from core.prepare.styles import shown


def prepared_from(table, **settings):
    return finish(prepare(table, recipe_for(table, **settings).preparation))


def titles_of(table):
    return [axis.title for axis in finish(principal_axes(prepared_from(table)))]


def axis_of(result, name):
    return column_axis(result.table, result.recipe, result.prepared, name)


def in_source_order(positions, result):
    return positions[np.argsort(result.rows)]


@pytest.fixture(scope="module")
def prepared():
    rng = np.random.default_rng(0)
    return prepared_from(table_of_points(rng.normal(size=(300, 5)) @ rng.normal(size=(5, 5)) + 40))


@pytest.mark.parametrize("values_at_a_time", [1_000_000, 200])
def test_rows_lie_where_scikit_learn_puts_them_with_each_axis_rising_as_its_columns_do(
    prepared, monkeypatch, values_at_a_time
):
    monkeypatch.setattr(projection_module, "VALUES_AT_A_TIME", values_at_a_time)
    pca = PCA(3).fit(prepared.points)
    expected = pca.transform(prepared.points) * np.sign(pca.components_.sum(axis=1))

    axes = finish(principal_axes(prepared))

    assert np.transpose([axis.positions for axis in axes]) == pytest.approx(expected, abs=1e-5)


def test_each_title_gives_scikit_learn_s_share_of_the_variation(prepared):
    first, second, third = PCA(3).fit(prepared.points).explained_variance_ratio_

    shares = [axis.title.partition(" · ")[0] for axis in finish(principal_axes(prepared))]

    assert shares == [f"PC1 shows {first:.0%}", f"PC2 shows {second:.0%}", f"PC3 shows {third:.0%}"]


def test_a_centre_is_placed_as_a_row_of_the_same_values_is(prepared):
    for axis in finish(principal_axes(prepared)):
        assert axis.place(prepared.points[:4]) == pytest.approx(axis.positions[:4], abs=1e-5)


@pytest.mark.parametrize(
    ("slopes", "columns"), [((6, -10, 5), "c1, c0"), ((7, 8, 9, 10), "c3, c2, c1")], ids=["weak", "fourth"]
)
def test_a_title_names_at_most_three_columns_and_none_that_counts_for_under_a_third_of_the_first(slopes, columns):
    points = np.outer(np.arange(20), slopes)

    assert titles_of(table_of_points(points))[0] == f"PC1 shows 100% · {columns}"


def test_a_category_s_levels_count_together_and_a_long_name_is_cut_in_the_middle():
    table = table_with(**{"Where the customer first heard of us": "abab", "Size": [0, 0, 1, 1]})

    assert titles_of(table)[:2] == ["PC1 shows 80% · Where the …heard of us", "PC2 shows 20% · Size"]


def test_the_rows_of_a_single_column_are_spread_out_and_its_centres_lie_halfway():
    prepared = prepared_from(table_with(Size=range(200)))

    _, spread = finish(principal_axes(prepared))

    assert spread.title == "Spread out at random, to be seen"
    assert np.percentile(spread.positions, [0, 50, 100]) == pytest.approx([0, 0.5, 1], abs=0.1)
    assert spread.place(np.array([[3.0], [150.0]])).tolist() == [0.5, 0.5]


def test_rows_that_are_all_alike_show_no_variation():
    assert titles_of(table_with(Size=[4, 4, 4]))[0] == "PC1 shows 0% · Size"


def test_a_projection_is_kept_only_for_the_matrix_that_it_was_made_of(prepared):
    known = finish(projection_of(prepared))
    other = prepared_from(table_with(Size=range(5)))

    assert finish(projection_of(prepared, known)) is known
    assert finish(projection_of(other, known)).prepared is other


def test_a_used_column_s_axis_is_in_its_own_units_with_blanks_at_the_median():
    table = table_with(Kind="abcab", Income=[10, 20, "", 60, 9_000])
    result = clustered(table, [0, 0, 1, 1, LEFT_OUT], scale="zscore", blanks="fill")

    axis = axis_of(result, "Income")

    assert axis.title == "Income"
    assert in_source_order(axis.positions, result).tolist() == [10, 20, 20, 60]
    assert axis.place(result.fit.centres) == pytest.approx([15, 40])
    assert axis.style == "number"


def test_on_a_used_column_s_axis_a_blank_lies_where_it_was_estimated():
    table = table_with(Income=[*range(10, 30), *range(110, 129), ""], Age=[*range(20), *range(80, 100)])
    result = clustered(table, [0] * 20 + [1] * 20, scale="zscore")

    assert 119 < in_source_order(axis_of(result, "Income").positions, result)[-1] < 131


def test_a_describing_column_s_axis_has_no_place_for_what_is_missing_or_for_centres():
    table = table_with(Size=[1, 2, 3, 4], Score=[7, "", -99, 9])
    recipe = recipe_for(table, describe=["Score"]).with_columns(["Score"], missing_codes=(-99,))
    result = clustered(table, [0, 0, 1, 1], recipe)

    axis = axis_of(result, "Score")

    assert in_source_order(axis.positions, result) == pytest.approx([7, np.nan, np.nan, 9], nan_ok=True)
    assert axis.place(result.fit.centres) is None


@pytest.mark.parametrize("describe", [[], ["Joined"]], ids=["used", "describing"])
def test_an_axis_of_dates_is_marked_with_dates(describe):
    result = clustered(table_with(Size=[1, 2], Joined=["2024-01-31", "2024-03-01"]), [0, 1], describe=describe)

    axis = axis_of(result, "Joined")

    assert [shown(day, axis.style) for day in sorted(axis.positions)] == ["2024-01-31", "2024-03-01"]

"""The matrix that a table and a preparation give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler
from support.columns import inspected
from support.tables import inspection_of, numbers, read, result_of, sample_rows

from core import UserError
from core.base.tasks import finish
from core.prepare import row_order, transform
from core.prepare.inspection import inspect_table
from core.prepare.preparing import prepare


def prepared(inspection, recipe=None, **settings):
    recipe = (recipe or inspection.recipe).with_settings(**settings)
    return finish(prepare(inspection.table, recipe.preparation))


def matrix(inspection, recipe=None, **settings):
    """In the order of the source's rows."""
    made = prepared(inspection, recipe, **settings)
    return made.points[np.argsort(made.rows)]


@pytest.fixture
def with_a_blank():
    return inspected(a=[1.5, "", 2.5, 9.5], b=[10, 20, 35, 70])


@pytest.mark.parametrize(
    ("scale", "scaler"), [("zscore", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)]
)
def test_each_column_of_the_matrix_has_the_chosen_scaling(scale, scaler):
    points = np.random.default_rng(0).lognormal(0, 2, (101, 3))

    assert matrix(inspection_of(numbers(points)), scale=scale) == pytest.approx(scaler().fit_transform(points))


def test_a_matrix_of_many_blocks_holds_every_value_in_its_place(monkeypatch):
    monkeypatch.setattr(transform, "FEWEST_ROWS_IN_A_BLOCK", 7)
    monkeypatch.setattr(transform, "VALUES_IN_A_BLOCK", 1)
    points = np.random.default_rng(0).normal(size=(100, 3))

    assert np.array_equal(matrix(inspection_of(numbers(points)), scale="none"), points)


def test_a_category_takes_a_column_for_each_level_between_its_neighbours():
    inspection = inspected(a=[1.5, 2.5, 4.5] * 4, colour=["red", "blue", "green"] * 4, b=[7.5, 8.5, 3.5] * 4)
    recipe = inspection.recipe.with_columns(["colour"], role="use")

    spans = prepared(inspection, recipe).transform.spans
    first_row = matrix(inspection, recipe, scale="none")[0]

    assert spans == {"a": slice(0, 1), "colour": slice(1, 4), "b": slice(4, 5)}
    assert first_row == pytest.approx([1.5, 0, 0, 1.5**0.5, 7.5])


def test_a_blank_is_filled_with_the_median(with_a_blank):
    assert matrix(with_a_blank, scale="none", blanks="fill")[:, 0].tolist() == [1.5, 2.5, 2.5, 9.5]


def test_a_column_of_weight_four_is_twice_as_long(with_a_blank):
    recipe = with_a_blank.recipe.with_columns(["b"], weight=4.0)

    assert matrix(with_a_blank, recipe, scale="none")[:, 1].tolist() == [20, 40, 70, 140]


def test_rows_with_a_blank_number_a_coded_one_or_a_blank_category_can_be_left_out():
    inspection = inspected(a=[1.5, "", 2.5, 9.5, 4.5, 6.5], b=[10, 20, 35, -1, 45, 50], c=["x", "y", "x", "y", "", "x"])
    recipe = inspection.recipe.with_columns(["c"], role="use").with_columns(["b"], missing_codes=(-1.0,))

    assert sorted(prepared(inspection, recipe, blanks="drop").rows) == [0, 2, 5]


def test_rows_that_are_left_out_do_not_set_the_scale(with_a_blank):
    assert matrix(with_a_blank, scale="minmax", excluded=(3,))[:, 1].tolist() == [0, 0.4, 1]


def test_no_used_column_is_refused(with_a_blank):
    with pytest.raises(UserError, match="No column is set to Use"):
        matrix(with_a_blank, with_a_blank.recipe.with_columns(["a", "b"], role="ignore"))


def test_no_row_left_is_refused():
    inspection = inspected(a=[1.5, "", 2.5, ""], b=["", 2.5, "", 7.5], c=[1.5, 9.5, 2.5, 4.5])

    with pytest.raises(UserError, match="Every row has a blank"):
        matrix(inspection, blanks="drop")


@pytest.mark.parametrize("k", [None, 7])
def test_sorting_the_file_changes_no_label(k):
    header, *rows = sample_rows("customers")
    order = np.random.default_rng(0).permutation(len(rows))

    first = result_of(inspection_of([header, *rows]), k=k)
    second = result_of(inspection_of([header, *(rows[row] for row in order)]), k=k)

    assert np.array_equal(first.labels[order], second.labels)
    assert first.fit.sse == second.fit.sse


CELLS = st.sampled_from([0.0, -0.0, 1.0, 2.5, np.nan, -np.nan])


@pytest.mark.parametrize("every_hash_collides", [False, True])
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=40), st.randoms())
def test_rows_come_in_one_order_whatever_their_order_in_the_file(every_hash_collides, rows, chance):
    def ordered(rows):
        table = np.array(rows)
        with pytest.MonkeyPatch.context() as patch:
            if every_hash_collides:
                patch.setattr(row_order, "_MULTIPLIER", np.uint64(0))
            order = row_order.shuffled_by_value(list(table.T), np.arange(len(rows)))
        assert sorted(order) == list(range(len(rows)))
        return table[order]

    assert np.array_equal(ordered(rows), ordered(chance.sample(rows, len(rows))), equal_nan=True)


def test_any_stretch_of_a_sorted_table_s_matrix_is_a_fair_sample():
    values = np.arange(10_000.0)

    first_tenth = values[row_order.shuffled_by_value([values], np.arange(10_000))[:1_000]]

    assert np.percentile(first_tenth, [10, 50, 90]) == pytest.approx([1_000, 5_000, 9_000], abs=500)


def test_ids_and_dates_of_a_real_table_are_ignored(reference):
    marketing = finish(inspect_table(read(reference / "tables" / "marketing_campaign.csv")))

    assert {"ID", "Dt_Customer"} <= set(marketing.recipe.names("ignore"))


def test_the_long_tails_of_a_real_table_get_no_clusters_of_their_own(reference):
    wholesale = finish(inspect_table(read(reference / "tables" / "wholesale_customers.csv")))

    assert result_of(wholesale, k=6).sizes.min() >= 0.02 * wholesale.table.rows

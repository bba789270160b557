"""The notices about blanks, new categories, far rows and the clusters' shares."""

from dataclasses import replace

import numpy as np
import pytest
from support.models import applied_to, model_from, notices_with, rows_of
from support.tables import sample_rows

FAR = "far from every cluster"

#: Every row is 1 from its centre, (0, 0) or (100, 0), so the reach is 1.25. The clusters are the same size.
EVEN = rows_of(x=[-1, 1, 99, 101], y=[0, 0, 0, 0])


@pytest.fixture(scope="module")
def model():
    return model_from(EVEN)


def notices_for(model, words, **columns):
    """Of a table with these columns. Unless it is given, y is all zeros."""
    zeros = [0] * len(next(iter(columns.values())))
    return notices_with(words, applied_to(model, rows_of(**{"y": zeros, **columns})).notices)


def test_a_table_without_blanks_gets_no_notice_of_them(model):
    assert notices_for(model, "lank", x=[0, 100]) == []


def test_filled_blanks_are_counted_by_column(model):
    (notice,) = notices_for(model, "lank", x=[None, None, 0, 0, 0], y=[0, 0, 0, None, 0])

    assert str(notice) == "Blanks are estimated from the rest of their rows: “x” (2), “y” (1)."


def test_a_model_that_fills_blanks_says_so(model):
    filling = replace(model, recipe=model.recipe.with_settings(blanks="fill"))

    (notice,) = notices_for(filling, "lank", x=[None, 0, 0])

    assert str(notice) == "Blanks are treated as in the original table, with its medians: “x” (1)."


@pytest.mark.parametrize(("blanks", "warning"), [(20, False), (21, True)])
def test_filling_more_than_a_fifth_of_a_column_is_a_warning(model, blanks, warning):
    (notice,) = notices_for(model, "lank", x=[None] * blanks + [0] * (100 - blanks), y=[0] * 99 + [None])

    assert notice.warning is warning


def test_blanks_that_are_left_out_are_counted_without_a_warning():
    (notice,) = notices_for(model_from(EVEN, blanks="drop"), "lank", x=[None, None, 0])

    assert str(notice) == "Rows with a blank are left out: “x” (2)."
    assert not notice.warning


@pytest.fixture(scope="module")
def model_of_channels():
    return model_from(rows_of(Channel=["Store", "Web"] * 5, y=[0] * 10))


def test_known_categories_in_other_spellings_and_blanks_are_not_new(model_of_channels):
    assert notices_for(model_of_channels, "do not know", Channel=["STORE", " web", None, "Web"]) == []


def test_one_row_of_a_new_category_is_reported(model_of_channels):
    (notice,) = notices_for(model_of_channels, "do not know", Channel=["Store", "Web", "Phone", "Web"])

    assert str(notice) == "“Channel” has a category that the clusters do not know in 1 row: “Phone”."
    assert notice.warning


def test_new_categories_are_named_once_each_and_their_rows_counted(model_of_channels):
    (notice,) = notices_for(model_of_channels, "do not know", Channel=["Post", "Web", "App", "Post", None])

    assert str(notice) == "“Channel” has categories that the clusters do not know in 3 rows: “App”, “Post”."


def test_rows_within_the_reach_are_not_far(model):
    assert notices_for(model, FAR, x=[-1.2, 1.25, 101.2]) == []


def test_a_row_beyond_the_reach_is_far(model):
    (notice,) = notices_for(model, FAR, x=[0, 1.3, 100])

    assert str(notice) == "1 row is far from every cluster, and its label is a guess."
    assert notice.warning
    assert notice.rows == (1,)


def test_far_rows_are_counted_and_given_as_rows_of_the_source():
    model = model_from(EVEN, blanks="drop")

    (notice,) = notices_for(model, FAR, x=[None, 0, 50, None, 100, 100], y=[0, 0, 0, 0, 0, 9])

    assert str(notice) == "2 rows are far from every cluster, and their labels are guesses."
    assert notice.rows == (2, 5)


def test_all_far_rows_are_counted_though_only_ten_thousand_are_kept(model):
    (notice,) = notices_for(model, FAR, x=[50] * 10_001)

    assert str(notice).startswith("10,001 rows are far")
    assert notice.rows == tuple(range(10_000))


def capped_model(**recipe):
    """Its table has values past the cap at both ends, so any capped value is within its reach."""
    values = [*np.linspace(-1, 1, 200).tolist(), -30, 30]
    return model_from(rows_of(x=values, y=[0] * len(values)), k=1, scale="auto", **recipe)


@pytest.mark.parametrize("weight", [1.0, 9.0])
def test_a_value_past_twelve_deviations_is_far_although_the_cap_hides_it(weight):
    model = capped_model(blanks="drop", choices={"x": {"weight": weight}})
    feature = model.transform.named["x"]
    values = [feature.centre + deviations * feature.spread for deviations in (0, 11.9, 12.1, -11.9, -12.1)]

    applied = applied_to(model, rows_of(x=[None, *values], y=[0] * 6))

    assert applied.assignment.distance.max() < model.reach
    (notice,) = notices_with(FAR, applied.notices)
    assert str(notice).startswith("2 rows are far")
    assert notice.rows == (3, 5)


def test_a_value_that_is_capped_but_not_wild_is_not_far():
    model = capped_model()

    assert notices_for(model, FAR, x=[0, 6 * model.transform.named["x"].spread]) == []


def test_without_a_cap_a_large_value_is_judged_by_its_distance_alone(model):
    assert notices_for(model, FAR, x=[100, 101]) == []


def test_the_shares_then_and_now_are_always_the_last_notice():
    model = model_from(rows_of(x=[0, 1, 2, 100], y=[0] * 4))

    notice = applied_to(model, rows_of(x=[0, 1, 100, 100, 100], y=[0] * 5)).notices[-1]

    assert str(notice) == "Cluster shares, then and now: 1: 75% → 40%, 2: 25% → 60%."


# From a half, a share may move by 0.1 + 3 × √(0.25 / rows): 0.57 for 10 rows, 0.25 for 100 and 0.115 for 10,000.
@pytest.mark.parametrize(
    ("first", "second", "warning"),
    [(10, 0, False), (74, 26, False), (76, 24, True), (24, 76, True), (6_140, 3_860, False), (6_160, 3_840, True)],
)
def test_shares_that_moved_beyond_chance_are_a_warning(model, first, second, warning):
    (notice,) = notices_for(model, "Cluster shares", x=[0] * first + [100] * second)

    assert notice.warning is warning


def test_one_cluster_that_shrinks_is_enough_for_a_warning():
    model = model_from(rows_of(x=[0, 100, 200, 300], y=[0] * 4), k=4)

    (notice,) = notices_for(model, "Cluster shares", x=[0, 100, 200] * 100)

    assert notice.warning


@pytest.fixture(scope="module")
def customers():
    rows = sample_rows("customers")
    return rows, model_from(rows, use=["Channel", "Age", "Income", "Basket"], k=4, scale="auto")


@pytest.mark.parametrize(
    ("column", "change", "words"),
    [
        ("Channel", lambda cell: cell.replace("Store", "Phone"), "do not know in"),
        ("Basket", lambda cell: float(cell) * 100, "“Basket” may be in other units: its values are about 100 times"),
        ("Age", lambda cell: int(cell) + 25, "“Age” has shifted"),
        ("Income", lambda cell: 1e12 if cell.startswith("9") else cell, FAR),
    ],
)
def test_a_change_to_a_real_table_is_reported_and_a_part_of_it_is_not(customers, column, change, words):
    (header, *rows), model = customers
    place = header.index(column)
    changed = [[*row[:place], change(row[place]), *row[place + 1 :]] for row in rows]

    assert notices_with(words, applied_to(model, [header, *changed]).notices)
    assert not notices_with(words, applied_to(model, [header, *rows[:400]]).notices)

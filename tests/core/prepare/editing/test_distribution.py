"""The counts that the column editor shows, against counts of the rows themselves."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.editing import FRUIT, editing, previewed, scale

from core.base.tasks import finish
from core.prepare.editing import tallies
from core.prepare.editing.distribution import MOST_LISTED
from core.prepare.editing.draft import Draft, preview
from core.prepare.editing.edits import ColumnEdits
from core.prepare.editing.histogram import BARS, histogram_of
from core.prepare.values import blank_used_rows
from core.table.meaning import CodeRange, Wording


def distribution(edits, recipe):
    return previewed(edits, recipe).distribution


def rows_by_level(found):
    return [(level.level, level.rows) for level in found.levels]


def offers(edits, recipe):
    return {kind: str(note) for kind, note in previewed(edits, recipe).offers.items()}


def test_levels_are_pooled_over_columns_and_spellings_with_the_blanks_and_codes_apart():
    edits, recipe = editing(
        a=["fig", "Fig ", "fig", "nut", ""], b=["FIG", "kiwi", "nut", "nut", "nut"], c=[1, 1, 2, "", 1]
    )
    recipe = recipe.with_columns(["b"], missing_codes=("nut",))

    found = distribution(edits, recipe)

    assert rows_by_level(found) == [("1", 3), ("2", 1), ("fig", 4), ("kiwi", 1), ("nut", 4)]
    assert [level.is_missing for level in found.levels] == [False, False, False, False, None]
    assert found.valued == 10
    assert found.gaps == {"blank": 2, "coded": 3}
    assert found.kind is None


def test_a_scale_lists_its_points_first_even_those_that_no_row_has():
    edits, recipe = editing(a=FRUIT)
    recipe = recipe.with_columns(["a"], points=scale(pear=1, plum=2, kiwi=2), missing_codes=("nut",))

    found = distribution(edits, recipe)

    assert rows_by_level(found) == [("pear", 4), ("plum", 0), ("kiwi", 2), ("fig", 3), ("nut", 1)]
    assert [level.points for level in found.levels] == [(1,), (2,), (2,), (), ()]
    assert [level.fits for level in found.levels] == [True, True, True, False, False]
    assert found.gaps == {"coded": 1, "off the scale": 3}


def test_a_tick_box_s_blanks_are_a_level():
    edits, recipe = editing(a=["x", "", ""], b=[1, 2, 3])
    edits = ColumnEdits(edits.inspection, ["a"])

    found = distribution(edits, edits.with_kind(recipe, "scale"))

    assert rows_by_level(found) == [("", 2), ("x", 1)]
    assert found.gaps == {}


def test_a_category_is_listed_in_its_order_with_its_labels():
    edits, recipe = editing(a=FRUIT)
    recipe = recipe.with_wordings({"a": Wording(order=("pear", "kiwi"), value_labels={"FIG": "Ficus"})})

    levels = distribution(edits, recipe).levels

    assert {level.level: level.labels for level in levels} == {"pear": (), "kiwi": (), "fig": ("Ficus",), "nut": ()}
    assert [level.level for level in levels] == ["pear", "kiwi", "fig", "nut"]


def test_a_value_shows_each_label_that_any_column_gives_it_even_if_no_row_has_it():
    edits, recipe = editing(a=[1, 2], b=[1, 2])
    labels = {"a": {"1": "Yes", "2": "No"}, "b": {"1": "Male", "2": "No", "9": "Other"}}
    recipe = recipe.with_wordings({name: Wording(value_labels=labels[name]) for name in labels})

    assert [level.labels for level in distribution(edits, recipe).levels] == [("Yes", "Male"), ("No",), ("Other",)]


def test_many_amounts_get_a_histogram_without_their_codes_and_typing_errors():
    edits, recipe = editing(a=[*range(100, 130), 110, -7, -7, -8, 9_000_000, "n/a"])
    recipe = recipe.with_columns(["a"], missing_codes=(CodeRange(-9, -1),), limit=1_000.0)

    found = distribution(edits, recipe)

    assert found.histogram.edges.tolist() == list(range(100, 131))
    assert found.histogram.counts.tolist() == [1] * 10 + [2] + [1] * 19
    assert found.gaps == {"blank": 1, "coded": 3, "typing error": 1}
    assert rows_by_level(found) == [("-8", 1), ("-7", 2), ("110", 2), ("129", 1), ("9000000", 1)]


def test_few_amounts_get_none():
    assert distribution(*editing(a=range(20))).histogram is None


def test_words_among_numbers_are_counted_and_listed_and_a_code_among_them_is_no_loss():
    edits, recipe = editing(a=["1", "2", "2", "fig", "fig", "nut", "kiwi", "pear"])
    recipe = edits.with_more_codes(recipe, "nut")
    assert offers(edits, recipe)["number"] == "4 cells are not numbers, and would count as blank."

    found = distribution(edits, edits.with_kind(recipe, "number"))

    assert found.gaps == {"coded": 1, "not a number": 4}
    assert [level.level for level in found.levels if level.fits] == ["1", "2"]


def test_dates_get_a_histogram_and_no_codes():
    found = distribution(*editing(a=["1970-01-02", "1970-01-04", "1970-01-04"]))

    assert found.histogram.counts.tolist() == [1, 0, 2]
    assert found.histogram.style == "date"
    assert not found.levels
    assert not found.may_be_coded


def test_dates_that_do_not_show_their_day_are_listed_as_they_are_written():
    found = distribution(*editing(a=["01/02/2024", "03/04/2024", "01/02/2024"]))

    assert found.valued == 3
    assert found.histogram or rows_by_level(found) == [("01/02/2024", 2), ("03/04/2024", 1)]


def test_of_very_many_levels_the_commonest_are_listed_and_a_rare_code_is_still_counted(monkeypatch):
    monkeypatch.setattr(tallies, "MOST_SPELLINGS", 600)
    edits, recipe = editing(a=[*(f"name_{number}" for number in range(700)), "zed", "zed"])

    found = distribution(edits, edits.with_more_codes(recipe, "NAME_699"))

    assert len(found.levels) == MOST_LISTED + 1
    assert found.unlisted == 701 - len(found.levels)
    assert rows_by_level(found)[-2:] == [("NAME_699", 1), ("zed", 2)]
    assert found.gaps == {"coded": 1}


@pytest.mark.parametrize(
    ("columns", "kinds"),
    [
        ({"a": [1, 2, 3]}, ["number", "scale", "category"]),
        ({"a": range(101)}, ["number", "category"]),
        ({"a": FRUIT}, ["scale", "category"]),
        ({"a": ["2024-01-15", "2024-01-16"]}, ["category", "date"]),
        ({"a": ["2024-01-15", "2024-01-16"], "b": [1, 2]}, ["category"]),
        ({"a": ["fig", "nut"], "b": [1, 2]}, ["scale", "category"]),
        ({"a": [f"a remark, number {number}" for number in range(200)]}, ["category", "text"]),
    ],
)
def test_only_what_every_column_can_be_is_offered(columns, kinds):
    assert list(offers(*editing(**columns))) == kinds


def test_true_labels_can_only_be_categories():
    edits, recipe = editing(a=[1, 2, 1])

    assert list(offers(edits, recipe.with_truth("a"))) == ["category"]


def test_too_many_categories_are_spoken_of():
    assert offers(*editing(a=range(51)))["category"] == "Only the commonest 50 of 51 values would be told apart."
    assert offers(*editing(a=range(50)))["category"] == "Names of groups, not amounts."


def test_progress_is_reported_seldom_for_many_short_columns():
    edits, recipe = editing(**{f"c{number}": [1, 2, 3] for number in range(400)})
    reports = []

    found = finish(preview(edits, Draft(recipe)), reports.append)

    assert found.distribution.valued == 1_200
    assert [report.fraction for report in reports] == [0.5, 1, 1]


CELLS = st.lists(st.sampled_from(["1", "2", "2.0", "99", "", " ", "fig", "Fig", "nut"]), min_size=6, max_size=6)


@given(
    first=CELLS,
    second=CELLS,
    typed=st.sampled_from(["", "99", "2, 99"]),
    kind=st.sampled_from(["number", "scale", "category"]),
)
def test_the_cells_without_a_value_are_those_that_a_run_takes_for_blank(first, second, typed, kind):
    edits, recipe = editing(a=["1", *first], b=["2", *second], c=range(7))
    edits = ColumnEdits(edits.inspection, ["a", "b"])
    recipe = edits.with_more_codes(recipe, typed)
    if kind in offers(edits, recipe):
        recipe = edits.with_kind(recipe, kind)

    found = distribution(edits, recipe)

    assert found.cells == 14
    assert found.valued == sum((~blank_used_rows(column, recipe.preparation)).sum() for column in edits.columns)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.integers(-50, 50), min_size=1, max_size=30))
def test_a_histogram_holds_every_value_in_the_bar_that_spans_it(values):
    tally = Counter(map(float, values))

    histogram = histogram_of(np.array(list(tally)), np.array(list(tally.values())), "number")

    assert len(histogram.counts) <= BARS + 2
    inner = histogram.edges[1:-1]
    bars = Counter(int((inner <= value).sum()) for value in values)
    assert histogram.counts.tolist() == [bars[bar] for bar in range(len(histogram.edges) - 1)]


def test_one_far_value_does_not_flatten_a_histogram():
    values = np.append(np.arange(0, 10, 0.1).round(1), 1e6)

    histogram = histogram_of(values, np.append(np.full(100, 10), 1), "number")

    assert histogram.counts.tolist() == [20] * 49 + [21]
    assert histogram.span_of(49) == (9.8, 1e6)

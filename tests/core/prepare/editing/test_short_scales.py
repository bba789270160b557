"""What a code counts as once it is missing no longer, beside a short scale and beside amounts."""

import numpy as np
import pytest
from support.editing import editing, previewed

from core.prepare.values import chosen_amounts
from core.table.meaning import Wording


def questions(codes, **columns):
    edits, recipe = editing(**columns)
    return edits, edits.with_more_codes(edits.with_choice(recipe, is_question=True), codes)


def counted(edits, recipe, place=0):
    return chosen_amounts(edits.columns[place], recipe).tolist()


@pytest.mark.parametrize(
    ("cells", "codes", "level", "values"),
    [
        ([1, 2, 5, 97, 98], "97, 98", "97", [1, 2, 5, 6, np.nan]),
        ([1, 2, 5, 97, 98], "90..99", "98", [1, 2, 5, np.nan, 6]),
        ([0, 4, 10, 99], "99", "99", [0, 4, 10, 11]),
        ([1, 2, 5, 8], "8", "8", [1, 2, 5, 6]),
        ([-2, 0, 2, -9], "-9", "-9", [-2, 0, 2, 3]),
    ],
)
def test_a_code_far_off_a_scale_takes_its_next_point(cells, codes, level, values):
    edits, recipe = questions(codes, a=cells)

    recipe = edits.with_level_missing(recipe, level, is_missing=False)

    assert counted(edits, recipe) == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "codes", "level"),
    [
        ([1, 2, 5, 7], "7", "7"),
        ([1, 2, 3, 4, 5], "1..3", "1"),
        ([18, 35, 60, 97], "97", "97"),
        ([1.5, 2, 5, 97], "97", "97"),
    ],
)
def test_a_step_of_the_scale_and_a_value_among_amounts_count_as_they_are(cells, codes, level):
    edits, recipe = questions(codes, a=cells)

    recipe = edits.with_level_missing(recipe, level, is_missing=False)

    assert recipe.columns["a"].points == ()


@pytest.mark.parametrize(("labels", "top"), [({}, 97), ({"97": "Many"}, 97), ({"1": "Low", "5": "High"}, 6)])
def test_other_small_numbers_are_a_scale_only_if_a_step_has_a_label(labels, top):
    edits, recipe = editing(a=[1, 2, 3, 97])
    recipe = edits.with_more_codes(recipe, "97").with_wordings({"a": Wording(value_labels=labels)})

    assert counted(edits, edits.with_level_missing(recipe, "97", is_missing=False)) == [1, 2, 3, top]


def test_a_battery_stays_one_scale_where_a_column_lacks_the_value():
    edits, recipe = questions("97", a=[1, 2, 3, 97], b=[1, 2, 3, 3])

    recipe = edits.with_level_missing(recipe, "97", is_missing=False)

    assert recipe.columns["a"].points == recipe.columns["b"].points
    assert recipe.columns["b"].points[-1] == ("97", 4)


def test_codes_that_leave_the_typed_list_take_the_next_points_in_turn():
    edits, recipe = questions("97, 98, 99", a=[1, 2, 3, 97, 98, 99])

    recipe = edits.with_retyped_codes(recipe, "98, 99")
    recipe = edits.with_retyped_codes(recipe, "")

    assert counted(edits, recipe) == [1, 2, 3, 4, 5, 6]


def test_a_category_stays_one():
    edits, recipe = questions("97", a=[1, 2, 3, 97])

    recipe = edits.with_level_missing(edits.with_kind(recipe, "category"), "97", is_missing=False)

    assert (recipe.columns["a"].kind, recipe.columns["a"].points) == ("category", ())


@pytest.mark.parametrize(
    ("cells", "note"),
    [([1, 2, 3], "A scale whose values count as they are."), ([1, 20, 30], "Amounts, which count as they are.")],
)
def test_the_kind_number_says_when_it_is_a_scale(cells, note):
    assert str(previewed(*questions("97", a=cells)).offers["number"]) == note

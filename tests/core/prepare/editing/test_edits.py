"""What each edit does to a recipe, and to the numbers that are clustered."""

from dataclasses import replace

import numpy as np
import pytest
from support.editing import FRUIT, editing, plain, scale

from core.base.errors import UserError
from core.prepare.editing.draft import Draft, Step
from core.prepare.editing.edits import ColumnEdits
from core.prepare.editing.kinds import kind_text
from core.prepare.values import chosen_amounts
from core.table.meaning import CodeRange, Point, Wording


def counted(edits, recipe, place=0):
    return chosen_amounts(edits.columns[place], recipe).tolist()


def codes(recipe):
    return {name: choice.missing_codes for name, choice in recipe.columns.items()}


@pytest.mark.parametrize(
    ("cells", "points"),
    [
        (["b", "a", "b"], [2, 1, 2]),
        (["Good", "Bad", "Good"], [2, 1, 2]),
        (["low", "high", "low"], [1, 2, 1]),
        (["tier 10", "tier 9", "tier 9"], [2, 1, 1]),
        ([0, 1, 5, 1], [0, 1, 5, 1]),
        ([10, 20, 100, 20], [1, 2, 3, 2]),
        ([0.5, 1.5, 2, 2], [1, 2, 3, 3]),
        (["ticked", "", "ticked"], [1, 0, 1]),
    ],
)
def test_a_new_scale_keeps_a_rating_s_numbers_and_else_counts_in_equal_steps(cells, points):
    edits, recipe = editing(a=cells, other=range(len(cells)))
    edits = ColumnEdits(edits.inspection, ["a"])

    assert counted(edits, edits.with_kind(recipe, "scale")) == points


def test_a_scale_and_a_tick_box_are_called_so():
    edits, recipe = editing(a=["x", "", "x"], b=["x", "y", "z"])
    for name in edits.names:
        recipe = ColumnEdits(edits.inspection, [name]).with_kind(recipe, "scale")

    assert [str(kind_text(column, recipe.columns[column.name])) for column in edits.columns] == ["tick box", "scale"]


def test_a_new_scale_leaves_out_the_missing_codes_and_is_the_same_for_all_its_columns():
    edits, recipe = editing(a=["fig", "nut", "pear"], b=["kiwi", "PEAR", "nut"])

    recipe = edits.with_kind(edits.with_more_codes(recipe, "nut"), "scale")

    assert recipe.columns["a"].points == recipe.columns["b"].points == scale(fig=1, kiwi=2, pear=3)
    assert counted(edits, recipe, 1) == pytest.approx([2, 3, np.nan], nan_ok=True)


def test_the_order_survives_from_a_category_to_a_scale_and_back():
    edits, recipe = editing(a=FRUIT)
    order = ("nut", "pear", "fig", "kiwi")

    as_scale = edits.with_kind(edits.with_order(recipe, order), "scale")
    as_category = edits.with_kind(edits.with_reversed_scales(as_scale), "category")

    assert as_scale.columns["a"].points == scale(nut=1, pear=2, fig=3, kiwi=4)
    assert as_category.columns["a"] == recipe.columns["a"]
    assert as_category.wording("a").order == order[::-1]


def test_a_default_scale_comes_back_with_its_shared_and_unused_points():
    inspection = plain(a=FRUIT)
    points = scale(fig=1, kiwi=2, nut=2, plum=3, pear=4)
    default = inspection.recipe.with_columns(["a"], points=points)
    edits = ColumnEdits(replace(inspection, recipe=default), ["a"])
    as_category = edits.with_kind(default, "category")

    assert edits.with_kind(as_category, "scale").columns["a"].points == points
    reordered = edits.with_order(as_category, ["pear", "nut", "kiwi", "fig"])
    assert edits.with_kind(reordered, "scale").columns["a"].points == scale(pear=1, nut=2, kiwi=3, fig=4)


@pytest.mark.parametrize(
    ("before", "order", "after"),
    [
        (scale(a=0, b=1, c=5), "cab", scale(c=0, a=1, b=5)),
        (scale(a=1, b=2, c=2), "cab", scale(c=1, a=2, b=3)),
        (scale(a=1, b=2, c=2), "abc", scale(a=1, b=2, c=2)),
        (scale(a=-1, b=0, c=1), "ca", scale(c=-1, a=0)),
    ],
)
def test_reordered_levels_take_the_scale_s_values(before, order, after):
    edits, recipe = editing(q=list("abc"))

    assert edits.with_order(edits.with_points(recipe, before), list(order)).columns["q"].points == after


def test_reversing_mirrors_each_scale_on_its_own():
    edits, recipe = editing(p=list("abc"), q=list("abc"))
    recipe = recipe.with_columns(["p"], points=scale(a=0, b=1, c=5)).with_columns(["q"], points=scale(c=1, a=2, b=2))

    recipe = edits.with_reversed_scales(recipe)

    assert counted(edits, recipe, 0) == [5, 4, 0]
    assert counted(edits, recipe, 1) == [1, 1, 2]


def test_the_edits_of_a_scale_leave_other_kinds_alone():
    """A click may still be on its way when the kind changes."""
    edits, recipe = editing(a=[1, 2, 3], b=["fig", "nut", "fig"])
    recipe = recipe.with_columns(["b"], kind="text")

    assert edits.with_reversed_scales(recipe) == recipe
    assert edits.with_point(recipe, "1", 5) == recipe
    assert edits.with_order(recipe, ["3", "2", "1"]) == recipe


def test_a_category_s_order_and_labels_are_spelled_as_its_own_levels_and_move_no_row():
    edits, recipe = editing(a=["Fig", "Nut"] * 3, b=["fig", "nut"] * 3)

    edited = edits.with_value_label(edits.with_order(recipe, ["NUT", "FIG"]), "FIG", " Ficus\n")

    assert edited.wording("a") == Wording(order=("Nut", "Fig"), value_labels={"Fig": "Ficus"})
    assert edited.wording("b") == Wording(order=("nut", "fig"), value_labels={"fig": "Ficus"})
    assert edited.preparation == recipe.preparation
    assert edits.with_value_label(edited, "fig", " ").wording("a").value_labels == {}


def test_the_typed_list_replaces_the_codes_that_all_have_and_spares_the_others():
    edits, recipe = editing(a=[1, 2, 3], b=[1, 2, 3])
    recipe = recipe.with_columns(["a"], missing_codes=(99.0, 7.0)).with_columns(["b"], missing_codes=(99.0,))
    assert edits.shared_codes(recipe) == (99,)
    assert edits.unshared_codes(recipe) == (7,)

    assert codes(edits.with_shared_codes(recipe, "98, 7")) == {"a": (7, 98), "b": (98, 7)}
    assert codes(edits.with_shared_codes(recipe, "")) == {"a": (7,), "b": ()}


def test_each_column_gets_the_codes_that_it_could_hold():
    edits, recipe = editing(n=[1, 2], w=["fig", "nut"], d=["2024-01-15", "2024-01-16"])

    recipe = edits.with_more_codes(recipe, "99, refused")

    assert codes(recipe) == {"n": (99,), "w": ("99", "refused"), "d": ()}


def test_a_code_may_be_typed_as_the_label_that_the_user_gave():
    edits, recipe = editing(a=[1, 2, 8])

    assert codes(edits.with_more_codes(edits.with_value_label(recipe, "8", "Away"), "away")) == {"a": (8,)}
    with pytest.raises(UserError, match="“away” is not a number"):
        edits.with_more_codes(recipe, "away")


def test_a_level_with_a_comma_is_one_code():
    edits, recipe = editing(a=["No, never", "No", "never"])

    assert codes(edits.with_level_missing(recipe, "No, never", is_missing=True)) == {"a": ("No, never",)}


@pytest.mark.parametrize(
    ("level", "left"),
    [("98", [1, 98]), ("97", [1, 97]), ("99", [1, 99]), ("97.5", [1, 97.5]), ("1", [1])],
)
def test_a_value_can_be_taken_out_of_a_range(level, left):
    edits, recipe = editing(a=[1, 97, 97.5, 98, 99, 97.25, 98.5])
    recipe = recipe.with_columns(["a"], missing_codes=(CodeRange(97, 99),))

    values = counted(edits, edits.with_level_missing(recipe, level, is_missing=False))

    assert [value for value in values if not np.isnan(value)] == left


def test_whole_numbers_are_left_of_a_range_of_them():
    edits, recipe = editing(a=[1, 98])
    recipe = recipe.with_columns(["a"], missing_codes=(CodeRange(90, 99),))

    assert codes(edits.with_level_missing(recipe, "98", is_missing=False)) == {"a": (CodeRange(90, 97), 99)}


def test_a_level_that_stops_being_missing_keeps_its_point_or_goes_to_the_top():
    edits, recipe = editing(a=FRUIT)
    recipe = recipe.with_columns(["a"], points=scale(fig=1, kiwi=2, pear=3), missing_codes=("kiwi", "nut"))

    for level in ("kiwi", "nut"):
        recipe = edits.with_level_missing(recipe, level, is_missing=False)

    assert recipe.columns["a"].points == scale(fig=1, kiwi=2, pear=3, nut=4)


def test_a_level_may_be_given_any_point():
    edits, recipe = editing(a=FRUIT)

    recipe = edits.with_point(edits.with_kind(recipe, "scale"), "FIG", 9.5)

    assert recipe.columns["a"].points[-1] == Point("FIG", 9.5)
    assert counted(edits, recipe) == [4] * 4 + [9.5] * 3 + [2, 2, 3]


def test_the_default_comes_back_but_for_the_weight_the_true_labels_and_other_columns():
    inspection = plain(a=[1, 2, 3], b=[1, 2, 3], c=[1, 2, 3])
    every = ColumnEdits(inspection, ["a", "b", "c"])
    edited = every.with_label(every.with_more_codes(inspection.recipe, "3"), "Size")
    edited = edited.with_columns(["a"], weight=2.0, role="ignore").with_truth("b")

    restored = ColumnEdits(inspection, ["a", "b"]).with_defaults(edited)

    wanted = inspection.recipe.with_columns(["a"], weight=2.0).with_truth("b").with_columns(["c"], missing_codes=(3.0,))
    assert restored == wanted.with_wordings({"c": Wording(label="Size")})


def typed(edits, text):
    return Step("codes", lambda recipe: edits.with_shared_codes(recipe, text))


def test_typing_by_way_of_another_column_s_code_does_not_take_that_away():
    edits, recipe = editing(a=[1, 2], b=[1, 2])
    draft = Draft(recipe.with_columns(["a"], missing_codes=(97.0,)))

    for text in ("9", "97", "977"):
        draft = draft.after(typed(edits, text))

    assert codes(draft.recipe) == {"a": (97, 977), "b": (977,)}


def test_a_bad_entry_changes_nothing_and_is_remembered_until_it_is_put_right():
    edits, recipe = editing(a=[1, 2])
    draft = Draft(recipe).after(typed(edits, "9")).after(typed(edits, "9, x"))
    draft = draft.after(Step("label", lambda recipe: edits.with_label(recipe, "Size")))
    assert codes(draft.recipe) == {"a": (9,)}
    assert [*map(str, draft.problems.values())] == ["“x” is not a number."]

    assert not draft.after(typed(edits, "8")).problems
    assert not draft.after(Step("default", edits.with_defaults, starts_afresh=True)).problems

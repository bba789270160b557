"""The bars beside a column's name."""

import pytest
from support.editing import FRUIT, editing, scale

from core.prepare.editing.small_histogram import small_histogram


def bars(edits, recipe):
    return small_histogram(edits.inspection, recipe, "a").tolist()


def test_a_category_is_commonest_first_until_it_has_an_order():
    edits, recipe = editing(a=FRUIT)

    assert bars(edits, recipe) == [4, 3, 2, 1]
    assert bars(edits, edits.with_more_codes(recipe, "fig")) == [4, 2, 1]
    assert bars(edits, edits.with_order(recipe, ["kiwi", "pear", "nut", "fig"])) == [2, 4, 1, 3]


def test_a_scale_has_a_bar_for_each_step_even_if_nobody_chose_it():
    edits, recipe = editing(a=FRUIT)

    assert bars(edits, edits.with_points(recipe, scale(nut=1, plum=2, fig=3, kiwi=3, pear=90))) == [1, 0, 5, 4]


def test_numbers_lose_their_missing_codes():
    edits, recipe = editing(a=[1, 2, 2, 3, 3, 3, 40])

    assert bars(edits, edits.with_more_codes(recipe, "40")) == [1, 2, 3]


def test_neighbours_share_a_bar_among_many_levels():
    levels = [str(number) for number in range(20)]
    edits, recipe = editing(a=[*levels, *levels, levels[-1]])
    recipe = edits.with_kind(recipe, "category")

    assert bars(edits, edits.with_order(recipe, levels)) == [4] * 9 + [5]


def test_a_long_column_keeps_its_shape():
    edits, recipe = editing(a=FRUIT * 3_000)

    counts = bars(edits, edits.with_order(recipe, ["nut", "kiwi", "fig", "pear"]))

    assert [count / sum(counts) for count in counts] == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.03)

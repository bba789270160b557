"""What the user is told before a run, and what each fix does."""

import numpy as np
import pytest
from support.columns import inspected, notice_saying

SMOOTH = np.random.default_rng(0).normal(170, 9, 80).round(2).tolist()
UNRELATED = np.random.default_rng(1).normal(50, 5, 80).round(2).tolist()


def advice(inspection, words, recipe=None):
    return notice_saying(words, inspection.notices(recipe or inspection.recipe))


def with_cells(values, cell, count):
    return [cell] * count + values[count:]


def test_a_clean_table_gets_no_notice():
    inspection = inspected(height=SMOOTH, weight=UNRELATED)

    assert inspection.notices(inspection.recipe) == []


def test_blanks_are_counted_by_column():
    inspection = inspected(height=with_cells(SMOOTH, "", 2), weight=UNRELATED[:-3] + [""] * 3)

    notice = advice(inspection, "blanks")

    assert str(notice) == (
        "5 blanks are estimated from the rest of their rows, for clustering only: “height” (2), “weight” (3)."
    )
    assert advice(inspection, "5 blanks are filled with the median", inspection.recipe.with_settings(blanks="fill"))
    assert not notice.warning


def test_the_fix_for_blanks_leaves_their_rows_out_and_the_next_fix_estimates_them_again():
    inspection = inspected(height=with_cells(SMOOTH, "", 1), weight=UNRELATED)

    dropping = advice(inspection, "1 blank is estimated from the rest of its row").fix.apply(inspection.recipe)
    filling = advice(inspection, "Rows with a blank are left out: “height”.", dropping).fix.apply(dropping)

    assert dropping.preparation.blanks == "drop"
    assert filling == inspection.recipe


def test_blanks_in_a_column_that_is_not_used_are_not_mentioned():
    inspection = inspected(height=with_cells(SMOOTH, "", 2), weight=UNRELATED)

    assert advice(inspection, "blank", inspection.recipe.with_columns(["height"], role="describe")) is None


def test_what_becomes_of_a_blank_category_is_said():
    inspection = inspected(colour=["red", "blue", "", "red"] * 20, weight=UNRELATED)
    recipe = inspection.recipe.with_columns(["colour"], role="use")

    assert advice(inspection, "blank categories are a category: “colour”.", recipe.with_settings(blanks="fill"))
    assert advice(inspection, "unless a category's blank is an answer: “colour”.", recipe)


def test_the_blanks_of_a_code_that_the_user_names_are_counted_and_not_those_of_the_default_one():
    inspection = inspected(height=[-200] * 3 + [150] * 7 + SMOOTH[10:], weight=UNRELATED)

    assert inspection.blanks(inspection.recipe.with_columns(["height"], missing_codes=(150.0,))) == {"height": 7}


def test_no_more_than_eight_columns_get_a_notice_of_one_kind():
    rng = np.random.default_rng(2)
    inspection = inspected(**{f"q{i}": with_cells((5 + rng.random(80)).tolist(), 0, 3) for i in range(12)})

    assert sum("may be blanks" in str(notice) for notice in inspection.notices(inspection.recipe)) == 8


def test_a_few_whole_numbers_from_one_may_be_categories():
    inspection = inspected(grade=[1, 2, 3, 4] * 20, weight=UNRELATED)

    notice = advice(inspection, "may be categories")
    fixed = notice.fix.apply(inspection.recipe)

    assert str(notice).endswith("count as amounts: “grade”.")
    assert fixed.columns["grade"].kind == "category"
    assert advice(inspection, "may be categories", fixed) is None


@pytest.mark.parametrize("values", [[0, 1, 2, 3], [1, 2], [1, 2, 3, 5], [1, 2.5, 3, 4], list(range(1, 11))])
def test_other_small_numbers_are_not_doubted(values):
    inspection = inspected(grade=(values * 40)[:80], weight=UNRELATED)

    assert advice(inspection, "may be categories") is None


def test_numbers_that_are_taken_for_categories_can_be_clustered_on_in_one_click():
    inspection = inspected(Region=[1, 2, 3, 4] * 20, weight=UNRELATED)

    fixed = advice(inspection, "only describe the clusters: “Region”.").fix.apply(inspection.recipe)

    assert fixed.names("use") == ["Region", "weight"]
    assert advice(inspection, "only describe", inspection.recipe.with_truth("Region")) is None


def test_rows_that_are_left_out_are_counted_shown_and_can_be_brought_back():
    inspection = inspected(height=SMOOTH, weight=UNRELATED)
    recipe = inspection.recipe.with_settings(excluded=(3, 7))

    notice = advice(inspection, "2 rows are left out, as you chose.", recipe)

    assert notice.rows == (3, 7)
    assert notice.fix.apply(recipe) == inspection.recipe


def test_a_role_s_reason_says_who_chose_it():
    inspection = inspected(height=SMOOTH, weight=UNRELATED, group=["a", "b"] * 40)
    recipe = inspection.recipe.with_columns(["weight"], role="ignore").with_truth("group")

    reasons = [str(inspection.reason(recipe, name)) for name in recipe.columns]

    assert reasons == ["Amounts that vary", "Your choice", "The true labels"]

"""A column that steps read gets other missing codes, so that what they made of it no longer holds."""

import pytest
from support.screen import check_screen_agrees_with_document
from support.stepping_window import give_steps
from support.tables import write_csv

from core.base.text import Text
from core.steps.steps import Compute

ROWS = [["Ads", "Mail", "Rent"], [10, 1, 5], [12, 2, 6], [17, 3, 7], [40, 21, 17], [43, 22, 19], [45, 24, 20]]
WITH_17 = ["11", "14", "20", "61", "65", "69"]
WITHOUT_17 = ["11", "14", "", "61", "65", "69"]


@pytest.fixture
def with_total(user):
    user.drop(write_csv(user.folder / "costs.csv", ROWS))
    give_steps(user, Compute("Total", "[Ads] + [Mail]"))
    return user


def totals(table):
    return table.named["Total"].cells.to_pylist()


def with_17_missing(user, name):
    return user.state.recipe.with_columns([name], missing_codes=(17.0,))


def test_the_steps_are_taken_again_in_the_same_edit(with_total):
    user = with_total
    before = user.state.document

    user.state.set_recipe(with_17_missing(user, "Ads"), Text("editing the column"))
    user.wait()

    assert totals(user.state.inspection.table) == WITHOUT_17
    assert user.state.recipe.columns["Ads"].missing_codes == (17.0,)
    check_screen_agrees_with_document(user)
    user.undo()
    assert user.state.document == before
    assert totals(user.state.inspection.table) == WITH_17


def test_a_column_that_no_step_reads_leaves_the_table_and_its_result(with_total):
    user = with_total
    user.run(2)
    result = user.state.result

    user.state.set_recipe(with_17_missing(user, "Rent"))
    user.wait()

    assert user.state.result is result


def test_a_fix_that_runs_at_once_runs_on_the_new_table(with_total):
    user = with_total
    user.run(2)

    user.state.run(with_17_missing(user, "Ads"), Text("a fix"))
    user.wait()

    assert totals(user.state.result.table) == WITHOUT_17
    check_screen_agrees_with_document(user)


def test_run_takes_the_steps_again_if_that_was_stopped(with_total, hold_steps):
    user = with_total
    hold = hold_steps()
    user.state.set_recipe(with_17_missing(user, "Ads"))
    user.press("Esc")
    hold.release()

    user.run(2)

    assert totals(user.state.result.table) == WITHOUT_17

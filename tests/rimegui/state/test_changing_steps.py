"""The table changes within a document: Undo, the history, work that is under way, and saving."""

from dataclasses import replace

import numpy as np
import pytest
from support.driver import Button
from support.holding import Hold
from support.order_log import PER_CUSTOMER, kind_of, order_log
from support.screen import check_screen_agrees_with_document
from support.stepping_window import NOT_THE_WEST, give_steps, listed_steps
from support.tables import table_of

from core.base.text import Text
from core.steps.steps import Compute, Measure, RangeFilter
from rimegui.state import stepper
from rimegui.state.lanes import Lane

CUSTOMERS = 60
WITHOUT_THE_WEST = 40
OTHER_MEASURES = replace(PER_CUSTOMER, measures=(Measure("Lines", "count()"), Measure("Largest", "max([Sales])")))


def rows(user):
    return user.state.inspection.table.rows


def names_by_kind(user):
    customers = user.state.inspection.table.named["Customer ID"].cells.to_pylist()
    labels = user.state.result.labels
    return {(kind_of(customer), user.names[label]) for customer, label in zip(customers, labels, strict=True)}


def name_each_kind(user):
    for kind, name in sorted(names_by_kind(user)):
        user.rename(user.names.index(name), kind.title())


def test_other_steps_are_one_edit(with_log):
    user = with_log
    opened = user.state.document

    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)

    assert rows(user) == WITHOUT_THE_WEST
    assert user.commands.undo.text() == "Undo changing the steps"
    assert "•" in user.window.windowTitle()
    stepped = user.state.document

    user.undo()
    assert user.state.document == opened
    assert "Sales" in user.space.columns.model.names
    assert "•" not in user.window.windowTitle()

    user.redo()
    assert user.state.document == stepped
    assert user.space.columns.model.names == ["Customer ID", "Region", "Recency", "Orders", "Spend"]
    check_screen_agrees_with_document(user)


def test_a_step_that_cannot_be_taken_changes_nothing(segments):
    user = segments
    before = user.state.document

    give_steps(user, Compute("Margin", "[Profit] / [Sales]"), PER_CUSTOMER)

    assert "Profit" in user.banner
    assert user.state.document == before
    check_screen_agrees_with_document(user)


@pytest.mark.parametrize("keys", ["Esc", "Ctrl+Z"])
def test_stop_and_undo_give_up_a_change_of_steps_and_nothing_else(segments, hold_steps, keys):
    user = segments
    before = user.state.document
    hold_steps()
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, wait=False)
    assert not user.commands.export_rows.isEnabled()
    assert not user.space.columns.isEnabled()

    user.press(keys)

    assert user.state.document == before
    assert user.commands.export_rows.isEnabled()
    assert user.space.steps.isEnabled()
    assert user.space.columns.isEnabled()
    check_screen_agrees_with_document(user)


def test_the_old_result_leaves_the_screen_and_comes_back_with_its_table(segments):
    user = segments
    first = user.state.document
    user.tab(user.space.rows)
    user.click_item(user.space.clusters.cards, 0)

    give_steps(user, NOT_THE_WEST, OTHER_MEASURES)

    assert user.names == []
    assert user.state.selection is None
    assert user.space.rows.model.headings == ["Customer ID", "Region", "Lines", "Largest"]
    assert not user.commands.export_rows.isEnabled()
    assert user.space.clusters.history.currentText() == "Not run with these steps"
    check_screen_agrees_with_document(user)

    user.pick(user.space.clusters.history, "Run 1")
    user.wait()

    assert user.state.document == first
    assert len(listed_steps(user)) == 1
    assert user.space.rows.model.rowCount() == CUSTOMERS
    assert "Spend" in user.space.rows.model.headings
    check_screen_agrees_with_document(user)

    user.undo()
    assert rows(user) == WITHOUT_THE_WEST
    check_screen_agrees_with_document(user)


def test_a_run_that_is_let_go_never_gives_its_place_to_one_on_another_table(segments):
    user = segments
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)
    user.run()
    document = user.state.document

    assert document.without_run(document.current_run).current_run is None
    assert document.without_run(document.runs[0]).current_run is document.current_run


def test_names_follow_the_customers_to_a_table_that_has_none_of_their_columns(segments):
    user = segments
    name_each_kind(user)

    give_steps(user, NOT_THE_WEST, OTHER_MEASURES)
    user.run()

    assert names_by_kind(user) == {("loyal", "Loyal"), ("new", "New"), ("lapsed", "Lapsed")}
    assert user.space.clusters.history.itemText(0).endswith("40 rows, one for each Customer ID")
    assert user.space.clusters.history.itemText(1).endswith("60 rows, one for each Customer ID")


def test_a_run_under_way_is_given_up_when_its_table_goes(segments, hold_runs):
    user = segments
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)
    user.until(lambda: hold.is_waiting)

    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)

    assert len(user.state.history) == 1
    check_screen_agrees_with_document(user)


def test_a_run_under_way_survives_a_step_that_fails(segments, hold_runs):
    user = segments
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)

    give_steps(user, Compute("Odd", "[Nothing]"), wait=False)
    user.until(lambda: not user.state.is_stepping)
    hold.release()
    user.wait()

    assert len(user.state.history) == 2


def test_a_comparison_goes_with_its_table(segments):
    user = segments
    user.state.compare(["kmeans"], 2)
    user.wait()
    assert user.state.comparison
    user.state.compare(["rime"], 1_000)

    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)

    assert user.state.comparison is None


def test_run_waits_for_the_steps_and_keeps_the_settings_that_were_typed_meanwhile(segments, hold_steps):
    user = segments
    hold = hold_steps()
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, wait=False)

    user.set("k", 2)
    user.press("Ctrl+R", wait=False)
    assert not user.state.is_running
    hold.release()
    user.wait()

    assert user.state.result.table.rows == WITHOUT_THE_WEST
    assert user.state.result.fit.k == 2
    check_screen_agrees_with_document(user)


def test_a_missing_code_that_is_set_meanwhile_counts_in_the_steps(with_shops, hold_steps):
    user = with_shops
    sales = user.state.inspection.table.named["Sales"].values
    hold = hold_steps()
    give_steps(user, RangeFilter(column="Sales", low=0), wait=False)

    user.state.set_recipe(user.state.recipe.with_columns(["Sales"], missing_codes=(sales.max(),)))
    hold.release()
    user.wait()

    assert rows(user) == np.count_nonzero(sales < sales.max())


def test_a_run_that_waits_for_steps_that_are_stopped_never_starts(segments, hold_steps):
    user = segments
    hold = hold_steps()
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, wait=False)
    user.press("Ctrl+R", wait=False)
    user.press("Esc")

    hold.release()
    give_steps(user, OTHER_MEASURES)

    assert len(user.state.history) == 1


def test_a_name_that_is_being_typed_is_kept_when_the_steps_end(segments, hold_steps):
    user = segments
    hold = hold_steps()
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, wait=False)
    user.type_in(user.start_renaming(0), "Half typed")

    hold.release()
    user.wait()

    assert user.state.history[0].model.typed == {0: "Half typed"}


def test_other_lines_get_the_same_steps(segments):
    user = segments
    header, *lines = order_log()
    north = [line for line in lines if line[3] == "North"]

    user.state.set_lines(table_of([header, *north]), Text("changing the files"))
    user.wait()

    assert listed_steps(user) == [("One row for each Customer ID", f"{len(north)} lines → 20 rows")]
    user.undo()
    assert rows(user) == CUSTOMERS
    check_screen_agrees_with_document(user)


def test_opening_another_file_asks_about_steps_that_are_under_way(with_log, hold_steps):
    user = with_log
    hold_steps()
    give_steps(user, PER_CUSTOMER, wait=False)
    user.answer = Button.Cancel

    user.drop(user.folder / "orders.csv", wait=False)
    user.until(lambda: not user.state.jobs.is_busy(Lane.OPEN))

    assert "change to the steps" in user.details[0]
    assert user.state.is_stepping


def test_a_save_that_ends_after_the_steps_have_changed_still_names_the_project(segments, hold_saving):
    user = segments
    hold = hold_saving()
    project = user.press("Ctrl+S", "orders.rime", wait=False)
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, wait=False)
    user.until(lambda: not user.state.is_stepping)

    hold.release()
    user.wait()

    assert user.state.project_path == project
    assert user.state.is_unsaved
    user.undo()
    assert not user.state.is_unsaved


def test_a_project_gives_back_each_run_on_its_own_table(segments, monkeypatch):
    user = segments
    first_labels = user.state.result.labels
    give_steps(user, NOT_THE_WEST, OTHER_MEASURES)
    user.run(2)
    give_steps(user, NOT_THE_WEST)
    project = user.press("Ctrl+S", "orders.rime")
    user.restart()

    user.drop(project)

    assert [title for title, _ in listed_steps(user)] == ["Leave out where Region is west"]
    check_screen_agrees_with_document(user)
    hold = Hold(monkeypatch, stepper, "inspect_table")
    user.pick(user.space.clusters.history, "Run 1")
    user.press("Esc")
    assert user.space.clusters.history.currentText() == "Not run with these steps"
    hold.release()
    user.pick(user.space.clusters.history, "Run 1")
    user.wait()
    assert user.state.recipe.stepping.steps == (PER_CUSTOMER,)
    assert np.array_equal(user.state.result.labels, first_labels)
    check_screen_agrees_with_document(user)
    user.undo()
    assert not user.state.is_unsaved

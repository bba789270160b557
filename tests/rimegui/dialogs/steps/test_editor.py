import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from support.holding import HELD, Hold
from support.step_editor import LINES, Editing, column_of, steps_of

from core.base.text import Text
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp, Stepping
from rimegui.dialogs.steps import working
from rimegui.dialogs.steps.opening import edit_step
from rimegui.state import step_drafts

KINDS = ["filter", "compute", "roll_up", "spread"]
DOUBLING = Compute("Double", "[Sales] * 2")
ROLL_UP = RollUp(keys=("Customer ID",), measures=(Measure("Spend", "sum([Double])"),))


def take(user, *steps):
    user.state.set_stepping(Stepping(steps=steps), Text("taking steps"))
    user.wait()


def computing(user, formula):
    editing = Editing(user, "compute")
    editing.type_in(editing.form.formula, formula)
    return editing


def test_each_editor_opens_once_fits_a_small_screen_and_is_left_by_escape(with_log):
    document = with_log.state.document
    for kind in KINDS:
        editing = Editing(with_log, kind)

        assert edit_step(with_log.state, with_log.window, place=0, kind=kind) is editing.dialog
        assert editing.dialog.width() <= 1_100
        assert editing.dialog.height() <= 660
        assert all(each.textFormat() == Qt.TextFormat.PlainText for each in editing.dialog.findChildren(QLabel))
        editing.key(Qt.Key.Key_Escape)
        assert not editing.is_open
        assert with_log.state.document is document


def test_a_step_goes_in_at_its_place_and_sees_the_table_that_enters_there(with_log):
    take(with_log, DOUBLING, ROLL_UP)
    editing = Editing(with_log, "filter", place=1)

    editing.pick(editing.form.column, "Double")
    editing.type_in(editing.form.range.low, "200")

    assert editing.summary == f"Keeps {sum(line.sales >= 100 for line in LINES)} of 302 lines"
    editing.ok()
    assert steps_of(with_log)[::2] == (DOUBLING, ROLL_UP)
    assert sum(column_of(with_log, "Spend")) == sum(2 * x.sales for x in LINES if x.sales >= 100 and x.customer)
    assert str(with_log.state.undo_description) == "filtering"


def test_the_error_of_a_later_step_loses_nothing_that_was_typed(with_log):
    take(with_log, DOUBLING, ROLL_UP)
    editing = Editing(with_log, place=0)

    editing.type_in(editing.form.name, "Twice")
    editing.ok()

    assert editing.is_open
    assert editing.message.startswith("The later step “One row for each Customer ID” needs the column “Double”.")
    assert "“Double”" in editing.message
    assert editing.form.name.text() == "Twice"
    assert steps_of(with_log) == (DOUBLING, ROLL_UP)


def test_a_long_trial_says_that_it_is_working_and_the_next_edit_takes_its_place(with_log, monkeypatch):
    monkeypatch.setattr(working, "SHOWN_AFTER_MS", 0)
    editing = Editing(with_log, "compute")
    hold = Hold(monkeypatch, step_drafts, "try_steps")
    sign = editing.dialog.working

    with_log.qtbot.keyClicks(editing.form.formula.box, "1")
    with_log.until(lambda: sign.isVisible() and sign.phase.text() == str(HELD.phase))
    with_log.qtbot.keyClicks(editing.form.formula.box, "2")
    hold.release()
    editing.wait()

    assert editing.shown("New column")[0] == "12"
    assert not sign.isVisible()


def test_ok_waits_for_the_suggestions(with_log, monkeypatch):
    hold = Hold(monkeypatch, step_drafts, "suggest")
    editing = Editing(with_log, "roll_up", wait=False)
    with_log.until(lambda: hold.is_waiting)

    with_log.click(editing.dialog.ok_button, wait=False)
    hold.release()
    editing.wait()

    assert with_log.state.inspection.table.rows == 30


@pytest.mark.parametrize("interruption", [Qt.Key.Key_Escape, Qt.Key.Key_0])
def test_cancelling_or_typing_on_while_the_steps_are_taken_leaves_the_table(with_log, monkeypatch, interruption):
    editing = computing(with_log, "1")
    hold = Hold(monkeypatch, step_drafts, "with_steps")
    editing.user.click(editing.dialog.ok_button, wait=False)
    with_log.until(lambda: hold.is_waiting)

    with_log.qtbot.keyClick(editing.form.formula.box, interruption)
    hold.release()
    editing.wait()

    assert steps_of(with_log) == ()
    assert editing.is_open == (interruption == Qt.Key.Key_0)


def test_a_setting_that_changes_while_the_steps_are_taken_is_kept(with_log, monkeypatch):
    editing = computing(with_log, "1")
    hold = Hold(monkeypatch, step_drafts, "with_steps")
    editing.user.click(editing.dialog.ok_button, wait=False)
    with_log.until(lambda: hold.is_waiting)

    with_log.state.set_recipe(with_log.state.recipe.with_settings(k=7))
    hold.release()
    editing.wait()

    assert len(steps_of(with_log)) == 1
    assert with_log.state.recipe.search.k == 7


def test_an_editor_closes_when_the_table_changes_under_it(with_log):
    editing = Editing(with_log, "filter")

    take(with_log, FormulaFilter("[Sales] > 5"))

    assert not editing.is_open


def test_closing_the_window_asks_about_a_step_that_is_being_typed(with_log):
    with_log.answer = with_log.answer.Cancel
    editing = computing(with_log, "[Sales] + 1")

    with_log.window.close()
    editing.wait()

    assert len(with_log.questions) == 1
    assert steps_of(with_log) == (Compute("New column", "[Sales] + 1"),)

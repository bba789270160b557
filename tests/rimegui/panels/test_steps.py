"""The list of steps, the menu that adds one, and what the window says of a stepped table."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication
from support.driver import LEFT
from support.order_log import PER_CUSTOMER, figures_by_customer, order_log
from support.stepping_window import NOT_THE_WEST, cross_of, entries, entry, give_steps, listed_steps, remove_step
from support.tables import write_csv

from core.base.text import Text
from core.steps.steps import Compute, RangeFilter
from rimegui.dialogs.steps import opening
from rimegui.dialogs.steps.editor import StepEditor

LOG = order_log()
LINES = len(LOG) - 1
NOT_WEST_LINES = sum(line[3] != "West" for line in LOG[1:])
BASKET = Compute("Basket", "[Spend] / [Orders]")


@pytest.fixture
def editors_opened(monkeypatch):
    """The place and the kind of each."""
    opened = []
    monkeypatch.setattr(opening, "edit_step", lambda state, parent, place, kind: opened.append((place, kind)))
    return opened


def test_a_table_without_steps_has_no_list_and_one_export_of_rows(with_shops):
    user = with_shops

    assert not user.space.steps.isVisible()
    assert not user.space.offer.isVisible()
    assert entries(user.window.menus.export)[:2] == ["Labelled rows…", "Figure in view…"]
    assert entries(user.commands.step_menu) == [
        "Filter rows…",
        "Compute a column…",
        "Roll up…",
        "Spread…",
        "Stack more files…",
    ]


def test_no_step_can_be_added_before_there_is_a_table(user):
    assert not any(action.isEnabled() for action in user.commands.step_menu.actions())


def test_each_step_shows_its_rows_before_and_after(with_log):
    user = with_log
    frequent = sum(
        orders >= 4 for _, orders, _ in figures_by_customer([line for line in LOG if line[3] != "West"]).values()
    )

    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, BASKET, RangeFilter(column="Orders", low=4))

    assert listed_steps(user) == [
        ("Leave out where Region is west", f"{LINES} → {NOT_WEST_LINES} lines"),
        ("One row for each Customer ID", f"{NOT_WEST_LINES} lines → 40 rows"),
        ("Basket = [Spend] / [Orders]", "40 → 40 rows"),
        ("Keep where Orders ≥ 4", f"40 → {frequent} rows"),
    ]


def test_a_roll_up_counts_the_lines_without_a_key(user):
    guests = [[f"G-{number}", "2024-06-01", "", "North", "Toys", "5.00"] for number in range(3)]
    user.drop(write_csv(user.folder / "orders.csv", [*LOG, *guests]))

    give_steps(user, PER_CUSTOMER)

    assert listed_steps(user)[0][1] == f"{LINES + 3} lines → 60 rows · 3 without a key"
    assert f"60 rows · one for each Customer ID, from {LINES} of {LINES + 3} lines" in user.summary


def test_the_status_line_and_the_rows_say_what_a_row_is(with_log):
    user = with_log
    user.tab(user.space.rows)

    give_steps(user, PER_CUSTOMER)
    assert user.summary.startswith(f"60 rows · one for each Customer ID, from {LINES} lines")
    assert user.space.rows.count.text() == f"60 rows · one for each Customer ID, from {LINES} lines"

    give_steps(user, NOT_THE_WEST)
    assert user.summary.startswith(f"{NOT_WEST_LINES} rows · filtered from {LINES}")


def test_the_rows_show_measures_for_reading_and_in_full_in_their_tips(with_log):
    user = with_log
    give_steps(user, PER_CUSTOMER, Compute("Scaled", "[Spend] * 100 / 365"))
    model = user.tab(user.space.rows).model
    figures = figures_by_customer(LOG)

    for place in range(model.rowCount()):
        customer, _, *shown = (model.index(place, column).data() for column in range(model.columnCount()))
        recency, orders, spend = figures[customer]
        assert shown == [str(recency), str(orders), f"{spend:,.2f}", f"{spend * 100 / 365:,.2f}"]
    assert f"{spend * 100 / 365:.15g}"[:10] in model.index(place, 5).data(Qt.ItemDataRole.ToolTipRole)


def test_the_date_that_days_are_counted_to_is_in_sight(with_log):
    user = with_log
    give_steps(user, PER_CUSTOMER)
    assert f"Days are counted to {LOG[-1][1]}" in user.texts(user.space.steps)

    user.state.set_stepping(replace(user.state.recipe.stepping, as_of=date(2025, 3, 1)), Text("changing the date"))
    user.wait()
    assert "Days are counted to 2025-03-01" in user.texts(user.space.steps)

    give_steps(user, NOT_THE_WEST)
    assert user.texts(user.space.steps) == ["Steps"]


def test_a_click_or_enter_opens_a_step(with_log, editors_opened):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)
    steps = user.space.steps.list

    user.click_item(steps, 1)
    user.qtbot.keyClick(steps, Qt.Key.Key_Up)
    user.qtbot.keyClick(steps, Qt.Key.Key_Return)

    assert editors_opened == [(1, None), (0, None)]


def test_the_menu_puts_a_filter_or_a_formula_before_the_roll_up_or_after_it(with_log, editors_opened):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, BASKET)

    for text in (
        "Filter the lines, before the roll-up…",
        "Compute a column for each line…",
        "Filter the rows, after the roll-up…",
        "Compute a column for each Customer ID…",
    ):
        user.choose(entry(user.space.steps.add_button.menu(), text))

    assert editors_opened == [(1, "filter"), (1, "compute"), (3, "filter"), (3, "compute")]


def test_a_column_for_each_line_is_made_in_its_editor_and_can_be_opened_again(segments):
    user = segments

    user.choose(entry(user.commands.step_menu, "Compute a column for each line…"))
    editor = user.dialog(StepEditor)
    user.type_in(editor.form.name, "Net")
    user.qtbot.keyClicks(editor.form.formula.focusProxy(), "[Sales] / 2")
    user.until(editor.ok_button.isEnabled)
    user.click(editor.ok_button)

    assert [title for title, _ in listed_steps(user)] == ["Net = [Sales] / 2", "One row for each Customer ID"]
    user.click_item(user.space.steps.list, 0)
    assert user.dialog(StepEditor).form.name.text() == "Net"


def test_the_cross_and_delete_remove_a_step_and_the_list_goes_with_the_last(with_log):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)

    remove_step(user, 0)
    assert listed_steps(user) == [("One row for each Customer ID", f"{LINES} lines → 60 rows")]
    assert user.commands.undo.text() == "Undo removing the step"
    assert user.space.columns.list.hasFocus()

    user.space.steps.list.setCurrentIndex(user.space.steps.model.index(0))
    user.qtbot.keyClick(user.space.steps.list, Qt.Key.Key_Delete)
    user.wait()
    assert not user.space.steps.isVisible()
    assert user.state.inspection.table.rows == LINES


def test_a_double_click_on_a_cross_removes_one_step(with_log):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)
    viewport = user.space.steps.list.viewport()

    remove_step(user, 0)
    second_press = QMouseEvent(
        QEvent.Type.MouseButtonDblClick,
        cross_of(user, 0),
        cross_of(user, 0),
        LEFT,
        LEFT,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(viewport, second_press)
    user.qtbot.mouseRelease(viewport, LEFT, pos=cross_of(user, 0))
    user.wait()

    assert user.state.recipe.stepping.steps == (PER_CUSTOMER,)


def test_removing_a_step_that_a_later_one_needs_says_so_and_changes_nothing(with_log):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER, BASKET)
    before = user.state.document

    remove_step(user, 1)

    assert user.banner == (
        "“One row for each Customer ID” was not removed, "
        "since the later step “Basket = [Spend] / [Orders]” needs its column “Spend”."
    )
    assert user.state.document == before


def test_a_stack_is_the_first_line(user):
    header, *lines = LOG
    paths = [
        write_csv(user.folder / "early.csv", [header, *lines[:100]]),
        write_csv(user.folder / "late.csv", [header, *lines[100:]]),
    ]
    user.drop(paths)
    assert listed_steps(user) == [("Stack 2 files", f"100 + {LINES - 100} → {LINES} rows")]

    give_steps(user, PER_CUSTOMER)

    assert [counts for _, counts in listed_steps(user)] == [
        f"100 + {LINES - 100} → {LINES} lines",
        f"{LINES} lines → 60 rows",
    ]


def test_a_new_step_and_the_columns_that_steps_made_are_in_sight(with_log):
    user = with_log
    filters = [RangeFilter(column="Sales", low=low) for low in range(5)]
    give_steps(user, *filters)

    give_steps(user, *filters, Compute("Doubled", "2 * [Sales]"))

    for view in (user.space.steps.list, user.space.columns.list):
        last = view.model().index(view.model().rowCount() - 1, 0)
        user.until(lambda view=view, last=last: view.viewport().rect().contains(view.visualRect(last).center()))


def test_a_long_title_takes_a_second_line_and_no_more(with_log):
    user = with_log
    names = ["A", "Sales of this line 😀 in thousands", "Very " * 40 + "long"]

    give_steps(user, *(Compute(name, "[Sales] / 1000") for name in names))

    short, longer, longest = (user.space.steps.list.sizeHintForRow(place) for place in range(3))
    assert short < longer == longest

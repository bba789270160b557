"""The column editor, through its own controls."""

from threading import current_thread, main_thread

import pytest
from PySide6.QtCore import Qt
from support.column_editor import Editing
from support.driver import Button
from support.editing import scale
from support.holding import Hold
from support.tables import write_csv

from core.base.errors import OUT_OF_MEMORY
from core.prepare import blank_cells
from core.prepare.editing import draft
from core.prepare.inspection import Inspection
from core.table.meaning import Wording
from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.dialogs.column_editor.level_model import Part
from rimegui.state import drafting
from rimegui.state.lanes import Lane

TICKED = Qt.CheckState.Checked
CLEAR = Qt.CheckState.Unchecked
PARTLY = Qt.CheckState.PartiallyChecked

#: The places of the columns.
SIZE, FIRST, SECOND, WEIGHT, DAY = range(5)
COLUMNS = {
    "Size": [1, 2, 3, 3, 4, 5] * 5,
    "First": ["fig", "kiwi", "pear", "pear", "nut", ""] * 5,
    "Second": ["pear", "fig", "fig", "plum", "nut", "kiwi"] * 5,
    "Mass": [number + 0.5 for number in range(30)],
    "Day": [f"2024-01-{day:02}" for day in range(1, 31)],
}


@pytest.fixture
def user(user):
    user.drop(write_csv(user.folder / "fruit.csv", [list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]))
    return user


@pytest.fixture
def hold_edits(monkeypatch):
    return lambda: Hold(monkeypatch, drafting, "preview")


def noting_threads(monkeypatch, owner, name):
    """The list of those on which the named function is called from now on."""
    threads = []
    function = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: threads.append(current_thread()) or function(*given))
    return threads


def is_open(user):
    return any(dialog.isVisible() for dialog in user.window.findChildren(ColumnEditor))


def test_a_battery_gets_one_order_and_one_list_of_codes_in_one_undo(user):
    before = user.state.recipe
    editor = Editing.open(user, FIRST, SECOND)
    assert editor.listed("Value") == ["fig", "kiwi", "nut", "pear", "plum"]
    assert editor.listed("Cells") == ["15", "10", "10", "15", "5"]
    assert not editor.form.label.isVisible()
    assert user.texts(editor.dialog)[1] == "First, Second"

    editor.click("nut", "Missing")
    editor.choose_kind("scale")
    editor.drag("pear", onto="fig")
    user.pick(editor.form.role, "Use")
    user.wait()

    assert editor.listed("Value") == ["pear", "fig", "kiwi", "plum", "nut"]
    assert editor.listed("Counts as") == ["1", "2", "3", "4", "–"]
    assert editor.form.codes.text() == "nut"
    assert editor.values.summary.text() == "45 cells have a value (75%) · 5 blanks · 10 have a missing code"
    assert user.state.recipe == before

    editor.ok()
    changes = {"role": "use", "missing_codes": ("nut",), "points": scale(pear=1, fig=2, kiwi=3, plum=4)}
    assert user.state.recipe == before.with_columns(["First", "Second"], **changes)
    assert user.commands.undo.text() == "Undo editing the columns"
    user.undo()
    assert user.state.recipe == before
    assert not user.commands.undo.isEnabled()


def test_the_run_takes_the_scale_that_was_made(user):
    editor = Editing.open(user, SECOND)
    editor.choose_kind("scale")
    user.click(editor.values.reverse_button)
    editor.type_in_cell("fig", "Counts as", "1x1")
    user.pick(editor.form.role, "Use")
    editor.ok()

    user.run(1)

    feature = user.state.result.transform.named["Second"]
    assert feature.source(user.state.inspection.table.named["Second"])[:6].tolist() == [2, 11, 11, 1, 3, 4]


@pytest.mark.parametrize("leave", ["cancel", "escape", "ok without an edit"])
def test_leaving_otherwise_changes_nothing(user, leave):
    editor = Editing.open(user, SIZE, DAY)
    if leave != "ok without an edit":
        editor.choose_kind("category")
        editor.type(editor.form.codes, "5")

    if leave == "escape":
        user.qtbot.keyClick(editor.dialog, Qt.Key.Key_Escape)
    else:
        user.click(editor.dialog.cancel_button if leave == "cancel" else editor.dialog.ok_button)

    assert not is_open(user)
    assert user.state.recipe == user.state.inspection.recipe
    assert not user.commands.undo.isEnabled()


def test_columns_that_differ_keep_all_that_is_not_touched(user):
    recipe = user.state.recipe.with_columns(["Size"], missing_codes=(5.0,), role="ignore")
    recipe = recipe.with_wordings({"Size": Wording(unit="cm", label="Girth")})
    user.state.set_recipe(recipe)
    editor = Editing.open(user, SIZE, FIRST)
    assert editor.kind is None
    assert editor.form.role.currentText() == editor.form.unit.placeholderText() == "(they differ)"
    assert editor.form.codes_note.text() == "Some of the columns also have 5, and keep them."
    assert editor.ticks()[editor.listed("Value").index("5")] == PARTLY

    editor.type(editor.form.codes, "nut")
    editor.ok()

    assert user.state.recipe == recipe.with_columns(["First"], missing_codes=("nut",))


def test_labels_and_the_unit_are_text_and_change_no_row_s_cluster(user):
    before = user.state.recipe
    editor = Editing.open(user, SIZE)

    editor.type(editor.form.label, "<b>Girth</b> ")
    assert editor.form.label.text() == "<b>Girth</b> "
    editor.type(editor.form.unit, "cm")
    editor.type_in_cell("5", "Label", "huge & more")
    assert is_open(user)
    editor.ok()

    assert user.state.recipe.wording("Size") == Wording(
        label="<b>Girth</b>", unit="cm", value_labels={"5": "huge & more"}
    )
    assert user.state.recipe.preparation == before.preparation
    assert Editing.open(user, SIZE).listed("Label") == ["", "", "", "", "huge & more"]


def test_the_list_follows_the_typed_codes_and_the_typed_codes_follow_the_list(user):
    editor = Editing.open(user, SIZE)

    editor.type(editor.form.codes, "3..5")
    assert editor.ticks() == [CLEAR, CLEAR, TICKED, TICKED, TICKED]
    assert editor.values.summary.text() == "10 cells have a value (33%) · 20 have a missing code"

    editor.click("3", "Missing")
    editor.click("1", "Missing")
    assert editor.form.codes.text() == "4..5, 1"


def test_a_bad_entry_is_pointed_at_and_loses_nothing(user):
    editor = Editing.open(user, SIZE)
    editor.type(editor.form.codes, "5, many")
    editor.type(editor.form.label, "Girth")
    editor.click("1", "Missing")

    user.click(editor.dialog.ok_button)

    assert is_open(user)
    assert editor.form.codes_note.text() == "“many” is not a number."
    assert editor.form.codes.text() == "5, many"
    assert editor.dialog.focusWidget() is editor.form.codes
    assert editor.ticks() == [CLEAR] * 4 + [TICKED]

    editor.type(editor.form.codes, "5")
    user.qtbot.keyClick(editor.form.codes, Qt.Key.Key_Return)
    user.wait()
    assert user.state.recipe.columns["Size"].missing_codes == (5,)
    assert user.state.recipe.wording("Size").label == "Girth"


def test_a_category_is_ordered_by_the_buttons_and_the_keys(user):
    editor = Editing.open(user, FIRST)
    editor.click("fig")
    assert not editor.values.up_button.isEnabled()

    user.click(editor.values.down_button)
    for _ in range(3):
        user.qtbot.keyClick(editor.table, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    user.click(editor.values.up_button)
    assert editor.listed("Value") == ["kiwi", "nut", "fig", "pear"]

    user.click(editor.values.reverse_button)
    user.qtbot.keyClick(editor.table, Qt.Key.Key_Space)
    user.qtbot.keyClick(editor.table, "F")
    editor.ok()

    assert user.state.recipe.wording("First") == Wording(
        order=("pear", "fig", "nut", "kiwi"), value_labels={"fig": "F"}
    )
    assert user.state.recipe.columns["First"].missing_codes == ("fig",)


def test_the_arrow_keys_choose_the_kind(user):
    editor = Editing.open(user, SIZE)
    editor.choose_kind("number")

    user.qtbot.keyClick(editor.form.kinds["number"], Qt.Key.Key_Down)
    user.wait()

    assert editor.kind == "Ordered scale"
    assert editor.values.reverse_button.isVisible()


def test_numbers_have_no_order_to_change(user):
    editor = Editing.open(user, SIZE)

    editor.drag("5", onto="1")

    assert editor.listed("Value") == ["1", "2", "3", "4", "5"]
    assert not editor.values.reverse_button.isVisible()


def test_points_stay_as_they_are_until_the_order_changes_and_a_stray_stays_off_the_scale(user):
    points = scale(fig=1, kiwi=2, lime=2, pear=5)
    user.state.set_recipe(user.state.recipe.with_columns(["First"], points=points))
    editor = Editing.open(user, FIRST)
    editor.choose_kind("category")
    editor.choose_kind("scale")
    editor.type(editor.form.label, "Fruit")
    assert editor.listed("Counts as") == ["1", "2", "2", "5", "–"]
    assert "5 are not on the scale" in editor.values.summary.text()

    editor.drag("fig", onto="kiwi")
    editor.ok()

    assert user.state.recipe.columns["First"].points == scale(kiwi=1, fig=2, lime=3, pear=4)


def test_amounts_have_a_histogram_that_follows_the_codes(user):
    editor = Editing.open(user, WEIGHT)
    histogram = editor.values.histogram
    assert histogram.caption == "From 0.5 to 29.5"

    editor.click("29.5", "Missing")

    assert histogram.caption == "From 0.5 to 28.5"
    assert histogram.tip_at(histogram.width() // 2) == "<qt>14 to 15: 1 cell</qt>"
    assert histogram.tip_at(0) == ""


def test_only_dates_are_offered_as_dates_and_they_have_no_codes(user):
    editor = Editing.open(user, DAY)
    assert list(editor.kinds) == ["Category", "Date"]
    assert editor.values.histogram.caption == "From 2024-01-01 to 2024-01-30"
    assert not editor.form.codes.isEnabled()
    editor.ok()

    assert list(Editing.open(user, FIRST).kinds) == ["Ordered scale", "Category"]


def test_the_default_comes_back(user):
    editor = Editing.open(user, SIZE)
    assert not editor.dialog.default_button.isEnabled()
    editor.choose_kind("category")
    editor.type(editor.form.label, "Girth")
    editor.ok()

    editor = Editing.open(user, SIZE)
    editor.type(editor.form.codes, "x")
    user.click(editor.dialog.default_button)
    assert editor.kind == "Number"
    assert editor.form.label.text() == editor.form.codes.text() == ""
    editor.ok()

    assert user.state.recipe == user.state.inspection.recipe


def test_ok_waits_for_the_edits_that_are_still_being_worked_out(user, hold_edits):
    editor = Editing.open(user, SIZE)
    hold = hold_edits()
    editor.click("5", "Missing", wait=False)
    editor.click("1", "Missing", wait=False)
    user.click(editor.dialog.ok_button, wait=False)
    assert is_open(user)

    hold.release()
    user.wait()

    assert not is_open(user)
    assert user.state.recipe.columns["Size"].missing_codes == (5, 1)


def test_a_label_that_is_being_typed_outlasts_an_earlier_edit_s_arrival(user, hold_edits):
    editor = Editing.open(user, SIZE)
    hold = hold_edits()
    editor.click("5", "Missing", wait=False)
    field = editor.open_cell("2", "Label")
    user.type_in(field, "sm")

    hold.release()
    user.wait()
    user.qtbot.keyClicks(field, "all")
    editor.ok()

    assert user.state.recipe.wording("Size").value_labels == {"2": "small"}


def test_cancelling_while_it_counts_ends_the_work(user, hold_edits):
    hold = hold_edits()
    user.click_item(user.space.columns.list, SIZE)
    user.click(user.space.columns.edit_button, wait=False)
    user.until(lambda: hold.is_waiting)
    editor = Editing(user)
    assert "Counting the values" in user.texts(editor.dialog)

    user.click(editor.dialog.cancel_button)

    assert not is_open(user)


@pytest.mark.parametrize("answer", [Button.Cancel, Button.Discard])
def test_a_file_that_finishes_loading_under_the_editor_does_not_take_its_edits_unasked(user, hold_loading, answer):
    user.run(2)
    user.press("Ctrl+S", "saved.rime")
    hold = hold_loading()
    user.drop(write_csv(user.folder / "other.csv", [["x", "y"], [1, 2], [3, 5], [4, 9]]), wait=False)
    user.click_item(user.space.columns.list, SIZE, wait=False)
    user.click(user.space.columns.edit_button, wait=False)
    user.type_in(Editing(user).form.label, "Girth")
    user.answer = answer

    hold.release()
    user.wait()

    assert len(user.questions) == 1
    assert not is_open(user)
    assert user.state.recipe.wording("Size").label == ("Girth" if answer == Button.Cancel else "")


def test_columns_become_questions_together(user):
    user.state.set_recipe(user.state.recipe.with_columns(["First"], is_question=True))
    editor = Editing.open(user, FIRST, SECOND)
    assert editor.form.question.checkState() == PARTLY

    states = []
    for _ in range(3):
        user.click(editor.form.question)
        states.append(editor.form.question.checkState())
    editor.ok()

    assert states == [TICKED, CLEAR, TICKED]
    assert [name for name, choice in user.state.recipe.columns.items() if choice.is_question] == ["First", "Second"]


def test_ok_leaves_the_window_s_thread_no_pass_over_the_rows(user, monkeypatch):
    editor = Editing.open(user, SIZE)
    editor.type(editor.form.codes, "5")
    threads = noting_threads(monkeypatch, blank_cells, "blank_rows")

    editor.ok()

    assert "5 blanks" in user.space.columns.model.details("Size")
    assert threads
    assert main_thread() not in threads


def test_neither_ok_nor_undo_and_redo_work_out_the_notices_on_the_window_s_thread(user, monkeypatch):
    editor = Editing.open(user, SIZE)
    editor.type(editor.form.codes, "5")
    threads = noting_threads(monkeypatch, Inspection, "notices")

    editor.ok()
    assert "5 blanks estimated" in user.summary
    user.undo()
    assert "5 blanks estimated" not in user.summary
    user.redo()

    assert len(threads) == 1
    assert main_thread() not in threads


@pytest.mark.parametrize("last", [None, SECOND])
def test_the_tab_key_goes_from_the_first_field_through_the_list_to_the_buttons(user, last):
    editor = Editing.open(user, FIRST, last)
    user.until(editor.dialog.isActiveWindow)
    form = editor.form
    wanted = [form.codes, form.role, form.question, editor.values.reverse_button, editor.table]
    if last is None:
        wanted = [form.label, form.kinds["category"], *wanted]

    reached = []
    for _ in wanted:
        reached.append(editor.dialog.focusWidget())
        user.qtbot.keyClick(reached[-1], Qt.Key.Key_Tab)

    assert reached == wanted
    assert editor.dialog.focusWidget() is editor.dialog.cancel_button


def test_closing_it_while_a_cell_is_being_typed_in_starts_no_work(user):
    editor = Editing.open(user, SIZE)
    user.until(editor.dialog.isActiveWindow)
    field = editor.open_cell("2", "Label")
    user.type_in(field, "small")

    editor.dialog.reject()
    editor.values.model.enter("2", Part.LABEL, "a commit that was still in the queue")

    assert not user.state.jobs.is_busy(Lane.COLUMN_EDITOR)
    assert not user.commands.undo.isEnabled()


def test_it_says_so_when_the_values_cannot_be_counted(user, monkeypatch):
    def run_out_of_memory(column):
        raise MemoryError

    monkeypatch.setattr(draft, "tally_of", run_out_of_memory)

    editor = Editing.open(user, SIZE)

    assert str(OUT_OF_MEMORY) in user.texts(editor.dialog)


def test_a_code_that_is_unticked_beside_a_scale_is_seen_to_take_the_next_point(user):
    user.drop(write_csv(user.folder / "survey.csv", [["Q1"], *[[answer] for answer in [1, 2, 3, 4, 5, 97, 98] * 9]]))
    editor = Editing.open(user, 0)
    assert editor.kind == "Number"
    assert "dropout" in editor.form.question_note.text()

    editor.click("97", "Missing")
    assert editor.kind == "Ordered scale"
    assert editor.listed("Counts as") == ["1", "2", "3", "4", "5", "6", "–"]

    editor.choose_kind("number")
    editor.ok()
    choice = user.state.recipe.columns["Q1"]
    assert (choice.points, choice.missing_codes) == ((), (98,))

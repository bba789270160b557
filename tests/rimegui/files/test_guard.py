"""Whatever would take the user's work away asks first, and asks once."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog
from support.driver import Button
from support.holding import Hold
from support.shops import SHOPS, SHOPS_WITH_A_BLANK, THREE_NAMES
from support.tables import DATA, write_csv

from core.base.tasks import finish
from core.project.loading import open_model, open_project
from rimegui.dialogs.import_preview import ImportPreview
from rimegui.files import exporting
from rimegui.state.lanes import Lane

QUESTION = "Save your work on “shops” as a project?"
ABOUT_THE_PROJECT = "Save your changes to “work.rime”?"


def read_again(user, header_row):
    user.focus()
    user.press("Ctrl+I")
    preview = user.dialog(ImportPreview)
    preview.header_row.setValue(header_row)
    user.wait()
    user.click(preview.use_button)
    user.focus()


def menu_entry(user, menu, text):
    (entry,) = [action for action in user.window.findChildren(QAction) if action.text() == menu]
    entry.menu().aboutToShow.emit()
    return next(action for action in entry.menu().actions() if action.text() == text)


def others(user):
    return write_csv(user.folder / "others.csv", SHOPS)


def type_a_name_without_enter(user):
    user.run(3)
    user.press("Ctrl+S", "work.rime")
    user.type_in(user.start_renaming(0), "Unfinished")


WORK = {
    "a column's role": lambda user: user.set_role(1, "ignore"),
    "a setting": lambda user: user.set("k", 3),
    "rows left out": lambda user: user.click(user.button("Leave those rows out")),
    "a run on the defaults": lambda user: user.run(),
    "import options": lambda user: read_again(user, header_row=0),
    "a name in the editor": type_a_name_without_enter,
}
WAYS_TO_LEAVE = {
    "Open": lambda user: user.press("Ctrl+O", others(user)),
    "a drop": lambda user: user.drop(others(user)),
    "a project": lambda user: user.drop(DATA / "format-1" / "customers.rime"),
    "a sample": lambda user: user.choose(menu_entry(user, "Open sample", "Three groups")),
    "a recent file": lambda user: user.choose(menu_entry(user, "Open recent", "shops.csv")),
    "a stray paste": lambda user: user.paste("Dear Ann\nThank you for the figures\nBob"),
    "closing": lambda user: user.window.close(),
}


@pytest.fixture
def untouched(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    return user


@pytest.mark.parametrize("work", WORK)
def test_every_way_of_leaving_asks_once_about_every_kind_of_work(untouched, work):
    user = untouched
    WORK[work](user)
    table = user.state.inspection.table
    user.answer = Button.Cancel

    for way, leave in WAYS_TO_LEAVE.items():
        user.questions.clear()
        leave(user)

        assert user.questions == [ABOUT_THE_PROJECT if user.state.project_path else QUESTION], way
        assert user.state.inspection.table is table, way
        assert user.window.isVisible()


def test_no_way_of_leaving_asks_about_untouched_defaults(untouched):
    user = untouched

    for way, leave in WAYS_TO_LEAVE.items():
        table = user.state.inspection.table
        leave(user)

        assert user.state.inspection.table is not table or not user.window.isVisible(), way
    assert user.questions == []


@pytest.mark.parametrize("way_out", ["undone", "saved"])
def test_work_that_was_undone_or_saved_is_not_asked_about(untouched, way_out):
    user = untouched
    user.set_role(1, "ignore")
    if way_out == "undone":
        user.undo()
    else:
        user.press("Ctrl+S", "work.rime")

    user.drop(others(user))

    assert user.questions == []
    assert user.state.stem == "others"


@pytest.mark.parametrize("way", ["a recent file", "a sample"])
def test_a_menu_that_leaves_the_focus_in_the_editor_still_takes_the_name(untouched, way):
    user = untouched
    type_a_name_without_enter(user)
    user.answer = Button.Save

    WAYS_TO_LEAVE[way](user)

    assert open_model(user.folder / "work.rime").names[0] == "Unfinished"


def test_the_question_says_what_a_stray_paste_would_do(three_clusters):
    user = three_clusters

    WAYS_TO_LEAVE["a stray paste"](user)

    assert user.details == ["“Pasted table” is about to take its place."]


def test_what_cannot_be_opened_asks_nothing(three_clusters):
    user = three_clusters

    user.drop(DATA / "import" / "unclosed_quote.csv")
    user.paste("one line of text")

    assert user.questions == []
    assert user.names == THREE_NAMES


def test_column_choices_alone_are_saved_when_the_user_says_so(untouched):
    user = untouched
    user.set_role(1, "ignore")
    user.answer = Button.Save
    user.file = user.folder / "work.rime"

    user.drop(others(user))

    assert user.state.stem == "others"
    assert finish(open_project(user.folder / "work.rime")).recipe.role("Staff") == "ignore"


def test_other_import_options_ask_about_the_work_but_not_about_the_options_that_they_change(untouched):
    user = untouched
    user.answer = Button.Cancel
    read_again(user, header_row=0)
    read_again(user, header_row=2)
    assert user.questions == []
    assert user.state.inspection.table.rows == 12

    user.set("k", 3)
    read_again(user, header_row=1)

    assert user.questions == [QUESTION]
    assert user.state.inspection.table.rows == 12


def test_another_file_s_import_options_ask_about_this_file_s(untouched):
    user = untouched
    read_again(user, header_row=0)
    unreadable = user.folder / "later.csv"
    user.drop(unreadable)
    write_csv(unreadable, SHOPS)
    user.click(user.window.banner.offer)
    user.answer = Button.Cancel

    user.click(user.dialog(ImportPreview).use_button)

    assert user.questions == [QUESTION]


@pytest.mark.parametrize("is_saved_at_first", [True, False])
def test_a_name_typed_while_another_file_loads_is_asked_about_once(three_clusters, hold_loading, is_saved_at_first):
    user = three_clusters
    if is_saved_at_first:
        user.press("Ctrl+S", "work.rime")
    hold = hold_loading()
    user.drop(others(user), wait=False)
    user.type_in(user.start_renaming(0), "Kiosks")
    user.answer = Button.Save
    user.file = user.folder / "work.rime"

    hold.release()
    user.wait()

    assert user.questions == [ABOUT_THE_PROJECT if is_saved_at_first else QUESTION]
    assert user.state.stem == "others"
    assert open_model(user.folder / "work.rime").names[0] == "Kiosks"


@pytest.mark.parametrize("way", ["opening", "closing"])
def test_a_name_typed_while_the_work_is_being_saved_to_leave_is_saved_too(three_clusters, hold_saving, way):
    user = three_clusters
    hold = hold_saving()
    user.answer = Button.Save
    user.file = user.folder / "work.rime"
    if way == "opening":
        user.drop(others(user), wait=False)
    else:
        user.window.close()
    user.until(lambda: hold.is_waiting)

    user.type_in(user.start_renaming(0), "Kiosks")
    hold.release()
    user.until(lambda: user.state.stem == "others" or not user.window.isVisible())

    assert user.questions == [QUESTION]
    assert open_model(user.folder / "work.rime").names[0] == "Kiosks"


def test_a_file_that_waits_for_the_saving_does_not_replace_a_later_one(three_clusters, hold_saving):
    user = three_clusters
    hold = hold_saving()
    user.answer = Button.Save
    user.file = user.folder / "work.rime"
    user.drop(others(user), wait=False)
    user.until(lambda: hold.is_waiting)
    user.answer = Button.Discard
    user.drop(write_csv(user.folder / "latest.csv", SHOPS), wait=False)
    user.until(lambda: user.state.stem == "latest")

    hold.release()
    user.wait()

    assert user.state.stem == "latest"


def test_opening_the_open_project_shows_what_was_saved_on_the_way(three_clusters):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    user.rename(0, "Kiosks")
    user.answer = Button.Save

    user.drop(project)

    assert user.questions == [ABOUT_THE_PROJECT]
    assert user.names[0] == "Kiosks"
    assert not user.commands.undo.isEnabled()


def test_a_run_that_is_under_way_is_asked_about(untouched, hold_runs):
    user = untouched
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)
    user.answer = Button.Cancel

    user.drop(others(user), wait=False)
    user.until(lambda: not user.state.jobs.is_busy(Lane.OPEN))
    hold.release()
    user.wait()

    assert user.details == ["“others.csv” is about to take its place. The run that is under way will be given up."]
    assert len(user.state.history) == 1


def test_an_undo_that_a_save_under_way_would_overrule_is_asked_about(three_clusters, hold_saving):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    user.rename(0, "Kiosks")
    hold = hold_saving()
    user.press("Ctrl+S", wait=False)
    user.undo(wait=False)
    user.answer = Button.Save

    user.drop(others(user), wait=False)
    user.until(lambda: user.questions)
    hold.release()
    user.wait()

    assert user.state.stem == "others"
    assert open_model(project).names == THREE_NAMES


def test_a_file_that_has_loaded_waits_while_the_user_is_answering_something_else(untouched):
    user = untouched
    user.drop(others(user), wait=False)
    file_dialog = QDialog(user.window, modal=True)
    file_dialog.show()

    user.wait()
    assert user.state.stem == "shops"

    file_dialog.close()
    user.until(lambda: user.state.stem == "others")


def test_closing_with_unsaved_work_and_an_export_under_way_asks_once(three_clusters, monkeypatch):
    user = three_clusters
    Hold(monkeypatch, exporting, "write_labelled", before_work=True)
    user.press("Ctrl+E", "rows.csv", wait=False)

    assert user.window.close()

    assert user.questions == [QUESTION]
    assert user.details == ["A file that is still being written will be given up."]


def test_choosing_another_language_leaves_the_work_in_place(three_clusters):
    user = three_clusters
    before = user.state.document

    user.choose(user.commands.languages["zh"])

    assert user.state.document is before
    assert user.commands.undo.isEnabled()

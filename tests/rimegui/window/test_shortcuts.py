"""Which keys a control keeps for itself, and which go to the menus."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
from support.shops import THREE_NAMES


def claims(field, key):
    """Whether the field takes Ctrl and this key for itself."""
    field.setFocus()
    question = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
    question.ignore()
    QApplication.sendEvent(field, question)
    return question.isAccepted()


def test_no_text_field_keeps_the_export_shortcut_for_itself(three_clusters):
    user = three_clusters
    # Which keys a field claims depends on the platform, but all of them claim Ctrl+C.
    user.commands.export_rows.setShortcut("Ctrl+C")

    for field in (user.space.columns.search, user.space.settings.control("k")):
        assert claims(field, Qt.Key.Key_A)
        assert not claims(field, Qt.Key.Key_C)


@pytest.mark.parametrize("focused", ["k", "scale"])
def test_undo_and_redo_work_from_a_spin_box_or_a_drop_down_of_the_settings(with_shops, focused):
    user = with_shops
    control = user.space.settings.control(focused)
    user.set("k", 12)
    user.set("scale", "None")

    user.press("Ctrl+Z", on=control)
    assert [user.shown("k"), user.shown("scale")] == ["12", "Auto"]

    user.press("Ctrl+Shift+Z", on=control)
    assert [user.shown("k"), user.shown("scale")] == ["12", "None"]


def test_undo_belongs_to_a_search_that_is_being_typed(with_shops):
    user = with_shops
    search = user.space.columns.search
    user.set("k", 3)
    search.setFocus()
    user.type_in(search, "sal")

    user.press("Ctrl+Z", on=search)

    assert search.text() == ""
    assert user.shown("k") == "3"


def test_undo_is_the_document_s_when_the_focus_has_only_landed_in_the_search(with_shops):
    user = with_shops
    search = user.space.columns.search
    search.setFocus()
    user.type_in(search, "sal")
    user.space.settings.control("k").setFocus()
    user.set("k", 3)

    user.press("Ctrl+Z", on=search)

    assert search.text() == "sal"
    assert user.shown("k") == "Auto"


def test_undo_is_the_document_s_after_a_run_that_was_started_from_the_search(with_shops):
    user = with_shops
    search = user.space.columns.search
    search.setFocus()
    user.type_in(search, "sal")
    user.run()

    user.press("Ctrl+Z", on=search)

    assert search.text() == "sal"
    assert user.names == []


def test_undo_belongs_to_a_name_that_is_being_typed(three_clusters):
    user = three_clusters
    editor = user.start_renaming(0)
    user.qtbot.keyClick(editor, Qt.Key.Key_End)
    user.qtbot.keyClicks(editor, "!!")

    user.press("Ctrl+Z", on=editor)

    assert editor.text() == THREE_NAMES[0]
    assert user.names == THREE_NAMES


def test_undo_belongs_to_a_spin_box_that_is_not_a_setting(three_clusters):
    user = three_clusters
    runs = user.tab(user.space.compare).runs.widget
    runs.setFocus()
    user.type_in(runs, 7)

    user.press("Ctrl+Z", on=runs)

    assert runs.value() == 20
    assert user.names == THREE_NAMES

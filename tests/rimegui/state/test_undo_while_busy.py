"""Editing, undoing and redoing while a run is under way, or while an earlier one is being rebuilt."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QListView
from support.screen import check_screen_agrees_with_document
from support.shops import THREE_NAMES, TWO_NAMES
from support.tables import read_csv

from core.base.errors import OUT_OF_MEMORY

EXPORTS = ("export_rows", "export_figure", "export_report", "export_all", "export_sql", "save_model", "apply")


def exported_names(user):
    _, *rows = read_csv(user.press("Ctrl+E", "rows.csv"))
    return list(dict.fromkeys(row[-2] for row in rows))


def finish(user, hold):
    hold.release()
    user.wait()
    check_screen_agrees_with_document(user)


@pytest.fixture
def two_runs(three_clusters):
    """The second, of two clusters, is on screen."""
    three_clusters.run(2)
    return three_clusters


def test_undo_during_a_run_gives_up_the_run_and_nothing_else(three_clusters, hold_runs):
    user = three_clusters
    hold = hold_runs()
    user.set("k", 2)
    user.press("Ctrl+R", wait=False)
    assert user.commands.undo.text() == "Undo the run"

    user.undo(wait=False)
    finish(user, hold)

    assert user.names == THREE_NAMES
    assert user.shown("k") == "2"
    assert user.commands.undo.text() == "Undo changing “Clusters (K)”"


def test_the_very_first_run_can_be_given_up_by_undo(with_shops, hold_runs):
    user = with_shops
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)

    user.undo(wait=False)
    finish(user, hold)

    assert user.names == []
    assert not user.commands.undo.isEnabled()


def test_undo_during_the_run_of_a_fix_takes_back_the_fix_too(two_runs, hold_runs):
    user = two_runs
    before = user.state.document
    hold = hold_runs()
    user.click(user.button("Scale automatically"), wait=False)

    user.undo(wait=False)
    finish(user, hold)

    assert user.state.document == before


def test_an_edit_made_during_a_run_survives_its_arrival(three_clusters, hold_runs):
    user = three_clusters
    hold = hold_runs()
    user.set("k", 2)
    user.press("Ctrl+R", wait=False)

    user.set("k", 5)
    finish(user, hold)

    assert user.names == TWO_NAMES
    assert user.shown("k") == "5"
    assert user.space.clusters.outdated.isVisible()


def test_undoing_an_edit_made_during_a_run_lets_the_run_go_on(three_clusters, hold_runs):
    user = three_clusters
    hold = hold_runs()
    user.set("k", 2)
    user.press("Ctrl+R", wait=False)
    user.set("k", 5)

    user.undo(wait=False)
    assert user.shown("k") == "2"
    finish(user, hold)

    assert user.names == TWO_NAMES


def test_an_edit_between_a_fix_and_its_result_is_undone_in_its_turn(two_runs, hold_runs):
    user = two_runs
    hold = hold_runs()
    user.click(user.button("Scale automatically"), wait=False)
    user.set("k", 5)
    finish(user, hold)

    undone = []
    for _ in range(3):
        undone.append(user.commands.undo.text())
        user.undo()

    assert undone == ["Undo the run", "Undo changing “Clusters (K)”", "Undo “Scale automatically”"]


def test_a_run_that_is_redone_during_another_comes_before_it_in_the_history(two_runs, hold_runs):
    user = two_runs
    user.undo()
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)

    user.redo(wait=False)
    finish(user, hold)

    assert [run.result.fit.k for run in user.state.history] == [3, 2, 2]


def test_a_name_that_is_entered_as_a_run_starts_is_carried_to_it(three_clusters, hold_runs):
    user = three_clusters
    user.set("k", 2)
    hold = hold_runs()
    editor = user.start_renaming(2)
    user.type_in(editor, "Flagships")

    # Not through the menus, which would take the name first.
    user.state.run()
    user.until(lambda: user.commands.undo.text() == "Undo renaming")
    finish(user, hold)

    assert user.names == [TWO_NAMES[0], "Flagships"]


def test_nothing_can_be_exported_or_renamed_until_an_undone_run_is_on_screen(two_runs, hold_rebuilds):
    user = two_runs
    hold = hold_rebuilds()

    user.undo(wait=False)
    assert [name for name in EXPORTS if getattr(user.commands, name).isEnabled()] == []
    assert user.start_renaming(0) is None

    finish(user, hold)
    assert all(getattr(user.commands, name).isEnabled() for name in EXPORTS)
    assert exported_names(user) == THREE_NAMES


def test_a_name_entered_for_a_run_that_was_just_undone_goes_to_no_other(two_runs, hold_rebuilds):
    user = two_runs
    hold = hold_rebuilds()
    editor = user.start_renaming(1)
    user.type_in(editor, "Flagships")
    # Not through the menus, which would take the name first.
    user.state.undo()

    user.qtbot.keyClick(editor, Qt.Key.Key_Return)
    user.until(lambda: user.space.clusters.cards.state() != QListView.State.EditingState)
    finish(user, hold)

    assert user.names == THREE_NAMES


def test_redo_during_the_rebuilding_keeps_what_is_on_screen(two_runs, hold_rebuilds):
    user = two_runs
    shown = user.state.result
    hold = hold_rebuilds()

    user.undo(wait=False)
    user.redo(wait=False)
    assert user.commands.export_rows.isEnabled()
    finish(user, hold)

    assert user.state.result is shown
    assert exported_names(user) == TWO_NAMES


def test_a_name_that_is_undone_during_the_rebuilding_does_not_come_back(three_clusters, hold_rebuilds):
    user = three_clusters
    user.rename(1, "Busy")
    user.run(2)
    hold = hold_rebuilds()

    for _ in ("the run", "K", "the name"):
        user.undo(wait=False)
    finish(user, hold)

    assert exported_names(user) == THREE_NAMES


def test_undoing_two_runs_in_quick_succession_shows_the_one_before_both(two_runs, hold_rebuilds):
    user = two_runs
    user.run(1)
    hold = hold_rebuilds()

    for _ in ("the third run", "K", "the second run"):
        user.undo(wait=False)
    finish(user, hold)

    assert exported_names(user) == THREE_NAMES


def test_a_run_started_during_the_rebuilding_is_what_ends_up_on_screen(two_runs, hold_rebuilds):
    user = two_runs
    hold = hold_rebuilds()
    user.undo(wait=False)

    user.run(1)
    finish(user, hold)

    assert user.names == ["All rows"]
    assert [run.result.fit.k for run in user.state.history] == [3, 1]


def test_going_to_an_earlier_run_gives_up_the_one_under_way(two_runs, hold_runs):
    user = two_runs
    hold = hold_runs()
    user.press("Ctrl+R", wait=False)

    user.pick(user.space.clusters.history, "Run 1")
    finish(user, hold)

    assert user.names == THREE_NAMES
    assert len(user.state.history) == 2


def test_a_run_that_cannot_be_rebuilt_is_not_passed_off_by_another(two_runs, monkeypatch):
    def too_large(entry):
        yield from ()
        raise MemoryError

    user = two_runs
    with monkeypatch.context() as patch:
        patch.setattr("rimegui.state.explainer.explain_again", too_large)
        user.undo()
    assert user.banner == str(OUT_OF_MEMORY)
    assert user.names == []
    assert not user.commands.export_rows.isEnabled()

    user.redo()
    assert user.names == TWO_NAMES


@pytest.mark.parametrize("tab", ["map", "profiles"])
def test_a_tab_does_not_ask_for_a_run_while_the_first_one_is_being_redone(three_clusters, hold_rebuilds, tab):
    user = three_clusters
    view = user.tab(getattr(user.space, tab))
    user.undo()
    hold = hold_rebuilds()

    user.redo(wait=False)

    assert [label.text() for label in view.findChildren(QLabel) if label.isVisible()] == ["Working this out…"]
    finish(user, hold)

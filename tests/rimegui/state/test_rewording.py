"""New labels show in the result at once, without another run."""

import pytest
from support.column_editor import Editing
from support.holding import Hold
from support.screen import check_screen_agrees_with_document

from core.base.tasks import finish
from core.project.loading import open_project
from rimegui.state import drafting


@pytest.fixture
def user(three_clusters):
    three_clusters.rename(0, "Mine")
    return three_clusters


def editor_with_a_label(user):
    editor = Editing.open(user, 0)
    editor.type(editor.form.label, "Takings")
    return editor


def test_the_result_takes_a_label_with_its_typed_names_in_one_undo(user):
    before = user.state.document
    names = user.names
    relabelled = [name.replace("Sales", "Takings") for name in names]
    assert relabelled != names

    editor_with_a_label(user).ok()

    assert user.names == relabelled
    assert not user.state.result_is_outdated
    assert [run.result.fit for run in user.state.history] == [before.current_run.result.fit]
    check_screen_agrees_with_document(user)

    user.undo()
    assert user.state.document == before
    assert user.names == names
    user.redo()
    assert user.names == relabelled
    check_screen_agrees_with_document(user)


def test_it_is_saved_and_exported_in_the_new_words(user):
    editor_with_a_label(user).ok()

    user.press("Ctrl+S", "shops.rime")
    user.press("Ctrl+E", "labelled.csv")

    project = finish(open_project(user.folder / "shops.rime"))
    assert project.runs[0].result.recipe == project.recipe
    assert project.model.recipe.wording("Sales").label == "Takings"
    assert project.model.names == user.names
    assert "Takings" in (user.folder / "labelled.csv").read_text()


def test_other_changes_still_wait_for_a_run(user):
    editor = editor_with_a_label(user)
    editor.type(editor.form.codes, "1")
    editor.ok()

    assert user.state.result_is_outdated
    assert user.state.result.recipe.columns["Sales"].missing_codes == ()
    assert user.state.result.recipe.wording("Sales").label == "Takings"


def test_the_words_of_a_column_of_another_kind_wait_with_it(user):
    run = user.state.document.current_run
    editor = editor_with_a_label(user)
    editor.choose_kind("category")
    editor.ok()

    assert user.state.document.current_run is run


def test_a_run_that_ends_meanwhile_is_the_one_that_takes_the_words(user, hold_runs, monkeypatch):
    editor = editor_with_a_label(user)
    running = hold_runs()
    rewording = Hold(monkeypatch, drafting, "reword")
    user.state.run()
    user.click(editor.dialog.ok_button, wait=False)

    running.release()
    user.until(lambda: len(user.state.history) == 2)
    rewording.release()
    user.wait()

    assert [run.result.recipe.wording("Sales").label for run in user.state.history] == ["", "Takings"]
    check_screen_agrees_with_document(user)

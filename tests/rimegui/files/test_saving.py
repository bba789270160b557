"""Saving projects and models."""

from support.driver import Button
from support.shops import SHOPS, THREE_NAMES
from support.tables import write_csv

from core.project.loading import open_model


def test_saving_again_goes_to_the_same_file_and_holds_what_undo_brought_back(three_clusters):
    user = three_clusters
    user.run(2)
    project = user.press("Ctrl+S", "work.rime")
    assert user.banner == "Saved “work.rime”."

    user.undo(wait=False)
    user.press("Ctrl+S")

    assert open_model(project).names == THREE_NAMES


def test_a_model_is_never_saved_over_the_open_project(three_clusters):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    saved = project.read_bytes()

    user.choose(user.commands.save_model, "work.rime")

    assert user.banner == "That would replace the project and its rows: choose another name."
    assert project.read_bytes() == saved


def test_another_table_opens_only_once_the_work_has_been_saved(three_clusters):
    user = three_clusters
    others = write_csv(user.folder / "others.csv", SHOPS)
    user.rename(0, "Kiosks")
    user.answer = Button.Save

    user.file = user.folder / "no such folder" / "work.rime"
    user.drop(others)
    assert user.state.stem == "shops"

    user.file = user.folder / "work.rime"
    user.drop(others)
    assert user.state.stem == "others"
    assert open_model(user.folder / "work.rime").names[0] == "Kiosks"

"""A name that is typed without Enter counts, whatever is done next."""

import pytest
from PySide6.QtWidgets import QMessageBox
from support.shops import THREE_NAMES
from support.tables import DATA, read_csv

from core.project.loading import open_model


@pytest.fixture
def typing(three_clusters):
    editor = three_clusters.start_renaming(0)
    three_clusters.type_in(editor, "Unfinished")
    return three_clusters


def test_it_is_in_the_exported_rows(typing):
    _, *rows = read_csv(typing.press("Ctrl+E", "rows.csv"))

    assert {row[-2] for row in rows if row[-3] == "1"} == {"Unfinished"}


def test_it_is_in_the_report(typing):
    assert "Unfinished" in typing.press("Ctrl+P", "report.html").read_text("utf-8")


def test_it_is_in_the_saved_project(typing):
    assert open_model(typing.press("Ctrl+S", "work.rime")).names[0] == "Unfinished"


def test_it_follows_its_group_into_the_next_run(typing):
    typing.press("Ctrl+R")

    assert len(typing.state.history) == 2
    assert typing.names[0] == "Unfinished"


def test_undo_in_the_menu_takes_back_the_name_and_not_the_run(typing):
    typing.choose(typing.commands.undo)

    assert typing.names == THREE_NAMES
    assert typing.commands.redo.text() == "Redo renaming"


@pytest.mark.parametrize(
    "leave",
    [lambda user: user.window.close(), lambda user: user.drop(DATA / "import" / "clean.csv")],
    ids=["closing", "dropping a file"],
)
def test_it_is_unsaved_work(three_clusters, leave):
    user = three_clusters
    user.press("Ctrl+S", "work.rime")
    user.type_in(user.start_renaming(0), "Unfinished")
    user.answer = QMessageBox.StandardButton.Cancel

    leave(user)

    assert len(user.questions) == 1
    assert user.names[0] == "Unfinished"

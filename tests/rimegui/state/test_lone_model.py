"""A model that is opened without rows takes the screen, so that what is exported is what is shown."""

import pytest
from support.screen import cells, check_screen_agrees_with_document
from support.shops import THREE_NAMES
from support.small_groups import save_whole_model

from core.project.loading import open_model
from rimegui.dialogs.apply import ApplyDialog
from rimegui.dialogs.sql import SqlDialog


@pytest.fixture
def with_a_model(three_clusters):
    """Runs of three clusters, of one and of two, and then a model of two others that is opened over them."""
    user = three_clusters
    user.run(1)
    user.run(2)
    user.rename(0, "Theirs")
    user.set_role(0, "ignore")
    user.run()
    user.rename(0, "Few staff")
    user.rename(1, "Many staff")
    save_whole_model(user, "staff.rime")
    user.pick(user.space.clusters.history, "Run 2")
    user.wait()
    user.drop(user.folder / "staff.rime")
    return user


def check_exports_have(user, names):
    saved = open_model(save_whole_model(user, "again.rime"))
    assert saved.names == names

    user.choose(user.commands.export_sql)
    dialog = user.dialog(SqlDialog)
    assert all(name in dialog.query for name in names)
    dialog.close()

    user.choose(user.commands.apply, "shops.csv")
    dialog = user.dialog(ApplyDialog)
    assert [row[1] for row in cells(dialog.grid)[1:]] == names
    dialog.close()
    user.focus()


def test_the_model_is_shown_in_place_of_the_run(with_a_model):
    user = with_a_model

    assert user.names == []
    assert user.space.clusters.history.currentText() == "staff.rime"
    assert cells(user.space.clusters.model_grid) == [
        ["Name", "Rows", "Share"],
        ["1 · Few staff", "8", "67%"],
        ["2 · Many staff", "4", "33%"],
    ]
    assert not user.commands.export_rows.isEnabled()
    assert not user.commands.export_report.isEnabled()
    assert user.questions == []
    check_screen_agrees_with_document(user)
    check_exports_have(user, ["Few staff", "Many staff"])


@pytest.mark.parametrize(
    ("way_back", "names"),
    [
        (lambda user: user.undo(), ["All rows"]),
        (lambda user: user.pick(user.space.clusters.history, "Run 2"), ["All rows"]),
        (lambda user: user.pick(user.space.clusters.history, "Run 1"), THREE_NAMES),
        (lambda user: user.run(), ["All rows"]),
    ],
    ids=["undo", "the same run", "an earlier run", "a new run"],
)
def test_the_model_gives_way_to_a_run(with_a_model, way_back, names):
    user = with_a_model

    way_back(user)
    user.wait()

    assert user.names == names
    assert user.banner == ""
    check_exports_have(user, names)


def test_undo_and_redo_bring_the_model_back_to_the_screen(with_a_model):
    user = with_a_model
    user.undo()
    user.redo()
    assert user.names == []

    user.pick(user.space.clusters.history, "Run 1")
    user.undo()

    assert user.names == []
    check_exports_have(user, ["Few staff", "Many staff"])


def test_with_no_table_the_title_says_which_model_is_open(with_a_model):
    user = with_a_model
    user.restart()

    user.drop(user.folder / "staff.rime")
    assert user.window.windowTitle() == "staff.rime – RimeCluster"

    user.undo()
    assert user.window.windowTitle() == "RimeCluster"
    assert not user.commands.apply.isEnabled()


def test_a_name_in_the_editor_is_taken_before_the_model_takes_the_screen(with_a_model):
    user = with_a_model
    user.undo()
    user.drop(user.folder / "staff.rime", wait=False)
    user.type_in(user.start_renaming(0), "Everybody")
    user.wait()

    user.undo()

    assert user.names == ["Everybody"]

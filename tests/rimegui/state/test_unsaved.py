"""When work counts as unsaved."""

import pytest
from support.shops import SHOPS
from support.small_groups import save_whole_model
from support.tables import write_csv

SAVED = "work.rime – RimeCluster"
UNSAVED = "work.rime • – RimeCluster"


@pytest.fixture
def saved(three_clusters):
    three_clusters.press("Ctrl+S", "work.rime")
    return three_clusters


def test_untouched_defaults_are_not_unsaved_work_but_a_setting_is(with_shops):
    user = with_shops
    assert user.window.windowTitle() == "shops.csv – RimeCluster"

    user.set("scale", "None")
    assert user.window.windowTitle() == "shops.csv • – RimeCluster"

    user.set("scale", "Auto")
    assert user.window.windowTitle() == "shops.csv – RimeCluster"


def test_undoing_back_to_what_was_saved_makes_it_saved_again(saved):
    saved.rename(0, "Kiosks")
    assert saved.window.windowTitle() == UNSAVED

    saved.undo()
    assert saved.window.windowTitle() == SAVED

    saved.undo()
    assert saved.window.windowTitle() == UNSAVED

    saved.redo()
    saved.restart()
    assert saved.questions == []


def test_undo_stops_at_a_value_that_was_saved_in_the_middle_of_spinning(saved):
    saved.set("k", 4)
    saved.press("Ctrl+S")
    saved.set("k", 5)

    saved.undo()

    assert saved.shown("k") == "4"
    assert saved.window.windowTitle() == SAVED


def test_looking_around_or_opening_a_model_leaves_the_work_saved(saved):
    model = save_whole_model(saved, "model.rime")

    saved.tab(saved.space.rows)
    saved.drop(model)

    assert saved.window.windowTitle() == SAVED


def test_an_edit_made_while_saving_is_not_saved(three_clusters, hold_saving):
    user = three_clusters
    hold = hold_saving()
    user.press("Ctrl+S", "work.rime", wait=False)

    user.set("k", 4)
    hold.release()
    user.wait()

    assert user.window.windowTitle() == UNSAVED


def test_a_table_opened_while_saving_does_not_take_the_project_s_name(three_clusters, hold_saving):
    user = three_clusters
    hold = hold_saving()
    user.press("Ctrl+S", "work.rime", wait=False)
    user.drop(write_csv(user.folder / "others.csv", SHOPS), wait=False)
    user.until(lambda: user.state.stem == "others")

    hold.release()
    user.wait()

    assert user.window.windowTitle() == "others.csv – RimeCluster"

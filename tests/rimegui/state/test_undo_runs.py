"""Undoing and redoing runs and names."""

import numpy as np
from support.screen import check_screen_agrees_with_document
from support.shops import SHOPS, SHOPS_WITH_A_BLANK, THREE_NAMES, TWO_NAMES
from support.tables import blobs, numbers, read_csv, sample_rows, write_csv

from rimegui.dialogs.apply import ApplyDialog


def test_undoing_a_run_brings_back_the_earlier_result_and_its_names_with_no_refit(three_clusters, monkeypatch):
    user = three_clusters
    user.rename(1, "Busy")
    exported_before = read_csv(user.press("Ctrl+E", "before.csv"))
    user.run(2)
    monkeypatch.setattr("core.jobs.running.run_recipe", None)
    assert user.commands.undo.text() == "Undo the run"

    user.undo()
    assert user.names == [THREE_NAMES[0], "Busy", THREE_NAMES[2]]
    assert read_csv(user.press("Ctrl+E", "after.csv")) == exported_before
    assert user.shown("k") == "2"
    check_screen_agrees_with_document(user)

    user.redo()
    assert user.names == TWO_NAMES
    assert user.space.clusters.headline.text() == "Partly stable segments"
    check_screen_agrees_with_document(user)


def test_undoing_the_only_run_leaves_no_result(three_clusters):
    user = three_clusters

    user.undo()

    assert user.texts(user.space.clusters) == ["Clusters", "Press Run to find clusters."]
    assert user.summary == "12 rows · seed 0"
    assert not user.commands.export_rows.isEnabled()
    assert not user.commands.apply.isEnabled()


def test_a_new_result_leaves_every_earlier_edit_to_be_undone(three_clusters):
    user = three_clusters
    user.rename(0, "Kiosks")
    user.run(2)

    undone = []
    while user.commands.undo.isEnabled():
        undone.append(user.commands.undo.text().removeprefix("Undo "))
        user.undo()
        check_screen_agrees_with_document(user)

    k = "changing “Clusters (K)”"
    assert undone == ["the run", k, "renaming", "the run", k, "changing “Scaling”"]


def test_leaving_a_name_as_it_was_is_no_edit(three_clusters):
    three_clusters.rename(0, THREE_NAMES[0])

    assert three_clusters.commands.undo.text() == "Undo the run"


def test_a_name_that_was_undone_is_not_carried_to_the_next_run(three_clusters):
    user = three_clusters
    user.rename(2, "Flagships")
    user.undo()

    user.run(2)

    assert user.names == TWO_NAMES


def test_a_name_can_be_undone_and_stays_with_its_group(january):
    user = january
    suggested = user.names[2]
    members = user.state.result.labels == 2
    user.rename(2, "Lapsed")

    user.undo()
    assert user.names[2] == suggested

    user.choose(user.commands.redo)
    for k in (5, 2, 4):
        user.run(k)
    assert user.names[2] == "Lapsed"

    header, *rows = sample_rows("customers")
    user.drop(write_csv(user.folder / "reversed.csv", [header, *rows[699::-1]]))
    user.run()
    assert np.array_equal(user.state.result.labels[::-1] == user.names.index("Lapsed"), members)


def test_going_to_an_earlier_run_is_undone_with_the_settings_that_it_replaced(three_clusters):
    user = three_clusters
    user.run(2)
    user.set("k", 7)
    user.pick(user.space.clusters.history, "Run 1")
    user.wait()
    assert user.names == THREE_NAMES
    assert user.shown("k") == "3"
    assert user.commands.undo.text() == "Undo going to run 1"

    user.undo()

    assert user.names == TWO_NAMES
    assert user.shown("k") == "7"


def check_one_undo_takes_back(user, click, *, called):
    before = user.state.document
    click()
    user.wait()
    after = user.state.document
    assert after.recipe != before.recipe
    assert len(after.runs) == len(before.runs) + 1
    assert user.commands.undo.text() == f"Undo {called}"

    user.undo()
    assert user.state.document == before
    check_screen_agrees_with_document(user)

    user.redo()
    assert user.state.document == after
    check_screen_agrees_with_document(user)


def test_one_undo_takes_back_a_fix_and_its_run(user):
    user.drop(write_csv(user.folder / "shops.csv", SHOPS_WITH_A_BLANK))
    user.run(3)

    check_one_undo_takes_back(user, user.button("Leave those rows out").click, called="“Leave those rows out”")


def test_one_undo_brings_back_outliers_that_were_left_out(user):
    points, _ = blobs([40, 40])
    user.drop(write_csv(user.folder / "stray.csv", numbers(np.vstack([points, [900, 900]]))))
    user.set("scale", "None")
    user.set("method", "RIME-Kmeans")
    user.run(2)

    check_one_undo_takes_back(user, user.button("Leave them out").click, called="“Leave them out”")
    assert user.summary.startswith("81 rows · 1 left out")
    user.undo()
    assert user.summary.startswith("81 rows · 2 clusters")


def test_one_undo_takes_back_trying_many_ks_or_picking_one(three_clusters):
    user = three_clusters
    view = user.tab(user.space.choose_k)

    check_one_undo_takes_back(user, view.sweep_button.click, called="“Try many Ks”")
    k = user.state.result.sweep.recommended
    check_one_undo_takes_back(user, user.button(f"K = {k}, recommended").click, called=f"switching to K = {k}")


def test_one_undo_takes_back_a_run_adopted_from_a_comparison(three_clusters):
    user = three_clusters
    view = user.tab(user.space.compare)
    user.type_in(view.runs.widget, 2)
    user.click(view.start_button)
    view.trial.setCurrentIndex(1)

    check_one_undo_takes_back(user, view.adopt_button.click, called="“Use this run”")


def test_a_stopped_run_is_undone_and_redone_like_any_other(three_clusters, hold_runs):
    user = three_clusters
    hold = hold_runs()
    user.set("k", 2)
    user.press("Ctrl+R", wait=False)
    user.until(lambda: hold.is_waiting and user.state.live.frames)
    user.press("Esc")

    user.undo()
    assert user.names == THREE_NAMES

    user.redo()
    assert user.names == TWO_NAMES
    assert "The run was stopped early. This is the best that it had found." in user.texts(user.space.notices)


def test_one_undo_takes_back_a_refit_and_leaves_its_table_open(three_clusters):
    user = three_clusters
    user.rename(1, "Busy")
    user.press("Ctrl+L", write_csv(user.folder / "later.csv", [*SHOPS, [1.5, 1]]))
    user.click(user.dialog(ApplyDialog).refit_button)
    user.focus()
    assert user.commands.undo.text() == "Undo the refit"

    user.undo()
    assert user.summary == "13 rows · seed 0"
    assert user.shown("scale") == "Auto"
    assert not user.commands.undo.isEnabled()

    user.redo()
    assert user.names[1] == "Busy"
    assert user.state.result.refitted


def test_a_run_that_is_refused_adds_nothing_to_undo(three_clusters):
    user = three_clusters
    user.run(900)

    user.undo()

    assert user.shown("k") == "3"
    assert user.names == THREE_NAMES

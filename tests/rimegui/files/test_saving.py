"""Saving projects and models."""

import os

import pytest
from support.driver import Button
from support.shops import SHOPS, THREE_NAMES
from support.small_groups import save_whole_model
from support.tables import DATA, write_csv

from core.base.tasks import finish
from core.project.loading import open_model, open_project

CHANGED = "“work.rime” has been changed by another program or window since you opened or saved it. Replace it?"
GONE = "“work.rime” has been moved or deleted. Save it where it was?"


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

    save_whole_model(user, "work.rime")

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


def replace_keeping_the_time(project):
    before = project.stat()
    project.write_bytes((DATA / "format-1" / "customers.rime").read_bytes())
    os.utime(project, ns=(before.st_atime_ns, before.st_mtime_ns))


def contents(project):
    return project.read_bytes() if project.exists() else None


@pytest.mark.parametrize("was_reopened", [False, True], ids=["saved", "opened"])
@pytest.mark.parametrize(
    ("change", "question"),
    [
        (replace_keeping_the_time, CHANGED),
        (lambda project: project.write_text("notes"), CHANGED),
        (lambda project: project.unlink(), GONE),
    ],
    ids=["replaced", "no longer a project", "deleted"],
)
def test_saving_over_a_project_that_changed_on_disk_asks(three_clusters, change, question, was_reopened):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    if was_reopened:
        user.drop(project)
    user.rename(0, "Kiosks")
    change(project)
    theirs = contents(project)

    user.answer = Button.Cancel
    user.press("Ctrl+S")
    assert user.questions == [question]
    assert contents(project) == theirs

    user.answer = Button.Yes
    user.press("Ctrl+S")
    assert open_model(project).names[0] == "Kiosks"

    user.press("Ctrl+S")
    assert user.questions == [question, question]


def test_of_two_windows_on_one_project_the_second_to_save_can_keep_both(three_clusters, second_window):
    first = three_clusters
    project = first.press("Ctrl+S", "work.rime")
    with second_window() as second:
        second.drop(project)
        second.rename(0, "Stalls")
        second.press("Ctrl+S")
        assert second.questions == []
    first.rename(0, "Kiosks")
    first.answer = Button.No

    mine = first.press("Ctrl+S", "mine.rime")

    assert first.questions == [CHANGED]
    assert open_model(project).names[0] == "Stalls"
    assert open_model(mine).names[0] == "Kiosks"
    assert first.window.windowTitle() == "mine.rime – RimeCluster"


def test_a_project_that_was_only_copied_back_or_touched_is_saved_without_a_question(three_clusters):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    copy = user.folder / "copy"
    copy.write_bytes(project.read_bytes())
    copy.replace(project)
    os.utime(project, (0, 0))

    user.press("Ctrl+S")

    assert user.questions == []


def test_saving_twice_in_quick_succession_is_not_taken_for_somebody_else_s_change(three_clusters, hold_saving):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    user.set("k", 4)
    hold = hold_saving()
    user.press("Ctrl+S", wait=False)
    user.until(lambda: hold.is_waiting)
    user.set("k", 5)

    user.press("Ctrl+S", wait=False)
    hold.release()
    user.wait()

    assert user.questions == []
    assert finish(open_project(project)).recipe.search.k == 5


def test_saved_work_whose_file_has_been_replaced_is_asked_about_and_saved_under_another_name(three_clusters):
    user = three_clusters
    user.rename(0, "Kiosks")
    project = user.press("Ctrl+S", "work.rime")
    replace_keeping_the_time(project)
    user.answer = Button.Save
    user.file = user.folder / "mine.rime"

    user.drop(user.folder / "shops.csv")

    assert user.questions == ["Save your work on “shops” as a project?"]
    assert user.details[0].endswith("“work.rime” has been changed or removed, so you will be asked where to save.")
    assert open_model(project).names[0] == "Regulars"
    assert open_model(user.folder / "mine.rime").names[0] == "Kiosks"


def test_a_project_that_was_only_looked_at_is_opened_again_without_a_question(three_clusters):
    user = three_clusters
    project = user.press("Ctrl+S", "work.rime")
    user.drop(project)
    replace_keeping_the_time(project)

    user.drop(project)

    assert user.questions == []
    assert user.names[0] == "Regulars"

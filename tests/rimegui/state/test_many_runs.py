"""What stays, in the history and for Undo, when there are more runs than they keep."""

import pytest
from support.screen import check_screen_agrees_with_document

from core.base.tasks import finish
from core.model import history
from core.project.loading import open_project
from rimegui.state import undo


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(history, "MOST_RUNS", 2)
    monkeypatch.setattr(undo, "MOST_DROPPED_RUNS", 1)


def ks(runs):
    return [run.result.fit.k for run in runs]


def test_a_run_stays_while_it_has_a_name_that_no_later_run_has(three_clusters):
    user = three_clusters
    user.rename(1, "Busy")

    for _ in range(3):
        user.run(1)

    assert ks(user.state.history) == [3, 1, 1]
    assert finish(open_project(user.press("Ctrl+S", "work.rime"))).runs[0].model.typed == {1: "Busy"}
    user.run(3)
    assert user.names[1] == "Busy"


def test_a_run_whose_names_were_all_carried_on_makes_room(three_clusters):
    user = three_clusters
    user.rename(2, "Flagships")

    for _ in range(2):
        user.run(2)

    assert ks(user.state.history) == [2, 2]
    assert user.names[1] == "Flagships"


def test_the_same_name_on_another_group_does_not_stand_for_the_first(three_clusters):
    user = three_clusters
    user.rename(1, "Busy")
    user.run(2)
    user.rename(1, "Busy")

    user.run(2)

    assert ks(user.state.history) == [3, 2, 2]


def test_undo_brings_back_a_run_that_made_room(three_clusters):
    user = three_clusters
    user.run(2)
    user.run(1)
    assert ks(user.state.history) == [2, 1]

    user.undo()

    assert ks(user.state.history) == [3, 2]


def test_undo_still_reaches_the_settings_of_runs_that_it_has_let_go(three_clusters):
    user = three_clusters
    for k in (2, 1, 4, 5):
        user.run(k)

    steps = []
    while user.commands.undo.isEnabled():
        user.undo()
        check_screen_agrees_with_document(user)
        steps.append((user.shown("k"), ks(user.state.history)))

    assert steps == [
        ("5", [1, 4]),
        ("4", [1, 4]),
        ("4", [1]),
        ("1", [1]),
        ("1", []),
        ("2", []),
        ("3", []),
        ("Auto", []),
        ("Auto", []),
    ]


def test_undo_never_lets_go_of_a_run_that_was_named_or_that_came_with_the_project(three_clusters):
    user = three_clusters
    user.drop(user.press("Ctrl+S", "work.rime"))
    user.run(2)
    user.rename(0, "Most")
    user.rename(0, "")
    for _ in range(5):
        user.run(1)

    names = set()
    while user.commands.undo.isEnabled():
        user.undo()
        names.update(user.names)

    assert "Most" in names
    assert user.window.windowTitle() == "work.rime – RimeCluster"

"""The copy of unsaved work, and getting it back after a crash."""

import pytest
from support.shops import THREE_NAMES

from core.project.loading import open_model
from rimegui.files import recovery

OFFER = "RimeCluster did not close properly last time. Your unsaved work was kept."


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr(recovery, "PAUSE_MS", 10)


def copies(user):
    return list((user.folder / "data" / "recovery").glob("*.rime"))


def wait_for_copy(user, first_name):
    user.until(lambda: [open_model(copy).names[0] for copy in copies(user)] == [first_name])


@pytest.fixture
def after_a_crash(three_clusters):
    user = three_clusters
    user.rename(0, "Kiosks")
    wait_for_copy(user, "Kiosks")
    (copy,) = copies(user)
    copy.with_name("crashed.rime").write_bytes(copy.read_bytes())
    user.restart()
    return user


def test_the_copy_follows_undo_and_redo(three_clusters):
    user = three_clusters
    user.press("Ctrl+S", "work.rime")
    user.rename(0, "Kiosks")
    user.rename(0, "Stalls")
    wait_for_copy(user, "Stalls")

    user.undo()
    wait_for_copy(user, "Kiosks")

    user.undo()
    user.until(lambda: not copies(user))
    assert user.names == THREE_NAMES

    user.redo()
    wait_for_copy(user, "Kiosks")


def test_work_is_offered_at_every_start_until_it_is_restored(after_a_crash):
    user = after_a_crash
    user.drop(user.folder / "shops.csv")
    assert user.banner == OFFER

    user.restart()
    user.click(user.button("Restore it"))
    assert user.names[0] == "Kiosks"
    assert user.window.windowTitle() == "shops.csv • – RimeCluster"

    user.restart()
    assert copies(user) == []
    assert user.banner == ""


def test_work_that_is_discarded_is_not_offered_again(after_a_crash):
    user = after_a_crash

    user.click(user.button("Discard it"))
    user.restart()

    assert user.banner == ""
    assert len(list((user.folder / "data" / "recovery").iterdir())) == 1, "Only the new window's lock is left"

"""The copy of unsaved work, and getting it back after a crash."""

import pytest
from support.driver import Button
from support.holding import Hold
from support.shops import THREE_NAMES
from support.stacks import files_in

from core.base.text import Text
from core.project.loading import open_model
from core.steps.steps import Measure, RollUp, Stepping
from rimegui.files import opening, recovery

OFFER = "RimeCluster did not close properly last time. Your unsaved work was kept."


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr(recovery, "PAUSE_MS", 10)


def copies(user):
    return list((user.folder / "data" / "recovery").glob("*.rime"))


def wait_for_copy(user, first_name):
    user.until(lambda: [open_model(copy).names[0] for copy in copies(user)] == [first_name])


def crash(user):
    """Start again, with the copy that the window has made left behind."""
    (copy,) = copies(user)
    copy.with_name("crashed.rime").write_bytes(copy.read_bytes())
    user.restart()
    user.questions.clear()


def check_can_still_be_restored(user):
    user.restart()
    user.click(user.button("Restore it"))
    assert user.names[0] == "Kiosks"


@pytest.fixture
def after_a_crash(three_clusters):
    user = three_clusters
    user.rename(0, "Kiosks")
    wait_for_copy(user, "Kiosks")
    crash(user)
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


def test_column_choices_alone_are_recovered(with_shops):
    user = with_shops
    user.set_role(1, "ignore")
    user.qtbot.waitUntil(lambda: bool(copies(user)))
    crash(user)

    user.click(user.button("Restore it"))

    assert user.space.columns.count.text() == "1 of 2 used"
    assert user.banner == ""


def test_choices_made_just_before_a_long_run_are_copied_while_it_lasts(with_shops, hold_runs, monkeypatch):
    monkeypatch.setattr(recovery, "MOST_PAUSES_FOR_A_RUN", 2)
    user = with_shops
    hold_runs()
    user.set_role(1, "ignore")

    user.press("Ctrl+R", wait=False)

    user.qtbot.waitUntil(lambda: bool(copies(user)))
    assert user.state.is_running


def test_restoring_asks_about_the_work_that_it_would_replace_and_is_still_offered_after_no(after_a_crash):
    user = after_a_crash
    user.drop(user.folder / "shops.csv")
    user.set("k", 5)
    user.answer = Button.Cancel

    user.click(user.button("Restore it"))

    assert user.questions == ["Save your work on “shops” as a project?"]
    assert user.shown("k") == "5"
    assert user.banner == OFFER
    check_can_still_be_restored(user)


def test_a_restore_that_is_cancelled_keeps_the_recovered_work(after_a_crash, monkeypatch):
    user = after_a_crash
    hold = Hold(monkeypatch, opening, "resume_project")
    user.click(user.button("Restore it"), wait=False)

    user.until(user.window.status.cancel.isVisible)
    user.click(user.window.status.cancel)
    hold.release()

    check_can_still_be_restored(user)


def test_a_restore_that_fails_keeps_the_recovered_work(after_a_crash, monkeypatch):
    def too_large(path):
        yield from ()
        raise MemoryError

    user = after_a_crash
    with monkeypatch.context() as patch:
        patch.setattr(opening, "resume_project", too_large)
        user.click(user.button("Restore it"))
    assert "memory" in user.banner

    check_can_still_be_restored(user)


def test_the_offer_comes_back_from_under_another_message(after_a_crash):
    user = after_a_crash
    user.drop(user.folder / "missing.csv")
    assert "was not found" in user.banner

    user.click(user.window.banner.dismiss)
    assert user.banner == OFFER

    user.click(user.window.banner.dismiss)
    assert user.banner == ""
    check_can_still_be_restored(user)


def test_restored_work_is_kept_in_one_copy_so_that_a_second_crash_offers_the_latest(after_a_crash):
    user = after_a_crash
    user.click(user.button("Restore it"))

    user.rename(0, "Stalls")

    wait_for_copy(user, "Stalls")


def test_a_second_window_is_not_offered_work_that_the_first_has_or_is_offering(after_a_crash, second_window):
    user = after_a_crash
    with second_window() as second:
        assert second.banner == ""

    user.click(user.button("Restore it"))
    with second_window() as second:
        assert second.banner == ""

    wait_for_copy(user, "Kiosks")


def test_a_stack_that_was_rolled_up_is_recovered_though_its_files_are_gone(user):
    paths = files_in(user.folder, a="Who;Sales\nAnn;1,5\nBob;2\n", b="Who,Sales\nAnn,2.25\n")
    user.drop(paths)
    roll_up = RollUp(keys=("Who",), measures=(Measure("Spend", "sum([Sales])"),))
    user.state.set_stepping(Stepping(steps=(roll_up,)), Text("adding a step"))
    user.wait()
    user.until(lambda: copies(user))
    for path in paths:
        path.unlink()
    crash(user)

    user.click(user.button("Restore it"))

    table = user.state.inspection.table
    assert table.named["Spend"].values.tolist() == [3.75, 2]
    assert table.source.paths == tuple(paths)
    assert user.state.recipe.stepping.steps == (roll_up,)

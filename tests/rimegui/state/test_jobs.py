"""Work in the background: its lanes, its errors, and the calls that it hands to the window's thread."""

import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

from core.base.errors import UserError
from core.base.text import Text
from rimegui.state.jobs import STARTING, Jobs
from rimegui.state.lanes import FileLane, Lane
from rimegui.state.window_calls import on_window_thread


@pytest.fixture
def jobs(qtbot):
    owner = QObject()
    jobs = Jobs(owner)
    yield jobs
    jobs.shut_down()


def giving(value):
    yield STARTING
    return value


def refusing():
    yield STARTING
    raise UserError(Text("No."))


def test_a_job_cancels_the_last_in_its_lane_and_no_other(jobs, qtbot):
    answers = []

    jobs.start(Lane.OPEN, giving("replaced"), answers.append)
    jobs.start(FileLane(Path("a.csv")), giving("a"), answers.append)
    jobs.start(FileLane(Path("b.csv")), giving("b"), answers.append)
    jobs.start(Lane.OPEN, giving("opened"), answers.append)
    qtbot.waitUntil(lambda: not jobs.busy_lanes)

    assert sorted(answers) == ["a", "b", "opened"]


def test_a_refusal_goes_to_the_job_s_owner_or_else_to_everyone(jobs, qtbot):
    to_owner = []
    to_everyone = []
    jobs.problem.connect(to_everyone.append)

    jobs.start(Lane.OPEN, refusing(), failed=to_owner.append)
    jobs.start(Lane.APPLY, refusing())
    qtbot.waitUntil(lambda: not jobs.busy_lanes)

    assert [str(error.text) for error in to_owner] == ["No."]
    assert [str(error.text) for error in to_everyone] == ["No."]


def test_a_job_works_on_its_own_thread_but_can_have_the_window_s_make_a_call(jobs, qtbot):
    def task():
        theirs = yield from on_window_thread(threading.get_ident, STARTING)
        return {"own": threading.get_ident(), "window": theirs}

    threads = {}
    jobs.start(Lane.OPEN, task(), threads.update)
    qtbot.waitUntil(lambda: not jobs.busy_lanes)

    assert threads["window"] == threading.get_ident()
    assert threads["own"] != threading.get_ident()

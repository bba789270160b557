"""Driving tasks, and spreading their work over threads."""

import threading
from dataclasses import dataclass

import pytest

from core.base.tasks import Progress, finish, portion, quietly
from core.base.text import Text
from core.base.workers import Halted, Workers

WAITING = Progress(Text("Starting"), 0.0)
COSTLY = 1e9


@dataclass(frozen=True, eq=False)
class Counted(Progress):
    count: int


def counting(endings):
    try:
        for count in range(3):
            yield Counted(WAITING.phase, count / 2, count)
        return "done"
    finally:
        endings.append("ended")


def test_a_portion_rescales_the_progress_and_keeps_the_rest_of_each_event():
    events = []

    returned = finish(portion(counting([]), 0.5, 0.7), events.append)

    assert returned == "done"
    assert [event.fraction for event in events] == pytest.approx([0.5, 0.6, 0.7])
    assert [event.count for event in events] == [0, 1, 2]


def test_a_quiet_task_pauses_as_often_but_shows_nothing():
    assert list(quietly(counting([]), WAITING)) == [WAITING] * 3


def test_closing_a_task_closes_the_one_inside_it():
    endings = []
    inner = counting(endings)
    outer = portion(inner, 0, 1)
    next(outer)

    outer.close()

    assert endings == ["ended"]


def test_results_come_in_the_order_asked_for_whichever_ends_first():
    second_has_ended = threading.Event()

    def work(item):
        if item == "first":
            second_has_ended.wait()
        second_has_ended.set()
        return item

    with Workers(2) as workers:
        assert finish(workers.map(COSTLY, work, ["first", "second"], WAITING)) == ["first", "second"]


def test_a_task_pauses_while_it_waits_for_a_long_call():
    released = threading.Event()

    with Workers(1) as workers:
        waiting = workers.collect(workers.start(COSTLY, released.wait), WAITING)
        first_event = next(waiting)
        released.set()

    assert first_event is WAITING


def test_leaving_the_workers_halts_what_runs_inside_them():
    with Workers(1) as workers:
        workers.check_halt(WAITING)

    with pytest.raises(Halted):
        workers.check_halt(WAITING)

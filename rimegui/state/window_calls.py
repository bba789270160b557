"""Lets a job have the window's thread do something that only that thread may, such as drawing a chart."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

from core.base.tasks import Progress, Task
from core.base.workers import HEARTBEAT

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class WindowCallWanted(Progress):
    """`Jobs` answers this event by making the call."""

    call: Callable[[], None]


def on_window_thread(function: Callable[[], T], waiting: Progress) -> Task[T]:
    """A part of a job's task. It yields `waiting` until the function has returned."""
    answer: Future[T] = Future()

    def call() -> None:
        try:
            answer.set_result(function())
        except Exception as error:
            answer.set_exception(error)

    yield WindowCallWanted(waiting.phase, waiting.fraction, call)
    while not wait([answer], HEARTBEAT).done:
        yield waiting
    return answer.result()

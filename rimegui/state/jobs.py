"""Runs tasks off the window's thread. This is the only file that starts a QThread."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from core.base.errors import OUT_OF_MEMORY, UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import HEARTBEAT

T = TypeVar("T")


class _WindowCall(Future[T]):
    def __init__(self, function: Callable[[], T]) -> None:
        super().__init__()
        self._function = function

    def run(self) -> None:
        try:
            self.set_result(self._function())
        except Exception as error:
            self.set_exception(error)


@dataclass(frozen=True, eq=False)
class _WindowCallWanted(Progress):
    call: _WindowCall[Any]


def on_window_thread(function: Callable[[], T], waiting: Progress) -> Task[T]:
    """For a job's task: have the window's thread do something that only it may, such as drawing a chart."""
    call = _WindowCall(function)
    yield _WindowCallWanted(waiting.phase, waiting.fraction, call)
    while not wait([call], HEARTBEAT).done:
        yield waiting
    return call.result()


class Job(QThread):
    stepped = Signal(object, object)
    ended = Signal(object, object, object)

    def __init__(self, lane: str, task: Task[Any], done: Callable[[Any], object]) -> None:
        super().__init__()
        self.lane, self.done = lane, done
        self.watch: Callable[[Progress], object] | None = None
        self.failed: Callable[[UserError], object] | None = None
        self.step = Progress(Text("Starting"), 0.0)
        self.cancelled = False
        self._task = task
        # Compiling and some libraries recurse deeper than a thread's usual stack allows on macOS.
        self.setStackSize(16 * 2**20)

    def run(self) -> None:
        try:
            with closing(self._task):
                while not self.cancelled:
                    self.stepped.emit(self, next(self._task))
        except StopIteration as end:
            self.ended.emit(self, end.value, None)
        except MemoryError:
            self.ended.emit(self, None, UserError(OUT_OF_MEMORY))
        except Exception as error:
            self.ended.emit(self, None, error)


class Jobs(QObject):
    """One job to a lane, so that a short job never waits behind a long one. Starting a job cancels its lane's last."""

    changed = Signal()
    #: A problem that the user can put right, and that the job's owner did not ask to hear about.
    problem = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lanes: dict[str, Job] = {}
        self._alive: set[Job] = set()
        # The cycle collector runs on whichever thread happens to allocate, and Qt objects must die on this one.
        gc.disable()
        self._collector = QTimer(self, interval=500)
        self._collector.timeout.connect(self._collect)
        self._collector.start()
        # Waiting the default 5 ms for the interpreter lock, many times a frame, makes the window stutter.
        sys.setswitchinterval(0.001)

    def start(
        self,
        lane: str,
        task: Task[Any],
        done: Callable[[Any], object],
        watch: Callable[[Progress], object] | None = None,
        failed: Callable[[UserError], object] | None = None,
    ) -> None:
        if lane in self.lanes:
            self.lanes.pop(lane).cancelled = True
        job = self.lanes[lane] = Job(lane, task, done)
        job.watch, job.failed = watch, failed
        job.stepped.connect(self._stepped)
        job.ended.connect(self._ended)
        job.finished.connect(self._reap)
        self._alive.add(job)
        job.start()
        self.changed.emit()

    def cancel(self, *lanes: str) -> None:
        for job in [self.lanes.pop(lane) for lane in lanes if lane in self.lanes]:
            job.cancelled = True
        self.changed.emit()

    def shut_down(self) -> None:
        self.cancel(*self.lanes)
        for job in self._alive:
            job.wait()
        self._collector.stop()

    def _is_current(self, job: Job) -> bool:
        # A cancelled job's signals may still be in the queue.
        return self.lanes.get(job.lane) is job

    def _stepped(self, job: Job, step: Progress) -> None:
        if self._is_current(job):
            job.step = step
            if isinstance(step, _WindowCallWanted):
                step.call.run()
            elif job.watch:
                job.watch(step)

    def _ended(self, job: Job, value: Any, error: Exception | None) -> None:
        if not self._is_current(job):
            return
        del self.lanes[job.lane]
        try:
            if error is None:
                job.done(value)
            elif isinstance(error, UserError):
                (job.failed or self.problem.emit)(error)
            else:
                raise error
        finally:
            self.changed.emit()

    def _reap(self) -> None:
        job = self.sender()
        if isinstance(job, Job):
            job.wait()
            self._alive.discard(job)

    def _collect(self) -> None:
        counts, limits = gc.get_count(), gc.get_threshold()
        due = [generation for generation in range(3) if counts[generation] > limits[generation]]
        if due:
            gc.collect(max(due))

"""Runs tasks off the window's thread. This is the only file that starts a QThread."""

import gc
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from core.base.errors import OUT_OF_MEMORY, UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from rimegui.state.lanes import AnyLane, FileLane
from rimegui.state.window_calls import WindowCallWanted

T = TypeVar("T")

STARTING = Progress(Text("Starting"), 0.0)
#: Compiling and some libraries recurse deeper than a thread's usual stack allows on macOS.
STACK_BYTES = 16 * 2**20
#: Waiting the default 5 ms for the interpreter lock, many times a frame, makes the window stutter.
SWITCH_SECONDS = 0.001
#: Looking for garbage more often frees it sooner, and interrupts the window more.
COLLECT_EVERY_MS = 500


@dataclass(frozen=True, kw_only=True)
class _Callbacks:
    done: Callable[[Any], object] | None
    watch: Callable[[Progress], object] | None
    failed: Callable[[UserError], object]


class _Job(QThread):
    #: The job, and what its task yielded.
    progressed = Signal(object, object)
    #: The job, what its task returned, and what it raised.
    ended = Signal(object, object, object)

    def __init__(self, lane: AnyLane, task: Task[Any], callbacks: _Callbacks) -> None:
        super().__init__()
        self.lane = lane
        self.callbacks = callbacks
        self.progress = STARTING
        self.cancelled = False
        self._task = task
        self.setStackSize(STACK_BYTES)

    def run(self) -> None:
        try:
            with closing(self._task):
                while not self.cancelled:
                    self.progressed.emit(self, next(self._task))
        except StopIteration as end:
            self.ended.emit(self, end.value, None)
        except MemoryError:
            self.ended.emit(self, None, UserError(OUT_OF_MEMORY))
        except Exception as error:
            self.ended.emit(self, None, error)


class Jobs(QObject):
    #: A job began or ended.
    changed = Signal()
    #: A problem that the user can put right, and that the job's owner did not ask to hear about.
    problem = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._by_lane: dict[AnyLane, _Job] = {}
        #: Cancelled jobs too, until their threads have ended.
        self._threads: set[_Job] = set()
        # The cycle collector runs on whichever thread happens to allocate, and Qt objects must die on this one.
        gc.disable()
        self._collector = QTimer(self, interval=COLLECT_EVERY_MS)
        self._collector.timeout.connect(self._collect_garbage)
        self._collector.start()
        sys.setswitchinterval(SWITCH_SECONDS)

    @property
    def busy_lanes(self) -> list[AnyLane]:
        """In the order in which their jobs began."""
        return list(self._by_lane)

    @property
    def is_writing(self) -> bool:
        return any(isinstance(lane, FileLane) for lane in self._by_lane)

    def is_busy(self, *lanes: AnyLane) -> bool:
        """Whether any of these lanes has a job."""
        return any(lane in self._by_lane for lane in lanes)

    def progress_in(self, lane: AnyLane) -> Progress:
        """Of a lane that is busy."""
        return self._by_lane[lane].progress

    def start(
        self,
        lane: AnyLane,
        task: Task[T],
        done: Callable[[T], object] | None = None,
        *,
        watch: Callable[[Progress], object] | None = None,
        failed: Callable[[UserError], object] | None = None,
    ) -> None:
        """Cancels the lane's last job. The callbacks are called on the window's thread, and never after a cancel."""
        self._drop(lane)
        job = _Job(lane, task, _Callbacks(done=done, watch=watch, failed=failed or self.problem.emit))
        job.progressed.connect(self._note_progress)
        job.ended.connect(self._note_end)
        job.finished.connect(self._release_thread)
        self._by_lane[lane] = job
        self._threads.add(job)
        job.start()
        self.changed.emit()

    def cancel(self, *lanes: AnyLane) -> None:
        if self.is_busy(*lanes):
            for lane in lanes:
                self._drop(lane)
            self.changed.emit()

    def shut_down(self) -> None:
        self.cancel(*self._by_lane)
        for job in self._threads:
            job.wait()
        self._collector.stop()

    def _drop(self, lane: AnyLane) -> None:
        if lane in self._by_lane:
            self._by_lane.pop(lane).cancelled = True

    def _is_current(self, job: _Job) -> bool:
        # A cancelled job's signals may still be in the queue.
        return self._by_lane.get(job.lane) is job

    def _note_progress(self, job: _Job, event: Progress) -> None:
        if not self._is_current(job):
            return
        job.progress = event
        if isinstance(event, WindowCallWanted):
            event.call()
        elif job.callbacks.watch:
            job.callbacks.watch(event)

    def _note_end(self, job: _Job, value: object, error: Exception | None) -> None:
        if not self._is_current(job):
            return
        del self._by_lane[job.lane]
        try:
            if isinstance(error, UserError):
                job.callbacks.failed(error)
            elif error is not None:
                raise error
            elif job.callbacks.done:
                job.callbacks.done(value)
        finally:
            self.changed.emit()

    def _release_thread(self) -> None:
        job = self.sender()
        if isinstance(job, _Job):
            job.wait()
            self._threads.discard(job)

    def _collect_garbage(self) -> None:
        """Collect the oldest generation that Python itself would have collected by now."""
        counts = gc.get_count()
        limits = gc.get_threshold()
        due = [generation for generation, count in enumerate(counts) if count > limits[generation]]
        if due:
            gc.collect(max(due))

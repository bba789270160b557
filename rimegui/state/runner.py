"""The run that is under way. It is no part of the document until it has finished."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.analysis.projection import Projection, ProjectionReady
from core.base.tasks import Progress, Task
from core.jobs.explaining import Explanation, with_carried_names
from core.jobs.running import keep_best, on_the_map
from core.model.history import Named
from core.run.recorder import Recorder
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane


class Runner(QObject):
    #: A run began, made an iteration or ended.
    changed = Signal()
    #: With the run's `Explanation`.
    finished = Signal(object)

    def __init__(self, jobs: Jobs, named: Callable[[], list[Named]], parent: QObject) -> None:
        """`named` gives what a run carries names over from, as it is at that moment."""
        super().__init__(parent)
        self._jobs = jobs
        self._named = named
        #: While a run lasts: its iterations, and the projection that they move in.
        self.recorder: Recorder | None = None
        self.projection: Projection | None = None
        self._is_stopping = False
        jobs.changed.connect(self._notice_end)

    @property
    def can_keep_best(self) -> bool:
        """Whether there are clusters to keep, which are not being kept already."""
        if self._is_stopping or not self.recorder or not self.recorder.prepared:
            return False
        return self.recorder.best is not None

    def start(self, run: Task[Explanation], recorder: Recorder, known: Projection | None) -> None:
        self.recorder = recorder
        self.projection = None
        self._is_stopping = False
        self._work_on(on_the_map(run, known), watch=self._record)
        self.changed.emit()

    def keep_best(self) -> None:
        assert self.recorder
        self._is_stopping = True
        self._work_on(on_the_map(keep_best(self.recorder, names_from=self._named()), self.projection))

    def abandon(self) -> None:
        self._jobs.cancel(Lane.RUN)

    def _work_on(self, task: Task[Explanation], watch: Callable[[Progress], None] | None = None) -> None:
        self._jobs.start(Lane.RUN, task, partial(self._finish, named_at_start=self._named()), watch=watch)

    def _record(self, event: Progress) -> None:
        has_more_than_progress = type(event) is not Progress
        if self.recorder and has_more_than_progress:
            self.recorder.note(event)
            if isinstance(event, ProjectionReady):
                self.projection = event.projection
            self.changed.emit()

    def _finish(self, explanation: Explanation, named_at_start: list[Named]) -> None:
        if self._named() != named_at_start:
            self._work_on(with_carried_names(explanation, self._named()))
            return
        self.recorder = None
        self.projection = None
        self.finished.emit(explanation)
        self.changed.emit()

    def _notice_end(self) -> None:
        """The run was cancelled, or it failed."""
        if self.recorder and not self._jobs.is_busy(Lane.RUN):
            self.recorder = None
            self.projection = None
            self.changed.emit()

"""Keeps the explanation of the document's current run. It is a cache: it holds the matrix, and can be built again."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from core.analysis.findings import FindingsUpdate
from core.base.tasks import Progress
from core.jobs.explaining import Explanation, complete, explain_again
from core.model.history import HistoryEntry
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane


class Explainer(QObject):
    """While another run is being rebuilt, the last explanation stays, so that the screen does not blink."""

    #: The explanation is of another run, or there is none.
    result_changed = Signal()
    #: It has new names or further findings.
    details_changed = Signal()
    rebuilding_started = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.explanation: Explanation | None = None
        self._explained_run: HistoryEntry | None = None
        self._wanted_run: HistoryEntry | None = None
        jobs.changed.connect(self._notice_failure)

    @property
    def is_behind(self) -> bool:
        """Whether the explanation is not yet that of the document's run."""
        return not _same_clusters(self._explained_run, self._wanted_run)

    def forget(self) -> None:
        """For when the table is about to go. It sends no signal of its own."""
        self.explanation = None
        self._explained_run = None
        self._wanted_run = None
        self._jobs.cancel(Lane.REBUILD, Lane.FINDINGS)

    def show(self, run: HistoryEntry | None, explanation: Explanation | None) -> None:
        """The document has come to a run whose explanation is at hand."""
        self.explanation = explanation
        self._explained_run = run
        self._wanted_run = run
        self.result_changed.emit()
        self._jobs.cancel(Lane.REBUILD, Lane.FINDINGS)
        if explanation:
            self._jobs.start(Lane.FINDINGS, complete(explanation), watch=self._add_findings)

    def follow(self, run: HistoryEntry | None) -> None:
        """The document has changed, and this is now its current run."""
        if run is self._wanted_run:
            return
        was_wanted = _same_clusters(run, self._wanted_run)
        self._wanted_run = run
        if run is None:
            self.show(None, None)
        elif not self.is_behind:
            self._take_names_of(run)
            self._jobs.cancel(Lane.REBUILD)
        elif not was_wanted:
            self._jobs.start(Lane.REBUILD, explain_again(run), self._show_rebuilt)
            self.rebuilding_started.emit()

    def _take_names_of(self, run: HistoryEntry) -> None:
        if self.explanation:
            self.explanation = self.explanation.with_names_of(run.model)
            self.details_changed.emit()

    def _show_rebuilt(self, explanation: Explanation) -> None:
        # Its names may have been undone or redone meanwhile.
        assert self._wanted_run
        self.show(self._wanted_run, explanation.with_names_of(self._wanted_run.model))

    def _notice_failure(self) -> None:
        """If the rebuilding has ended without an explanation, it is better to show nothing than another run."""
        if self.is_behind and not self._jobs.is_busy(Lane.REBUILD):
            self.show(self._wanted_run, None)

    def _add_findings(self, event: Progress) -> None:
        if self.explanation and isinstance(event, FindingsUpdate):
            self.explanation = replace(self.explanation, findings=event.findings)
            self.details_changed.emit()


def _same_clusters(one: HistoryEntry | None, other: HistoryEntry | None) -> bool:
    """Whether they are the same run, under whatever names."""
    if one is None or other is None:
        return one is other
    return one.result is other.result

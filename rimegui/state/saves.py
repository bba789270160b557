"""What of the document is safe in a file, and the save that is under way."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.base.tasks import Task
from core.project.fingerprint import fingerprint
from core.project.saving import save_project
from rimegui.state.document import Document
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import FileLane
from rimegui.state.unsaved import Baseline, ProjectFile


class Saves(QObject):
    #: The open document has a new `baseline`.
    saved = Signal()

    def __init__(self, jobs: Jobs, baseline: Baseline, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.baseline = baseline
        #: The last save of this document that was started: where to, and what.
        self._last: tuple[FileLane, Document] | None = None
        #: Counts the documents that were opened. A save may end after its own has gone.
        self._opened = 0

    @property
    def being_saved(self) -> Document | None:
        if not self._last:
            return None
        lane, document = self._last
        return document if self._jobs.is_busy(lane) else None

    def start_afresh(self, baseline: Baseline) -> None:
        """Another document is open."""
        self.baseline = baseline
        self._last = None
        self._opened += 1

    def save(self, document: Document, path: Path, done: Callable[[], object]) -> None:
        opened = self._opened

        def note_saved(project: ProjectFile) -> None:
            if opened == self._opened:
                self.baseline = Baseline(document, project)
                self.saved.emit()
            done()

        self._last = (FileLane(path), document)
        self._jobs.start(FileLane(path), _save(document, path), note_saved)


def _save(document: Document, path: Path) -> Task[ProjectFile]:
    yield from save_project(document.as_project(), path)
    return ProjectFile(path, fingerprint(path), was_saved_here=True)

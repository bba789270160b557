"""Getting a table or a project into the window. If that fails, what was open stays.

Every way of replacing the document is here.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text, tr
from core.jobs.opening import ResumedProject, open_table, resume_project
from core.model.apply import Applied
from core.prepare.inspection import Inspection, inspect_table
from core.project.project import SUFFIX
from core.readers.reading import read_pasted, read_table
from core.readers.samples import read_sample
from core.table.table import ReadOptions, Table
from rimegui.files import asking
from rimegui.files.places import remember_file
from rimegui.files.saving import Saver
from rimegui.state.app_state import AppState
from rimegui.state.document import Document
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer
from rimegui.state.unsaved import Baseline

T = TypeVar("T")

_IMPORT_OPTIONS = Text("Import options…")


@dataclass(frozen=True)
class Reading:
    """How a file or some pasted text is read, so that it can be read again with other options."""

    reader: Callable[[ReadOptions], Task[Table]]
    options: ReadOptions = field(default_factory=ReadOptions)

    def read(self) -> Task[Table]:
        return self.reader(self.options)


def local_files(data: QMimeData | None) -> list[Path]:
    """Those that were dropped or copied."""
    if data is None:
        return []
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    #: With a `Reading`: the user should be shown its import options. `use_previewed` takes the answer.
    preview_wanted = Signal(object)

    def __init__(self, state: AppState, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._saver = saver
        self._window = window
        #: That of the open table. A sample has none.
        self._reading: Reading | None = None

    @property
    def can_preview(self) -> bool:
        return self._reading is not None

    def choose_file(self) -> None:
        if path := asking.file_to_open(self._window, tr("Open"), projects=True):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self._ask_and_load(resume_project(path), partial(self._show_project, path=path, is_recovered=False))
        else:
            self._open_reading(Reading(partial(read_table, path.absolute())))

    def open_sample(self, name: str) -> None:
        self._ask_and_load(open_table(read_sample(name)), partial(self._show_table, reading=None))

    def paste(self) -> None:
        clipboard = QApplication.clipboard()
        if paths := local_files(clipboard.mimeData()):
            self.open_path(paths[0])
        else:
            self._open_reading(Reading(partial(read_pasted, clipboard.text())))

    def restore(self, path: Path) -> None:
        """Open work that was recovered after a crash."""
        show = partial(self._show_project, path=path, is_recovered=True)
        self._state.jobs.start(Lane.OPEN, resume_project(path), show)

    def open_and_refit(self, applied: Applied, reading: Reading) -> None:
        """Open the table that a model was applied to, and let the model's centres settle on it."""

        def refit(inspection: Inspection) -> None:
            self._show_table(inspection, reading)
            self._state.refit(applied)

        self._ask_and_load(inspect_table(applied.table), refit)

    def preview(self) -> None:
        """Show the import options of the open table."""
        if self._reading:
            self.preview_wanted.emit(self._reading)

    def use_previewed(self, inspection: Inspection, reading: Reading) -> None:
        self._saver.before_replacing(partial(self._show_table, inspection, reading))

    def _ask_and_load(
        self, loading: Task[T], show: Callable[[T], None], failed: Callable[[UserError], None] | None = None
    ) -> None:
        self._saver.before_replacing(lambda: self._state.jobs.start(Lane.OPEN, loading, show, failed=failed))

    def _open_reading(self, reading: Reading) -> None:
        def refuse(error: UserError) -> None:
            offer = Offer(_IMPORT_OPTIONS, lambda: self.preview_wanted.emit(reading))
            self._state.tell(Message(error.text, warning=True, offer=offer))

        self._ask_and_load(open_table(reading.read()), partial(self._show_table, reading=reading), failed=refuse)

    def _show_table(self, inspection: Inspection, reading: Reading | None) -> None:
        table = inspection.table
        document = Document.of_table(inspection)
        self._reading = reading
        self._state.replace_document(document, Baseline(document))
        doubts = [notice for notice in table.notices if notice.preview and notice.warning]
        if doubts:
            self._state.tell(Message(doubts[0].text, warning=True, offer=Offer(_IMPORT_OPTIONS, self.preview)))
        else:
            self._state.clear_message()
        if table.source.path:
            remember_file(table.source.path)

    def _show_project(self, resumed: ResumedProject, *, path: Path, is_recovered: bool) -> None:
        if resumed.inspection:
            source = resumed.inspection.table.source
            document = Document.of_project(resumed.project, resumed.inspection)
            baseline = Baseline(None) if is_recovered else Baseline(document, path)
            self._reading = Reading(partial(read_table, source.path), source.options) if source.path else None
            self._state.replace_document(document, baseline, resumed.explanation)
            self._state.clear_message()
        else:
            text = Text(
                "“{name}” holds clusters but no rows. Use Apply to new file to label a table with them.", name=path.name
            )
            self._state.open_lone_model(resumed.project.model)
            self._state.tell(Message(text))
        if not is_recovered:
            remember_file(path)

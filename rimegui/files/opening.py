"""Getting a table or a project into the window. If that fails, what was open stays.

Every way of replacing the document is here, and each passes the `Guard` once what it opens is ready.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text, tr
from core.jobs.applying import Refitted
from core.jobs.opening import ResumedProject, open_table, resume_project
from core.prepare.inspection import Inspection
from core.project.project import SUFFIX
from core.readers.reading import read_pasted, read_table
from core.readers.samples import read_sample
from core.table.table import ReadOptions, Table
from rimegui.files import asking
from rimegui.files.guard import Guard
from rimegui.files.places import remember_file
from rimegui.state.app_state import AppState
from rimegui.state.document import Document, LoneModel
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer
from rimegui.state.unsaved import Baseline, ProjectFile

_IMPORT_OPTIONS = Text("Import options…")


@dataclass(frozen=True)
class Reading:
    """How a file or some pasted text is read, so that it can be read again with other options."""

    reader: Callable[[ReadOptions], Task[Table]]
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def has_options(self) -> bool:
        return self.options != ReadOptions()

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

    def __init__(self, state: AppState, guard: Guard, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._guard = guard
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
            self._state.jobs.start(Lane.OPEN, resume_project(path), partial(self._use_project, path.absolute()))
        else:
            self._open_reading(Reading(partial(read_table, path.absolute())))

    def open_sample(self, name: str) -> None:
        self._state.jobs.start(Lane.OPEN, open_table(read_sample(name)), partial(self._use_table, reading=None))

    def paste(self) -> None:
        clipboard = QApplication.clipboard()
        if paths := local_files(clipboard.mimeData()):
            self.open_path(paths[0])
        else:
            self._open_reading(Reading(partial(read_pasted, clipboard.text())), preface=Text("Nothing was pasted."))

    def restore(self, path: Path, restored: Callable[[], object]) -> None:
        """Open work that was recovered after a crash. `restored` is called only once it is on screen."""

        def show(resumed: ResumedProject) -> None:
            self._show_project(resumed, file=None)
            restored()

        def use(resumed: ResumedProject) -> None:
            self._guard.before_replacing(partial(show, resumed), newcomer=tr("Recovered work"))

        self._state.jobs.start(Lane.OPEN, resume_project(path), use)

    def preview(self) -> None:
        """Show the import options of the open table."""
        if self._reading:
            self.preview_wanted.emit(self._reading)

    def use_previewed(self, inspection: Inspection, reading: Reading) -> None:
        self._state.jobs.cancel(Lane.OPEN)
        shown = self._state.inspection
        is_unchanged = shown and self._is_of_the_open_table(reading) and inspection.table.reads_as(shown.table)
        if not is_unchanged:
            self._use_table(inspection, reading)

    def use_refitted(self, refitted: Refitted, reading: Reading) -> None:
        """Open the table that a model was applied to, with the clusters that have settled on it."""

        def show() -> None:
            self._show_table(refitted.inspection, reading)
            self._state.add_refit(refitted.explanation)

        self._state.jobs.cancel(Lane.OPEN)
        self._guard.before_replacing(show, newcomer=refitted.inspection.table.source.name)

    def _open_reading(self, reading: Reading, preface: Text | None = None) -> None:
        """`preface` goes before a refusal, which could otherwise be taken to be about the open table."""

        def refuse(error: UserError) -> None:
            text = Text("{preface} {cause}", preface=preface, cause=error.text) if preface else error.text
            offer = Offer(_IMPORT_OPTIONS, lambda: self.preview_wanted.emit(reading))
            self._state.tell(Message(text, warning=True, offer=offer))

        use = partial(self._use_table, reading=reading)
        self._state.jobs.start(Lane.OPEN, open_table(reading.read()), use, failed=refuse)

    def _use_table(self, inspection: Inspection, reading: Reading | None) -> None:
        self._guard.before_replacing(
            partial(self._show_table, inspection, reading),
            newcomer=inspection.table.source.name,
            is_reading_again=self._is_of_the_open_table(reading),
        )

    def _is_of_the_open_table(self, reading: Reading | None) -> bool:
        return reading is not None and self._reading is not None and reading.reader is self._reading.reader

    def _use_project(self, path: Path, resumed: ResumedProject) -> None:
        file = ProjectFile(path, resumed.fingerprint)

        def show() -> None:
            if self._state.project_file and not self._state.is_unsaved and file.has_changed():
                # The user has just saved their work in this very file, so what was read is out of date.
                self.open_path(path)
            else:
                self._show_project(resumed, file)
                remember_file(path)

        if resumed.inspection:
            self._guard.before_replacing(show, newcomer=path.name)
        else:
            assert resumed.project.model
            self._show_lone_model(LoneModel(resumed.project.model, path.name))
            remember_file(path)

    def _show_table(self, inspection: Inspection, reading: Reading | None) -> None:
        table = inspection.table
        document = Document.of_table(inspection)
        self._reading = reading
        baseline = Baseline(document, has_import_options=reading is not None and reading.has_options)
        self._state.replace_document(document, baseline)
        doubts = [notice for notice in table.notices if notice.preview and notice.warning]
        if doubts:
            self._state.tell(Message(doubts[0].text, warning=True, offer=Offer(_IMPORT_OPTIONS, self.preview)))
        else:
            self._state.clear_message()
        if table.source.path:
            remember_file(table.source.path)

    def _show_project(self, resumed: ResumedProject, file: ProjectFile | None) -> None:
        """Recovered work has no `file`."""
        assert resumed.inspection
        source = resumed.inspection.table.source
        document = Document.of_project(resumed.project, resumed.inspection)
        baseline = Baseline(document, file) if file else Baseline(None)
        self._reading = Reading(partial(read_table, source.path), source.options) if source.path else None
        self._state.replace_document(document, baseline, resumed.explanation)
        self._state.clear_message()

    def _show_lone_model(self, lone_model: LoneModel) -> None:
        """It is an edit, which takes nothing away."""
        self._state.open_lone_model(lone_model)
        text = Text(
            "“{name}” holds clusters but no rows. Use Apply to new file to label a table with them.",
            name=lone_model.file_name,
        )
        self._state.tell(Message(text))

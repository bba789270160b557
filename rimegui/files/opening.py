"""Getting a table or a project into the window. If that fails, what was open stays.

Every way of replacing the document is here, and each passes the `Guard` once what it opens is ready.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core.base.errors import UserError
from core.base.text import Text, plural, tr
from core.jobs.applying import Refitted
from core.jobs.opening import ResumedProject, open_table, resume_project
from core.prepare.inspection import Inspection, inspect_table
from core.project.project import SUFFIX
from core.readers.samples import read_sample
from core.steps.stepped_table import lines_of
from core.table.table import Table
from rimegui.files import asking
from rimegui.files.guard import Guard
from rimegui.files.places import remember_file, remember_folder
from rimegui.files.reading import Pasted, Reading
from rimegui.state.app_state import AppState
from rimegui.state.document import Document, LoneModel
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer
from rimegui.state.unsaved import Baseline, ProjectFile

_IMPORT_OPTIONS = Text("Import options…")


def local_files(data: QMimeData | None) -> list[Path]:
    """Those that were dropped or copied."""
    if data is None:
        return []
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    #: With a `Reading`: the user should be shown its import options. `use_previewed` takes the answer.
    preview_wanted = Signal(object)
    #: With the open table's lines and their `Reading`: the user wants other files. `use_restacked` takes the answer.
    stack_wanted = Signal(object, object)

    def __init__(self, state: AppState, guard: Guard, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._guard = guard
        self._window = window
        #: By the table that each gave, since Undo can bring back an earlier one.
        self._readings: WeakKeyDictionary[Table, Reading] = WeakKeyDictionary()

    @property
    def can_preview(self) -> bool:
        return self._reading is not None

    @property
    def can_stack(self) -> bool:
        return self._reading is not None and bool(self._reading.files)

    @property
    def _lines(self) -> Table | None:
        return lines_of(self._state.inspection.table) if self._state.inspection else None

    @property
    def _reading(self) -> Reading | None:
        """That of the open table. A sample has none."""
        lines = self._lines
        if lines is None:
            return None
        if lines not in self._readings and (reading := Reading.of_source(lines.source)):
            self._readings[lines] = reading
        return self._readings.get(lines)

    def choose_file(self) -> None:
        if paths := asking.files_to_open(self._window, tr("Open"), projects=True):
            self.open_paths(paths)

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Several tables are stacked."""
        projects = [path for path in paths if path.suffix.lower() == SUFFIX]
        if len(paths) == 1:
            self.open_path(paths[0])
        elif projects:
            text = Text("“{name}” is a project, and only tables can be stacked: open it alone.", name=projects[0].name)
            self._state.tell(Message(text, warning=True))
        else:
            self._open_reading(Reading.of_files(paths))

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self._state.jobs.start(Lane.OPEN, resume_project(path), partial(self._use_project, path.absolute()))
        else:
            self._open_reading(Reading.of_files([path]))

    def open_sample(self, name: str) -> None:
        self._state.jobs.start(Lane.OPEN, open_table(read_sample(name)), partial(self._use_table, reading=None))

    def paste(self) -> None:
        clipboard = QApplication.clipboard()
        if paths := local_files(clipboard.mimeData()):
            self.open_paths(paths)
        else:
            self._open_reading(Reading(pasted=Pasted(text=clipboard.text())), preface=Text("Nothing was pasted."))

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
        lines = self._lines
        is_unchanged = lines and self._is_of_the_open_table(reading) and inspection.table.reads_as(lines)
        if not is_unchanged:
            self._use_again(inspection, reading, Text("changing the import options"))

    def edit_stack(self) -> None:
        """Let the user add files to the open table, or take some away."""
        if self.can_stack:
            self.stack_wanted.emit(self._lines, self._reading)

    def use_restacked(self, lines: Table, reading: Reading) -> None:
        self._state.jobs.cancel(Lane.OPEN)
        self._set_lines(lines, reading, Text("changing the stacked files"))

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

    def _stack_sheets(self, reading: Reading) -> None:
        stacked = reading.with_sheets(None)
        use = partial(self._use_again, reading=stacked, description=Text("stacking the sheets"))
        self._state.jobs.start(Lane.OPEN, open_table(stacked.read()), use)

    def _use_again(self, inspection: Inspection, reading: Reading, description: Text) -> None:
        """For what may be the open table, read in another way. Its steps, or a stack's earlier files, are not lost."""
        is_stack = bool(inspection.table.source.parts)
        if self._is_of_the_open_table(reading) and (self._state.recipe.stepping.steps or is_stack):
            self._set_lines(inspection.table, reading, description)
        else:
            self._use_table(inspection, reading)

    def _set_lines(self, lines: Table, reading: Reading, description: Text) -> None:
        def open_afresh() -> None:
            self._state.jobs.start(Lane.OPEN, inspect_table(lines), partial(self._use_table, reading=reading))

        def refuse(error: UserError) -> None:
            text = Text("The table stays as it was, since the steps do not fit the new one. {cause}", cause=error.text)
            self._state.tell(Message(text, warning=True, offer=Offer(Text("Open it without steps"), open_afresh)))

        self._readings[lines] = reading
        self._state.clear_message()
        self._state.set_lines(lines, description, failed=refuse)

    def _use_table(self, inspection: Inspection, reading: Reading | None) -> None:
        self._guard.before_replacing(
            partial(self._show_table, inspection, reading),
            newcomer=inspection.table.source.name,
            is_reading_again=self._is_of_the_open_table(reading),
        )

    def _is_of_the_open_table(self, reading: Reading | None) -> bool:
        return reading is not None and self._reading is not None and reading.origin is self._reading.origin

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
        if reading:
            self._readings[lines_of(table)] = reading
        baseline = Baseline(document, has_import_options=reading is not None and reading.has_options)
        self._state.replace_document(document, baseline)
        self._tell_of_reading(table, reading)
        paths = table.source.paths
        if len(paths) == 1:
            remember_file(paths[0])
        elif paths:
            remember_folder(paths[0])

    def _tell_of_reading(self, table: Table, reading: Reading | None) -> None:
        doubts = [notice for notice in table.notices if notice.preview and notice.warning]
        alike = table.source.alike_sheets
        if doubts:
            self._state.tell(Message(doubts[0].text, warning=True, offer=Offer(_IMPORT_OPTIONS, self.preview)))
        elif alike and reading:
            text = plural(
                "Read the sheet “{name}”. {n:,} other sheet has the same or similar columns.",
                "Read the sheet “{name}”. {n:,} other sheets have the same or similar columns.",
                len(alike),
                name=table.source.options.sheet,
            )
            self._state.tell(Message(text, offer=Offer(Text("Stack the sheets"), partial(self._stack_sheets, reading))))
        else:
            self._state.clear_message()

    def _show_project(self, resumed: ResumedProject, file: ProjectFile | None) -> None:
        """Recovered work has no `file`."""
        assert resumed.inspection
        document = Document.of_project(resumed.project, resumed.inspection)
        baseline = Baseline(document, file) if file else Baseline(None)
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

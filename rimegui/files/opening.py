"""Getting a table or a project into the window. If that fails, what was open stays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text, tr
from core.jobs.opening import ResumedProject, open_table, resume_project
from core.prepare.inspection import Inspection
from core.project.project import SUFFIX
from core.readers.reading import read_pasted, read_table
from core.readers.samples import read_sample
from core.table.table import ReadOptions, Table
from rimegui.files import asking
from rimegui.files.saving import Saver
from rimegui.state.app_state import AppState, Message

Reader = Callable[[ReadOptions], Task[Table]]
MOST_RECENT = 10


class Opener(QObject):
    def __init__(self, state: AppState, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._saver, self._window = state, saver, window
        #: Reads the open table again, with other options.
        self.reader: Reader | None = None
        self._options = ReadOptions()
        saver.saved.connect(self._remember)

    def recent_files(self) -> list[Path]:
        return [Path(name) for name in asking.preferences().value("recent", [], list)]  # type: ignore[attr-defined]

    def choose_file(self) -> None:
        if path := asking.file_to_open(self._window, tr("Open"), projects=True):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self._saver.before_replacing(partial(self.open_project, path, path))
        else:
            self._saver.before_replacing(partial(self._read, partial(read_table, path.absolute())))

    def open_sample(self, name: str) -> None:
        self._saver.before_replacing(
            lambda: self._state.jobs.start("open", open_table(read_sample(name)), self.show_table)
        )

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []:
            self.open_path(Path(files[0]))
        else:
            self._saver.before_replacing(partial(self._read, partial(read_pasted, QApplication.clipboard().text())))

    def preview(self, reader: Reader | None = None) -> None:
        """Show the import options for the open table, or for one that could not be read."""
        from rimegui.dialogs.import_preview import ImportPreview

        if chosen := reader or self.reader:
            dialog = ImportPreview(self._state.jobs, chosen, ReadOptions() if reader else self._options, self._window)
            dialog.chosen.connect(
                lambda inspection, options: self._saver.before_replacing(
                    partial(self.show_table, inspection, chosen, options)
                )
            )
            dialog.open()

    def open_project(self, path: Path, home: Path | None) -> None:
        """`home` is where saving will put it. Recovered work has none."""

        def show(resumed: ResumedProject) -> None:
            project = resumed.project
            inspection = resumed.inspection
            if inspection:
                source = inspection.table.source
                self.reader, self._options = partial(read_table, source.path) if source.path else None, source.options
                self._state.set_table(inspection, project, resumed.explanation)
                self._saver.adopt(home)
                self._state.message.emit(None)
            else:
                self._state.lone_model = project.model
                self._state.details_changed.emit()
                self._state.message.emit(
                    Message(
                        Text(
                            "“{name}” holds clusters but no rows. Use Apply to new file to label a table with them.",
                            name=path.name,
                        )
                    )
                )
            if home:
                self._remember(home)

        self._state.jobs.start("open", resume_project(path), show)

    def show_table(
        self, inspection: Inspection, reader: Reader | None = None, options: ReadOptions | None = None
    ) -> None:
        self.reader, self._options = reader, options or ReadOptions()
        self._state.set_table(inspection)
        doubt = next((notice for notice in inspection.table.notices if notice.preview and notice.warning), None)
        self._state.message.emit(doubt and Message(doubt.text, True, (tr("Import options…"), self.preview)))
        if inspection.table.source.path:
            self._remember(inspection.table.source.path)

    def _read(self, reader: Reader) -> None:
        def refuse(error: UserError) -> None:
            self._state.message.emit(Message(error.text, True, (tr("Import options…"), partial(self.preview, reader))))

        self._state.jobs.start(
            "open",
            open_table(reader(ReadOptions())),
            lambda inspection: self.show_table(inspection, reader),
            failed=refuse,
        )

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files()])
        asking.preferences().setValue("recent", [str(each) for each in paths][:MOST_RECENT])
        asking.remember_folder(path)

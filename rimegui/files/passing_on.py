"""The files that are meant for other people: reports and model-only files."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.base.errors import UserError
from core.base.files import make_folder
from core.base.text import Text, tr
from core.jobs.exporting import export_everything, export_report
from core.project.project import SUFFIX, Project
from core.project.saving import save_project
from rimegui.files import asking
from rimegui.files.exporting import Exporter
from rimegui.state.app_state import AppState
from rimegui.state.lanes import FileLane
from rimegui.state.messages import Message
from rimegui.state.window_calls import on_window_thread

if TYPE_CHECKING:
    from rimegui.files.reports import QtReportPainter


class Publisher(QObject):
    """The drawing code is imported where it is used, so that the first window does not wait for pyqtgraph."""

    def __init__(self, state: AppState, exporter: Exporter, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._exporter = exporter
        self._window = window

    def export_report(self) -> None:
        inspection = self._state.inspection
        explanation = self._state.explanation
        if not inspection or not explanation:
            return
        kinds = {".pdf": "PDF", ".html": tr("Web page"), ".xlsx": tr("Excel workbook")}
        stem = tr("{name} report", name=self._state.stem)
        if path := self._exporter.choose_file(tr("Export report"), stem=stem, kinds=kinds):
            self._exporter.write(path, export_report(inspection, explanation, path, painter=_painter()))

    def export_everything(self) -> None:
        """Into a new folder, so that nothing is replaced."""
        inspection = self._state.inspection
        explanation = self._state.explanation
        if not inspection or not explanation:
            return
        chosen = asking.folder_to_fill(self._window, tr("Export everything"))
        if not chosen:
            return
        try:
            folder = make_folder(chosen, tr("{name} clusters", name=self._state.stem))
        except UserError as error:
            self._state.report(error)
            return
        self._exporter.write(folder, export_everything(inspection, explanation, folder, painter=_painter()))

    def save_model(self) -> None:
        state = self._state
        stem = tr("{name} model", name=state.stem)
        kinds = {SUFFIX: tr("RimeCluster project")}
        path = asking.file_to_save(self._window, tr("Save model only"), stem=stem, kinds=kinds)
        if not path:
            return
        if path == state.project_path:
            state.tell(Message(Text("That would replace the project and its rows: choose another name."), warning=True))
            return
        saved = Message(Text("Saved the clusters, without any rows, as “{name}”.", name=path.name))
        state.jobs.start(FileLane(path), save_project(Project(state.model), path), lambda _: state.tell(saved))


def _painter() -> "QtReportPainter":
    from rimegui.files.reports import QtReportPainter

    return QtReportPainter(on_window_thread)

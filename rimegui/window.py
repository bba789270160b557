"""The main window: layout, dropping files, and closing."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from core.base.text import tr
from rimegui.actions import Actions
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.files.exporting import Exporter
from rimegui.files.language import speak_chosen_language
from rimegui.files.opening import Opener
from rimegui.files.recovery import Recovery
from rimegui.files.saving import Saver
from rimegui.panels.start import StartPage
from rimegui.panels.status import Banner, StatusBar
from rimegui.state.app_state import AppState
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import column, frame
from rimegui.widgets.theme import look

if TYPE_CHECKING:
    from rimegui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        speak_chosen_language()
        look().choose(str(asking.preferences().value("theme", "system")))
        self.state = state = AppState()
        state.setParent(self)
        self.saver = Saver(state, self)
        self.opener, self.exporter = Opener(state, self.saver, self), Exporter(state, self)
        self.recovery = Recovery(state, self.saver, self)
        #: Built once the start page is up, so that it need not wait for the charts.
        self.workspace: Workspace | None = None
        self.start_page, self.banner, self.status = StartPage(self.opener), Banner(state), StatusBar(state)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(frame(column(self.banner, (self._pages, 1), gap=0)))
        self.setStatusBar(self.status)
        self._may_close = False
        state.table_changed.connect(self._show_workspace)
        self.commands = Actions(self)
        for signal in (state.table_changed, state.edited, self.saver.changed):
            signal.connect(self._show_title)

        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        room = self.screen().availableSize() * 0.92
        self.resize(room.boundedTo(QSize(1_440, 860)))
        if not self.restoreGeometry(_remembered("geometry")) and room.height() < 760:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._show_title()
        self.recovery.offer(partial(self.opener.open_project, home=None))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            self.opener.open_path(Path(paths[0]))

    def closeEvent(self, event: QCloseEvent) -> None:
        writing = any(lane.startswith(("export", "save")) for lane in self.state.jobs.lanes)
        if not self._may_close and (not writing or self._abandons_writing()):
            self.saver.before_closing(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self.state.jobs.shut_down()
            self.recovery.close()
            asking.preferences().setValue("layout/geometry", self.saveGeometry())
            for splitter in self._splitters() if self.state.inspection else []:
                asking.preferences().setValue(f"layout/{splitter.objectName()}", splitter.saveState())

    def _abandons_writing(self) -> bool:
        return (
            asking.ask(self, tr("A file is still being written. Quit without it?"), Button.Yes | Button.No)
            == Button.Yes
        )

    def _allow_closing(self) -> None:
        """Called at once, or after saving. Within `closeEvent` the call to close does nothing."""
        self._may_close = True
        self.close()

    def _splitters(self) -> list[QSplitter]:
        return [splitter for splitter in self.findChildren(QSplitter) if splitter.objectName()]

    def build_workspace(self) -> "Workspace":
        if self.workspace is None:
            from rimegui.workspace import Workspace

            self.workspace = Workspace(self.state, self.opener, self.exporter)
            self._pages.addWidget(self.workspace)
            for splitter in self._splitters():
                splitter.restoreState(_remembered(splitter.objectName()))
        return self.workspace

    def _show_workspace(self) -> None:
        self._pages.setCurrentWidget(self.build_workspace())
        self._pages.removeWidget(self.start_page)
        self.build_workspace().columns.list.setFocus()

    def _show_title(self) -> None:
        state = self.state
        name = (
            state.project_path.name
            if state.project_path
            else state.inspection.table.source.name
            if state.inspection
            else ""
        )
        self.setWindowTitle(f"{name}{' •' * state.is_unsaved} – RimeCluster" if name else "RimeCluster")


def _remembered(name: str) -> QByteArray:
    value = asking.preferences().value(f"layout/{name}")
    return value if isinstance(value, QByteArray) else QByteArray()

"""The main window: layout, dropping files, and closing."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from core.table.table import Table
from rimegui.files.exporting import Exporter
from rimegui.files.guard import Guard
from rimegui.files.opening import Opener, local_files
from rimegui.files.passing_on import Publisher
from rimegui.files.places import preferences
from rimegui.files.reading import Reading
from rimegui.files.recovery import Recovery
from rimegui.files.saving import Saver
from rimegui.panels.banner import Banner
from rimegui.panels.start import StartPage
from rimegui.panels.status import StatusBar
from rimegui.state.app_state import AppState
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import column, frame
from rimegui.widgets.theme import look
from rimegui.window.actions import Actions
from rimegui.window.language import speak_chosen_language
from rimegui.window.menus import Menus, Toolbar
from rimegui.window.shortcuts import ShortcutGuard

if TYPE_CHECKING:
    from rimegui.window.workspace import Workspace

#: At the first start the window takes this share of the screen, up to a size that it has no use for going beyond.
SHARE_OF_SCREEN = 0.92
LARGEST_FIRST_SIZE = QSize(1_440, 860)
#: With less room than this, it needs all of the screen.
MAXIMISE_BELOW_HEIGHT = 760


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        speak_chosen_language()
        look().choose(str(preferences().value("theme", "system")))
        self.state = AppState(self)
        self.saver = Saver(self.state, self)
        self.guard = Guard(self.state, self.saver, self)
        self.opener = Opener(self.state, self.guard, self)
        self.exporter = Exporter(self.state, self)
        self.publisher = Publisher(self.state, self.exporter, self)
        self.recovery = Recovery(self.state, self)
        #: Built once the start page is up, so that it need not wait for the charts.
        self.workspace: Workspace | None = None
        self._may_close = False

        self._add_pages()
        self._add_commands()
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self._restore_geometry()

        self.state.table_changed.connect(self._show_workspace)
        self.state.document_changed.connect(self._show_title)
        self.opener.preview_wanted.connect(self._show_import_preview)
        self.opener.stack_wanted.connect(self._show_stack_editor)
        self._show_title()
        self.recovery.offer(self.opener.restore)

    def build_workspace(self) -> "Workspace":
        """Only the first call builds it."""
        if self.workspace is None:
            from rimegui.window.workspace import Workspace

            self.workspace = Workspace(self.state, self.opener, self.exporter, self._pages)
            self._pages.addWidget(self.workspace)
            for splitter in self._named_splitters():
                splitter.restoreState(_remembered_layout(splitter.objectName()))
        return self.workspace

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := local_files(event.mimeData()):
            event.acceptProposedAction()
            self.opener.open_paths(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.guard.before_closing(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self.state.jobs.shut_down()
            self.recovery.close()
            self._remember_layout()

    def _add_pages(self) -> None:
        self.start_page = StartPage(self.opener)
        self.banner = Banner(self.state)
        self.status = StatusBar(self.state)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(frame(column(self.banner, (self._pages, 1), gap=0)))
        self.setStatusBar(self.status)

    def _add_commands(self) -> None:
        self.commands = Actions(
            self,
            state=self.state,
            opener=self.opener,
            saver=self.saver,
            exporter=self.exporter,
            publisher=self.publisher,
            workspace=self.build_workspace,
        )
        self.menus = Menus(self.menuBar(), self.commands, self.opener)
        self.addToolBar(Toolbar(self.commands, self.menus.export))
        self.commands.starting.connect(self.state.finish_typing)
        self._shortcut_guard = ShortcutGuard(self.commands, self._is_a_setting, self)

    def _is_a_setting(self, field: QObject) -> bool:
        return self.workspace is not None and isinstance(field, QWidget) and self.workspace.settings.isAncestorOf(field)

    def _restore_geometry(self) -> None:
        room = self.screen().availableSize() * SHARE_OF_SCREEN
        self.resize(room.boundedTo(LARGEST_FIRST_SIZE))
        was_remembered = self.restoreGeometry(_remembered_layout("geometry"))
        if not was_remembered and room.height() < MAXIMISE_BELOW_HEIGHT:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember_layout(self) -> None:
        preferences().setValue("layout/geometry", self.saveGeometry())
        # Splitters that were never shown have no sizes worth keeping.
        if self.state.inspection:
            for splitter in self._named_splitters():
                preferences().setValue(f"layout/{splitter.objectName()}", splitter.saveState())

    def _named_splitters(self) -> list[QSplitter]:
        return [splitter for splitter in self.findChildren(QSplitter) if splitter.objectName()]

    def _allow_closing(self) -> None:
        """Called at once, or after saving. Within `closeEvent` the call to close does nothing."""
        self._may_close = True
        self.close()

    def _show_workspace(self) -> None:
        workspace = self.build_workspace()
        self._pages.setCurrentWidget(workspace)
        self._pages.removeWidget(self.start_page)
        workspace.columns.list.setFocus()

    def _show_import_preview(self, reading: Reading) -> None:
        # Imported here, so that the first window does not wait for it.
        from rimegui.dialogs.import_preview import ImportPreview

        dialog = ImportPreview(self.state.jobs, reading, self)
        dialog.chosen.connect(self.opener.use_previewed)
        dialog.open()

    def _show_stack_editor(self, lines: Table, reading: Reading) -> None:
        from rimegui.dialogs.stack import StackEditor

        dialog = StackEditor(self.state.jobs, lines, reading, self)
        dialog.chosen.connect(self.opener.use_restacked)
        dialog.open()

    def _show_title(self) -> None:
        state = self.state
        if not state.inspection:
            self.setWindowTitle(f"{state.lone_model.file_name} – RimeCluster" if state.lone_model else "RimeCluster")
            return
        name = state.project_path.name if state.project_path else state.inspection.table.source.name
        unsaved_mark = " •" if state.is_unsaved else ""
        self.setWindowTitle(f"{name}{unsaved_mark} – RimeCluster")


def _remembered_layout(name: str) -> QByteArray:
    value = preferences().value(f"layout/{name}")
    return value if isinstance(value, QByteArray) else QByteArray()

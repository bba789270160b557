"""The menus and the toolbar, and when each entry is enabled."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMenu, QToolBar, QToolButton, QWidget

from core.base.text import LANGUAGES, Text, tr
from core.readers.samples import SAMPLES
from rimegui.dialogs.texts import AboutDialog, HelpDialog
from rimegui.files import asking
from rimegui.state.app_state import Message
from rimegui.widgets.controls import literal
from rimegui.widgets.icons import icon
from rimegui.widgets.theme import look

if TYPE_CHECKING:
    from rimegui.window import MainWindow


class Actions(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, state = window, window.state
        self._conditions: dict[QAction, Callable[[], object]] = {}
        opener, saver, exporter = window.opener, window.saver, window.exporter

        def has_table() -> object:
            return state.inspection

        def has_result() -> object:
            return state.explanation and not state.is_running

        def has_model() -> object:
            return state.model and not state.is_running

        self.open = self._add(tr("Open…"), opener.choose_file, "Ctrl+O", "open")
        self.paste = self._add(tr("Paste table"), opener.paste, "Ctrl+V")
        self.options = self._add(tr("Import options…"), opener.preview, "Ctrl+I", "table", lambda: opener.reader)
        self.save = self._add(tr("Save project"), saver.save, "Ctrl+S", "save", has_table)
        self.save_as = self._add(tr("Save project as…"), saver.save_as, "Ctrl+Shift+S", None, has_table)
        self.save_model = self._add(tr("Save model only…"), saver.save_model, None, None, has_model)
        self.run = self._add(tr("Run"), self._run, "Ctrl+R", "run", has_table)
        self.stop = self._add(
            tr("Stop"), self._stop, "Esc", "stop", lambda: state.is_running or "compare" in state.jobs.lanes
        )
        self.apply = self._add(tr("Apply to new file…"), self._apply, "Ctrl+L", "apply", has_model)
        self.export_rows = self._add(tr("Labelled rows…"), exporter.export_rows, "Ctrl+E", None, has_result)
        self.export_figure = self._add(tr("Figure in view…"), self._export_figure, "Ctrl+Shift+E", None, has_result)
        self.export_report = self._add(tr("Report…"), exporter.export_report, "Ctrl+P", None, has_result)
        self.export_all = self._add(
            tr("Everything, into a folder…"), exporter.export_everything, None, None, has_result
        )
        self.export_sql = self._add(tr("SQL…"), self._export_sql, None, None, has_model)
        self.quit = self._add(tr("Quit"), window.close, "Ctrl+Q")
        self.help = self._add(tr("Help"), lambda: HelpDialog(window).show(), "F1")
        self.about = self._add(tr("About RimeCluster"), lambda: AboutDialog(window).open())
        self.undo, self.redo = (
            state.undo.createUndoAction(self, tr("Undo")),
            state.undo.createRedoAction(self, tr("Redo")),
        )
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo.setShortcuts(QKeySequence.StandardKey.Redo)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

        self._build_toolbar(self._build_menus())
        for signal in (state.table_changed, state.result_changed, state.details_changed, state.jobs.changed):
            signal.connect(self._refresh)
        look().changed.connect(self._refresh)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On Linux a text field claims Ctrl+E for "end of line". Exporting comes first."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return QKeySequence(event.keyCombination()) == self.export_rows.shortcut()
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QAbstractSpinBox):
            new.installEventFilter(self)

    def _add(
        self,
        text: str,
        action: Callable[[], object],
        shortcut: str | None = None,
        picture: str | None = None,
        condition: Callable[[], object] = lambda: True,
    ) -> QAction:
        made = QAction(text, self)
        made.triggered.connect(lambda: action())
        made.setMenuRole(QAction.MenuRole.NoRole)
        made.setIconVisibleInMenu(False)
        made.setIconText(text.rstrip("…"))
        if shortcut:
            made.setShortcut(shortcut)
            made.setToolTip(f"{made.iconText()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        if picture:
            made.setIcon(icon(picture))
        self._conditions[made] = condition
        return made

    def _build_menus(self) -> QMenu:
        window, bar = self._window, self._window.menuBar()
        file = bar.addMenu(tr("&File"))
        file.addAction(self.open)
        self._recent = file.addMenu(tr("Open recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        samples = file.addMenu(tr("Open sample"))
        for name, sample in SAMPLES.items():
            samples.addAction(str(sample.title), partial(window.opener.open_sample, name))
        for group in ([self.options], [self.save, self.save_as, self.save_model], [self.quit]):
            file.addActions(group)
            file.addSeparator()
        bar.addMenu(tr("&Edit")).addActions([self.undo, self.redo, self.paste])
        bar.addMenu(tr("&Clusters")).addActions([self.run, self.stop, self.apply])
        export = bar.addMenu(tr("E&xport"))
        export.addActions([self.export_rows, self.export_figure, self.export_report, self.export_all, self.export_sql])
        view = bar.addMenu(tr("&View"))
        for place, title in enumerate((tr("Map"), tr("Profiles"), tr("Rows"), tr("Choose K"), tr("Compare"))):
            view.addAction(
                self._add(
                    title, partial(self._show_tab, place), f"Ctrl+{place + 1}", None, lambda: window.state.inspection
                )
            )
        view.addSeparator()
        themes = {"system": tr("Follow the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.themes = self._add_preference(view.addMenu(tr("Theme")), "theme", themes, look().choose)
        languages = {"system": tr("Follow the system"), **LANGUAGES}
        later = Message(Text("The language changes the next time that RimeCluster starts."))
        menu = view.addMenu(tr("Language"))
        self.languages = self._add_preference(menu, "language", languages, lambda _: window.state.message.emit(later))
        bar.addMenu(tr("&Help")).addActions([self.help, self.about])
        return export

    def _add_preference(
        self, menu: QMenu, key: str, choices: dict[str, str], apply: Callable[[str], object]
    ) -> dict[str, QAction]:
        def choose(value: str) -> None:
            asking.preferences().setValue(key, value)
            apply(value)

        group, made = QActionGroup(menu), {}
        for value, text in choices.items():
            made[value] = group.addAction(self._add(text, partial(choose, value)))
            made[value].setCheckable(True)
            made[value].setChecked(value == asking.preferences().value(key, "system"))
        menu.addActions(group.actions())
        return made

    def _build_toolbar(self, export: QMenu) -> None:
        self.toolbar = bar = QToolBar(tr("Toolbar"), movable=False, iconSize=QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        for group in ([self.open, self.options, self.save], [self.run, self.stop]):
            bar.addActions(group)
            bar.addSeparator()
        bar.addAction(self.apply)
        self._export_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._export_button.setText(tr("Export") + " ▾")
        self._export_button.setIcon(icon("export"))
        self._export_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._export_button.setMenu(export)
        bar.addWidget(self._export_button)
        bar.widgetForAction(self.run).setProperty("role", "primary")
        self._window.addToolBar(bar)

    def _refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(bool(condition()))
        self._export_button.setEnabled(self.export_sql.isEnabled())
        self.run.setIcon(icon("run", look().theme.on_accent if self.run.isEnabled() else None))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.opener.recent_files():
            self._recent.addAction(literal(path.name), partial(self._window.opener.open_path, path))

    def _run(self) -> None:
        self._window.state.run()

    def _stop(self) -> None:
        state = self._window.state
        state.stop() if state.is_running else state.jobs.cancel("compare")

    def _show_tab(self, place: int) -> None:
        if self._window.workspace:
            self._window.workspace.tabs.setCurrentIndex(place)

    def _export_figure(self) -> None:
        if workspace := self._window.workspace:
            if not workspace.chart_in_view:
                workspace.tabs.setCurrentWidget(workspace.map)
            self._window.exporter.export_figure(workspace.chart_in_view or workspace.map.chart)

    def _apply(self) -> None:
        from rimegui.dialogs.apply import ApplyDialog

        window, model = self._window, self._window.state.model
        if model and (path := asking.file_to_open(window, tr("Apply to new file"), projects=False)):
            ApplyDialog(window.state, model, path, (window.opener, window.saver, window.exporter), window).open()

    def _export_sql(self) -> None:
        from rimegui.dialogs.sql import SqlDialog

        if model := self._window.state.model:
            SqlDialog(model, self._window.exporter.export_text, self._window).open()

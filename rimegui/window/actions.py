"""What the menus and the toolbar can do, with the keys for each, and when each is enabled."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from core.base.text import LANGUAGES, tr
from core.steps.stepped_table import SteppedTable
from rimegui.dialogs.texts import AboutDialog, HelpDialog
from rimegui.files import asking
from rimegui.files.exporting import Exporter
from rimegui.files.opening import Opener
from rimegui.files.passing_on import Publisher
from rimegui.files.places import preferences
from rimegui.files.saving import Saver
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message
from rimegui.state.table_words import lines_export_text, rows_export_text
from rimegui.widgets.controls import literal
from rimegui.widgets.icons import icon
from rimegui.widgets.theme import look
from rimegui.window.step_menu import StepMenu
from rimegui.window.tabs import DENDROGRAM_TAB, TAB_TITLES

if TYPE_CHECKING:
    from rimegui.window.workspace import Workspace


class Actions(QObject):
    #: Which actions are enabled may have changed.
    refreshed = Signal()
    #: An action is about to be performed.
    starting = Signal()

    def __init__(
        self,
        window: QWidget,
        *,
        state: AppState,
        opener: Opener,
        saver: Saver,
        exporter: Exporter,
        publisher: Publisher,
        workspace: Callable[[], "Workspace"],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._state = state
        self._opener = opener
        self._saver = saver
        self._exporter = exporter
        self._publisher = publisher
        self._workspace = workspace
        self._conditions: dict[QAction, Callable[[], bool]] = {}

        self.step_menu = StepMenu(state, opener, window)
        self._add_file_actions()
        self._add_edit_actions()
        self._add_cluster_actions()
        self._add_export_actions()
        self._add_view_actions()
        self._add_help_actions()
        for signal in (state.document_changed, state.result_changed, state.jobs.changed):
            signal.connect(self._refresh)
        state.table_changed.connect(self._name_exports)
        self._name_exports()
        self._refresh()

    def _add_file_actions(self) -> None:
        opener = self._opener
        saver = self._saver
        self.open = self._add(tr("Open…"), opener.choose_file, keys="Ctrl+O", picture="open")
        self.options = self._add(
            tr("Import options…"), opener.preview, keys="Ctrl+I", picture="table", when=lambda: opener.can_preview
        )
        self.save = self._add(tr("Save project"), saver.save, keys="Ctrl+S", picture="save", when=self._has_table)
        self.save_as = self._add(tr("Save project as…"), saver.save_as, keys="Ctrl+Shift+S", when=self._has_table)
        self.save_model = self._add(tr("Save model only…"), self._publisher.save_model, when=self._has_model)
        self.quit = self._add(tr("Quit"), self._window.close, keys="Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit_actions(self) -> None:
        state = self._state
        self.undo = self._add(tr("Undo"), state.undo, when=lambda: state.undo_description is not None)
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo = self._add(tr("Redo"), state.redo, when=lambda: state.redo_description is not None)
        self.redo.setShortcuts(QKeySequence.StandardKey.Redo)
        self.paste = self._add(tr("Paste table"), self._opener.paste, keys="Ctrl+V")

    def _add_cluster_actions(self) -> None:
        self.run = self._add(tr("Run"), self._state.run, keys="Ctrl+R", picture="run", when=self._has_table)
        self.stop = self._add(tr("Stop"), self._stop, keys="Esc", picture="stop", when=self._can_stop)
        self.apply = self._add(
            tr("Apply to new file…"), self._apply, keys="Ctrl+L", picture="apply", when=self._has_model
        )
        self.compare_runs = self._add(
            tr("Compare two runs…"), lambda: self._workspace().compare_runs(), when=lambda: len(self._state.history) > 1
        )

    def _add_export_actions(self) -> None:
        has_result = self._has_result
        self.export_rows = self._add(tr("Labelled rows…"), self._export_rows, keys="Ctrl+E", when=has_result)
        self.export_lines = self._add("", self._exporter.export_source, when=has_result)
        self.export_figure = self._add(tr("Figure in view…"), self._export_figure, keys="Ctrl+Shift+E", when=has_result)
        self.export_report = self._add(tr("Report…"), self._publisher.export_report, keys="Ctrl+P", when=has_result)
        self.export_all = self._add(tr("Everything, into a folder…"), self._export_everything, when=has_result)
        self.export_sql = self._add(tr("SQL…"), self._export_sql, when=self._has_model)

    def _add_view_actions(self) -> None:
        self.tabs = [
            self._add(str(title), partial(self._show_tab, place), keys=f"Ctrl+{place + 1}", when=self._has_table)
            for place, title in enumerate(TAB_TITLES)
        ]
        themes = {"system": tr("Follow the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.themes = self._add_preference("theme", themes, look().choose)
        languages = {"system": tr("Follow the system"), **LANGUAGES}
        # In both languages, since whoever changes it may not read the present one.
        later = Message("The language changes the next time that RimeCluster starts. 语言将在下次启动时更改。")
        self.languages = self._add_preference("language", languages, lambda _: self._state.tell(later))

    def _add_help_actions(self) -> None:
        self.help = self._add(tr("Help"), lambda: HelpDialog(self._window).show(), keys="F1")
        self.about = self._add(tr("About RimeCluster"), lambda: AboutDialog(self._window).open())
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add(
        self,
        text: str,
        perform: Callable[[], object],
        *,
        keys: str | None = None,
        picture: str | None = None,
        when: Callable[[], bool] | None = None,
    ) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(self.starting)
        # The signal would pass on whether the action is checked.
        action.triggered.connect(lambda: perform())
        # macOS would otherwise move entries to its own menu by their English words.
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setIconVisibleInMenu(False)
        action.setIconText(text.rstrip("…"))
        if keys:
            action.setShortcut(keys)
            native_keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({native_keys})")
        if picture:
            action.setIcon(icon(picture))
        if when:
            self._conditions[action] = when
        return action

    def _add_preference(self, key: str, choices: dict[str, str], apply: Callable[[str], object]) -> dict[str, QAction]:
        """An action for each value of a remembered choice. One of them is checked."""

        def choose(value: str) -> None:
            preferences().setValue(key, value)
            apply(value)

        group = QActionGroup(self)
        remembered = preferences().value(key, "system")
        actions = {}
        for value, text in choices.items():
            action = group.addAction(self._add(text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == remembered)
            actions[value] = action
        return actions

    def _refresh(self) -> None:
        for action, condition in self._conditions.items():
            action.setEnabled(condition())
        self.tabs[DENDROGRAM_TAB].setVisible(self._state.document.shows_a_tree)
        undone = self._state.undo_description
        redone = self._state.redo_description
        self.undo.setText(literal(tr("Undo {edit}", edit=undone)) if undone else tr("Undo"))
        self.redo.setText(literal(tr("Redo {edit}", edit=redone)) if redone else tr("Redo"))
        self.refreshed.emit()

    def _name_exports(self) -> None:
        """Steps give two tables to export: their own, and the source."""
        table = self._state.document.table
        self.export_lines.setVisible(isinstance(table, SteppedTable))
        if isinstance(table, SteppedTable):
            self.export_rows.setText(literal(rows_export_text(table)))
            self.export_lines.setText(literal(lines_export_text(table)))
        else:
            self.export_rows.setText(tr("Labelled rows…"))

    def _has_table(self) -> bool:
        return self._state.inspection is not None

    def _has_result(self) -> bool:
        return self._state.explanation is not None and self._state.is_settled

    def _has_model(self) -> bool:
        return self._state.model is not None and self._state.is_settled

    def _can_stop(self) -> bool:
        return self._state.jobs.is_busy(Lane.RUN, Lane.COMPARE, Lane.STEPS)

    def _stop(self) -> None:
        if self._state.is_running or self._state.is_stepping:
            self._state.stop()
        else:
            self._state.jobs.cancel(Lane.COMPARE)

    def _show_tab(self, place: int) -> None:
        self._workspace().tabs.setCurrentIndex(place)

    def _export_rows(self) -> None:
        self._exporter.export_rows(self._workspace().rows.listing())

    def _export_everything(self) -> None:
        self._publisher.export_everything(self._workspace().rows.listing())

    def _export_figure(self) -> None:
        self._workspace().export_figure_in_view()

    # These two dialogs are imported where they are used, so that the first window does not wait for them.

    def _apply(self) -> None:
        from rimegui.dialogs.apply import ApplyDialog

        model = self._state.model
        if model and (paths := asking.files_to_open(self._window, tr("Apply to new file"), projects=False)):
            dialog = ApplyDialog(
                self._window, state=self._state, model=model, paths=paths, opener=self._opener, exporter=self._exporter
            )
            dialog.open()

    def _export_sql(self) -> None:
        from rimegui.dialogs.sql import SqlDialog

        if model := self._state.model:
            SqlDialog(model, jobs=self._state.jobs, save=self._exporter.export_sql, parent=self._window).open()

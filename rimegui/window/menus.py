"""Where each action is in the menus and on the toolbar."""

from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar, QToolButton

from core.base.text import tr
from core.readers.samples import SAMPLES
from rimegui.files.opening import Opener
from rimegui.files.places import recent_files
from rimegui.widgets.controls import literal
from rimegui.widgets.icons import ICON_SIDE, icon
from rimegui.widgets.theme import look
from rimegui.window.actions import Actions


class Menus(QObject):
    def __init__(self, bar: QMenuBar, actions: Actions, opener: Opener) -> None:
        super().__init__(bar)
        self._actions = actions
        self._opener = opener
        self._fill_file_menu(bar.addMenu(tr("&File")))
        bar.addMenu(tr("&Edit")).addActions([actions.undo, actions.redo, actions.paste])
        bar.addMenu(actions.step_menu)
        bar.addMenu(tr("&Clusters")).addActions([actions.run, actions.stop, actions.compare_runs, actions.apply])
        self.export = bar.addMenu(tr("E&xport"))
        self.export.addActions([actions.export_rows, actions.export_lines])
        self.export.addActions([actions.export_figure, actions.export_report, actions.export_all, actions.export_sql])
        self._fill_view_menu(bar.addMenu(tr("&View")))
        bar.addMenu(tr("&Help")).addActions([actions.help, actions.about])

    def _fill_file_menu(self, menu: QMenu) -> None:
        actions = self._actions
        menu.addAction(actions.open)
        self.recent = menu.addMenu(tr("Open recent"))
        self.recent.aboutToShow.connect(self._list_recent_files)
        samples = menu.addMenu(tr("Open sample"))
        for name, sample in SAMPLES.items():
            samples.addAction(str(sample.title), partial(self._opener.open_sample, name))
        menu.addAction(actions.options)
        menu.addSeparator()
        menu.addActions([actions.save, actions.save_as, actions.save_model])
        menu.addSeparator()
        menu.addAction(actions.quit)

    def _fill_view_menu(self, menu: QMenu) -> None:
        menu.addActions(self._actions.tabs)
        menu.addSeparator()
        menu.addMenu(tr("Theme")).addActions(list(self._actions.themes.values()))
        menu.addMenu(tr("Language")).addActions(list(self._actions.languages.values()))

    def _list_recent_files(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(literal(path.name), partial(self._opener.open_path, path))


class Toolbar(QToolBar):
    def __init__(self, actions: Actions, export_menu: QMenu) -> None:
        super().__init__(tr("Toolbar"), movable=False, iconSize=QSize(ICON_SIDE, ICON_SIDE))
        self._actions = actions
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)

        self.step_button = _menu_button(tr("Add a step"), "steps", actions.step_menu)
        self._export_button = _menu_button(tr("Export"), "export", export_menu)

        self.addActions([actions.open, actions.options, actions.save])
        self.addWidget(self.step_button)
        self.addSeparator()
        self.addActions([actions.run, actions.stop])
        self.addSeparator()
        self.addAction(actions.apply)
        self.addWidget(self._export_button)
        self.widgetForAction(actions.run).setProperty("role", "primary")

        actions.refreshed.connect(self._refresh)
        look().changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        # SQL needs only a model, so it is enabled whenever any export is.
        self._export_button.setEnabled(self._actions.export_sql.isEnabled())
        self.step_button.setEnabled(self._actions.run.isEnabled())
        run = self._actions.run
        run.setIcon(icon("run", look().theme.on_accent if run.isEnabled() else None))


def _menu_button(text: str, picture: str, menu: QMenu) -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setText(text + " ▾")
    button.setIcon(icon(picture))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setMenu(menu)
    return button

"""The window once a table is open: settings on the left, tabs in the middle, clusters and notices on the right."""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter, QTabWidget, QToolButton

from core.base.text import tr
from rimegui.charts.base import Chart
from rimegui.files.exporting import Exporter
from rimegui.files.opening import Opener
from rimegui.panels.clusters import ClusterPanel
from rimegui.panels.columns import ColumnPanel
from rimegui.panels.notices import NoticePanel
from rimegui.panels.settings import SettingsPanel
from rimegui.state.app_state import AppState
from rimegui.views.choose_k_view import ChooseKView
from rimegui.views.compare_view import CompareView
from rimegui.views.map_view import MapView
from rimegui.views.profiles_view import ProfilesView
from rimegui.views.rows_view import RowsView
from rimegui.widgets.controls import tool
from rimegui.widgets.layouts import column, frame, scrolling


class Workspace(QSplitter):
    def __init__(self, state: AppState, opener: Opener, exporter: Exporter) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.setObjectName("workspace")
        self._state, self._exporter = state, exporter
        self.figure_buttons: dict[Chart[Any], QToolButton] = {}
        self.columns = ColumnPanel(state)
        self.settings = SettingsPanel(state, self.columns)
        self._settings_area = scrolling(self.settings)
        left = frame(column((self.columns, 1), self._settings_area, margin=10, gap=8))

        self.map = MapView(state, self._figure_button)
        self.profiles, self.rows = ProfilesView(state, self._figure_button), RowsView(state)
        self.choose_k = ChooseKView(state, self._figure_button)
        self.compare = CompareView(state, self._figure_button, exporter.export_grid)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Views"))
        titles = tr("Map"), tr("Profiles"), tr("Rows"), tr("Choose K"), tr("Compare")
        for view, title in zip((self.map, self.profiles, self.rows, self.choose_k, self.compare), titles, strict=True):
            self.tabs.addTab(view, title)

        self.clusters, self.notices = ClusterPanel(state), NoticePanel(state, opener.preview)
        right = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        right.setObjectName("findings")
        for panel in (self.clusters, self.notices):
            right.addWidget(frame(column(panel, margin=10)))
        right.setSizes([5_000, 1_600])
        for part, least, stretch in ((left, 250, 0), (self.tabs, 380, 1), (right, 250, 0)):
            part.setMinimumWidth(least)
            self.addWidget(part)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setSizes([295, 735, 336])

        self.tabs.currentChanged.connect(self._note_tab)
        self.settings.advanced_button.toggled.connect(self._fit_settings_soon)
        state.recipe_changed.connect(self._fit_settings_soon)
        state.table_changed.connect(self._restore_tab)
        state.rows_wanted.connect(self._show_rows)
        self._restore_tab()

    @property
    def chart_in_view(self) -> Chart[Any] | None:
        return next((chart for chart, button in self.figure_buttons.items() if button.isVisible() and chart.data), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_settings()

    def _fit_settings_soon(self) -> None:
        QTimer.singleShot(0, self, self._fit_settings)

    def _fit_settings(self) -> None:
        """The settings take the height that they need, and scroll once that would squeeze the columns."""
        self._settings_area.setFixedHeight(min(self.settings.sizeHint().height(), max(120, self.height() - 235)))

    def _figure_button(self, chart: Chart[Any]) -> QToolButton:
        button = self.figure_buttons[chart] = tool("picture", tr("Save or copy this figure"))
        menu = QMenu(button)
        menu.addAction(tr("Save figure…"), lambda: self._exporter.export_figure(chart))
        menu.addAction(tr("Save at another size…"), lambda: self._exporter.export_figure(chart, ask_size=True))
        menu.addAction(tr("Copy figure"), lambda: self._exporter.copy_figure(chart))
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def _note_tab(self) -> None:
        self._state.view["tab"] = self.tabs.currentIndex()

    def _restore_tab(self) -> None:
        tab = self._state.view.get("tab")
        self.tabs.setCurrentIndex(tab if isinstance(tab, int) else 0)

    def _show_rows(self) -> None:
        self.rows.show_selected()
        self.tabs.setCurrentWidget(self.rows)

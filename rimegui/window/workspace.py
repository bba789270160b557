"""The window once a table is open: settings on the left, tabs in the middle, clusters and notices on the right."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSplitter, QToolButton, QWidget

from core.base.text import tr
from rimegui.charts.base import Chart
from rimegui.dialogs.column_editor.dialog import ColumnEditor
from rimegui.dialogs.figure_button import figure_button
from rimegui.dialogs.side_by_side.runs import RunsDialog
from rimegui.files.exporting import Exporter
from rimegui.files.opening import Opener
from rimegui.panels.clusters import ClusterPanel
from rimegui.panels.columns import ColumnPanel
from rimegui.panels.notices import NoticePanel
from rimegui.panels.offer_bar import OfferBar
from rimegui.panels.settings import SettingsPanel
from rimegui.panels.steps import StepPanel
from rimegui.state.app_state import AppState
from rimegui.views.choose_k_view import ChooseKView
from rimegui.views.compare_view import CompareView
from rimegui.views.dendrogram_view import DendrogramView
from rimegui.views.map_view import MapView
from rimegui.views.profiles_view import ProfilesView
from rimegui.views.rows_view import RowsView
from rimegui.widgets.layouts import column, scrolling
from rimegui.widgets.lazy_tabs import LazyTabs
from rimegui.window.findings_side import FindingsSide
from rimegui.window.step_menu import StepMenu, open_step_editor
from rimegui.window.tabs import DENDROGRAM_TAB, TAB_TITLES

#: Of the left side, the tabs and the right side, on a screen 1,366 pixels wide.
FIRST_WIDTHS = [295, 735, 336]
NARROWEST_SIDE = 250
NARROWEST_TABS = 380
#: The settings scroll rather than leave the columns less than this, down to a height that still shows a few of them.
HEIGHT_FOR_COLUMNS = 235
LOWEST_SETTINGS = 120


class Workspace(QSplitter):
    def __init__(self, state: AppState, opener: Opener, exporter: Exporter, parent: QWidget) -> None:
        """The large parts are made inside their parents, since Qt styles every widget of a part that moves anew."""
        super().__init__(parent, childrenCollapsible=False, handleWidth=1)
        self.setObjectName("workspace")
        self._state = state
        self._opener = opener
        self._exporter = exporter
        #: Those of the tabs that have been built.
        self.figure_buttons: dict[Chart[Any], QToolButton] = {}

        self._add_part(self._build_left_side(), narrowest=NARROWEST_SIDE, stretch=0)
        self._add_part(self._build_middle(), narrowest=NARROWEST_TABS, stretch=1)
        self._add_part(self._build_right_side(), narrowest=NARROWEST_SIDE, stretch=0)
        self.setSizes(FIRST_WIDTHS)

        self.tabs.currentChanged.connect(self._note_tab)
        self.settings.advanced_button.toggled.connect(self._fit_settings_soon)
        self.settings.sizes.sizing.currentIndexChanged.connect(self._fit_settings_soon)
        self.steps.edit_wanted.connect(self._edit_step)
        self.steps.list.height_changed.connect(self._fit_settings_soon)
        self.columns.edit_wanted.connect(self._edit_columns)
        state.recipe_changed.connect(self._fit_settings_soon)
        state.document_replaced.connect(self._restore_tab)
        state.document_changed.connect(self._offer_dendrogram)
        state.rows_wanted.connect(self._show_rows)
        self._restore_tab()

    @property
    def profiles(self) -> ProfilesView:
        return self._profiles.content

    @property
    def rows(self) -> RowsView:
        return self._rows.content

    @property
    def choose_k(self) -> ChooseKView:
        return self._choose_k.content

    @property
    def compare(self) -> CompareView:
        return self._compare.content

    @property
    def dendrogram(self) -> DendrogramView:
        return self._dendrogram.content

    def export_figure_in_view(self) -> None:
        """From a tab that shows no chart, it turns to the map."""
        in_view = [chart for chart, button in self.figure_buttons.items() if button.isVisible() and chart.data]
        if in_view:
            self._exporter.export_figure(in_view[0])
        else:
            self.tabs.setCurrentWidget(self.map)
            self._exporter.export_figure(self.map.chart)

    def compare_runs(self) -> None:
        RunsDialog(self, state=self._state, exporter=self._exporter).open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_settings()

    def _add_part(self, part: QWidget, *, narrowest: int, stretch: int) -> None:
        part.setMinimumWidth(narrowest)
        self.addWidget(part)
        self.setStretchFactor(self.indexOf(part), stretch)

    def _build_left_side(self) -> QWidget:
        side = QFrame(self)
        self.steps = StepPanel(self._state, StepMenu(self._state, self._opener, self), side)
        self.columns = ColumnPanel(self._state)
        self.settings = SettingsPanel(self._state, self.columns)
        self._settings_area = scrolling(self.settings)
        side.setLayout(column(self.steps, (self.columns, 1), self._settings_area, margin=10, gap=8))
        return side

    def _build_middle(self) -> QWidget:
        middle = QFrame(self)
        self.offer = OfferBar(self._state, middle)
        middle.setLayout(column(self.offer, (self._build_tabs(middle), 1), gap=0))
        return middle

    def _build_tabs(self, parent: QWidget) -> QWidget:
        state = self._state
        exporter = self._exporter
        button = self._figure_button
        titles = map(str, TAB_TITLES)
        self.tabs = LazyTabs(parent)
        self.tabs.setAccessibleName(tr("Views"))
        # Built at once, since the window restores the sizes of its splitter.
        self.map = self.tabs.add_page(lambda: MapView(state, button), next(titles)).content
        self._profiles = self.tabs.add_page(lambda: ProfilesView(state, button), next(titles))
        self._rows = self.tabs.add_page(lambda: RowsView(state), next(titles))
        self._choose_k = self.tabs.add_page(lambda: ChooseKView(state, button), next(titles))
        self._compare = self.tabs.add_page(lambda: CompareView(state, button, exporter.export_grid), next(titles))
        self._dendrogram = self.tabs.add_page(
            lambda: DendrogramView(state, button, exporter.export_merges), next(titles)
        )
        return self.tabs

    def _build_right_side(self) -> QWidget:
        self.clusters = ClusterPanel(self._state, self.compare_runs)
        self.notices = NoticePanel(self._state, self._opener.preview)
        return FindingsSide(self._state, self.clusters, self.notices)

    def _figure_button(self, chart: Chart[Any]) -> QToolButton:
        button = figure_button(chart, self._exporter)
        self.figure_buttons[chart] = button
        return button

    def _fit_settings_soon(self) -> None:
        """Once their layout has taken in the change."""
        QTimer.singleShot(0, self, self._fit_settings)

    def _fit_settings(self) -> None:
        for_steps = 0 if self.steps.isHidden() else self.steps.sizeHint().height()
        room = max(LOWEST_SETTINGS, self.height() - HEIGHT_FOR_COLUMNS - for_steps)
        self._settings_area.setFixedHeight(min(self.settings.sizeHint().height(), room))

    def _note_tab(self) -> None:
        self._state.note_view(tab=self.tabs.currentIndex())

    def _restore_tab(self) -> None:
        tab: Any = self._state.view.get("tab")
        self._offer_dendrogram()
        is_offered = isinstance(tab, int) and tab in range(self.tabs.count()) and self.tabs.isTabVisible(tab)
        self.tabs.setCurrentIndex(tab if is_offered else 0)

    def _offer_dendrogram(self) -> None:
        has_tree = self._state.document.shows_a_tree
        if not has_tree and self.tabs.currentIndex() == DENDROGRAM_TAB:
            self.tabs.setCurrentWidget(self.map)
        if has_tree != self.tabs.isTabVisible(DENDROGRAM_TAB):
            self.tabs.setTabVisible(DENDROGRAM_TAB, has_tree)

    def _show_rows(self) -> None:
        self.rows.show_selected()
        self.tabs.setCurrentWidget(self.rows)

    def _edit_step(self, place: int | None) -> None:
        if place is None:
            self._opener.edit_stack()
        else:
            open_step_editor(self._state, self, place=place)

    def _edit_columns(self, names: list[str]) -> None:
        # A double click on a column's pencil asks twice.
        if not any(editor.isVisible() for editor in self.findChildren(ColumnEditor)):
            ColumnEditor(self._state, names, self).open()

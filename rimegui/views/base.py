"""What the tabs share."""

import textwrap
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, QTimer, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from core.base.text import tr
from core.export.grids import Figure, Grid
from rimegui.panels.column_list import Index
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import tip
from rimegui.widgets.theme import mark_pixmap

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class View(QWidget):
    """Redraws only while it is in sight, and however fast the signals come, at most eight times a second while
    the engine needs the cores."""

    def __init__(self, state: AppState, *signals: SignalInstance) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._state, self._stale = state, True
        self._pause = QTimer(self, singleShot=True, interval=125)
        self._pause.timeout.connect(self._catch_up)
        for signal in signals:
            signal.connect(self.invalidate)
        state.jobs.changed.connect(self._catch_up)
        # A hidden view must not hold on to the last table.
        state.table_changed.connect(self.forget)

    def invalidate(self) -> None:
        self._stale = True
        if not (self._pause.isActive() and self._state.jobs.lanes.keys() & {"run", "compare"}):
            self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self._refresh()
            self._pause.start()

    def forget(self) -> None:
        """Let go of what belongs to the last table."""

    def _refresh(self) -> None:
        raise NotImplementedError


class _GridModel(QAbstractTableModel):
    grid = Grid("", [], [])
    marks: list[int] = []  # noqa: RUF012 (replaced, never changed)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.grid.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.grid.header):
            name = self.grid.header[section]
            return {
                Qt.ItemDataRole.DisplayRole: textwrap.fill(name, 18, max_lines=2, placeholder="…"),
                Qt.ItemDataRole.ToolTipRole: tip(name),
            }.get(role)  # type: ignore[call-overload]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.grid.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return str(cell)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(cell)
        if role == Qt.ItemDataRole.TextAlignmentRole and isinstance(cell, Figure):
            return RIGHT
        if role == Qt.ItemDataRole.DecorationRole and index.column() == 0 and index.row() < len(self.marks):
            return mark_pixmap(self.marks[index.row()], 4.5, 2.0)
        return None


class GridView(QTableView):
    """A small table of figures. Ctrl+C copies it."""

    def __init__(self, purpose: str, stretch: int | None = None) -> None:
        """The column `stretch` takes the spare width, and wraps."""
        super().__init__(wordWrap=stretch is not None)
        self._model, self._stretch = _GridModel(self), stretch
        self.setModel(self._model)
        self.setAccessibleName(purpose or tr("Table"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMaximumSectionSize(2_000 if stretch is not None else 330)
        self.horizontalHeader().setResizeContentsPrecision(30)

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid, marks: list[int] | None = None) -> None:
        """`marks` are the rows' places in the palette."""
        self._model.beginResetModel()
        self._model.grid, self._model.marks = grid, marks or []
        self._model.endResetModel()
        for c in range(min(len(grid.header), 45)):
            self.resizeColumnToContents(c)
        if self._stretch is not None and grid.header:
            self.setColumnWidth(0, min(self.columnWidth(0), 230))
            self.horizontalHeader().setSectionResizeMode(self._stretch, QHeaderView.ResizeMode.Stretch)
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText(self.grid.tabbed())
        else:
            super().keyPressEvent(event)

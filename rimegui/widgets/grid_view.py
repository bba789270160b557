"""A small table of figures, as the tabs and dialogs show it."""

import textwrap
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.base.text import tr
from core.export.grids import Figure, Grid
from rimegui.widgets.controls import tip
from rimegui.widgets.items import RIGHT, Index
from rimegui.widgets.theme import mark_pixmap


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

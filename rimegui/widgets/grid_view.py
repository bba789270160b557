"""A small table of figures, as the tabs and dialogs show it."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.base.text import tr
from core.export.grids import Figure, Grid
from rimegui.widgets.controls import tip
from rimegui.widgets.items import ALIGNMENT, DECORATION, RIGHT, TEXT, TOOLTIP, Index
from rimegui.widgets.marks import cell_mark

#: Fitting a column to its contents reads its cells, so only so many columns and rows are measured.
_MEASURED_COLUMNS = 45
_MEASURED_ROWS = 30
#: In pixels.
_WIDEST_COLUMN = 330
_WIDEST_STRETCHED_COLUMN = 2_000
_WIDEST_BESIDE_STRETCHED = 230


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", [], [])
        self._marks: Sequence[int] = ()

    def show(self, grid: Grid, marks: Sequence[int]) -> None:
        self.beginResetModel()
        self.grid = grid
        self._marks = marks
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.grid.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> str | None:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.grid.header):
            return None
        heading = self.grid.header[section]
        if role == TEXT:
            return textwrap.fill(heading, width=18, max_lines=2, placeholder="…")
        if role == TOOLTIP:
            return tip(heading)
        return None

    def data(self, index: Index, role: int = TEXT) -> object:
        cell = self.grid.rows[index.row()][index.column()]
        if role == TEXT:
            return str(cell)
        if role == TOOLTIP:
            return tip(cell)
        if role == ALIGNMENT and isinstance(cell, Figure):
            return RIGHT
        if role == DECORATION and index.column() == 0 and index.row() < len(self._marks):
            return cell_mark(self._marks[index.row()])
        return None


class GridView(QTableView):
    """Ctrl+C copies all of it."""

    def __init__(self, purpose: str, stretch: int | None = None) -> None:
        """The column `stretch` takes the spare width, and wraps."""
        super().__init__(wordWrap=stretch is not None)
        self._stretch = stretch
        self._model = _GridModel(self)
        self.setModel(self._model)
        self.setAccessibleName(purpose or tr("Table"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        headings = self.horizontalHeader()
        headings.setHighlightSections(False)
        headings.setMaximumSectionSize(_WIDEST_COLUMN if stretch is None else _WIDEST_STRETCHED_COLUMN)
        headings.setResizeContentsPrecision(_MEASURED_ROWS)

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid, marks: Sequence[int] = ()) -> None:
        """`marks` says, for each row, which cluster's mark stands before it."""
        self._model.show(grid, marks)
        for column in range(min(len(grid.header), _MEASURED_COLUMNS)):
            self.resizeColumnToContents(column)
        if self._stretch is not None and grid.header:
            self.setColumnWidth(0, min(self.columnWidth(0), _WIDEST_BESIDE_STRETCHED))
            self.horizontalHeader().setSectionResizeMode(self._stretch, QHeaderView.ResizeMode.Stretch)
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText(self.grid.tabbed())
        else:
            super().keyPressEvent(event)

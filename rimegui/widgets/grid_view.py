"""A small table of figures, as the tabs and dialogs show it."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from core.base.formatting import shorten
from core.base.text import tr
from core.export.grids import Figure, Grid
from rimegui.widgets.controls import set_role, tip
from rimegui.widgets.items import ALIGNMENT, BACKGROUND, DECORATION, RIGHT, TEXT, TOOLTIP, Index
from rimegui.widgets.marks import cell_mark
from rimegui.widgets.theme import look

#: Fitting a column to its contents reads its cells, so only so many columns and rows are measured.
_MEASURED_COLUMNS = 45
_MEASURED_ROWS = 30
#: In pixels.
_WIDEST_COLUMN = 330
_WIDEST_STRETCHED_COLUMN = 2_000
_WIDEST_BESIDE_STRETCHED = 230
#: In characters.
_LONGEST_ROW_HEADING = 44

#: For each row, the cluster whose mark stands in a cell, if any does.
Marks = Sequence[int | None]


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", [], [])
        #: For each of the first columns, each row's.
        self._marks: Sequence[Marks] = ()
        self.is_in_pairs = False

    def show(self, grid: Grid, marks: Sequence[Marks]) -> None:
        self.beginResetModel()
        self.grid = grid
        self._marks = marks
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.grid.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> object:
        if orientation == Qt.Orientation.Vertical and self.is_in_pairs and section < len(self.grid.rows):
            return self._row_heading(section, role)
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
        if role == DECORATION and index.column() < len(self._marks):
            marks = self._marks[index.column()]
            mark = marks[index.row()] if index.row() < len(marks) else None
            return None if mark is None else cell_mark(mark)
        if role == BACKGROUND and self.is_in_pairs and index.row() // 2 % 2:
            return QColor(look().theme.hover)
        return None

    def _row_heading(self, row: int, role: int) -> object:
        if role == TEXT:
            return shorten(str(self.grid.rows[row][0]), _LONGEST_ROW_HEADING)
        return self.data(self.index(row, 0), role)


class _TrueColours(QStyledItemDelegate):
    """Qt would tint the mark of a selected row, which could make it another cluster's colour."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if mark := index.data(DECORATION):
            icon = QIcon(mark)
            icon.addPixmap(mark, QIcon.Mode.Selected)
            option.icon = icon


class GridView(QTableView):
    """Ctrl+C copies all of it."""

    def __init__(self, purpose: str, stretch: int | None = None) -> None:
        """The column `stretch` takes the spare width, and wraps."""
        super().__init__(wordWrap=stretch is not None)
        self._stretch = stretch
        self._model = _GridModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_TrueColours(self))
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

    def show_in_pairs(self) -> None:
        """Shade the rows two by two, and keep the first column in view while the others scroll."""
        self._model.is_in_pairs = True
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setHighlightSections(False)
        set_role(self.verticalHeader(), "names")
        self.verticalHeader().show()

    def show_grid(self, grid: Grid, marks: Marks = (), second_marks: Marks = ()) -> None:
        """`marks` says, for each row, which cluster's mark stands before it, and `second_marks` in its next cell."""
        self._model.show(grid, (marks, second_marks))
        self.setColumnHidden(0, self._model.is_in_pairs)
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

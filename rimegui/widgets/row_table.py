"""The rows of a user's table, however many."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from core.base.arrays import Indices, Mask
from core.base.formatting import abridge
from core.base.text import tr
from core.export.labelled import Added
from core.table.table import Column
from rimegui.widgets.controls import tip
from rimegui.widgets.items import ALIGNMENT, BACKGROUND, DECORATION, RIGHT, TEXT, TOOLTIP, Index
from rimegui.widgets.marks import cell_mark
from rimegui.widgets.theme import look

#: In characters. A cell may hold pages of text, which would be slow to lay out and could not be read.
_LONGEST_CELL = 300
_LONGEST_TIP = 2_000
#: A text up to this long is taken to fit in its cell, and gets no tooltip.
_LONGEST_WITHOUT_TIP = 20
#: Fitting a column to its contents reads its cells, so only this much is measured.
_MEASURED_COLUMNS = 200
_MEASURED_ROWS = 20
_MEASURED_VALUES = 40
_MEASURED_CHARACTERS = 60
#: In pixels.
_WIDEST_COLUMN = 260


class RowModel(QAbstractTableModel):
    """Reads each cell from the table as it comes into view."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column | Added] = []
        self.headings: list[str] = []
        #: The source row at each place.
        self.order: Indices = np.empty(0, np.int64)
        #: By source row, those that are highlighted.
        self.lit: Mask | None = None

    def show(self, columns: Sequence[Column | Added], order: Indices, notes: Sequence[str] = ()) -> None:
        """`notes` go under the columns' names."""
        self.beginResetModel()
        self.columns = list(columns)
        self.order = order
        self.headings = [abridge(column.name, 30) for column in columns]
        for place, note in enumerate(notes[: len(columns)]):
            self.headings[place] += f"\n{note}"
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> object:
        if orientation == Qt.Orientation.Vertical:
            return self._row_heading(section, role)
        return self._column_heading(section, role)

    def data(self, index: Index, role: int = TEXT) -> object:
        row = int(self.order[index.row()])
        column = self.columns[index.column()]
        if role == TEXT:
            return _cell_text(column, row)[:_LONGEST_CELL]
        if role == TOOLTIP:
            text = _cell_text(column, row)
            return tip(text[:_LONGEST_TIP]) if len(text) > _LONGEST_WITHOUT_TIP else None
        if role == ALIGNMENT and column.values is not None:
            return RIGHT
        if role == BACKGROUND and self.lit is not None and self.lit[row]:
            return QColor(look().theme.selected)
        if role == DECORATION and index.column() == 0 and isinstance(column, Added):
            cluster = int(column.codes[row])
            return cell_mark(cluster) if cluster >= 0 else None
        return None

    def _row_heading(self, place: int, role: int) -> object:
        if role == TEXT and place < len(self.order):
            return f"{self.order[place] + 1:,}"
        if role == ALIGNMENT:
            return RIGHT
        return None

    def _column_heading(self, place: int, role: int) -> str | None:
        if place >= len(self.columns):
            return None
        if role == TEXT:
            return self.headings[place]
        if role == TOOLTIP:
            return tip(self.columns[place].name)
        return None


def row_table(model: RowModel) -> QTableView:
    table = QTableView(wordWrap=False)
    table.setModel(model)
    table.setAccessibleName(tr("Rows"))
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    table.setTabKeyNavigation(False)
    table.setCornerButtonEnabled(False)
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
    for header in (table.horizontalHeader(), table.verticalHeader()):
        header.setHighlightSections(False)
        # A header that watches the selection asks about every row of a column each time that it paints.
        header.setSelectionModel(QItemSelectionModel(model, header))
    return table


def fit_columns(table: QTableView, model: RowModel) -> None:
    """Make each column wide enough for its heading and its first cells."""
    metrics = table.fontMetrics()
    for place, column in enumerate(model.columns[:_MEASURED_COLUMNS]):
        longest = max(_first_texts(column), key=len)[:_MEASURED_CHARACTERS]
        cell_width = metrics.horizontalAdvance(longest) + 20
        # A heading also needs room for the arrow that shows the sorting.
        heading_width = metrics.size(0, model.headings[place]).width() + 34
        table.setColumnWidth(place, min(max(heading_width, cell_width), _WIDEST_COLUMN))


def _cell_text(column: Column | Added, row: int) -> str:
    if isinstance(column, Added):
        return column.text(row)
    return column.cells[row].as_py()


def _first_texts(column: Column | Added) -> Sequence[str]:
    if isinstance(column, Added):
        return column.texts[:_MEASURED_VALUES]
    return column.cells[:_MEASURED_ROWS].to_pylist()

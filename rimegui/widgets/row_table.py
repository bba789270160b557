"""The rows of a user's table, however many."""

from collections.abc import Collection, Sequence

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from core.base.arrays import Indices, Mask
from core.base.text import tr
from core.export.labelled import Added
from core.export.shown_cells import reads_as_numbers, shown_cell
from core.prepare.titles import NO_TITLES, Titles
from core.table.table import Column
from rimegui.widgets.controls import tip
from rimegui.widgets.items import ALIGNMENT, BACKGROUND, DECORATION, RIGHT, TEXT, TOOLTIP, Index
from rimegui.widgets.made_numbers import MadeNumbers
from rimegui.widgets.marks import cell_mark
from rimegui.widgets.theme import look

#: In characters. A cell may hold pages of text, which would be slow to lay out and could not be read.
_LONGEST_CELL = 300
_LONGEST_TIP = 2_000
_LONGEST_HEADING = 30
#: A text up to this long is taken to fit in its cell, and gets no tooltip.
_LONGEST_WITHOUT_TIP = 20
#: Fitting a column to its contents reads its cells, so only this much is measured.
_MEASURED_COLUMNS = 200
_MEASURED_ROWS = 20
_MEASURED_VALUES = 40
_MEASURED_CHARACTERS = 60
#: In pixels.
_WIDEST_COLUMN = 260
#: Our own texts are read in full: a cluster's name, or why a row has none.
_WIDEST_ADDED_COLUMN = 400


class RowModel(QAbstractTableModel):
    """Reads each cell from the table as it comes into view."""

    def __init__(self, marked_columns: int = 1) -> None:
        """So many of the first columns, if they are ours, hold clusters and show their marks."""
        super().__init__()
        self._marked_columns = marked_columns
        self.columns: list[Column | Added] = []
        self._notes: Sequence[str] = ()
        self._titles = NO_TITLES
        #: By name, for the columns of numbers that a formula made. Each is worked out as it comes into view.
        self._made: dict[str, MadeNumbers | None] = {}
        #: The source row at each place.
        self.order: Indices = np.empty(0, np.int64)
        #: By source row, those that are highlighted.
        self.lit: Mask | None = None

    def show(
        self,
        columns: Sequence[Column | Added],
        order: Indices,
        notes: Sequence[str] = (),
        *,
        made: Collection[str] = (),
    ) -> None:
        """`notes` go under the columns' names. `made` names the columns of numbers that a formula made."""
        self.beginResetModel()
        self.columns = list(columns)
        self.order = order
        self._notes = notes
        self._made = dict.fromkeys(made)
        self.endResetModel()

    def retitle(self, titles: Titles) -> None:
        """Call the columns and their values by these from now on. The view stays where it is."""
        self._titles = titles
        if self.columns:
            last = len(self.columns) - 1
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)
            if len(self.order):
                self.dataChanged.emit(self.index(0, 0), self.index(len(self.order) - 1, last))

    @property
    def headings(self) -> list[str]:
        return [self.heading(place) for place in range(len(self.columns))]

    def heading(self, place: int) -> str:
        column = self.columns[place]
        titles = NO_TITLES if isinstance(column, Added) else self._titles
        return "\n".join([titles.short(column.name, _LONGEST_HEADING), *self._notes[place : place + 1]])

    def first_texts(self, place: int) -> Sequence[str]:
        """Enough of a column's cells to judge its width by."""
        column = self.columns[place]
        if isinstance(column, Added):
            return column.texts[:_MEASURED_VALUES]
        return [self._cell_text(column, row) for row in range(min(_MEASURED_ROWS, len(column.cells)))]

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
            return self._cell_text(column, row)[:_LONGEST_CELL]
        if role == TOOLTIP:
            return self._cell_tip(column, row)
        if role == ALIGNMENT and self._is_numeric(column):
            return RIGHT
        if role == BACKGROUND and self.lit is not None and self.lit[row]:
            return QColor(look().theme.selected)
        if role == DECORATION and index.column() < self._marked_columns and isinstance(column, Added):
            cluster = int(column.codes[row])
            return cell_mark(column.palette[cluster]) if cluster >= 0 else None
        return None

    def _cell_text(self, column: Column | Added, row: int) -> str:
        if isinstance(column, Added):
            return column.text(row)
        shown = shown_cell(column, row, self._titles.values(column.name))
        if column.name not in self._made or shown != column.cells[row].as_py():
            return shown
        numbers = self._made[column.name] or MadeNumbers(column)
        self._made[column.name] = numbers
        return numbers.text(row)

    def _cell_tip(self, column: Column | Added, row: int) -> str | None:
        text = self._cell_text(column, row)
        if isinstance(column, Column) and text != (cell := column.cells[row].as_py()):
            if column.name in self._made:
                return tip(cell)
            return tip("\n".join([text[:_LONGEST_TIP], tr("Code: {code}", code=cell[:_LONGEST_TIP])]))
        return tip(text[:_LONGEST_TIP]) if len(text) > _LONGEST_WITHOUT_TIP else None

    def _is_numeric(self, column: Column | Added) -> bool:
        if isinstance(column, Added):
            return column.values is not None
        return reads_as_numbers(column, self._titles.values(column.name))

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
            return self.heading(place)
        if role == TOOLTIP:
            column = self.columns[place]
            return tip(column.name if isinstance(column, Added) else self._titles.with_name(column.name))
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
    for place in range(min(len(model.columns), _MEASURED_COLUMNS)):
        longest = max(model.first_texts(place), key=len)[:_MEASURED_CHARACTERS]
        cell_width = metrics.horizontalAdvance(longest) + 20
        # A heading also needs room for the arrow that shows the sorting.
        heading_width = metrics.size(0, model.heading(place)).width() + 34
        widest = _WIDEST_ADDED_COLUMN if isinstance(model.columns[place], Added) else _WIDEST_COLUMN
        table.setColumnWidth(place, min(max(heading_width, cell_width), widest))

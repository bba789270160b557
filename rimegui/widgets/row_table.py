"""The rows of a user's table, however many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from core.base.arrays import Indices, Mask
from core.base.formatting import abridge
from core.base.text import tr
from core.export.labelled import Added
from core.table.table import Column
from rimegui.widgets.controls import tip
from rimegui.widgets.items import RIGHT, Index
from rimegui.widgets.theme import look, mark_pixmap

_DISPLAY, _ALIGN = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_BACKGROUND, _MARK, _TIP = Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.DecorationRole, Qt.ItemDataRole.ToolTipRole


class RowModel(QAbstractTableModel):
    """Reads each cell from the table as it comes into view."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column | Added] = []
        self.headings: list[str] = []
        #: The source row at each place.
        self.order: Indices = np.empty(0, np.int64)
        self.lit: Mask | None = None

    def show(self, columns: list[Column | Added], order: Indices, notes: Sequence[str] = ()) -> None:
        """`notes` go under the columns' names."""
        self.beginResetModel()
        self.columns, self.order = columns, order
        self.headings = ["\n".join([abridge(x.name, 30), *notes[c : c + 1]]) for c, x in enumerate(columns)]
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == _DISPLAY and section < len(self.order):
                return f"{self.order[section] + 1:,}"
            return RIGHT if role == _ALIGN else None
        if section < len(self.columns) and role in (_DISPLAY, _TIP):
            return self.headings[section] if role == _DISPLAY else tip(self.columns[section].name)
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        source, shown = int(self.order[index.row()]), self.columns[index.column()]
        if role in (_DISPLAY, _TIP):
            text = shown.text(source) if isinstance(shown, Added) else shown.cells[source].as_py()
            return text[:300] if role == _DISPLAY else tip(text[:2_000]) if len(text) > 20 else None
        if role == _ALIGN and shown.values is not None:
            return RIGHT
        if role == _BACKGROUND and self.lit is not None and self.lit[source]:
            return QColor(look().theme.selected)
        if role == _MARK and index.column() == 0 and isinstance(shown, Added) and shown.codes[source] >= 0:
            return mark_pixmap(int(shown.codes[source]), 4.5, 2.0)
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
        header.setSelectionModel(type(table.selectionModel())(model, header))
    return table


def fit_columns(table: QTableView, model: RowModel) -> None:
    metrics = table.fontMetrics()
    for c, shown in enumerate(model.columns[:200]):
        texts = list(shown.texts[:40]) if isinstance(shown, Added) else shown.cells[:20].to_pylist()
        widest = max(
            metrics.size(0, model.headings[c]).width() + 34, metrics.horizontalAdvance(max(texts, key=len)[:60]) + 20
        )
        table.setColumnWidth(c, min(widest, 260))

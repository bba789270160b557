"""A column's values with their ticks and counts, however many there are."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from core.base.arrays import Indices, Mask
from core.base.formatting import shorten
from core.base.text import tr
from core.steps.choices.values import ValueList
from rimegui.widgets.controls import tip
from rimegui.widgets.items import RIGHT, TEXT, TOOLTIP, Index
from rimegui.widgets.theme import look
from rimegui.widgets.ticks import paint_tick

TICK = Qt.ItemDataRole.CheckStateRole
#: In characters. A cell may hold pages of text.
_LONGEST_TITLE = 200
# In pixels.
_TICK_ROOM = 30
_PADDING = 8


class ValueModel(QAbstractTableModel):
    """It lists the values that match the search. The others keep their ticks."""

    ticked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.values: ValueList | None = None
        self.is_ticked: Mask = np.empty(0, bool)
        self._listed: Indices = np.empty(0, np.int64)

    def show(self, values: ValueList | None) -> None:
        self.values = values
        self.is_ticked = values.is_named.copy() if values else np.empty(0, bool)
        self.search("")

    def search(self, text: str) -> None:
        self.beginResetModel()
        self._listed = self.values.matching(text) if self.values else np.empty(0, np.int64)
        self.endResetModel()

    def toggle(self, row: int) -> None:
        self.is_ticked[self._listed[row]] ^= True
        self.dataChanged.emit(self.index(row, 0), self.index(row, 0))
        self.ticked.emit()

    def tick_listed(self, is_ticked: bool) -> None:
        if len(self._listed):
            self.is_ticked[self._listed] = is_ticked
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._listed) - 1, 0))
            self.ticked.emit()

    def first_ticked_row(self) -> int:
        """Or else the first row."""
        return int(np.argmax(self.is_ticked[self._listed])) if len(self._listed) else 0

    def count_at(self, row: int) -> int:
        assert self.values
        return int(self.values.counts[self._listed[row]])

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._listed)

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def data(self, index: Index, role: int = TEXT) -> object:
        assert self.values
        place = int(self._listed[index.row()])
        if role == TEXT:
            return shorten(self.values.title(place), _LONGEST_TITLE)
        if role == TOOLTIP:
            return tip(shorten(self.values.title(place), _LONGEST_TITLE))
        if role == TICK:
            return Qt.CheckState.Checked if self.is_ticked[place] else Qt.CheckState.Unchecked
        return None


class _ValueDelegate(QStyledItemDelegate):
    def __init__(self, model: ValueModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = look().theme
        cell = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(cell, QColor(theme.hover))
        paint_tick(painter, QRect(cell.left(), cell.top(), _TICK_ROOM, cell.height()), self._model.data(index, TICK))

        area = cell.adjusted(_TICK_ROOM, 0, -_PADDING, 0)
        count = f"{self._model.count_at(index.row()):,}"
        painter.setPen(QColor(theme.muted))
        painter.drawText(area, RIGHT, count)
        metrics = painter.fontMetrics()
        room = area.width() - metrics.horizontalAdvance(count) - _PADDING
        title = metrics.elidedText(index.data(TEXT), Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(theme.text))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()


class ValueView(QTableView):
    """A click anywhere in a row, or the space bar, ticks it. A list view would lay out every row."""

    def __init__(self, model: ValueModel) -> None:
        super().__init__(showGrid=False)
        self._model = model
        self.setModel(model)
        self.setItemDelegate(_ValueDelegate(model, self))
        self.setAccessibleName(tr("Values"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setSelectionModel(QItemSelectionModel(model, header))
        self.clicked.connect(self._toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would ask for every value's text in turn. The search box is for that."""

    def _toggle(self, index: Index) -> None:
        if index.isValid():
            self._model.toggle(index.row())

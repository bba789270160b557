"""The column editor's list of values, with what the pointer and the keys do in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView

from core.base.text import tr
from core.prepare.editing.distribution import Distribution
from rimegui.dialogs.column_editor.level_delegate import LevelDelegate
from rimegui.dialogs.column_editor.level_model import LevelModel, Part

# In pixels. The value and its label share what is left, as their texts need it, but each has room to be clicked.
_NARROWEST_TEXT = 90
_AROUND_TEXT = 40
_WIDTHS = {Part.POINT: 78, Part.CELLS: 180, Part.MISSING: 66}
_ROW_PADDING = 11
#: In characters, which is more than a cell shows.
_LONGEST_MEASURED = 60
#: With any of these held, the arrows move the value instead of the selection.
_MOVING = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class LevelTable(QTableView):
    #: With the level that was moved, if one was. The model has the new order.
    reordered = Signal(str)

    def __init__(self, model: LevelModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model = model
        #: While a value is held by the pointer: where it was picked up, and where it is now.
        self._picked_at: int | None = None
        self._held_at = 0
        #: What arrived while a value was held. It would have moved the rows under the pointer.
        self._postponed: Distribution | None = None
        self.setAccessibleName(tr("Values"))
        self.setTabKeyNavigation(False)
        self.setModel(model)
        self.setItemDelegate(LevelDelegate(model, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + _ROW_PADDING)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Part.LABEL, QHeaderView.ResizeMode.Stretch)
        for part, width in _WIDTHS.items():
            header.resizeSection(part, width)

    def show_distribution(self, distribution: Distribution) -> None:
        if self._picked_at is not None:
            self._postponed = distribution
            return
        if len(distribution.levels) != len(self._model.levels):
            self.finish_typing()
        with self._keeping_selection():
            self._model.show(distribution)
        self.setColumnHidden(Part.POINT, not self._model.is_scale)
        self.setColumnHidden(Part.MISSING, not distribution.may_be_coded)
        self._share_width()

    def reverse(self) -> None:
        with self._keeping_selection():
            self._model.reverse()
        self.reordered.emit("")

    def move_current(self, step: int) -> None:
        self.finish_typing()
        place = self.currentIndex().row()
        if self._model.can_reorder and place >= 0 and 0 <= place + step < len(self._model.levels):
            self._model.move(place, place + step)
            self.scrollTo(self.currentIndex())
            self.reordered.emit(self._model.levels[place + step].level)

    def finish_typing(self) -> None:
        """On a Mac a button does not take the focus, so a cell may still be open when one is clicked."""
        for field in self.findChildren(QLineEdit):
            if field.isVisible():
                self.commitData(field)
                self.closeEditor(field, QAbstractItemDelegate.EndEditHint.NoHint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    @contextmanager
    def _keeping_selection(self) -> Iterator[None]:
        """It stays with its value, wherever that goes."""
        current = self.currentIndex()
        level = self._model.levels[current.row()].level if current.isValid() else None
        scrolled = self.verticalScrollBar().value()
        yield
        self.verticalScrollBar().setValue(scrolled)
        place = self._model.place_of(level)
        if place is not None and place != self.currentIndex().row():
            self.setCurrentIndex(self._model.index(place, current.column()))

    def _share_width(self) -> None:
        def width_of(texts: Iterable[str]) -> int:
            longest = max(texts, key=len, default="")
            return max(_NARROWEST_TEXT, self.fontMetrics().horizontalAdvance(longest) + _AROUND_TEXT)

        room = self.viewport().width() - sum(map(self.columnWidth, _WIDTHS))
        for_values = width_of(level.level[:_LONGEST_MEASURED] for level in self._model.levels)
        for_labels = width_of(" / ".join(level.labels)[:_LONGEST_MEASURED] for level in self._model.levels)
        self.setColumnWidth(Part.VALUE, min(for_values, max(room // 2, room - for_labels)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        key = Qt.Key(event.key())
        if key in _STEPS and event.modifiers() & _MOVING:
            self.move_current(_STEPS[key])
        elif key == Qt.Key.Key_Space and current.isValid():
            self._model.toggle(current.row())
        else:
            is_typing = key == Qt.Key.Key_F2 or (event.text().isprintable() and bool(event.text()))
            if is_typing and current.isValid() and current.column() != Part.POINT:
                self.setCurrentIndex(current.siblingAtColumn(Part.LABEL))
            super().keyPressEvent(event)

    # Dragging is done here and not by Qt's drag and drop, so that the other values make way as the pointer moves.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        if index.column() == Part.MISSING:
            self._model.toggle(index.row())
        elif self._model.can_reorder:
            self._picked_at = index.row()
            self._held_at = index.row()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a tick are two clicks."""
        if self.indexAt(event.position().toPoint()).column() == Part.MISSING:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._picked_at is None:
            super().mouseMoveEvent(event)
            return
        # Beyond the ends of the view, the value goes on past rows that are out of sight.
        y = event.position().y() + self.verticalOffset()
        place = min(max(0, int(y // self.rowHeight(0))), len(self._model.levels) - 1)
        if place != self._held_at:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._model.move(self._held_at, place)
            self._held_at = place
            self.scrollTo(self._model.index(place, Part.VALUE))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        has_moved = self._picked_at not in (None, self._held_at)
        postponed = self._postponed
        self._picked_at = None
        self._postponed = None
        self.viewport().unsetCursor()
        if has_moved:
            self.reordered.emit(self._model.levels[self._held_at].level)
        elif postponed:
            self.show_distribution(postponed)

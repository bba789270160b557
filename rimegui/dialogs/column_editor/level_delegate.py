"""Paints the bars and ticks of the column editor's list, and makes the fields in which its cells are typed."""

from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, QRegularExpression, Qt
from PySide6.QtGui import QColor, QPainter, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from rimegui.dialogs.column_editor.level_model import EDIT, TICK, LevelModel, Part
from rimegui.widgets.items import RIGHT, TEXT, Index
from rimegui.widgets.theme import faded, look
from rimegui.widgets.ticks import paint_tick

# In pixels.
_PADDING = 6
_BAR_HEIGHT = 12
#: A point, or the start of one.
_NUMBER = r"-?\d{0,9}(\.\d{0,6})?"


class _CellField(QLineEdit):
    def __init__(self, level: str, part: Part, parent: QWidget) -> None:
        super().__init__(parent)
        self.level = level
        self.part = part
        self.setProperty("role", "cell")
        if part == Part.POINT:
            self.setValidator(QRegularExpressionValidator(QRegularExpression(_NUMBER), self))


class LevelDelegate(QStyledItemDelegate):
    def __init__(self, model: LevelModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = _CellField(self._model.levels[index.row()].level, Part(index.column()), parent)
        field.setText(index.data(EDIT))
        return field

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Qt would overwrite what is being typed whenever an earlier edit has been worked out."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, _CellField) and editor.isModified():
            editor.setModified(False)
            self._model.enter(editor.level, editor.part, editor.text())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() not in (Part.CELLS, Part.MISSING):
            super().paint(painter, option, index)
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(look().theme.selected))
        if index.column() == Part.CELLS:
            self._paint_cells(painter, option.rect.adjusted(_PADDING, 0, -_PADDING, 0), index)
        elif (tick := self._model.data(index, TICK)) is not None:
            paint_tick(painter, option.rect, tick)
        painter.restore()

    def _paint_cells(self, painter: QPainter, area: QRect, index: Index) -> None:
        """A bar, the count and the share."""
        theme = look().theme
        model = self._model
        level = model.levels[index.row()]
        metrics = painter.fontMetrics()
        share_width = metrics.horizontalAdvance(">99.9%")
        count_width = metrics.horizontalAdvance(f"{model.most_rows:,}") + _PADDING
        room = max(0, area.width() - share_width - count_width)
        length = max(2.0, room * level.rows / model.most_rows) if level.rows else 0
        bar = QRectF(area.left(), area.center().y() + 1 - _BAR_HEIGHT / 2, length, _BAR_HEIGHT)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(theme.accent if model.counts(level) else theme.warning, 0.75))
        painter.drawRoundedRect(bar, 2, 2)
        painter.setPen(QColor(theme.text))
        painter.drawText(area.adjusted(0, 0, -share_width, 0), RIGHT, index.data(TEXT))
        painter.setPen(QColor(theme.muted))
        painter.drawText(area, RIGHT, model.share_text(level))

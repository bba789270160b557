"""The list in the column panel: each column's title, kind, blanks, histogram, role and the reason for it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from core.base.names import name_key
from core.base.text import tr
from core.prepare.recipe import ROLES, Role
from rimegui.panels.column_model import ColumnModel
from rimegui.panels.list_painting import LEFT_MARGIN, details_font, paint_background, write_line
from rimegui.widgets.controls import tip
from rimegui.widgets.icons import draw_icon
from rimegui.widgets.items import Index
from rimegui.widgets.theme import faded, look

# In pixels. An item's first line is its title, its histogram and a chip with its role. The second has the details and
# a pencil. A long title takes the histogram's room.
CHIP_WIDTH = 66
HISTOGRAM_WIDTH = 40
PENCIL_WIDTH = 24
PENCIL_SIDE = 14
GAP = 8
#: Fewer bars are drawn no wider than this many would be.
FEWEST_BARS = 4
#: In characters. A name whose place a label has taken stands before the details, or if it is longer only in the tip.
LONGEST_NAME = 7


class ColumnList(QListView):
    #: With the pointer's place in the list.
    chip_clicked = Signal(QPoint)
    #: For the selected columns.
    edit_wanted = Signal()

    def __init__(self, model: ColumnModel) -> None:
        super().__init__(uniformItemSizes=True)
        self._model = model
        self.setAccessibleName(tr("Columns"))
        self.setModel(model)
        self.setItemDelegate(ColumnDelegate(self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.setMinimumHeight(96)

    @property
    def selected(self) -> list[str]:
        """In the table's order. Asking Qt for each selected row would be slow for thousands."""
        selection = self.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self._model.names[place] for place in sorted(places)]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging = self.state() == QListView.State.DragSelectingState and len(self.selected) > 1
        super().mouseReleaseEvent(event)
        at = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or was_dragging:
            return
        if self._is_in(role_chip_area, at):
            self.chip_clicked.emit(at)
        elif self._is_in(pencil_area, at) and not event.modifiers():
            self.edit_wanted.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        at = event.position().toPoint()
        is_on_column = self.indexAt(at).isValid() and not self._is_in(role_chip_area, at)
        if is_on_column and event.button() == Qt.MouseButton.LeftButton:
            self.edit_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            super().keyPressEvent(event)
            return
        if not self.selected:
            self.selectionModel().select(self.currentIndex(), QItemSelectionModel.SelectionFlag.Select)
        self.edit_wanted.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._is_in(pencil_area, event.pos()):
            QToolTip.showText(event.globalPos(), tip(tr("Edit column")), self)
            return True
        return super().viewportEvent(event)

    def _is_in(self, area: Callable[[QRect], QRect], at: QPoint) -> bool:
        index = self.indexAt(at)
        return index.isValid() and area(self.visualRect(index)).contains(at)


def role_chip_area(item: QRect) -> QRect:
    return QRect(item.right() - CHIP_WIDTH - 5, item.top() + 4, CHIP_WIDTH, item.height() // 2 - 2)


def pencil_area(item: QRect) -> QRect:
    chip = role_chip_area(item)
    return QRect(QPoint(chip.right() - PENCIL_WIDTH + 3, chip.bottom() + 1), item.bottomRight())


def fitted_title(model: ColumnModel, name: str, metrics: QFontMetrics, width: int) -> str:
    """The part of the title that tells it from the others, as far as there is room."""
    return model.fitted_titles.fitted(name, fits=lambda title: metrics.horizontalAdvance(title) <= width)


def fitted_details(model: ColumnModel, name: str, metrics: QFontMetrics, width: int) -> str:
    """To leave the reason whole, the kind gives way first, then the name, and then the rest. The tip has them all."""
    kind, *figures, reason = model.detail_parts(name)
    is_name_shown = name_key(model.titles.full(name)) != name_key(name) and len(name) <= LONGEST_NAME
    names = [name] if is_name_shown else []
    for parts in ([*names, kind, *figures], [*names, *figures], figures):
        line = " · ".join([*parts, reason])
        if metrics.horizontalAdvance(line) <= width:
            return line
    return reason


class ColumnDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, ColumnModel)
        name = model.names[index.row()]
        role = model.role_of(name)
        theme = look().theme

        chip = role_chip_area(option.rect)
        pencil = pencil_area(option.rect)
        first_line = QRect(QPoint(LEFT_MARGIN, chip.top()), QPoint(chip.left() - GAP // 2, chip.bottom()))
        second_line = QRect(QPoint(LEFT_MARGIN, pencil.top()), QPoint(pencil.left(), pencil.bottom() - 3))
        title = fitted_title(model, name, option.fontMetrics, first_line.width())
        histogram = QRectF(chip.left() - HISTOGRAM_WIDTH - GAP, chip.top() + 2, HISTOGRAM_WIDTH, chip.height() - 4)
        has_room = LEFT_MARGIN + option.fontMetrics.horizontalAdvance(title) < histogram.left()

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_background(painter, option)
        painter.setPen(QColor(theme.muted if role == "ignore" else theme.text))
        write_line(painter, first_line, title)
        _paint_histogram(painter, histogram, model.histogram(name) if has_room else None, role=role)

        painter.setFont(details_font(option))
        painter.setPen(QColor(theme.muted))
        write_line(painter, second_line, fitted_details(model, name, painter.fontMetrics(), second_line.width()))
        _paint_chip(painter, chip, role)
        _paint_pencil(painter, pencil, option)
        painter.restore()


def _paint_pencil(painter: QPainter, area: QRect, option: QStyleOptionViewItem) -> None:
    theme = look().theme
    is_lit = option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver)
    square = QRect(area.left() + 2, area.top() + 2, PENCIL_SIDE, PENCIL_SIDE)
    draw_icon(painter, "edit", square, theme.accent if is_lit else theme.muted)


def _paint_histogram(painter: QPainter, area: QRectF, counts: np.ndarray | None, *, role: Role) -> None:
    if counts is None or not len(counts):
        return
    theme = look().theme
    colour = faded(theme.accent if role == "use" else theme.muted, 0.65)
    width = area.width() / max(len(counts), FEWEST_BARS)
    for bar, share in enumerate(counts / (counts.max() or 1)):
        height = max(1.0, share * area.height())
        painter.fillRect(QRectF(area.left() + bar * width, area.bottom() - height, width - 0.6, height), colour)


def _paint_chip(painter: QPainter, area: QRect, role: Role) -> None:
    theme = look().theme
    outline, fill, ink = {
        "use": (theme.accent, theme.accent, theme.on_accent),
        "describe": (theme.edge, theme.hover, theme.text),
        "ignore": (theme.edge, theme.surface, theme.muted),
    }[role]
    painter.setPen(QColor(outline))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    painter.setPen(QColor(ink))
    write_line(painter, area, str(ROLES[role]), align=Qt.AlignmentFlag.AlignHCenter)

"""The list of steps: each one's title, its rows before and after, a pencil and a cross."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from core.base.text import tr
from rimegui.panels.list_painting import LEFT_MARGIN, details_font, paint_background, wrapped, write_line
from rimegui.panels.step_model import StepEntry, StepModel
from rimegui.widgets.controls import tip
from rimegui.widgets.icons import draw_icon
from rimegui.widgets.items import Index
from rimegui.widgets.theme import look

# In pixels. Under the title is a line with the counts, the pencil and the cross.
BUTTON_WIDTH = 24
ICON_SIDE = 14
MARGIN = 4
#: A longer title is whole in its tooltip.
MOST_TITLE_LINES = 2
#: In lines of text, which is four short steps. A longer list scrolls, since the columns below it need the room.
MOST_HEIGHT = 11


class StepList(QListView):
    #: Each with the `StepEntry`.
    edit_wanted = Signal(object)
    removal_wanted = Signal(object)
    height_changed = Signal()

    def __init__(self, model: StepModel) -> None:
        super().__init__()
        self._model = model
        self._pressed_row: int | None = None
        self.setAccessibleName(tr("Steps"))
        self.setModel(model)
        self.setItemDelegate(StepDelegate(self))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        model.modelReset.connect(self._fit_height)

    def entry_at(self, at: QPoint) -> StepEntry | None:
        index = self.indexAt(at)
        return self._model.entries[index.row()] if index.isValid() else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_row = self.indexAt(event.position().toPoint()).row()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted. The second would remove the step that has moved up under the pointer."""
        self._pressed_row = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at = event.position().toPoint()
        entry = self.entry_at(at)
        if not entry or event.button() != Qt.MouseButton.LeftButton or self.indexAt(at).row() != self._pressed_row:
            return
        if self._is_on_cross(at):
            self.removal_wanted.emit(entry)
        else:
            self.edit_wanted.emit(entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        entry = self._model.entries[current.row()] if current.isValid() else None
        if entry and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.edit_wanted.emit(entry)
        elif entry and entry.place is not None and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_wanted.emit(entry)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._is_on_cross(event.pos()):
            QToolTip.showText(event.globalPos(), tip(tr("Remove this step")), self)
            return True
        return super().viewportEvent(event)

    def _is_on_cross(self, at: QPoint) -> bool:
        entry = self.entry_at(at)
        if not entry or entry.place is None:
            return False
        return cross_area(self.visualRect(self.indexAt(at)), self.fontMetrics()).contains(at)

    def _fit_height(self) -> None:
        self.ensurePolished()
        needed = sum(self.sizeHintForRow(place) for place in range(self._model.rowCount()))
        self.setFixedHeight(min(needed, MOST_HEIGHT * self.fontMetrics().height()) + 2 * self.frameWidth())
        self.height_changed.emit()


def cross_area(item: QRect, metrics: QFontMetrics) -> QRect:
    top = item.bottom() - metrics.height() - MARGIN
    return QRect(QPoint(item.right() - BUTTON_WIDTH, top), item.bottomRight())


class StepDelegate(QStyledItemDelegate):
    def __init__(self, view: StepList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = len(self._title_lines(index.data(), option)) + 1
        return QSize(100, lines * option.fontMetrics.height() + 2 * MARGIN + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, StepModel)
        entry = model.entries[index.row()]
        theme = look().theme
        item = option.rect
        cross = cross_area(item, option.fontMetrics)
        pencil = cross if entry.place is None else cross.translated(-BUTTON_WIDTH, 0)
        second_line = QRect(QPoint(LEFT_MARGIN, cross.top()), QPoint(pencil.left(), item.bottom() - MARGIN))
        is_enabled = option.state & QStyle.StateFlag.State_Enabled
        has_focus = option.state & QStyle.StateFlag.State_HasFocus
        is_lit = has_focus or option.state & QStyle.StateFlag.State_MouseOver

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if has_focus:
            painter.fillRect(item, QColor(theme.selected))
        else:
            paint_background(painter, option)
        painter.setPen(QColor(theme.text if is_enabled else theme.muted))
        height = option.fontMetrics.height()
        for number, text in enumerate(self._title_lines(entry.title, option)):
            line = QRect(
                LEFT_MARGIN, item.top() + MARGIN + number * height, item.width() - LEFT_MARGIN - MARGIN, height
            )
            write_line(painter, line, text)

        painter.setFont(details_font(option))
        painter.setPen(QColor(theme.muted))
        write_line(painter, second_line, entry.counts)
        ink = theme.accent if is_lit else theme.muted
        draw_icon(painter, "edit", _icon_square(pencil), ink)
        if entry.place is not None:
            draw_icon(painter, "close", _icon_square(cross), ink)
        painter.restore()

    def _title_lines(self, title: str, option: QStyleOptionViewItem) -> list[str]:
        """Room is always left for the scroll bar, whose coming would otherwise change the list's height."""
        view = self._view
        bar = view.verticalScrollBar().sizeHint().width()
        width = view.width() - 2 * view.frameWidth() - bar - LEFT_MARGIN - MARGIN
        return wrapped(title, option.font, width=width, most_lines=MOST_TITLE_LINES)


def _icon_square(area: QRect) -> QRect:
    return QRect(area.left() + 4, area.top() + 2, ICON_SIDE, ICON_SIDE)

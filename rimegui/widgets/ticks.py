"""The check box in a cell of a list."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from rimegui.widgets.icons import draw_icon
from rimegui.widgets.theme import look

#: In pixels.
_TICK_SIDE = 15


def paint_tick(painter: QPainter, cell: QRect, tick: object) -> None:
    """As the style sheet has a check box, in the middle of the cell."""
    theme = look().theme
    box = QRect(0, 0, _TICK_SIDE, _TICK_SIDE)
    box.moveCenter(cell.center())
    is_clear = tick == Qt.CheckState.Unchecked
    painter.setPen(QColor(theme.muted if is_clear else theme.accent))
    painter.setBrush(QColor(theme.surface if is_clear else theme.selected))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    if tick == Qt.CheckState.Checked:
        draw_icon(painter, "check", box, theme.accent)
    elif not is_clear:
        painter.fillRect(QRectF(box).adjusted(4, 6.5, -4, -6.5), QColor(theme.accent))

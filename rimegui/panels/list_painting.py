"""What the lists of the left side share, so that they look alike."""

from itertools import pairwise

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from core.base.formatting import one_line
from rimegui.widgets.theme import look

#: In pixels.
LEFT_MARGIN = 8
DETAILS_FONT_SCALE = 0.88


def paint_background(painter: QPainter, option: QStyleOptionViewItem) -> None:
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(option.rect, QColor(look().theme.selected))
    elif option.state & QStyle.StateFlag.State_MouseOver:
        painter.fillRect(option.rect, QColor(look().theme.hover))


def details_font(option: QStyleOptionViewItem) -> QFont:
    """For an item's second line."""
    font = QFont(option.font)
    font.setPointSizeF(option.font.pointSizeF() * DETAILS_FONT_SCALE)
    return font


def wrapped(text: str, font: QFont, *, width: int, most_lines: int) -> list[str]:
    """The last line has all that is left, for `write_line` to cut."""
    text = one_line(text)
    # Qt counts in UTF-16.
    units = text.encode("utf-16-le")
    layout = QTextLayout(text, font)
    layout.beginLayout()
    starts: list[int] = []
    while len(starts) < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    return [units[start:end].decode("utf-16-le") for start, end in pairwise([*starts, len(units)])]


def write_line(
    painter: QPainter, area: QRect, text: str, *, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> None:
    """On one line, cut to fit."""
    line = painter.fontMetrics().elidedText(one_line(text), Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, line)

"""One bar for all the cells: those with a value, those that are made blank, and those that were blank."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.prepare.editing.distribution import Distribution
from rimegui.widgets.theme import look

# In pixels. Even a single cell shows.
_HEIGHT = 8
_NARROWEST_PART = 3


class SharesBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_HEIGHT)
        self._valued = 0
        self._blanked = 0
        self._blank = 0

    def show_distribution(self, distribution: Distribution) -> None:
        self._valued = distribution.valued
        self._blank = distribution.gaps.get("blank", 0)
        self._blanked = sum(distribution.gaps.values()) - self._blank
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = look().theme
        parts = [(self._valued, theme.accent), (self._blanked, theme.warning), (self._blank, theme.edge)]
        parts = [(cells, colour) for cells, colour in parts if cells]
        total = sum(cells for cells, _ in parts)
        room = self.width() - _NARROWEST_PART * len(parts)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), _HEIGHT / 2, _HEIGHT / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            left = 0.0
            for cells, colour in parts:
                width = _NARROWEST_PART + room * cells / total
                painter.fillRect(QRectF(left, 0, width, _HEIGHT), QColor(colour))
                left += width

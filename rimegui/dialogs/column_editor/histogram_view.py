"""The column editor's histogram. A bar's tip gives its range and its count."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.text import plural, tr
from core.prepare.editing.histogram import Histogram
from core.prepare.styles import shown
from rimegui.widgets.controls import tip
from rimegui.widgets.theme import faded, look

# In pixels.
_MARGIN = 12
_LOWEST = 130
#: The axis has a label after every so many bars, which gives round numbers: the first step that makes few enough.
_LABEL_STEPS = (1, 2, 5, 10)
_MOST_LABELS = 6


class HistogramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.histogram: Histogram | None = None
        self.setMinimumHeight(_LOWEST)
        self.setAccessibleName(tr("Histogram"))

    def show_histogram(self, histogram: Histogram | None) -> None:
        self.histogram = histogram
        self.setVisible(histogram is not None)
        self.update()

    @property
    def caption(self) -> str:
        if not self.histogram:
            return ""
        style = self.histogram.style
        return tr("From {low} to {high}", low=shown(self.histogram.low, style), high=shown(self.histogram.high, style))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.tip_at(event.pos().x()), self)
            return True
        return super().event(event)

    def tip_at(self, x: int) -> str:
        histogram = self.histogram
        area = self._plot_area()
        if not histogram or not area.left() <= x < area.right():
            return ""
        bar = int((x - area.left()) / area.width() * len(histogram.counts))
        low, high = (shown(end, histogram.style) for end in histogram.span_of(bar))
        cells = int(histogram.counts[bar])
        return tip(plural("{low} to {high}: {n:,} cell", "{low} to {high}: {n:,} cells", cells, low=low, high=high))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.histogram:
            return
        area = self._plot_area()
        with QPainter(self) as painter:
            painter.setPen(QColor(look().theme.muted))
            painter.drawText(QPointF(area.left(), area.top() - _MARGIN / 2), self.caption)
            _paint_axis(painter, area, self.histogram)
            _paint_bars(painter, area, self.histogram)

    def _plot_area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(_MARGIN, _MARGIN + line, -_MARGIN, -_MARGIN - line)


def _paint_bars(painter: QPainter, area: QRectF, histogram: Histogram) -> None:
    theme = look().theme
    width = area.width() / len(histogram.counts)
    for bar, share in enumerate(histogram.counts / histogram.counts.max()):
        height = max(1.5, share * area.height()) if share else 0
        left = round(area.left() + bar * width)
        right = round(area.left() + (bar + 1) * width) - 1
        painter.fillRect(QRectF(left, area.bottom() - height, right - left, height), faded(theme.accent, 0.75))
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), QColor(theme.edge))


def _paint_axis(painter: QPainter, area: QRectF, histogram: Histogram) -> None:
    bars = len(histogram.counts)
    step = next((step for step in _LABEL_STEPS if bars / step <= _MOST_LABELS), _LABEL_STEPS[-1])
    first = round(histogram.edges[0] / (histogram.edges[1] - histogram.edges[0]))
    for edge in range(-first % step, bars + 1, step):
        text = shown(histogram.edges[edge], histogram.style)
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        x = area.left() + area.width() * edge / bars
        left = min(max(x - width / 2, area.left()), area.right() - width)
        painter.fillRect(QRectF(round(min(x, area.right() - 1)), area.bottom(), 1, 4), QColor(look().theme.edge))
        place = QRectF(left, area.bottom() + 4, width, painter.fontMetrics().height())
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

"""What the charts share.

pyqtgraph supplies the axes, zoom and pan. The marks are painted in pixels with ordinary pens: its own items use
cosmetic pens, which stay hair-thin in an enlarged PNG and become huge strokes in SVG viewers.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QWidget

# isort: split
import pyqtgraph as pg

from core.base.formatting import shorten
from rimegui.widgets.theme import LIGHT, Theme, look

D = TypeVar("D")


def chart_font(pixels: int = 12, bold: bool = False) -> QFont:
    """Sized in pixels, so that it is the same on every device."""
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def pen(colour: QColor | str, width: float = 1.0, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


class Chart(Generic[D]):
    """Mixed into a widget. A chart `on_paper` is being drawn for a file: on white, and without what is selected."""

    data: D | None = None
    on_paper = False

    @property
    def theme(self) -> Theme:
        return LIGHT if self.on_paper else look().theme

    @property
    def title(self) -> str:
        raise NotImplementedError

    def legend(self) -> Sequence[tuple[int, str]]:
        """The marks to explain beside a figure, by their place in the palette."""
        return ()

    def natural_size(self) -> QSize:
        return QSize(900, 560)

    def show_data(self, data: D) -> None:
        raise NotImplementedError

    def clear_data(self) -> None:
        self.data = None

    def paper_copy(self) -> "Chart[D]":
        copy: Any = type(self)(on_paper=True)  # type: ignore[call-arg]
        copy.show_data(self.data)
        return copy

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class Canvas:
    """A painter, and where data lands on it."""

    def __init__(self, painter: QPainter, view: Any) -> None:
        self.painter, self.area = painter, QRectF(0, 0, view.width(), view.height())
        (self.left, right), (bottom, self.top) = view.viewRange()
        if view.yInverted():
            bottom, self.top = self.top, bottom
        self.x_scale = self.area.width() / float(right - self.left or 1)
        self.y_scale = self.area.height() / float(bottom - self.top or 1)

    def x(self, values: Any) -> Any:
        return (values - float(self.left)) * self.x_scale

    def y(self, values: Any) -> Any:
        return (values - float(self.top)) * self.y_scale

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.x(x), self.y(y))

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> QRectF:
        return QRectF(self.point(x0, y0), self.point(x1, y1)).normalized()

    def polygon(self, xs: Any, ys: Any) -> QPolygonF:
        across, down = self.x(np.asarray(xs, float)), self.y(np.asarray(ys, float))
        known = np.isfinite(across) & np.isfinite(down)
        return QPolygonF([QPointF(*at) for at in np.clip([across[known], down[known]], -1e5, 1e5).T.tolist()])

    def line(self, xs: Any, ys: Any, style: QPen) -> None:
        self.painter.setPen(style)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawPolyline(self.polygon(xs, ys))

    def fill(self, xs: Any, ys: Any, colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(self.polygon(xs, ys))

    def upright(self, x: float, style: QPen) -> None:
        self.painter.setPen(style)
        self.painter.drawLine(QPointF(self.x(x), 0), QPointF(self.x(x), self.area.height()))

    def dot(self, at: QPointF, radius: float, colour: QColor | str, outline: QPen | None = None) -> None:
        self.painter.setPen(outline or Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(at, radius, radius)

    def text(
        self, area: QRectF, text: str, colour: QColor | str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter
    ) -> None:
        self.painter.setPen(QColor(colour))
        self.painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text)

    def box(self, place: float, quantiles: Sequence[float], colour: QColor) -> None:
        """A level box plot at a height: whisker ends, quartiles and the median."""
        low, first, middle, third, high = quantiles
        half = min(0.32, 11 / abs(self.y_scale))
        self.line([low, high], [place, place], pen(colour, 1.5))
        self.painter.setBrush(colour.lighter(135))
        self.painter.drawRoundedRect(self.rect(first, place - half, third, place + half), 2, 2)
        self.line([middle, middle], [place - half, place + half], pen(colour.darker(170), 2.5))


class _Marks(pg.GraphicsObject):
    def __init__(self, view: Any, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._view, self._draw = view, draw
        self.setParentItem(view)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        view.sigResized.connect(self.prepareGeometryChange)
        view.sigRangeChanged.connect(self._repaint)

    def _repaint(self) -> None:
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self._view.width(), self._view.height())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(chart_font(11))
        if self._view.width() > 1 and self._view.height() > 1:
            self._draw(Canvas(painter, self._view))


class Ruler(pg.AxisItem):
    """An axis whose numbers are formatted for reading."""

    formatter: Callable[[float], str] | None = None

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.formatter:
            return [self.formatter(value) for value in values]
        decimals = max(0, int(np.ceil(-np.log10(spacing) - 1e-9)))
        return [f"{value:z,.{decimals}f}" if decimals < 7 and abs(value) < 1e13 else f"{value:.4g}" for value in values]

    def name_places(self, names: Sequence[str], most: int = 30) -> None:
        self.setTicks([[(place, shorten(name, most)) for place, name in enumerate(names)]])


class Plot(Chart[D], pg.GraphicsLayoutWidget):
    """One or more panels with axes."""

    def __init__(self, on_paper: bool = False, parent: QWidget | None = None) -> None:
        pg.GraphicsLayoutWidget.__init__(self, parent)
        self.on_paper = on_paper
        self.panels: list[Any] = []
        self._captions: dict[Ruler, str] = {}
        self.ci.setContentsMargins(8, 8, 14, 4)
        self.setMinimumSize(120, 90)
        self._restyle()
        if not on_paper:
            look().changed.connect(self._restyle)

    def add_panel(
        self, draw: Callable[[Canvas], None], row: int = 0, column: int = 0, view: Any = None, span: int = 1
    ) -> Any:
        """Without a `view` of its own, a panel stays still under the mouse."""
        rulers = {side: Ruler(side, maxTickLength=4) for side in ("left", "bottom")}
        view = view or pg.ViewBox(enableMouse=False)
        panel = self.addPlot(row, column, 1, span, axisItems=rulers, viewBox=view, enableMenu=False)
        panel.hideButtons()
        view.disableAutoRange()
        view.sigResized.connect(self._fit_captions)
        for ruler in rulers.values():
            ruler.enableAutoSIPrefix(False)
            ruler.setStyle(tickFont=chart_font(11), maxTickLevel=0, maxTextLevel=0, tickTextOffset=4)
            ruler.setTickDensity(1.3)
            ruler.label.setFont(chart_font(12))
            self.caption(ruler, "")
        panel.marks = _Marks(view, lambda canvas: None if self.data is None else draw(canvas))
        self.panels.append(panel)
        return panel

    def caption(self, ruler: Ruler, text: str) -> None:
        self._captions[ruler] = text
        ruler.setPen(pen(self.theme.muted if self.on_paper else self.theme.edge))
        ruler.setTextPen(self.theme.muted)
        self._fit_caption(ruler)
        ruler.showLabel(bool(text))

    def _fit_caption(self, ruler: Ruler) -> None:
        view = ruler.linkedView()
        room = int(view.height() if ruler.orientation == "left" else view.width())
        text = QFontMetrics(chart_font(12)).elidedText(
            self._captions[ruler], Qt.TextElideMode.ElideRight, max(room + 8, 110)
        )
        ruler.setLabel(escape(" ".join(text.split())), color=self.theme.text)

    def _fit_captions(self) -> None:
        for ruler, text in self._captions.items():
            if text:
                self._fit_caption(ruler)

    def label_axes(self, panel: Any, across: str, up: str) -> None:
        for side, text in (("bottom", across), ("left", up)):
            if self._captions[panel.getAxis(side)] != text:
                self.caption(panel.getAxis(side), text)

    def show_data(self, data: D) -> None:
        self.data = data
        self.arrange(data)
        self.setAccessibleName(self.title)
        self.viewport().update()

    def arrange(self, data: D) -> None:
        """Set the axes for this data."""
        raise NotImplementedError

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        source = QRectF(0, 0, area.width(), area.height())
        self.ci.setGeometry(source)
        # An axis learns how wide its numbers are only by painting them.
        scratch = QImage(area.size().toSize(), QImage.Format.Format_RGB32)
        data, self.data = self.data, None
        for _ in range(2):
            with QPainter(scratch) as trial:
                self.scene().render(trial, source, source)
            for layout in (self.ci.layout, *(panel.layout for panel in self.panels)):
                layout.invalidate()
                layout.activate()
        self._fit_captions()
        self.data = data
        self.scene().render(painter, area, source)

    def _restyle(self) -> None:
        self.setBackground(self.theme.surface)
        for ruler, text in self._captions.items():
            self.caption(ruler, text)


def span_of(*values: Any, margin: float = 0.06) -> tuple[float, float]:
    """A range that holds all finite values, with room around them."""
    finite = np.concatenate([np.ravel(each) for each in values]).astype(float)
    finite = finite[np.isfinite(finite)]
    if not len(finite):
        return 0.0, 1.0
    low, high = float(finite.min()), float(finite.max())
    room = margin * (high - low) if high - low > 1e-7 * abs(high) else 0.01 * abs(high) or 1.0
    return low - room, high + room

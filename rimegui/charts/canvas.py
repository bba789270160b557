"""Painting in the units of the data.

The marks are painted in pixels with ordinary pens. pyqtgraph's own items use cosmetic pens, which stay hair-thin in an
enlarged PNG and become huge strokes in SVG viewers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF

Position = TypeVar("Position", float, np.ndarray)

#: After a deep zoom, points lie so far outside that Qt would overflow. None is put more pixels away than this.
_FARTHEST = 1e5
#: Half the height of a box: at most this share of its line, and this many pixels.
_HALF_BOX = 0.32
_HALF_BOX_PIXELS = 11


def pen(colour: QColor | str, width: float = 1.0, dashed: bool = False) -> QPen:
    return QPen(
        QColor(colour),
        width,
        s=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine,
        c=Qt.PenCapStyle.RoundCap,
        j=Qt.PenJoinStyle.RoundJoin,
    )


@dataclass(frozen=True)
class Canvas:
    """A painter, and where data lands on it. Numbers are in the data's units, and Qt's points and areas in pixels."""

    painter: QPainter
    area: QRectF
    #: The values at the top left corner.
    left: float
    top: float
    #: Pixels for each unit, rightwards and downwards. `y_scale` is negative where values grow upwards.
    x_scale: float
    y_scale: float

    @classmethod
    def over(cls, view: pg.ViewBox, painter: QPainter) -> Self:
        (left, right), (bottom, top) = view.viewRange()
        if view.yInverted():
            bottom, top = top, bottom
        area = QRectF(0, 0, view.width(), view.height())
        return cls(
            painter=painter,
            area=area,
            left=float(left),
            top=float(top),
            x_scale=area.width() / float(right - left or 1),
            y_scale=area.height() / float(bottom - top or 1),
        )

    def x(self, values: Position) -> Position:
        return (values - self.left) * self.x_scale

    def y(self, values: Position) -> Position:
        return (values - self.top) * self.y_scale

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.x(x), self.y(y))

    def rect(self, corner: tuple[float, float], opposite: tuple[float, float]) -> QRectF:
        return QRectF(self.point(*corner), self.point(*opposite)).normalized()

    def polygon(self, xs: ArrayLike, ys: ArrayLike) -> QPolygonF:
        """Points that are not finite are left out."""
        across = self.x(np.asarray(xs, float))
        down = self.y(np.asarray(ys, float))
        known = np.isfinite(across) & np.isfinite(down)
        points = np.clip([across[known], down[known]], -_FARTHEST, _FARTHEST).T
        return QPolygonF([QPointF(x, y) for x, y in points.tolist()])

    def line(self, xs: ArrayLike, ys: ArrayLike, style: QPen) -> None:
        self.painter.setPen(style)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawPolyline(self.polygon(xs, ys))

    def fill(self, xs: ArrayLike, ys: ArrayLike, colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(self.polygon(xs, ys))

    def vertical_line(self, x: float, style: QPen) -> None:
        self.painter.setPen(style)
        self.painter.drawLine(QPointF(self.x(x), 0), QPointF(self.x(x), self.area.height()))

    def dot(self, at: QPointF, radius: float, colour: QColor | str, *, outline: QPen | None = None) -> None:
        self.painter.setPen(outline or Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawEllipse(at, radius, radius)

    def text(
        self, area: QRectF, text: str, colour: QColor | str, *, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter
    ) -> None:
        self.painter.setPen(QColor(colour))
        self.painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text)

    def box_plot(self, y: float, quantiles: Sequence[float], colour: QColor) -> None:
        """A horizontal one. The five values are a whisker's end, the three quartiles, and the other whisker's end."""
        low, first_quartile, median, third_quartile, high = quantiles
        half = min(_HALF_BOX, _HALF_BOX_PIXELS / abs(self.y_scale))
        self.line([low, high], [y, y], pen(colour, 1.5))
        self.painter.setBrush(colour.lighter(135))
        self.painter.drawRoundedRect(self.rect((first_quartile, y - half), (third_quartile, y + half)), 2, 2)
        self.line([median, median], [y - half, y + half], pen(colour.darker(170), 2.5))


def two_lines(text: str, metrics: QFontMetrics, width: float) -> tuple[str, str]:
    """As many words as fit, though at least one, and then the rest. Each line is cut to the width."""
    words = text.split()
    count = len(words)
    while count > 1 and metrics.horizontalAdvance(" ".join(words[:count])) > width:
        count -= 1
    lines = (" ".join(words[:count]), " ".join(words[count:]))
    first, second = (metrics.elidedText(line, Qt.TextElideMode.ElideRight, int(width)) for line in lines)
    return first, second

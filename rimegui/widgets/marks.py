"""The colour and the shape by which a cluster is known everywhere."""

import math
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QPolygonF

from rimegui.widgets.theme import faded

#: Okabe and Ito's colour-blind-safe set, followed by three of Paul Tol's, a brown and a turquoise.
_COLOURS = (
    "#0f7fc0",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#b3a800",
    "#7d62c9",
    "#8c8c8c",
    "#a8385f",
    "#96602a",
    "#2cc5b2",
)


def _circle() -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), 1, 1)
    return path


def _polygon(corners: int, radii: tuple[float, ...], turn: float = 0) -> QPainterPath:
    """The corners take the radii in turn, so two radii make a star. The first is `turn` degrees from the top."""
    points = []
    for corner in range(corners):
        angle = math.radians(turn + 360 * corner / corners)
        points.append(QPointF(math.sin(angle), -math.cos(angle)) * radii[corner % len(radii)])
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


#: Each is sized to look as large as the circle, whose radius is 1.
_SHAPES = (
    _circle(),
    _polygon(corners=4, radii=(1.25,), turn=45),  # square
    _polygon(corners=3, radii=(1.4,)),  # triangle
    _polygon(corners=4, radii=(1.3,)),  # diamond
    _polygon(corners=3, radii=(1.4,), turn=180),  # triangle on its point
    _polygon(corners=10, radii=(1.5, 0.7)),  # star
    _polygon(corners=8, radii=(1.5, 0.6), turn=45),  # cross
)
_LARGEST_RADIUS = 1.5

#: Seven shapes against twelve colours: no two of the first 84 clusters look alike.
DISTINCT_MARKS = math.lcm(len(_SHAPES), len(_COLOURS))
#: The mark that is a grey circle, for rows that have no cluster yet.
GREY_CIRCLE = 56


def cluster_colour(cluster: int, alpha: float = 1.0) -> QColor:
    return faded(_COLOURS[cluster % len(_COLOURS)], alpha)


def draw_mark(painter: QPainter, cluster: int, at: QPointF, radius: float, alpha: float = 1.0) -> None:
    painter.save()
    painter.translate(at)
    painter.scale(radius, radius)
    painter.fillPath(_SHAPES[cluster % len(_SHAPES)], cluster_colour(cluster, alpha))
    painter.restore()


def mark_reach(radius: float) -> int:
    """How many pixels from its middle a mark of any shape may go."""
    return math.ceil(_LARGEST_RADIUS * radius)


@cache
def mark_pixmap(cluster: int, radius: float, pixel_ratio: float, alpha: float = 1.0) -> QPixmap:
    """A square with the mark in its middle, `mark_reach` from each side."""
    reach = mark_reach(radius)
    side = math.ceil(2 * reach * pixel_ratio)
    pixmap = QPixmap(side, side)
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_mark(painter, cluster, at=QPointF(reach, reach), radius=radius, alpha=alpha)
    return pixmap


def cell_mark(cluster: int) -> QPixmap:
    """The mark as it stands before the text in a table's cell, sharp up to 200% scaling."""
    return mark_pixmap(cluster, radius=4.5, pixel_ratio=2.0)

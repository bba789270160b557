"""Paints rows: as shapes while there are few in view, and as pixels of an image when there are many."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from core.base.arrays import Labels, Mask, Singles, Vector
from core.base.palette import Palette
from rimegui.charts.canvas import Canvas
from rimegui.widgets.marks import DISTINCT_MARKS, GREY_CIRCLE, cluster_colour, draw_mark, mark_pixmap, mark_reach

#: Shapes tell clusters apart without colour, but each takes a call to Qt. A figure is drawn once, so it can have more.
MOST_SHAPES = 5_000
MOST_SHAPES_ON_PAPER = 20_000
#: The opacity of rows when none is lit, of those that are lit, and of the others.
USUAL = 0.8
LIT = 0.95
FAINT = 0.12


@dataclass(frozen=True, eq=False)
class Cloud:
    """Rows in a shuffled order, so that no cluster hides the others."""

    xs: Vector | Singles
    ys: Vector | Singles
    #: None before the rows have clusters.
    labels: Labels | None = None
    #: If given, the other rows are faint.
    lit: Mask | None = None


class _Layer(NamedTuple):
    """Rows that are in view and equally opaque, in the canvas's pixels."""

    xs: np.ndarray
    ys: np.ndarray
    #: Each row's mark.
    labels: Labels
    alpha: float


def paint_rows(canvas: Canvas, cloud: Cloud, palette: Palette, *, pixel_ratio: float, on_paper: bool) -> None:
    """`pixel_ratio` is the device's pixels for each of the canvas's."""
    layers = _layers(canvas, cloud, palette)
    count = sum(len(layer.xs) for layer in layers)
    most_shapes = MOST_SHAPES_ON_PAPER if on_paper else MOST_SHAPES
    for layer in layers:
        if count > most_shapes:
            dot_side = max(1, round(pixel_ratio * _dot_side(count)))
            image = _as_image(layer, canvas.area.size(), pixel_ratio=pixel_ratio, dot_side=dot_side)
            canvas.painter.drawImage(canvas.area, image)
        elif on_paper:
            _draw_shapes(canvas.painter, layer, _radius(count))
        else:
            _stamp_shapes(canvas.painter, layer, radius=_radius(count), pixel_ratio=pixel_ratio)


def _layers(canvas: Canvas, cloud: Cloud, palette: Palette) -> list[_Layer]:
    """From the back to the front."""
    xs, ys = canvas.x(cloud.xs), canvas.y(cloud.ys)
    labels = np.full(len(xs), GREY_CIRCLE, np.int32) if cloud.labels is None else cloud.labels
    if palette.marks and cloud.labels is not None:
        labels = np.array(palette.marks, np.int32)[labels]
    in_view = (xs >= 0) & (xs < canvas.area.width()) & (ys >= 0) & (ys < canvas.area.height())

    def layer(members: Mask, alpha: float) -> _Layer:
        # A slice copies nothing, and a million rows are often all in view.
        rows = slice(None) if members.all() else np.flatnonzero(members)
        return _Layer(xs=xs[rows], ys=ys[rows], labels=labels[rows], alpha=alpha)

    if cloud.lit is None:
        return [layer(in_view, USUAL)]
    return [layer(in_view & ~cloud.lit, FAINT), layer(in_view & cloud.lit, LIT)]


def _radius(count: int) -> float:
    """The more rows are in view, the smaller each is, so that they overlap less."""
    if count < 600:
        return 3.4
    if count < 2_500:
        return 2.6
    return 2.0


def _dot_side(count: int) -> int:
    """As `_radius`, for the square dots of an image."""
    if count < 30_000:
        return 3
    if count < 400_000:
        return 2
    return 1


def _draw_shapes(painter: QPainter, layer: _Layer, radius: float) -> None:
    """As outlines, which stay sharp in SVG and PDF."""
    for x, y, label in zip(layer.xs.tolist(), layer.ys.tolist(), layer.labels.tolist(), strict=True):
        draw_mark(painter, label, at=QPointF(x, y), radius=radius, alpha=layer.alpha)


def _stamp_shapes(painter: QPainter, layer: _Layer, *, radius: float, pixel_ratio: float) -> None:
    """As copies of one small picture for each mark, which is quicker."""
    marks = (layer.labels % DISTINCT_MARKS).tolist()
    stamps = {mark: mark_pixmap(mark, radius, pixel_ratio=pixel_ratio, alpha=layer.alpha) for mark in set(marks)}
    reach = mark_reach(radius)
    for x, y, mark in zip(layer.xs.tolist(), layer.ys.tolist(), marks, strict=True):
        painter.drawPixmap(QPointF(x - reach, y - reach), stamps[mark])


def _as_image(layer: _Layer, size: QSizeF, *, pixel_ratio: float, dot_side: int) -> QImage:
    width = int(size.width() * pixel_ratio) + 1
    height = int(size.height() * pixel_ratio) + 1

    # Each pixel holds 0, or 1 more than the label of the last row that falls on it.
    owners = np.zeros((height + dot_side, width + dot_side), np.uint16)
    places = (layer.ys * pixel_ratio).astype(np.int32)
    places *= owners.shape[1]
    places += (layer.xs * pixel_ratio).astype(np.int32)
    owners.ravel()[places] = layer.labels + 1

    # Grow each into a square, downwards and then rightwards, over pixels that are still empty.
    for lines in (owners, owners.T):
        for _ in range(dot_side - 1):
            np.copyto(lines[1:], lines[:-1].copy(), where=lines[1:] == 0)
    half = dot_side // 2
    centred = owners[half : half + height, half : half + width]

    transparent = 0
    colours = [cluster_colour(cluster, layer.alpha).rgba() for cluster in range(int(owners.max()))]
    pixels = np.array([transparent, *colours], np.uint32).take(centred)
    # The copy owns its pixels, and so outlives the array.
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy()


class CachedRows:
    """Keeps the painted rows, so that moving centres or a tooltip do not paint them all again."""

    def __init__(self) -> None:
        self._painted_for: tuple[object, ...] = ()
        self._image = QImage()

    def paint(self, canvas: Canvas, cloud: Cloud, palette: Palette, pixel_ratio: float) -> None:
        wanted = (cloud, palette, canvas.area, canvas.left, canvas.top, canvas.x_scale, canvas.y_scale, pixel_ratio)
        if wanted != self._painted_for:
            self._painted_for = wanted
            size = (canvas.area.size() * pixel_ratio).toSize()
            self._image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(pixel_ratio)
            self._image.fill(Qt.GlobalColor.transparent)
            with QPainter(self._image) as painter:
                paint_rows(replace(canvas, painter=painter), cloud, palette, pixel_ratio=pixel_ratio, on_paper=False)
        canvas.painter.drawImage(QPointF(), self._image)

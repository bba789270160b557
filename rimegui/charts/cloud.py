"""Paints rows: as shapes while there are few in view, and as pixels of an image when there are many."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from core.base.arrays import Labels, Mask
from rimegui.charts.base import Canvas
from rimegui.widgets.marks import cluster_colour, draw_mark, mark_pixmap

MOST_SHAPES, MOST_SHAPES_ON_PAPER = 5_000, 20_000
FAINT = 0.12
#: The place in the palette of the grey for rows that have no cluster yet.
UNLABELLED = 28


@dataclass(frozen=True, eq=False)
class Cloud:
    """Rows in a shuffled order, so that no cluster hides the others."""

    xs: np.ndarray
    ys: np.ndarray
    labels: Labels | None = None
    #: If given, the other rows are faint.
    lit: Mask | None = None


def paint_rows(canvas: Canvas, cloud: Cloud, ratio: float, on_paper: bool) -> None:
    """`ratio` is the device's pixels for each of the canvas's."""
    xs, ys, area = canvas.x(cloud.xs), canvas.y(cloud.ys), canvas.area
    visible = (xs >= 0) & (xs < area.width()) & (ys >= 0) & (ys < area.height())
    count = int(np.count_nonzero(visible))
    labels = np.full(len(xs), UNLABELLED, np.int32) if cloud.labels is None else cloud.labels
    layers = [(visible, 0.8)] if cloud.lit is None else [(visible & ~cloud.lit, FAINT), (visible & cloud.lit, 0.95)]
    if count > (MOST_SHAPES_ON_PAPER if on_paper else MOST_SHAPES):
        dot = max(1, round(ratio * (3 if count < 30_000 else 2 if count < 400_000 else 1)))
        for shown, alpha in layers:
            taken = slice(None) if count == len(xs) and cloud.lit is None else np.flatnonzero(shown)
            canvas.painter.drawImage(
                area, _raster(xs[taken] * ratio, ys[taken] * ratio, labels[taken], alpha, dot, canvas, ratio)
            )
        return
    radius = 3.4 if count < 600 else 2.6 if count < 2_500 else 2.0
    for shown, alpha in layers:
        rows = zip(xs[shown].tolist(), ys[shown].tolist(), (labels[shown] % 70).tolist(), strict=True)
        if on_paper:
            for x, y, label in rows:
                draw_mark(canvas.painter, label, QPointF(x, y), radius, alpha)
        else:
            stamps = {
                label: mark_pixmap(label, radius, ratio, alpha) for label in np.unique(labels[shown] % 70).tolist()
            }
            half = float(np.ceil(1.5 * radius))
            for x, y, label in rows:
                canvas.painter.drawPixmap(QPointF(x - half, y - half), stamps[label])


def _raster(
    xs: np.ndarray, ys: np.ndarray, labels: Labels, alpha: float, dot: int, canvas: Canvas, ratio: float
) -> QImage:
    width, height = int(canvas.area.width() * ratio) + 1, int(canvas.area.height() * ratio) + 1
    owners = np.zeros((height + dot, width + dot), np.uint16)
    places = ys.astype(np.int32)
    places *= width + dot
    places += xs.astype(np.int32)
    owners.ravel()[places] = labels + 1
    for view in (owners, owners.T):
        for _ in range(dot - 1):
            np.copyto(view[1:], view[:-1].copy(), where=view[1:] == 0)
    colours = np.array([0, *(cluster_colour(j, alpha).rgba() for j in range(int(owners.max())))], np.uint32)
    pixels = colours.take(owners[dot // 2 : dot // 2 + height, dot // 2 : dot // 2 + width])
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy()


class RowLayer:
    """Keeps the painted rows, so that moving centres or a tooltip do not paint them all again."""

    def __init__(self) -> None:
        self._key: tuple[object, ...] = ()
        self._image = QImage()

    def paint(self, canvas: Canvas, cloud: Cloud, ratio: float) -> None:
        painter = canvas.painter
        key = (cloud, canvas.area, canvas.left, canvas.top, canvas.x_scale, canvas.y_scale, ratio)
        if key != self._key:
            self._key = key
            self._image = QImage((canvas.area.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(Qt.GlobalColor.transparent)
            with QPainter(self._image) as canvas.painter:
                paint_rows(canvas, cloud, ratio, on_paper=False)
            canvas.painter = painter
        painter.drawImage(QPointF(), self._image)

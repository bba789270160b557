"""The map: rows by cluster, to zoom into and select from. `cloud` paints the rows, and `centres` the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseDragEvent
from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from core.analysis.place_axes import PlaceAxis
from core.analysis.projection import Axis
from core.analysis.replay import Moment
from core.base.arrays import Mask
from core.base.palette import BY_NUMBER, Palette
from core.base.text import tr
from rimegui.charts.base import cluster_legend
from rimegui.charts.canvas import Canvas
from rimegui.charts.centres import CentresPainter
from rimegui.charts.cloud import CachedRows, Cloud, paint_rows
from rimegui.charts.plot import Plot, span_of, span_of_steps
from rimegui.charts.scale_bar import draw_scale_bar
from rimegui.widgets.theme import faded

#: The pointer is on a row when it is within this many pixels.
POINTER_REACH = 8
#: What a key does: how far it moves the view across and up, as a share of its size, or by what it scales it.
_PANS = {
    Qt.Key.Key_Left: (-0.1, 0.0),
    Qt.Key.Key_Right: (0.1, 0.0),
    Qt.Key.Key_Up: (0.0, 0.1),
    Qt.Key.Key_Down: (0.0, -0.1),
}
_ZOOMS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
#: Many rows are a picture even in an SVG or a PDF, which may be enlarged, so it has at least this many pixels for each.
_LEAST_PIXEL_RATIO_ON_PAPER = 2.0


@dataclass(frozen=True, eq=False)
class MapData:
    across: Axis
    up: Axis
    cloud: Cloud
    #: None before there are any centres.
    moment: Moment | None = None
    names: Sequence[str] = ()
    palette: Palette = BY_NUMBER


class SelectingView(pg.ViewBox):
    """Dragging pans, or with Shift or in the selecting mode, draws a rectangle."""

    #: The rectangle, in the units of the axes.
    selected = Signal(QRectF)
    selecting = False

    def mouseDragEvent(self, event: MouseDragEvent, axis: int | None = None) -> None:
        """`axis` is given for a drag on a ruler."""
        shift_is_held = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        has_begun = self.rbScaleBox.isVisible()
        if axis is not None or not (self.selecting or shift_is_held or has_begun):
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        if event.isFinish():
            self.rbScaleBox.hide()
            self.selected.emit(QRectF(self.mapToView(event.buttonDownPos()), self.mapToView(event.pos())).normalized())
        else:
            self.updateScaleBox(event.buttonDownPos(), event.pos())


class MapChart(Plot[MapData]):
    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self.view = SelectingView(enableMenu=False)
        self._panel = self.add_panel(self._draw, view=self.view)
        self._rows = CachedRows()
        #: The zoom is kept for as long as these are.
        self._axes: tuple[Axis, Axis] | None = None
        self.view.rbScaleBox.setPen(pg.mkPen(self.theme.accent))
        self.view.rbScaleBox.setBrush(faded(self.theme.accent, 0.15))

    @property
    def title(self) -> str:
        return tr("Rows by cluster")

    def legend(self) -> Sequence[tuple[int, str]]:
        return cluster_legend(self.data.names, self.data.palette) if self.data else []

    def arrange(self, data: MapData) -> None:
        if self._axes == (data.across, data.up):
            return
        self._axes = (data.across, data.up)
        self.label_axes(self._panel, across=data.across.title, up=data.up.title)
        self._panel.x_ruler.show_in(data.across.style)
        self._panel.y_ruler.show_in(data.up.style)
        self._panel.x_ruler.word_ticks(data.across.ticks, is_scale=True)
        self._panel.y_ruler.word_ticks(data.up.ticks, is_scale=True)
        if isinstance(data.across, PlaceAxis):
            layout = data.across.layout
            self.view.setAspectLocked(True, ratio=layout.km_across / layout.km_up)
        else:
            self.view.setAspectLocked(False)
        self.fit()

    def clear_data(self) -> None:
        super().clear_data()
        self._axes = None
        self._rows = CachedRows()

    def fit(self) -> None:
        """Zoom so that every row is in view."""
        if self._axes:
            across, up = self._axes
            self._panel.show_range(x=_span_of_rows(across), y=_span_of_rows(up))

    def paper_copy(self) -> Self:
        """At the same zoom, and with no rows lit."""
        assert self.data
        copy = type(self)(on_paper=True)
        copy.show_data(replace(self.data, cloud=replace(self.data.cloud, lit=None)))
        copy.view.setRange(self.view.viewRect(), padding=0)
        return copy

    def row_near(self, position: QPoint) -> int | None:
        """The place in the cloud of the row under the pointer."""
        in_scene = self.mapToScene(position)
        if not self.data or not self.view.sceneBoundingRect().contains(in_scene):
            return None
        cloud = self.data.cloud
        pointer = self.view.mapSceneToView(in_scene)
        pixel_width, pixel_height = self.view.viewPixelSize()
        candidates = np.flatnonzero(np.abs(cloud.xs - pointer.x()) < POINTER_REACH * pixel_width)
        distances = np.hypot(
            (cloud.xs[candidates] - pointer.x()) / pixel_width, (cloud.ys[candidates] - pointer.y()) / pixel_height
        )
        if not (distances < POINTER_REACH).any():
            return None
        return int(candidates[np.nanargmin(distances)])

    def rows_within(self, area: QRectF) -> Mask:
        """For every row of the matrix, even if the cloud is a sample. A QRectF calls its lowest y the top."""
        assert self.data
        xs, ys = self.data.across.positions, self.data.up.positions
        return (xs >= area.left()) & (xs <= area.right()) & (ys >= area.top()) & (ys <= area.bottom())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PANS:
            across, up = _PANS[key]
            shown = self.view.viewRect()
            self.view.translateBy(x=across * shown.width(), y=up * shown.height())
        elif key in _ZOOMS:
            self.view.scaleBy((_ZOOMS[key], _ZOOMS[key]))
        else:
            event.ignore()

    def _draw(self, canvas: Canvas, data: MapData) -> None:
        if self.on_paper:
            pixel_ratio = max(_LEAST_PIXEL_RATIO_ON_PAPER, canvas.painter.deviceTransform().m11())
            paint_rows(canvas, data.cloud, data.palette, pixel_ratio=pixel_ratio, on_paper=True)
        else:
            self._rows.paint(canvas, data.cloud, data.palette, self.devicePixelRatioF())
        if data.moment:
            centres = CentresPainter(
                canvas, self.theme, across=data.across, up=data.up, moment=data.moment, palette=data.palette
            )
            centres.paint(data.cloud)
        if isinstance(data.across, PlaceAxis) and data.across.layout.has_one_scale:
            draw_scale_bar(canvas, self.theme, km_for_a_pixel=data.across.layout.km_across / canvas.x_scale)


def _span_of_rows(axis: Axis) -> tuple[float, float]:
    if axis.ticks:
        return span_of_steps(list(axis.ticks))
    # These pass over blanks, and unlike nanmin say nothing if every row is blank. A report may show no rows.
    lowest = np.fmin.reduce(axis.positions, initial=np.nan)
    highest = np.fmax.reduce(axis.positions, initial=np.nan)
    return span_of([lowest, highest], margin=0.04)

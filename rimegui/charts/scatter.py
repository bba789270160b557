"""The map: rows by cluster, centres with their trails, and the other particles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent

from core.analysis.projection import Axis
from core.analysis.replay import Moment
from core.base.arrays import Mask, Matrix, spaced
from core.base.text import tr
from core.export.captions import titled
from rimegui.charts.base import Canvas, Chart, Plot, chart_font, pen, pg, span_of
from rimegui.charts.cloud import Cloud, RowLayer, paint_rows
from rimegui.widgets.marks import cluster_colour
from rimegui.widgets.theme import faded


@dataclass(frozen=True, eq=False)
class MapData:
    across: Axis
    up: Axis
    cloud: Cloud
    moment: Moment | None = None
    names: Sequence[str] = ()


class SelectingView(pg.ViewBox):
    """Dragging pans, or with Shift or in the selecting mode, draws a rectangle."""

    selected = Signal(QRectF)
    selecting = False

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if axis is not None or not (self.selecting or shifted or self.rbScaleBox.isVisible()):
            return super().mouseDragEvent(event, axis)
        event.accept()
        if event.isFinish():
            self.rbScaleBox.hide()
            self.selected.emit(QRectF(self.mapToView(event.buttonDownPos()), self.mapToView(event.pos())).normalized())
        else:
            self.updateScaleBox(event.buttonDownPos(), event.pos())


class MapChart(Plot[MapData]):
    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self.view = SelectingView()
        self._panel, self._rows = self.add_panel(self._draw, view=self.view), RowLayer()
        self._axes: tuple[Axis, ...] = ()
        self.view.rbScaleBox.setPen(pg.mkPen(self.theme.accent))
        self.view.rbScaleBox.setBrush(faded(self.theme.accent, 0.15))

    @property
    def title(self) -> str:
        return tr("Rows by cluster")

    def legend(self) -> Sequence[tuple[int, str]]:
        return list(enumerate(titled(self.data.names))) if self.data else []

    def arrange(self, data: MapData) -> None:
        if self._axes != (data.across, data.up):
            self._axes = data.across, data.up
            self.label_axes(self._panel, data.across.title, data.up.title)
            for side, axis in (("bottom", data.across), ("left", data.up)):
                self._panel.getAxis(side).formatter = axis.formatter
            self.fit()

    def clear_data(self) -> None:
        self.data, self._axes, self._rows = None, (), RowLayer()

    def fit(self) -> None:
        spans = [
            span_of([np.fmin.reduce(axis.positions), np.fmax.reduce(axis.positions)], margin=0.04)
            for axis in self._axes
        ]
        if spans:
            self.view.setRange(xRange=spans[0], yRange=spans[1], padding=0)

    def paper_copy(self) -> Chart[MapData]:
        assert self.data
        copy = MapChart(on_paper=True)
        copy.show_data(replace(self.data, cloud=replace(self.data.cloud, lit=None)))
        copy.view.setRange(self.view.viewRect(), padding=0)
        return copy

    def row_near(self, position: QPoint) -> int | None:
        """The place in the cloud of the row under the pointer."""
        if not self.data or not self.view.sceneBoundingRect().contains(self.mapToScene(position)):
            return None
        at, (wide, high), cloud = (
            self.view.mapSceneToView(self.mapToScene(position)),
            self.view.viewPixelSize(),
            self.data.cloud,
        )
        near = np.flatnonzero(np.abs(cloud.xs - at.x()) < 8 * wide)
        distances = np.hypot((cloud.xs[near] - at.x()) / wide, (cloud.ys[near] - at.y()) / high)
        return int(near[np.nanargmin(distances)]) if (distances < 8).any() else None

    def rows_within(self, area: QRectF) -> Mask:
        assert self.data
        xs, ys = self.data.across.positions, self.data.up.positions
        return (xs >= area.left()) & (xs <= area.right()) & (ys >= area.top()) & (ys <= area.bottom())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, area = Qt.Key(event.key()), self.view.viewRect()
        moves = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
        zooms = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
        if key in moves:
            self.view.translateBy(x=moves[key][0] * area.width() / 10, y=moves[key][1] * area.height() / 10)
        elif key in zooms:
            self.view.scaleBy((zooms[key], zooms[key]))
        else:
            event.ignore()

    def _draw(self, canvas: Canvas) -> None:
        assert self.data
        data, moment = self.data, self.data.moment
        if self.on_paper:
            paint_rows(canvas, data.cloud, max(2.0, canvas.painter.deviceTransform().m11()), on_paper=True)
        else:
            self._rows.paint(canvas, data.cloud, self.devicePixelRatioF())
        if not moment:
            return
        if self._is_measured:
            for particle in moment.particles[: 1 + 600 // len(moment.assigner.centres)]:
                for at in zip(*self._place(particle), strict=True):
                    canvas.dot(canvas.point(*at), 3.2, QColor(0, 0, 0, 0), pen(faded(self.theme.text, 0.4), 1.1))
            paths = np.array([self._place(centres) for centres in (*moment.trail, moment.assigner.centres)])
            for j in range(
                len(moment.assigner.centres) if moment.trail and (moment.particles or not self.on_paper) else 0
            ):
                canvas.line(paths[:, 0, j], paths[:, 1, j], pen(faded(self.theme.text, 0.55), 1.3))
            self._draw_ellipses(canvas, moment)
        canvas.painter.setFont(chart_font(11, bold=True))
        for j, at in zip(moment.assigner.clusters.tolist(), zip(*self._centres(moment), strict=True), strict=True):
            if np.isfinite(at).all():
                point, many = canvas.point(*at), len(moment.assigner.centres) > 60
                canvas.dot(point, 3 if many else 10, self.theme.surface, pen(cluster_colour(j), 2.5))
                canvas.text(
                    QRectF(point - QPointF(15, 10), point + QPointF(15, 10)),
                    "" if many else str(j + 1),
                    self.theme.text,
                )

    @property
    def _is_measured(self) -> bool:
        return all(axis.direction is not None for axis in self._axes)

    def _place(self, centres: Matrix) -> list[Any]:
        return [axis.place(centres) for axis in self._axes]

    def _centres(self, moment: Moment) -> list[np.ndarray]:
        """On a column that was not clustered on, a centre is at the mean of its cluster's rows."""
        assert self.data
        cloud, found = self.data.cloud, self._place(moment.assigner.centres)
        for i, positions in enumerate((cloud.xs, cloud.ys)):
            if found[i] is None and cloud.labels is not None:
                taken = spaced(len(positions), 50_000)
                taken = taken[~np.isnan(positions[taken])]
                counts = np.bincount(cloud.labels[taken], minlength=moment.assigner.k)
                sums = np.bincount(cloud.labels[taken], positions[taken], len(counts))
                found[i] = (sums / np.where(counts, counts, np.nan))[moment.assigner.clusters]
        return found

    def _draw_ellipses(self, canvas: Canvas, moment: Moment) -> None:
        """Two deviations around each component of a mixture."""
        assigner = moment.assigner
        directions = np.array([axis.direction for axis in self._axes], float)
        angles = np.linspace(0, 2 * np.pi, 73)
        for j, centre, covariance in zip(
            assigner.clusters.tolist(), assigner.centres, assigner.covariances, strict=False
        ):
            variances, turn = np.linalg.eigh(directions @ covariance @ directions.T)
            ring = turn @ (2 * np.sqrt(np.maximum(variances, 0))[:, None] * [np.cos(angles), np.sin(angles)])
            xs, ys = (
                axis.place(centre + np.outer(offsets, direction))
                for axis, direction, offsets in zip(self._axes, directions, ring, strict=True)
            )
            canvas.line(xs, ys, pen(cluster_colour(j), 1.8))

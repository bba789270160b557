"""What the map draws over the rows: centres, their trails and ellipses, and the other particles.

A cluster that is made of pieces has no centre to draw. It gets one mark with its number, on its rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from core.analysis.projection import Axis
from core.analysis.replay import Moment
from core.base.arrays import Labels, Matrix, Vector, spaced
from core.base.palette import Palette
from rimegui.charts.base import chart_font
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.cloud import Cloud
from rimegui.charts.number_places import number_places
from rimegui.widgets.marks import cluster_colour
from rimegui.widgets.theme import Theme, faded

#: Further particles would hide the rows, so they stop at about this many centres in all.
MOST_PARTICLE_CENTRES = 600
#: With more centres than this, each is a small dot without a number.
MOST_NUMBERED = 60
#: How many pixels a number may go from its centre, across and up.
_NUMBER_REACH = QPointF(15, 10)
#: How far an ellipse lies from its centre, in standard deviations.
ELLIPSE_DEVIATIONS = 2
_POINTS_ON_AN_ELLIPSE = 73
#: A mean is needed only to the pixel, and is worked out at every repaint, so it comes from at most this many rows.
_ROWS_FOR_A_MEAN = 50_000


@dataclass(frozen=True)
class CentresPainter:
    canvas: Canvas
    theme: Theme
    across: Axis
    up: Axis
    moment: Moment
    palette: Palette

    def paint(self, cloud: Cloud) -> None:
        assigner = self.moment.assigner
        if assigner.has_pieces:
            xs, ys = number_places(cloud, assigner.k).T
            self._draw_marks(range(assigner.k), xs, ys)
            return
        # On a column that was not clustered on, only the centres can be placed, by way of their rows.
        if self.across.direction is not None and self.up.direction is not None:
            self._draw_particles()
            if self.moment.trail:
                self._draw_trails()
            self._draw_ellipses()
        self._draw_centres(cloud)

    def _draw_particles(self) -> None:
        most = 1 + MOST_PARTICLE_CENTRES // len(self.moment.assigner.centres)
        hollow = QColor(0, 0, 0, 0)
        outline = pen(faded(self.theme.text, 0.4), 1.1)
        for centres in self.moment.particles[:most]:
            for x, y in zip(_along(self.across, centres), _along(self.up, centres), strict=True):
                self.canvas.dot(self.canvas.point(x, y), 3.2, hollow, outline=outline)

    def _draw_trails(self) -> None:
        history = [*self.moment.trail, self.moment.assigner.centres]
        # Both have a row for each centre, and a column for each of its positions.
        xs = np.column_stack([_along(self.across, centres) for centres in history])
        ys = np.column_stack([_along(self.up, centres) for centres in history])
        for trail_xs, trail_ys in zip(xs, ys, strict=True):
            self.canvas.line(trail_xs, trail_ys, pen(faded(self.theme.text, 0.55), 1.3))

    def _draw_ellipses(self) -> None:
        """Around each centre that has a shape, as those of a mixture do."""
        assigner = self.moment.assigner
        directions = np.array([self.across.direction, self.up.direction], float)
        for place, covariance in enumerate(assigner.covariances):
            centre = assigner.centres[place]
            x_offsets, y_offsets = _ellipse(directions @ covariance @ directions.T)
            # By way of the prepared columns, so that an axis in a column's own units bends the ellipse as it should.
            xs = _along(self.across, centre + np.outer(x_offsets, directions[0]))
            ys = _along(self.up, centre + np.outer(y_offsets, directions[1]))
            self.canvas.line(xs, ys, pen(cluster_colour(int(assigner.clusters[place])), 1.8))

    def _draw_centres(self, cloud: Cloud) -> None:
        xs = self._centres_along(self.across, cloud.xs, cloud.labels)
        ys = self._centres_along(self.up, cloud.ys, cloud.labels)
        self._draw_marks(self.moment.assigner.clusters.tolist(), xs, ys)

    def _draw_marks(self, clusters: Sequence[int], xs: Vector, ys: Vector) -> None:
        numbered = len(clusters) <= MOST_NUMBERED
        radius = 10 if numbered else 3
        self.canvas.painter.setFont(chart_font(11, bold=True))
        for cluster, x, y in zip(clusters, xs, ys, strict=True):
            if not (np.isfinite(x) and np.isfinite(y)):
                continue
            at = self.canvas.point(x, y)
            number = str(cluster + 1) if numbered else ""
            self.canvas.dot(at, radius, self.theme.surface, outline=pen(cluster_colour(self.palette[cluster]), 2.5))
            self.canvas.text(QRectF(at - _NUMBER_REACH, at + _NUMBER_REACH), number, self.theme.text)

    def _centres_along(self, axis: Axis, positions: np.ndarray, labels: Labels | None) -> Vector:
        """On a column that was not clustered on, a centre is at the mean of its cluster's rows, or NaN without any."""
        assigner = self.moment.assigner
        if axis.direction is not None:
            return _along(axis, assigner.centres)
        assert labels is not None
        rows = spaced(len(positions), _ROWS_FOR_A_MEAN)
        rows = rows[~np.isnan(positions[rows])]
        counts = np.bincount(labels[rows], minlength=assigner.k)
        sums = np.bincount(labels[rows], weights=positions[rows], minlength=assigner.k)
        means = sums / np.where(counts, counts, np.nan)
        return means[assigner.clusters]


def _along(axis: Axis, points: Matrix) -> Vector:
    """Where prepared points lie on an axis that has a direction."""
    positions = axis.place(points)
    assert positions is not None
    return positions


def _ellipse(covariance: Matrix) -> Matrix:
    """For a 2 × 2 covariance, a closed ring of offsets from the centre: a row for x, and one for y."""
    variances, rotation = np.linalg.eigh(covariance)
    radii = ELLIPSE_DEVIATIONS * np.sqrt(np.maximum(variances, 0))
    angles = np.linspace(0, 2 * np.pi, _POINTS_ON_AN_ELLIPSE)
    return rotation @ (radii[:, None] * [np.cos(angles), np.sin(angles)])

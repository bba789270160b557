"""Each cluster's silhouettes, from its best-fitting row at the top to its worst."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.findings import Silhouette
from core.base.arrays import Vector, spaced
from core.base.palette import BY_NUMBER, Palette
from core.base.text import tr
from core.export.captions import from_sample
from rimegui.charts.by_cluster import ByCluster
from rimegui.charts.canvas import Canvas, pen
from rimegui.widgets.marks import cluster_colour

#: A cluster's outline is drawn through at most this many of its rows, and its worst. More would not be seen.
_MOST_POINTS = 150
#: Half the height of an outline, as a share of its line.
_HALF_HEIGHT = 0.45


@dataclass(frozen=True, eq=False)
class SilhouetteData:
    silhouette: Silhouette
    names: Sequence[str]
    palette: Palette = BY_NUMBER


class SilhouetteChart(ByCluster[SilhouetteData]):
    @property
    def title(self) -> str:
        return tr("Silhouettes")

    def arrange(self, data: SilhouetteData) -> None:
        silhouette = data.silhouette
        self._list_clusters(data.names)
        lowest = float(silhouette.values.min())
        self._panel.show_range(x=(min(-0.1, lowest - 0.02), 1.0))
        sample = from_sample(silhouette.sample)
        caption = tr("Silhouette, mean {value:.3f}{sample}", value=silhouette.mean, sample=sample)
        self.label_axes(self._panel, across=caption)

    def _draw(self, canvas: Canvas, data: SilhouetteData) -> None:
        silhouette = data.silhouette
        for cluster in range(len(data.names)):
            _draw_outline(canvas, cluster, silhouette.values[silhouette.labels == cluster], data.palette)
        canvas.vertical_line(0, pen(self.theme.edge))
        canvas.vertical_line(silhouette.mean, pen(self.theme.text, 1.2, dashed=True))


def _draw_outline(canvas: Canvas, cluster: int, values: Vector, palette: Palette) -> None:
    descending = np.sort(values)[::-1]
    xs = np.append(descending[spaced(len(descending), _MOST_POINTS)], descending[-1:])
    top, bottom = cluster - _HALF_HEIGHT, cluster + _HALF_HEIGHT
    ys = np.linspace(top, bottom, len(xs))
    canvas.fill([0, *xs, 0], [top, *ys, bottom], cluster_colour(palette[cluster], 0.85))

"""One column within each cluster, and each cluster's silhouettes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent

from core.analysis.findings import Silhouette
from core.analysis.profiles import AmountProfile, Profile
from core.base.arrays import Matrix, spaced
from core.base.formatting import abridge, percent
from core.base.text import tr
from core.export.captions import from_sample, titled
from core.prepare.values import formatter_for
from rimegui.charts.base import Canvas, D, Plot, pen, span_of
from rimegui.widgets.marks import cluster_colour
from rimegui.widgets.theme import faded

MOST_LEVELS = 6


class _ByCluster(Plot[D]):
    """A line for each cluster. It grows with their number, so put it where it can scroll."""

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._panel, self._lines = self.add_panel(self._draw), 0
        self._panel.invertY()

    def natural_size(self) -> QSize:
        return QSize(900, max(360, 140 + 26 * min(self._lines, 100)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _list_clusters(self, names: Sequence[str]) -> None:
        self._lines = len(names)
        self.setMinimumHeight(70 + 17 * len(names))
        self._panel.getAxis("left").name_places(titled(names), 40 if self.on_paper else 28)
        self._panel.setYRange(-0.6, len(names) - 0.4, padding=0)

    def _draw(self, canvas: Canvas) -> None:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class DistributionData:
    profile: Profile
    names: Sequence[str]
    #: For an amount: clusters × five percentiles, and the rows that they come from if not all.
    quantiles: Matrix | None = None
    sample: int | None = None


class DistributionChart(_ByCluster[DistributionData]):
    """Box plots for an amount. For a category, a bar for the share of each of its commonest values."""

    @property
    def title(self) -> str:
        return tr("{name} in each cluster", name=abridge(self.data.profile.name, 60)) if self.data else ""

    def arrange(self, data: DistributionData) -> None:
        profile, across = data.profile, self._panel.getAxis("bottom")
        self._list_clusters(data.names)
        name = abridge(profile.name, 30)
        if isinstance(profile, AmountProfile):
            across.setTicks(None)
            across.formatter, span = formatter_for(profile.style), span_of(data.quantiles)
            caption = tr(
                "{name}: median, middle half and 5th to 95th percentile{sample}",
                name=name,
                sample=from_sample(data.sample),
            )
        else:
            shown = profile.levels[:MOST_LEVELS]
            across.name_places(shown, 64 // len(shown))
            span, caption = (-0.5, len(shown) - 0.5), tr("{name}: share of each cluster", name=name)
        self._panel.setRange(xRange=span, padding=0)
        self.label_axes(self._panel, caption, "")

    def _draw(self, canvas: Canvas) -> None:
        assert self.data
        profile = self.data.profile
        if isinstance(profile, AmountProfile):
            for j, quantiles in enumerate(self.data.quantiles if self.data.quantiles is not None else []):
                if np.isfinite(quantiles).all():
                    canvas.box(j, quantiles, cluster_colour(j))
            return
        half = min(0.42, 11 / canvas.y_scale)
        for (j, level), share in np.ndenumerate(profile.shares[:, :MOST_LEVELS]):
            track = canvas.rect(level - 0.46, j - half, level + 0.46, j + half)
            canvas.painter.fillRect(track, faded(self.theme.line, 0.6))
            canvas.painter.fillRect(
                canvas.rect(level - 0.46, j - half, level - 0.46 + 0.92 * share, j + half), cluster_colour(j, 0.6)
            )
            if track.height() > 11:
                canvas.text(track.adjusted(4, 0, -4, 0), percent(share), self.theme.text, Qt.AlignmentFlag.AlignRight)


@dataclass(frozen=True, eq=False)
class SilhouetteData:
    silhouette: Silhouette
    names: Sequence[str]


class SilhouetteChart(_ByCluster[SilhouetteData]):
    @property
    def title(self) -> str:
        return tr("Silhouettes")

    def arrange(self, data: SilhouetteData) -> None:
        silhouette = data.silhouette
        self._list_clusters(data.names)
        span = min(-0.1, float(silhouette.values.min()) - 0.02), 1.0
        self._panel.setRange(xRange=span, padding=0)
        caption = tr(
            "Silhouette, mean {value:.3f}{sample}", value=silhouette.mean, sample=from_sample(silhouette.sample)
        )
        self.label_axes(self._panel, caption, "")

    def _draw(self, canvas: Canvas) -> None:
        assert self.data
        silhouette = self.data.silhouette
        for j in range(len(self.data.names)):
            values = np.sort(silhouette.values[silhouette.labels == j])[::-1]
            values = np.append(values[spaced(len(values), 150)], values[-1:])
            canvas.fill(
                [0, *values, 0],
                [j - 0.45, *np.linspace(j - 0.45, j + 0.45, len(values)), j + 0.45],
                cluster_colour(j, 0.85),
            )
        canvas.upright(0, pen(self.theme.edge))
        canvas.upright(silhouette.mean, pen(self.theme.text, 1.2, dashed=True))

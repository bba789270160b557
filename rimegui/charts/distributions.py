"""One column within each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from core.analysis.profiles import AmountProfile, CategoryProfile, Profile
from core.base.arrays import Matrix
from core.base.formatting import percent
from core.base.palette import BY_NUMBER, Palette
from core.base.text import tr
from core.export.captions import from_sample
from rimegui.charts.by_cluster import ByCluster
from rimegui.charts.canvas import Canvas
from rimegui.charts.plot import span_of, span_of_steps
from rimegui.widgets.marks import cluster_colour
from rimegui.widgets.theme import faded

#: Of a category's values. More would leave their names no room.
MOST_LEVELS = 6
#: Levels that have an order are read as a whole, so more of them are worth narrower names.
MOST_ORDERED_LEVELS = 10
_LONGEST_TITLE = 36
#: Each level has a width of 1, and a full bar takes this much of it.
_BAR_WIDTH = 0.92
#: Half the height of a bar: at most this share of its line, and this many pixels.
_HALF_BAR = 0.42
_HALF_BAR_PIXELS = 11
#: A bar must be higher than this, in pixels, to have its share written on it.
_TEXT_HEIGHT = 11


@dataclass(frozen=True, eq=False)
class DistributionData:
    profile: Profile
    names: Sequence[str]
    #: For an amount: clusters × five percentiles, and how many rows they come from if not all.
    quantiles: Matrix | None = None
    sample: int | None = None
    palette: Palette = BY_NUMBER


@dataclass(frozen=True, eq=False)
class _Bars:
    levels: Sequence[str]
    #: Clusters × levels.
    shares: Matrix


class DistributionChart(ByCluster[DistributionData]):
    """Box plots for an amount. For a category, a bar for the share of each of its commonest values."""

    @property
    def title(self) -> str:
        return (
            tr("{name} in each cluster", name=self.data.profile.titles.short(self.data.profile.name))
            if self.data
            else ""
        )

    def arrange(self, data: DistributionData) -> None:
        self._list_clusters(data.names)
        profile = data.profile
        name = profile.heading(_LONGEST_TITLE)
        ruler = self._panel.x_ruler
        if bars := _bars_of(profile):
            ruler.word_ticks(dict(enumerate(bars.levels)))
            self._panel.show_range(x=(-0.5, len(bars.levels) - 0.5))
            caption = tr("{name}: share of each cluster", name=name)
        else:
            assert isinstance(profile, AmountProfile)
            assert data.quantiles is not None
            ticks = profile.value_titles.ticks(data.quantiles)
            ruler.word_ticks(ticks, is_scale=True)
            ruler.show_in(profile.style)
            self._panel.show_range(x=span_of_steps(list(ticks)) if ticks else span_of(data.quantiles))
            sample = from_sample(data.sample)
            caption = tr("{name}: median, middle half and 5th to 95th percentile{sample}", name=name, sample=sample)
        self.label_axes(self._panel, across=caption)

    def _draw(self, canvas: Canvas, data: DistributionData) -> None:
        if bars := _bars_of(data.profile):
            self._draw_bars(canvas, bars.shares, data.palette)
        elif data.quantiles is not None:
            self._draw_boxes(canvas, data.quantiles, data.palette)

    def _draw_boxes(self, canvas: Canvas, quantiles_by_cluster: Matrix, palette: Palette) -> None:
        for cluster, quantiles in enumerate(quantiles_by_cluster):
            # A cluster in which every cell is blank has none.
            if np.isfinite(quantiles).all():
                canvas.box_plot(cluster, quantiles.tolist(), cluster_colour(palette[cluster]))

    def _draw_bars(self, canvas: Canvas, shares: Matrix, palette: Palette) -> None:
        half = min(_HALF_BAR, _HALF_BAR_PIXELS / canvas.y_scale)
        for (cluster, level), share in np.ndenumerate(shares):
            top, bottom = cluster - half, cluster + half
            left, right = level - _BAR_WIDTH / 2, level + _BAR_WIDTH / 2
            track = canvas.rect((left, top), (right, bottom))
            bar = canvas.rect((left, top), (left + _BAR_WIDTH * share, bottom))
            canvas.painter.fillRect(track, faded(self.theme.line, 0.6))
            canvas.painter.fillRect(bar, cluster_colour(palette[cluster], 0.6))
            if track.height() > _TEXT_HEIGHT:
                inside = track.adjusted(4, 0, -4, 0)
                canvas.text(inside, percent(share), self.theme.text, align=Qt.AlignmentFlag.AlignRight)


def _bars_of(profile: Profile) -> _Bars | None:
    """None for an amount, unless it is a tick box or another flag whose two values have words."""
    if isinstance(profile, CategoryProfile):
        places = _shown_levels(profile)
        return _Bars([profile.levels[place] for place in places], profile.shares[:, places])
    ticks = profile.value_titles.ticks(profile.means)
    if not profile.flag or list(ticks) != [0, 1]:
        return None
    return _Bars(list(ticks.values()), np.nan_to_num(np.column_stack([1 - profile.means, profile.means])))


def _shown_levels(profile: CategoryProfile) -> list[int]:
    """The places of the commonest, in the profile's order."""
    if not profile.value_titles.order:
        return list(range(len(profile.levels)))[:MOST_LEVELS]
    return sorted(np.argsort(-profile.overall, kind="stable")[:MOST_ORDERED_LEVELS].tolist())

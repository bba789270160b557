"""A line for each cluster through the periods of a series, with a band around it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QFontMetrics, QHelpEvent
from PySide6.QtWidgets import QToolTip

from core.analysis.series.lines import LONGEST_PERIOD, SeriesProfile
from core.base.arrays import Mask, Vector
from core.base.formatting import shorten
from core.base.palette import BY_NUMBER, Palette
from core.base.text import tr
from core.export.captions import titled
from rimegui.charts.base import chart_font, cluster_legend
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot, span_of
from rimegui.widgets.controls import tip
from rimegui.widgets.marks import cluster_colour, draw_mark

#: With more clusters than this the bands would hide each other, and only that of the chosen cluster is drawn.
_MOST_BANDS = 10
#: How strongly a band is filled, and that of the chosen cluster. How strongly the lines beside that are drawn.
_BAND = 0.14
_CHOSEN_BAND = 0.28
_LINE_BESIDE_CHOSEN = 0.25
#: A line carries its cluster's mark at about this many places, so that colour is not all that tells it from others.
_MARKS_ON_A_LINE = 6
_MARK_RADIUS = 3.5
#: In pixels, between the names of two periods.
_GAP_BETWEEN_PERIODS = 14
#: A tip lists this many clusters, from the highest line.
_MOST_IN_A_TIP = 12


@dataclass(frozen=True, eq=False)
class SeriesData:
    profile: SeriesProfile
    names: Sequence[str]
    #: The cluster whose card is chosen.
    chosen: int | None = None
    palette: Palette = BY_NUMBER


class SeriesChart(Plot[SeriesData]):
    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._periods: list[str] = []
        self._panel = self.add_panel(self._draw)
        self._panel.vb.sigResized.connect(self._name_periods)

    @property
    def title(self) -> str:
        return tr("{name} in each cluster", name=self.data.profile.title) if self.data else ""

    def natural_size(self) -> QSize:
        return QSize(900, 460)

    def legend(self) -> Sequence[tuple[int, str]]:
        return cluster_legend(self.data.names, self.data.palette) if self.data else ()

    def arrange(self, data: SeriesData) -> None:
        profile = data.profile
        banded = self._banded(data)
        self._panel.y_ruler.show_in(profile.style)
        self._panel.show_range(y=span_of(profile.lines, profile.lows[banded], profile.highs[banded]))
        self.label_axes(self._panel, up=_height_caption(profile))
        self._periods = [shorten(period, LONGEST_PERIOD) for period in profile.series.periods]
        self._name_periods()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent) or self.data is None:
            return bool(super().viewportEvent(event))
        across = self._panel.vb.mapSceneToView(self.mapToScene(event.pos())).x()
        place = int(np.clip(round(across), 0, len(self._periods) - 1))
        QToolTip.showText(event.globalPos(), tip(_heights_in(place, self.data), wrap=False), self)
        return True

    def _name_periods(self) -> None:
        """As many as have room, at even steps."""
        if not self._periods:
            return
        needed = max(map(QFontMetrics(chart_font(11)).horizontalAdvance, self._periods)) + _GAP_BETWEEN_PERIODS
        last = len(self._periods) - 1
        # pyqtgraph leaves out a text that stands over the end of its axis, so half a name's room is left at each.
        periods_to_a_name = needed * last / max(self._panel.vb.width() - needed, needed)
        self._panel.show_range(x=(-periods_to_a_name / 2, last + periods_to_a_name / 2))
        self._panel.x_ruler.fix_ticks(list(enumerate(self._periods))[:: math.ceil(periods_to_a_name)])

    def _chosen(self, data: SeriesData) -> int | None:
        return None if self.on_paper else data.chosen

    def _banded(self, data: SeriesData) -> list[int]:
        chosen = self._chosen(data)
        if chosen is not None:
            return [chosen]
        return list(range(len(data.names))) if len(data.names) <= _MOST_BANDS else []

    def _draw(self, canvas: Canvas, data: SeriesData) -> None:
        profile = data.profile
        chosen = self._chosen(data)
        if profile.by_shape:
            canvas.line([0, len(self._periods) - 1], [1, 1], pen(self.theme.edge, dashed=True))
        for cluster in self._banded(data):
            colour = cluster_colour(data.palette[cluster], _BAND if chosen is None else _CHOSEN_BAND)
            for places in _stretches(np.isfinite(profile.lows[cluster])):
                heights = np.concatenate([profile.lows[cluster, places], profile.highs[cluster, places][::-1]])
                canvas.fill(np.concatenate([places, places[::-1]]), heights, colour)
        # The chosen cluster is drawn over the others.
        for cluster in sorted(range(len(data.names)), key=lambda cluster: cluster == chosen):
            _draw_line(canvas, data.palette[cluster], profile.lines[cluster], is_faint=chosen not in (None, cluster))


def _draw_line(canvas: Canvas, mark: int, line: Vector, *, is_faint: bool) -> None:
    style = pen(cluster_colour(mark, _LINE_BESIDE_CHOSEN), 1.5) if is_faint else pen(cluster_colour(mark), 2)
    step = math.ceil(len(line) / _MARKS_ON_A_LINE)
    for places in _stretches(np.isfinite(line)):
        canvas.line(places, line[places], style)
        if not is_faint:
            # Each cluster starts at another place, so that the marks of lines that meet do not cover each other.
            for place in places[mark % min(step, len(places)) :: step].tolist():
                draw_mark(canvas.painter, mark, at=canvas.point(place, line[place]), radius=_MARK_RADIUS)


def _stretches(is_known: Mask) -> Iterator[np.ndarray]:
    """The places of each unbroken run of known values."""
    places = np.flatnonzero(is_known)
    return filter(len, np.split(places, np.flatnonzero(np.diff(places) > 1) + 1))


def _height_caption(profile: SeriesProfile) -> str:
    if profile.by_shape:
        return tr("Share of the row’s own average")
    return profile.first.value_titles.heading(profile.series.title or tr("Mean"))


def _heights_in(place: int, data: SeriesData) -> str:
    profile = data.profile
    heights = profile.lines[:, place]
    names = titled(data.names)
    highest_first = [cluster for cluster in np.argsort(-heights).tolist() if np.isfinite(heights[cluster])]
    lines = [
        tr("{label}: {value}", label=names[cluster], value=profile.height(heights[cluster]))
        for cluster in highest_first[:_MOST_IN_A_TIP]
    ]
    return "\n".join([profile.series.periods[place], *lines])

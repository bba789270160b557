"""How the compared methods converge, and where they end."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QSize

from core.analysis.comparison import Comparison
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from rimegui.charts.base import Canvas, Plot, pen, span_of
from rimegui.widgets.marks import cluster_colour, draw_mark

_GAPS = [0, 0.1, 1, 10, 100, 1_000, 10_000]


def _height(percent: np.ndarray | float) -> np.ndarray:
    """Logarithmic, yet with a place for zero."""
    return np.log10(1 + np.maximum(percent, 0) / 0.02)


def mark_of(method: str) -> int:
    return list(METHODS).index(method)


class ComparisonChart(Plot[Comparison]):
    """Median and middle half of the runs against iterations and against time, and box plots of the final SSE."""

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self.ci.setSpacing(8)
        self._curves = [self.add_panel(partial(self._draw_curves, side), 0, side) for side in range(2)]
        self._boxes = self.add_panel(self._draw_boxes, 1, 0, span=2)
        self._boxes.invertY()
        self._bands: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {}
        ticks = [[(float(_height(gap)), f"{gap:,g}%") for gap in _GAPS]]
        for ruler in (*(panel.getAxis("left") for panel in self._curves), self._boxes.getAxis("bottom")):
            ruler.setTicks(ticks)
        for panel in self._curves:
            panel.getAxis("bottom").setTicks([[(power, f"{10.0**power:,g}") for power in range(-4, 6)]])
        self.label_axes(self._curves[0], tr("Iteration"), tr("SSE above best"))
        self.label_axes(self._curves[1], tr("Seconds"), "")
        self.label_axes(self._boxes, tr("Final SSE above the best found: lowest, quartiles and highest"), "")

    @property
    def title(self) -> str:
        return (
            tr("{runs} runs of each method, K = {k}", runs=self.data.runs, k=self.data.recipe.search.k)
            if self.data
            else ""
        )

    def legend(self) -> Sequence[tuple[int, str]]:
        return [(mark_of(name), str(METHODS[name].label)) for name in self._bands]

    def natural_size(self) -> QSize:
        return QSize(1_000, 620)

    def _above_best(self, sse: np.ndarray) -> np.ndarray:
        assert self.data
        return _height(100 * (sse - self.data.best_sse) / (self.data.best_sse or 1))

    def arrange(self, data: Comparison) -> None:
        self._bands = {}
        for name in data.ranked:
            trials = data.trials[name]
            curves = [self._above_best(np.minimum.accumulate(trial.curve)) for trial in trials]
            self._bands[name] = []
            for clocks in ([np.arange(1, len(curve) + 1) for curve in curves], [trial.times for trial in trials]):
                grid = np.geomspace(np.median([clock[0] for clock in clocks]), max(clock[-1] for clock in clocks), 60)
                values = [
                    curve[np.maximum(np.searchsorted(clock, grid * 1.000001) - 1, 0)]
                    for clock, curve in zip(clocks, curves, strict=True)
                ]
                self._bands[name].append((np.log10(grid), np.percentile(values, [25, 50, 75], axis=0)))
        top = max([1.0, *(bands[0][1].max() for bands in self._bands.values())])
        for side, panel in enumerate(self._curves):
            panel.setRange(
                xRange=span_of([], *(bands[side][0] for bands in self._bands.values())),
                yRange=(-0.15, top * 1.05),
                padding=0,
            )
        worst = max(
            [1.0, *(self._above_best(np.array([x.sse for x in data.trials[name]])).max() for name in data.ranked)]
        )
        self._boxes.getAxis("left").name_places([str(METHODS[name].label) for name in data.ranked])
        self._boxes.setRange(xRange=(-0.1, worst * 1.05), yRange=(-0.6, len(data.ranked) - 0.4), padding=0)

    def _draw_curves(self, side: int, canvas: Canvas) -> None:
        for name, bands in reversed(self._bands.items()):
            (grid, (low, middle, high)), place = bands[side], mark_of(name)
            canvas.fill([*grid, *grid[::-1]], [*low, *high[::-1]], cluster_colour(place, 0.15))
            canvas.line(grid, middle, pen(cluster_colour(place), 1.8))
            draw_mark(canvas.painter, place, canvas.point(grid[-1], middle[-1]), 4)

    def _draw_boxes(self, canvas: Canvas) -> None:
        assert self.data
        for place, name in enumerate(self._bands):
            ends = self._above_best(np.array([trial.sse for trial in self.data.trials[name]]))
            canvas.box(place, np.percentile(ends, [0, 25, 50, 75, 100]).tolist(), cluster_colour(mark_of(name)))
            draw_mark(canvas.painter, mark_of(name), canvas.point(float(np.median(ends)), place), 4)

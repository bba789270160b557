"""How the compared methods converge, and where they end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QSize

from core.analysis.comparison import Comparison, is_ranked
from core.base.arrays import Vector
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot, span_of
from rimegui.widgets.marks import cluster_colour, draw_mark

#: The SSE is shown as a percentage above the best. The scale is about linear below this, and logarithmic above.
_LINEAR_BELOW_PERCENT = 0.02
_PERCENT_TICKS = (0, 0.1, 1, 10, 100, 1_000, 10_000)
#: Iterations and seconds have a tick at each of these powers of ten.
_POWER_TICKS = range(-4, 6)
_POINTS_ON_A_CURVE = 60


def mark_of(method: str) -> int:
    """A method has the colour and shape of the cluster with this number. Those that are drawn get the first."""
    return sorted(METHODS, key=lambda name: not is_ranked(name)).index(method)


def _height(percent: ArrayLike) -> Vector:
    """Logarithmic, yet with a place for zero."""
    return np.log10(1 + np.maximum(percent, 0) / _LINEAR_BELOW_PERCENT)


def _height_of_sse(sse: Vector, comparison: Comparison) -> Vector:
    best = comparison.best_sse
    return _height(100 * (sse - best) / (best or 1))


def _final_heights(comparison: Comparison, method: str) -> Vector:
    return _height_of_sse(np.array([trial.sse for trial in comparison.trials[method]]), comparison)


@dataclass(frozen=True, eq=False)
class _Band:
    """The quartiles of one method's runs as they go on."""

    #: The logarithm of the iteration, or of the seconds.
    xs: Vector
    lower: Vector
    median: Vector
    upper: Vector


def _band(clocks: Sequence[np.ndarray], curves: Sequence[Vector]) -> _Band:
    """Each run's clock says when it reached each value of its curve. A run that has ended keeps its last."""
    start = np.median([clock[0] for clock in clocks])
    end = max(clock[-1] for clock in clocks)
    moments = np.geomspace(start, end, _POINTS_ON_A_CURVE)
    values = []
    for clock, curve in zip(clocks, curves, strict=True):
        # A hair later, so that a value reached at this very moment counts in spite of rounding.
        reached = np.searchsorted(clock, moments * 1.000001)
        values.append(curve[np.maximum(reached - 1, 0)])
    lower, median, upper = np.percentile(values, [25, 50, 75], axis=0)
    return _Band(xs=np.log10(moments), lower=lower, median=median, upper=upper)


class ComparisonChart(Plot[Comparison]):
    """Median and middle half of the runs against iterations and against time, and box plots of the final SSE."""

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        #: Both by method, from the best.
        self._bands_by_iteration: dict[str, _Band] = {}
        self._bands_by_time: dict[str, _Band] = {}

        self.ci.setSpacing(8)
        self._iterations = self.add_panel(self._draw_by_iteration, row=0, column=0)
        self._seconds = self.add_panel(self._draw_by_time, row=0, column=1)
        self._boxes = self.add_panel(self._draw_boxes, row=1, columns=2)
        self._boxes.vb.invertY()
        for ruler in (self._iterations.y_ruler, self._seconds.y_ruler, self._boxes.x_ruler):
            ruler.fix_ticks((float(_height(percent)), f"{percent:,g}%") for percent in _PERCENT_TICKS)
        for ruler in (self._iterations.x_ruler, self._seconds.x_ruler):
            ruler.fix_ticks((power, f"{10.0**power:,g}") for power in _POWER_TICKS)
        self.label_axes(self._iterations, across=tr("Iteration"), up=tr("SSE above best"))
        self.label_axes(self._seconds, across=tr("Seconds"))
        self.label_axes(self._boxes, across=tr("Final SSE above the best found: lowest, quartiles and highest"))

    @property
    def title(self) -> str:
        if not self.data:
            return ""
        return tr("{runs} runs of each method, K = {k}", runs=self.data.runs, k=self.data.recipe.search.k)

    def legend(self) -> Sequence[tuple[int, str]]:
        return [(mark_of(method), str(METHODS[method].label)) for method in self._bands_by_iteration]

    def natural_size(self) -> QSize:
        return QSize(1_000, 620)

    def arrange(self, data: Comparison) -> None:
        methods = data.ranked
        self._bands_by_iteration = {}
        self._bands_by_time = {}
        for method in methods:
            trials = data.trials[method]
            best_so_far = [_height_of_sse(np.minimum.accumulate(trial.curve), data) for trial in trials]
            iterations = [np.arange(1, len(curve) + 1) for curve in best_so_far]
            self._bands_by_iteration[method] = _band(iterations, best_so_far)
            self._bands_by_time[method] = _band([trial.times for trial in trials], best_so_far)

        # The scale goes at least to 1, so that runs which all found the best do not have their noise enlarged.
        highest = max([1.0, *(band.upper.max() for band in self._bands_by_iteration.values())])
        for panel, bands in ((self._iterations, self._bands_by_iteration), (self._seconds, self._bands_by_time)):
            panel.show_range(x=span_of([], *(band.xs for band in bands.values())), y=(-0.15, highest * 1.05))

        worst = max([1.0, *(_final_heights(data, method).max() for method in methods)])
        self._boxes.y_ruler.name_places([str(METHODS[method].label) for method in methods])
        self._boxes.show_range(x=(-0.1, worst * 1.05), y=(-0.6, len(methods) - 0.4))

    def _draw_by_iteration(self, canvas: Canvas, data: Comparison) -> None:
        _draw_bands(canvas, self._bands_by_iteration)

    def _draw_by_time(self, canvas: Canvas, data: Comparison) -> None:
        _draw_bands(canvas, self._bands_by_time)

    def _draw_boxes(self, canvas: Canvas, data: Comparison) -> None:
        for place, method in enumerate(self._bands_by_iteration):
            mark = mark_of(method)
            heights = _final_heights(data, method)
            canvas.box_plot(place, np.percentile(heights, [0, 25, 50, 75, 100]).tolist(), cluster_colour(mark))
            draw_mark(canvas.painter, mark, at=canvas.point(float(np.median(heights)), place), radius=4)


def _draw_bands(canvas: Canvas, bands: Mapping[str, _Band]) -> None:
    """The best method comes last, on top."""
    for method, band in reversed(list(bands.items())):
        mark = mark_of(method)
        canvas.fill([*band.xs, *band.xs[::-1]], [*band.lower, *band.upper[::-1]], cluster_colour(mark, 0.15))
        canvas.line(band.xs, band.median, pen(cluster_colour(mark), 1.8))
        draw_mark(canvas.painter, mark, at=canvas.point(band.xs[-1], band.median[-1]), radius=4)

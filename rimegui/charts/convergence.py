"""The best and the mean objective by iteration."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPen

from core.base.arrays import Vector
from core.base.formatting import readable
from core.base.text import tr
from core.engine.choice import Choice
from core.engine.iteration import FINAL_ROUNDS, REFINING, Iteration
from core.engine.methods.catalogue import METHODS
from core.run.result import Result
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot, span_of

#: The scale is about linear up to this share above the lowest value, and logarithmic from there.
_LINEAR_SHARE = 1e-3
#: The axis goes at least this high, so that a flat curve does not have its noise enlarged.
_LEAST_HEIGHT = 0.5
#: On screen the chart is low, and has room for fewer.
_TICKS = 3
_TICKS_ON_PAPER = 6
#: The height in pixels of a line of the key, which runs along the top.
_KEY_LINE = 16


@dataclass(frozen=True, eq=False)
class ConvergenceData:
    frames: Sequence[Iteration]
    method: str
    #: The frame that the replay is at.
    position: int | None = None
    #: From `auto`, the method that it took once these frames had ended.
    choice: Choice | None = None

    @classmethod
    def of(cls, result: Result, position: int | None = None) -> Self:
        return cls(result.trace, result.recipe.search.method, position, choice=result.fit.choice)

    @property
    def searcher(self) -> str:
        """The method that made the frames. Auto's are those of RIME-Kmeans, whatever it then takes."""
        return "rime" if METHODS[self.method].chooses else self.method

    @property
    def successor(self) -> str | None:
        """The method whose clusters were taken in place of those that the frames end with."""
        return self.choice.method if self.choice and self.choice.method != self.searcher else None

    @cached_property
    def iterations(self) -> Vector:
        return np.array([frame.number for frame in self.frames], float)

    @cached_property
    def best(self) -> Vector:
        return np.array([frame.objective for frame in self.frames], float)

    @cached_property
    def mean(self) -> Vector:
        """NaN for an iteration that has no particles."""
        return np.array([frame.mean for frame in self.frames], float)


class _Scale:
    """Logarithmic above the lowest value, since the first gain is often a thousand times the last."""

    def __init__(self, best: Vector) -> None:
        self._lowest = float(best.min()) if len(best) else 0.0
        self._unit = _LINEAR_SHARE * abs(self._lowest) or _LINEAR_SHARE

    def heights(self, values: Vector) -> Vector:
        return np.log10(1 + np.maximum(values - self._lowest, 0) / self._unit)

    def value_at(self, height: float) -> float:
        return self._lowest + self._unit * (10**height - 1)


class ConvergenceChart(Plot[ConvergenceData]):
    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._panel = self.add_panel(self._draw)
        self._panel.x_ruler.formatter = _integers_only

    @property
    def title(self) -> str:
        return tr("Convergence of {method}", method=METHODS[self.data.searcher].label) if self.data else ""

    def natural_size(self) -> QSize:
        return QSize(900, 420)

    def arrange(self, data: ConvergenceData) -> None:
        scale = _Scale(data.best)
        _, highest = span_of([0], scale.heights(data.best), scale.heights(data.mean), margin=0)
        top = max(_LEAST_HEIGHT, highest)
        # The room above the curves is for the key.
        self._panel.show_range(x=span_of([0, 1], data.iterations, margin=0.02), y=(-0.1 * top, 1.25 * top))
        ticks = np.linspace(0, top, self._tick_count(data))
        self._panel.y_ruler.fix_ticks((height, readable(scale.value_at(height), digits=4)) for height in ticks)
        self.label_axes(self._panel, across=_iteration_caption(data), up=self._objective_caption(data))

    def _tick_count(self, data: ConvergenceData) -> int:
        if not data.frames:
            return 0
        return _TICKS_ON_PAPER if self.on_paper else _TICKS

    def _objective_caption(self, data: ConvergenceData) -> str:
        objective = METHODS[data.method].objective
        if self.on_paper:
            return str(objective) if objective else tr("SSE, uneven scale")
        # On screen there is room for one word.
        return tr("Objective") if objective else tr("SSE")

    def _draw(self, canvas: Canvas, data: ConvergenceData) -> None:
        theme = self.theme
        scale = _Scale(data.best)
        best = scale.heights(data.best)
        curves = [
            (tr("Best"), best, pen(theme.accent, 2.2)),
            (tr("Mean of the particles"), scale.heights(data.mean), pen(theme.warning, 1.5, dashed=True)),
        ]
        key_end = 12.0
        for name, heights, style in curves:
            if np.isfinite(heights).any():
                canvas.line(data.iterations, heights, style)
                key_end = self._draw_key(canvas, name, style=style, left=key_end)
        self._draw_end_of_search(canvas, data.frames, key_end)
        if data.successor:
            note = tr("After this search by RIME-Kmeans, Auto chose {method}.", method=METHODS[data.successor].label)
            canvas.text(canvas.area, note, theme.muted)
        if data.frames:
            position = -1 if data.position is None or self.on_paper else data.position
            at = canvas.point(data.iterations[position], best[position])
            canvas.dot(at, 4.5, theme.accent, outline=pen(theme.surface, 1.5))

    def _draw_key(self, canvas: Canvas, name: str, *, style: QPen, left: float) -> float:
        """A short line and its name. Returns where the next may start."""
        middle = _KEY_LINE / 2
        canvas.painter.setPen(style)
        canvas.painter.drawLine(QPointF(left, middle), QPointF(left + 18, middle))
        canvas.text(QRectF(left + 24, 0, 200, _KEY_LINE), name, self.theme.muted, align=Qt.AlignmentFlag.AlignLeft)
        return left + 42 + canvas.painter.fontMetrics().horizontalAdvance(name)

    def _draw_end_of_search(self, canvas: Canvas, frames: Sequence[Iteration], key_end: float) -> None:
        """A line where the search hands over to the final rounds, with their name beside it."""
        last = _last_of_search(frames)
        if last is None:
            return
        canvas.vertical_line(last.number, pen(self.theme.muted, dashed=True))
        name = str(FINAL_ROUNDS if frames[-1].phase == FINAL_ROUNDS else REFINING)
        width = canvas.painter.fontMetrics().horizontalAdvance(name) + 12
        line = canvas.x(last.number)
        fits_to_the_right = line + width < canvas.area.width()
        is_clear_of_key = line - width > key_end
        left = line if fits_to_the_right else line - width
        top = 0 if is_clear_of_key else _KEY_LINE
        canvas.text(QRectF(left, top, width, _KEY_LINE), name, self.theme.muted)


def _last_of_search(frames: Sequence[Iteration]) -> Iteration | None:
    for frame, following in pairwise(frames):
        if following.phase != frame.phase and following.phase in (REFINING, FINAL_ROUNDS):
            return frame
    return None


def _iteration_caption(data: ConvergenceData) -> str:
    if any(frame.sampled for frame in data.frames):
        return tr("Iteration (the search's values are estimates from a sample)")
    return tr("Iteration")


def _integers_only(value: float) -> str:
    return f"{value:z,.0f}" if value % 1 == 0 else ""

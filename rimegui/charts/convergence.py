"""The best and the mean objective by iteration."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt

from core.base.formatting import readable
from core.base.text import tr
from core.engine.iteration import FINAL_ROUNDS, REFINING, Iteration
from core.engine.methods.catalogue import METHODS
from rimegui.charts.base import Canvas, Plot, pen, span_of


@dataclass(frozen=True, eq=False)
class ConvergenceData:
    frames: Sequence[Iteration]
    method: str
    #: The frame that the replay is at.
    position: int | None = None

    @property
    def curves(self) -> np.ndarray:
        """Iterations, best and mean."""
        return np.array([(step.number, step.objective, step.mean) for step in self.frames], float).reshape(-1, 3).T


class ConvergenceChart(Plot[ConvergenceData]):
    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._panel = self.add_panel(self._draw)
        self._floor, self._unit = 0.0, 1.0
        self._panel.getAxis("bottom").formatter = lambda value: f"{value:z,.0f}" if value % 1 == 0 else ""

    @property
    def title(self) -> str:
        return tr("Convergence of {method}", method=METHODS[self.data.method].label) if self.data else ""

    def natural_size(self) -> QSize:
        return QSize(900, 420)

    def arrange(self, data: ConvergenceData) -> None:
        iterations, best, mean = data.curves
        self._floor = float(best.min()) if len(best) else 0.0
        self._unit = 1e-3 * abs(self._floor) or 1e-3
        top = max(0.5, span_of([0], self._height(best), self._height(mean), margin=0)[1])
        self._panel.setRange(
            xRange=span_of([0, 1], iterations, margin=0.02), yRange=(-0.1 * top, 1.25 * top), padding=0
        )
        marks = np.linspace(0, top, 0 if not len(best) else 6 if self.on_paper else 3)
        ticks = [(mark, readable(self._floor + self._unit * (10**mark - 1), 4)) for mark in marks]
        self._panel.getAxis("left").setTicks([ticks])
        across = (
            tr("Iteration (the search's values are estimates from a sample)")
            if any(x.sampled for x in data.frames)
            else tr("Iteration")
        )
        objective = METHODS[data.method].objective
        self.label_axes(
            self._panel,
            across,
            tr("SSE, log scale") if not objective else str(objective) if self.on_paper else tr("Objective"),
        )

    def _height(self, values: np.ndarray) -> np.ndarray:
        """Logarithmic above the best value. The first gain is often a thousand times the last."""
        return np.log10(1 + np.maximum(values - self._floor, 0) / self._unit)

    def _draw(self, canvas: Canvas) -> None:
        assert self.data
        frames, theme, (iterations, best, mean) = self.data.frames, self.theme, self.data.curves
        best, mean = self._height(best), self._height(mean)
        lines = [
            (tr("Best"), best, pen(theme.accent, 2.2)),
            (tr("Mean of the particles"), mean, pen(theme.warning, 1.5, dashed=True)),
        ]
        metrics, x = canvas.painter.fontMetrics(), 12.0
        for name, values, style in lines:
            if np.isfinite(values).any():
                canvas.line(iterations, values, style)
                canvas.painter.drawLine(QPointF(x, 8), QPointF(x + 18, 8))
                canvas.text(QRectF(x + 24, 0, 200, 16), name, theme.muted, Qt.AlignmentFlag.AlignLeft)
                x += 42 + metrics.horizontalAdvance(name)
        start = next(
            (a for a, b in pairwise(frames) if a.phase != b.phase and b.phase in (REFINING, FINAL_ROUNDS)), None
        )
        if start:
            canvas.upright(start.number, pen(theme.muted, 1, dashed=True))
            text = str(frames[-1].phase if frames[-1].phase == FINAL_ROUNDS else REFINING)
            at, width = canvas.x(start.number), metrics.horizontalAdvance(text) + 12
            fits = at + width < canvas.area.width()
            canvas.text(QRectF(at if fits else at - width, 0 if at - width > x else 16, width, 16), text, theme.muted)
        if len(frames):
            position = -1 if self.data.position is None or self.on_paper else self.data.position
            canvas.dot(canvas.point(iterations[position], best[position]), 4.5, theme.accent, pen(theme.surface, 1.5))

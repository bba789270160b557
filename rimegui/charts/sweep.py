"""Each score against K."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from core.base.text import tr
from core.run.sweep import CURVES, Sweep
from rimegui.charts.base import Canvas, Plot, pen, span_of
from rimegui.widgets.theme import faded


@dataclass(frozen=True)
class SweepData:
    sweep: Sweep
    #: The K on screen.
    current: int | None


class SweepChart(Plot[SweepData]):
    picked = Signal(int)

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self.ci.setSpacing(10)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for place in range(6):
            panel = self.add_panel(partial(self._draw, place), place // 2, place % 2)
            panel.getAxis("left").setWidth(76)

    @property
    def title(self) -> str:
        return tr("Scores for each number of clusters")

    def _curve(self, place: int) -> str:
        """A mixture is chosen by its BIC, which takes the place of the SSE."""
        assert self.data
        return "bic" if place == 0 and "bic" in self.data.sweep.known_curves else list(CURVES)[place]

    def arrange(self, data: SweepData) -> None:
        ks = data.sweep.curve("k").astype(int)
        ticks = [[(k, str(k)) for k in range(2, max(15, ks.max(initial=0)) + 1, 1 + max(15, len(ks)) // 12)]]
        hints = {1: tr("K · higher is better"), -1: tr("K · lower is better"), 0: tr("K · look for a bend")}
        for place, panel in enumerate(self.panels):
            text, sign = CURVES[self._curve(place)]
            end = ks.max(initial=2) if data.sweep.complete else max(17, ks.max(initial=0))
            panel.setRange(
                xRange=(1.4, end + 0.6), yRange=span_of(data.sweep.curve(self._curve(place)), margin=0.1), padding=0
            )
            panel.getAxis("bottom").setTicks(ticks)
            self.label_axes(panel, hints[sign], str(text))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = self.mapToScene(event.position().toPoint())
        for panel in self.panels:
            k = round(panel.vb.mapSceneToView(at).x())
            if self.data and panel.vb.sceneBoundingRect().contains(at) and k in self.data.sweep.assigners:
                self.picked.emit(k)
        super().mouseReleaseEvent(event)

    def _draw(self, place: int, canvas: Canvas) -> None:
        assert self.data
        sweep, theme = self.data.sweep, self.theme
        ks, values = sweep.curve("k"), sweep.curve(self._curve(place))
        if self.data.current:
            canvas.upright(self.data.current, pen(faded(theme.accent, 0.16), max(6, 0.8 * canvas.x_scale)))
        canvas.line(ks, values, pen(theme.accent, 1.8))
        for k, value in zip(ks, values, strict=True):
            if np.isfinite(value):
                best = sweep.complete and k == sweep.recommended
                canvas.dot(canvas.point(k, value), 5 if best else 2.6, theme.warning if best else theme.accent)

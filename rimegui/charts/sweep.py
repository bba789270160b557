"""Each score against K."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from core.base.text import tr
from core.run.sweep import CURVES, Sweep
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot, span_of
from rimegui.widgets.theme import faded

_PANELS = 6
_PANELS_IN_A_ROW = 2
#: In pixels. It is fixed, so that panels above one another line up.
_RULER_WIDTH = 76
#: While Ks are still being scored, the axis goes at least this far, so that it need not grow with each.
_EXPECTED_LAST_K = 17
#: Ticks are laid out for at least so many Ks, and thinned out so that there are at most so many.
_FEWEST_KS_FOR_TICKS = 15
_MOST_TICKS = 12


@dataclass(frozen=True)
class SweepData:
    sweep: Sweep
    #: The K on screen.
    current: int | None


class SweepChart(Plot[SweepData]):
    """A band stands behind the current K, and the recommended K has a larger dot."""

    #: The user clicked on this K.
    picked = Signal(int)

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self.ci.setSpacing(10)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for place in range(_PANELS):
            row, column = divmod(place, _PANELS_IN_A_ROW)
            panel = self.add_panel(partial(self._draw, place), row=row, column=column)
            panel.y_ruler.setWidth(_RULER_WIDTH)

    @property
    def title(self) -> str:
        return tr("Scores for each number of clusters")

    def arrange(self, data: SweepData) -> None:
        sweep = data.sweep
        ks = [scores.k for scores in sweep.scores]
        last = max(ks, default=2)
        ticks = [(k, str(k)) for k in _ks_with_ticks(last, len(ks))]
        if not sweep.complete:
            last = max(last, _EXPECTED_LAST_K)
        hints = {1: tr("K · higher is better"), -1: tr("K · lower is better"), 0: tr("K · look for a bend")}
        for place, panel in enumerate(self.panels):
            curve = _curve_at(place, sweep)
            label, good_direction = CURVES[curve]
            panel.show_range(x=(2 - 0.6, last + 0.6), y=span_of(sweep.curve(curve), margin=0.1))
            panel.x_ruler.fix_ticks(ticks)
            self.label_axes(panel, across=hints[good_direction], up=str(label))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = self.mapToScene(event.position().toPoint())
        for panel in self.panels:
            if self.data and panel.vb.sceneBoundingRect().contains(at):
                k = round(panel.vb.mapSceneToView(at).x())
                if k in self.data.sweep.assigners:
                    self.picked.emit(k)
        super().mouseReleaseEvent(event)

    def _draw(self, place: int, canvas: Canvas, data: SweepData) -> None:
        sweep = data.sweep
        theme = self.theme
        ks = sweep.curve("k")
        values = sweep.curve(_curve_at(place, sweep))
        if data.current:
            band_width = max(6, 0.8 * canvas.x_scale)
            canvas.vertical_line(data.current, pen(faded(theme.accent, 0.16), band_width))
        canvas.line(ks, values, pen(theme.accent, 1.8))
        for k, value in zip(ks, values, strict=True):
            if not np.isfinite(value):
                continue
            if sweep.complete and k == sweep.recommended:
                canvas.dot(canvas.point(k, value), 5, theme.warning)
            else:
                canvas.dot(canvas.point(k, value), 2.6, theme.accent)


def _curve_at(place: int, sweep: Sweep) -> str:
    """A mixture is chosen by its BIC, which takes the place of the SSE."""
    curve = list(CURVES)[place]
    if curve == "sse" and "bic" in sweep.known_curves:
        return "bic"
    return curve


def _ks_with_ticks(last: int, count: int) -> range:
    interval = 1 + max(_FEWEST_KS_FOR_TICKS, count) // _MOST_TICKS
    return range(2, max(_FEWEST_KS_FOR_TICKS, last) + 1, interval)

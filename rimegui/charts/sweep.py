"""Each score against K."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from core.base.arrays import Vector
from core.base.text import tr
from core.run.curves import CURVES
from core.run.recommending import MOST_SEGMENTS, is_usable
from core.run.sweep import Sweep
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot, span_of
from rimegui.widgets.theme import faded

_PANELS = 6
_PANELS_IN_A_ROW = 2
#: In pixels. It is fixed, so that panels above one another line up.
_RULER_WIDTH = 76
#: The axis goes at least this far. Segments lie within it, with enough after them to show a bend.
_USUAL_LAST_K = MOST_SEGMENTS + 2
#: A K that matters has so many shown after it, or this share of itself if that is more.
_KS_AFTER = 3
_SHARE_AFTER = 0.25
#: Above this K the axis starts halfway to it. The first Ks' scores are so far off that its bend would not show.
_LAST_K_SEEN_FROM_TWO = 12
#: While Ks are still being scored, the axis goes at least this far, so that it need not grow with each.
_EXPECTED_LAST_K = 17
_MOST_TICKS = 12


@dataclass(frozen=True)
class SweepData:
    sweep: Sweep
    #: The K on screen.
    current: int | None
    shows_every_k: bool = False

    @property
    def ks(self) -> range:
        """Those that are shown: unless all are asked for, the recommended and the current one with their neighbours."""
        sweep = self.sweep
        scored = range(2, 2 + len(sweep.scores))
        if self.shows_every_k or not sweep.complete:
            return scored
        marked = [k for k in (sweep.recommended, self.current) if k and k in scored] or [2]
        first = min(marked) // 2 if min(marked) > _LAST_K_SEEN_FROM_TWO else 2
        last = max(_USUAL_LAST_K, max(marked) + max(_KS_AFTER, round(_SHARE_AFTER * max(marked))))
        return range(first, min(last + 1, scored.stop))

    @property
    def unusable(self) -> list[int]:
        """Where segments are recommended, the Ks on show that have an unstable or a very small one."""
        sweep = self.sweep
        if not (sweep.complete and sweep.recommends_segments):
            return []
        usable = is_usable(sweep)
        return [k for k in self.ks if not usable[sweep.place_of(k)]]

    def curve(self, name: str) -> Vector:
        return np.array([getattr(self.sweep.at(k), name) for k in self.ks], float)


class SweepChart(Plot[SweepData]):
    """A band stands behind the current K, and the recommended K has a larger dot. An unusable K's is hollow."""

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
        first = data.ks.start
        last = max(data.ks, default=first)
        if not sweep.complete:
            last = max(last, _EXPECTED_LAST_K)
        ticks = [(k, str(k)) for k in _ks_with_ticks(first, last)]
        hints = {1: tr("K · higher is better"), -1: tr("K · lower is better"), 0: tr("K · look for a bend")}
        for place, panel in enumerate(self.panels):
            curve = _curve_at(place, sweep)
            label, good_direction = CURVES[curve]
            panel.show_range(x=(first - 0.6, last + 0.6), y=span_of(data.curve(curve), margin=0.1))
            panel.x_ruler.fix_ticks(ticks)
            self.label_axes(panel, across=hints[good_direction], up=str(label))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = self.mapToScene(event.position().toPoint())
        for panel in self.panels:
            if self.data and panel.vb.sceneBoundingRect().contains(at):
                k = round(panel.vb.mapSceneToView(at).x())
                if k in self.data.ks:
                    self.picked.emit(k)
        super().mouseReleaseEvent(event)

    def _draw(self, place: int, canvas: Canvas, data: SweepData) -> None:
        sweep = data.sweep
        theme = self.theme
        ks = data.curve("k")
        unusable = data.unusable
        values = data.curve(_curve_at(place, sweep))
        if data.current:
            band_width = max(6, 0.8 * canvas.x_scale)
            canvas.vertical_line(data.current, pen(faded(theme.accent, 0.16), band_width))
        canvas.line(ks, values, pen(theme.accent, 1.8))
        for k, value in zip(ks, values, strict=True):
            if not np.isfinite(value):
                continue
            is_recommended = sweep.complete and k == sweep.recommended
            radius = 5 if is_recommended else 3
            colour = theme.warning if is_recommended else theme.accent
            if k in unusable:
                canvas.dot(canvas.point(k, value), radius, theme.surface, outline=pen(colour, 1.4))
            else:
                canvas.dot(canvas.point(k, value), radius, colour)


def _curve_at(place: int, sweep: Sweep) -> str:
    """A mixture is chosen by its BIC, which takes the place of the SSE."""
    curve = list(CURVES)[place]
    if curve == "sse" and "bic" in sweep.known_curves:
        return "bic"
    return curve


def _ks_with_ticks(first: int, last: int) -> range:
    interval = 1 + (last - first) // _MOST_TICKS
    return range(math.ceil(first / interval) * interval, last + 1, interval)

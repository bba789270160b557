"""A chart with axes. pyqtgraph supplies the axes, zoom and pan, and a `Canvas` does the painting.

A new one adds its panels in its constructor, each with a method that draws it, and sets their ranges in `arrange`.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from types import MappingProxyType

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsGridLayout, QSizePolicy

from core.base.formatting import one_line, shorten
from core.prepare.styles import duration_step, formatter_for
from rimegui.charts.base import Chart, Data, chart_font
from rimegui.charts.canvas import Canvas, pen, two_lines
from rimegui.widgets.theme import Theme, look

#: Past these, a tick is written with an exponent.
_MOST_DECIMALS = 6
_LARGEST_PLAIN = 1e13
#: However short its axis, a caption may take this many pixels.
_LEAST_CAPTION_ROOM = 110
#: In pixels: the most that a word gets beside an upright axis, the least that one of a scale gets under a level
#: axis, and the gap between two words there.
_WIDEST_WORD = 120
_NARROWEST_WORD = 64
_GAP_BETWEEN_WORDS = 8
#: That of a level axis with two lines of words and its caption.
_HEIGHT_WITH_WORDS = 54
#: Values that differ by less than this share count as one value.
_SAME_VALUE = 1e-7
_BETWEEN_ENTRIES = re.compile(", |、")


def span_of(*values: ArrayLike, margin: float = 0.06) -> tuple[float, float]:
    """A range that holds all finite values, with a share of its length as room on each side."""
    joined = np.concatenate([np.ravel(part) for part in values]).astype(float)
    finite = joined[np.isfinite(joined)]
    if not len(finite):
        return 0.0, 1.0
    low, high = float(finite.min()), float(finite.max())
    room = margin * (high - low)
    if high - low <= _SAME_VALUE * abs(high):
        room = 0.01 * abs(high) or 1.0
    return low - room, high + room


def span_of_steps(steps: Sequence[float]) -> tuple[float, float]:
    """A whole scale, with half a step at each end for the words there."""
    return span_of(steps, margin=0.5 / max(len(steps) - 1, 1))


class Ruler(pg.AxisItem):
    """An axis whose numbers are formatted for reading, and whose caption is cut to fit."""

    #: For dates, percentages and the like. None is for plain numbers.
    formatter: Callable[[float], str] | None = None
    caption = ""
    #: See `word_ticks`.
    words: Mapping[float, str] = MappingProxyType({})
    _is_scale = False
    _shows_durations = False

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=chart_font(11), maxTickLevel=0, maxTextLevel=0, tickTextOffset=4)
        self.setTickDensity(1.3)
        self.label.setFont(chart_font(12))

    def show_in(self, style: str) -> None:
        """Write amounts in this style; see `styles.shown`."""
        self.formatter = formatter_for(style)
        self._shows_durations = style == "duration"

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        levels: list[tuple[float, float]] = super().tickSpacing(minVal, maxVal, size)
        return [(duration_step(step), start) for step, start in levels] if self._shows_durations else levels

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        if not self.words:
            return list(super().tickValues(minVal, maxVal, size))
        return [(1.0, [place for place in self.words if minVal <= place <= maxVal])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.words:
            return [self._word_at(value) for value in values]
        if self.formatter:
            return [self.formatter(value) for value in values]
        # Just enough to tell neighbours apart. The allowance keeps rounding error from adding one.
        decimals = max(0, int(np.ceil(-np.log10(spacing) - 1e-9)))
        return [_tick_text(value, decimals) for value in values]

    def word_ticks(self, words: Mapping[float, str], *, is_scale: bool = False) -> None:
        """Show these words at their positions, each cut to its room. With none, round numbers return.

        A crowded scale leaves some out, since those that lie between can be guessed.
        """
        self.words = words
        self._is_scale = is_scale
        if self.orientation == "bottom":
            self.setHeight(_HEIGHT_WITH_WORDS if words else None)
        # This also makes it lay its texts out again.
        self.setTicks(None)

    def _word_at(self, place: float) -> str:
        metrics = QFontMetrics(chart_font(11))
        is_upright = self.orientation == "left"
        low, high = self.range
        scale = (self.geometry().height() if is_upright else self.geometry().width()) / (high - low)
        gap = scale * min((abs(other - place) for other in self.words if other != place), default=high - low)
        widest = max(map(metrics.horizontalAdvance, self.words.values()))
        needed = metrics.height() if is_upright else min(widest + _GAP_BETWEEN_WORDS, _NARROWEST_WORD)
        stride = math.ceil(needed / max(gap, 1)) if self._is_scale else 1
        if list(self.words).index(place) % stride:
            return ""
        if is_upright and stride * gap < 2 * metrics.height():
            return metrics.elidedText(self.words[place], Qt.TextElideMode.ElideRight, _WIDEST_WORD)
        # pyqtgraph leaves out a text that stands over the end of its axis.
        to_the_end = scale * min(place - low, high - place) - 1
        room = _WIDEST_WORD if is_upright else min(stride * gap - _GAP_BETWEEN_WORDS, 2 * to_the_end)
        return "\n".join(two_lines(self.words[place], metrics, room)).strip()

    def fix_ticks(self, ticks: Iterable[tuple[float, str]]) -> None:
        """Show these positions with these texts, instead of round numbers."""
        self.setTicks([list(ticks)])

    def name_places(self, names: Sequence[str], longest: int = 30) -> None:
        """Put the names at 0, 1, 2 and so on."""
        self.fix_ticks((place, shorten(name, longest)) for place, name in enumerate(names))

    def restyle(self, theme: Theme, on_paper: bool) -> None:
        self.setPen(pen(theme.muted if on_paper else theme.edge))
        self.setTextPen(theme.muted)
        self.fit_caption(theme)
        self.showLabel(bool(self.caption))

    def fit_caption(self, theme: Theme) -> None:
        view = self.linkedView()
        length = int(view.height() if self.orientation == "left" else view.width())
        text = _fitted_caption(one_line(self.caption), room=max(length, _LEAST_CAPTION_ROOM))
        self.setLabel(escape(text), color=theme.text)


def _fitted_caption(caption: str, room: int) -> str:
    """One that ends in a list loses whole entries, rather than half a name."""
    metrics = QFontMetrics(chart_font(12))
    shorter = (
        caption[: comma.start()].rstrip("…") + "…" for comma in reversed(list(_BETWEEN_ENTRIES.finditer(caption)))
    )
    fitting = (text for text in (caption, *shorter) if metrics.horizontalAdvance(text) <= room)
    return next(fitting, metrics.elidedText(caption, Qt.TextElideMode.ElideRight, room))


def _tick_text(value: float, decimals: int) -> str:
    if decimals <= _MOST_DECIMALS and abs(value) < _LARGEST_PLAIN:
        return f"{value:z,.{decimals}f}"
    return f"{value:.4g}"


class _Marks(pg.GraphicsObject):
    """Covers a view, and has a function paint on it."""

    def __init__(self, view: pg.ViewBox, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._view = view
        self._draw = draw
        self.setParentItem(view)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        view.sigResized.connect(self.prepareGeometryChange)
        view.sigRangeChanged.connect(self._repaint)

    def _repaint(self) -> None:
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self._view.width(), self._view.height())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(chart_font(11))
        if self._view.width() > 1 and self._view.height() > 1:
            self._draw(Canvas.over(self._view, painter))


class Panel(pg.GraphicsWidget):
    """One pair of axes, and what is drawn between them.

    pyqtgraph's `PlotItem` would also build two hidden axes and a menu of some fifty widgets, which take far longer.
    """

    def __init__(self, view: pg.ViewBox, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.vb = view
        self.x_ruler = Ruler("bottom")
        self.y_ruler = Ruler("left")
        grid = QGraphicsGridLayout(self)
        grid.setContentsMargins(1, 1, 1, 1)
        grid.setSpacing(0)
        grid.addItem(view, 0, 1)
        grid.addItem(self.x_ruler, 1, 1)
        grid.addItem(self.y_ruler, 0, 0)
        self.x_ruler.linkToView(view)
        self.y_ruler.linkToView(view)
        self._marks = _Marks(view, draw)
        view.disableAutoRange()

    def show_range(self, *, x: tuple[float, float] | None = None, y: tuple[float, float] | None = None) -> None:
        self.vb.setRange(xRange=x, yRange=y, padding=0)


class Plot(Chart[Data], pg.GraphicsLayoutWidget):
    """One or more panels in a grid."""

    def __init__(self, on_paper: bool = False) -> None:
        pg.GraphicsLayoutWidget.__init__(self)
        self.on_paper = on_paper
        self.panels: list[Panel] = []
        self.ci.setContentsMargins(8, 8, 14, 4)
        self.setMinimumSize(120, 90)
        self._restyle()
        if not on_paper:
            look().changed.connect(self._restyle)

    def add_panel(
        self,
        draw: Callable[[Canvas, Data], None],
        *,
        row: int = 0,
        column: int = 0,
        columns: int = 1,
        view: pg.ViewBox | None = None,
    ) -> Panel:
        """`draw` is called only while there is data. Without a `view` of its own, a panel stays still."""

        def draw_data(canvas: Canvas) -> None:
            if self.data is not None:
                draw(canvas, self.data)

        panel = Panel(view or pg.ViewBox(enableMouse=False, enableMenu=False), draw_data)
        self.addItem(panel, row=row, col=column, colspan=columns)
        self.panels.append(panel)
        panel.vb.sigResized.connect(self._fit_captions)
        for ruler in (panel.y_ruler, panel.x_ruler):
            ruler.restyle(self.theme, self.on_paper)
        return panel

    def label_axes(self, panel: Panel, *, across: str = "", up: str = "") -> None:
        for ruler, caption in ((panel.x_ruler, across), (panel.y_ruler, up)):
            if ruler.caption != caption:
                ruler.caption = caption
                ruler.restyle(self.theme, self.on_paper)

    def show_data(self, data: Data) -> None:
        self.data = data
        self.arrange(data)
        self.setAccessibleName(self.title)
        self.viewport().update()

    def arrange(self, data: Data) -> None:
        """Set the axes for this data."""
        raise NotImplementedError

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        source = QRectF(0, 0, area.width(), area.height())
        self.ci.setGeometry(source)
        self._settle_axes(source)
        self.scene().render(painter, area, source)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The right button opens the figure's menu. pyqtgraph would also start to zoom, and never see the release.
        if event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def _settle_axes(self, source: QRectF) -> None:
        """An axis learns how wide its numbers are only by painting them, and the room it takes changes the other's."""
        data = self.data
        # The axes alone are quick to paint.
        self.data = None
        scratch = QImage(source.size().toSize(), QImage.Format.Format_RGB32)
        for _ in range(2):
            with QPainter(scratch) as painter:
                self.scene().render(painter, source, source)
            for layout in (self.ci.layout, *(panel.layout() for panel in self.panels)):
                layout.invalidate()
                layout.activate()
        self._fit_captions()
        self.data = data

    def _rulers(self) -> list[Ruler]:
        return [ruler for panel in self.panels for ruler in (panel.y_ruler, panel.x_ruler)]

    def _fit_captions(self) -> None:
        for ruler in self._rulers():
            if ruler.caption:
                ruler.fit_caption(self.theme)

    def _restyle(self) -> None:
        self.setBackground(self.theme.surface)
        for ruler in self._rulers():
            ruler.restyle(self.theme, self.on_paper)

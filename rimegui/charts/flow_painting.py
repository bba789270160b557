"""Paints a flow chart: its ribbons, its bands and their names."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTextLayout

from core.base.formatting import percent, readable
from core.export.comparing.words import band_titles
from core.model.comparing.flows import Flow
from core.model.comparing.side_by_side import Side, SideBySide
from rimegui.charts.base import chart_font
from rimegui.charts.canvas import pen
from rimegui.charts.flow_layout import LINE_HEIGHT, Band, FlowLayout, Slot, flows_of
from rimegui.widgets.marks import cluster_colour, draw_mark
from rimegui.widgets.theme import Theme, faded

#: How opaque a ribbon is: with nothing selected, selected, beside a selected one, and what the pointer adds.
_PLAIN = 0.45
_SELECTED = 0.8
_UNSELECTED = 0.2
_POINTED_AT = 0.45
#: In pixels: between a bar and its text, with the cluster's mark in the middle, and between a name and its size.
_BESIDE_BAR = 22
_BESIDE_SIZE = 8
_MARK_RADIUS = 4
_WIDEST_SIZE = "0,000,000 · 00%"

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def widest_label(compared: SideBySide) -> float:
    metrics = QFontMetrics(chart_font())
    origins, destinations = band_titles(compared)
    widest = max(map(metrics.horizontalAdvance, [*origins, *destinations, _WIDEST_SIZE]))
    largest_size = readable(compared.flows.amounts.sum())
    return _BESIDE_BAR + widest + _BESIDE_SIZE + metrics.horizontalAdvance(largest_size)


def _wrapped(title: str, width: float) -> list[str]:
    """The line that fits, and any rest. Qt knows where Chinese may break, which has no spaces."""
    layout = QTextLayout(title, chart_font())
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(width)
    layout.endLayout()
    # Qt counts in UTF-16.
    first = title.encode("utf-16-le")[: 2 * line.textLength()].decode("utf-16-le")
    return [part.strip() for part in (first, title[len(first) :]) if part]


class FlowPainter:
    def __init__(self, painter: QPainter, theme: Theme, compared: SideBySide, layout: FlowLayout) -> None:
        self._painter = painter
        self._theme = theme
        self._compared = compared
        self._layout = layout
        self._titles = band_titles(compared)
        amounts = compared.flows.amounts
        self._totals = (amounts.sum(axis=1), amounts.sum(axis=0))

    def paint(self, selected: Collection[Flow] = ()) -> None:
        painter = self._painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ribbons = self._layout.ribbons
        self._paint_ribbons([flow for flow in ribbons if flow not in selected], _UNSELECTED if selected else _PLAIN)
        self._paint_ribbons([flow for flow in ribbons if flow in selected], _SELECTED)
        painter.setFont(chart_font(bold=True))
        self._text(self._layout.heading(False), self._compared.before.title, self._theme.text, _RIGHT)
        self._text(self._layout.heading(True), self._compared.after.title, self._theme.text, _LEFT)
        painter.setFont(chart_font())
        for band, slot in self._layout.slots.items():
            self._paint_bar(band, slot)
            self._paint_label(band, slot)

    def highlight(self, pointed_at: Band | Flow) -> None:
        """Over what `paint` has painted."""
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_ribbons(flows_of(pointed_at, self._layout.ribbons), _POINTED_AT)

    def _paint_ribbons(self, flows: Iterable[Flow], alpha: float) -> None:
        """Each has the colour of the cluster that it leaves."""
        for flow in flows:
            self._painter.fillPath(self._layout.ribbons[flow].path(), self._colour(Band(False, flow.origin), alpha))

    def _paint_bar(self, band: Band, slot: Slot) -> None:
        """One that is no cluster's is hollow, since grey is a cluster's colour too."""
        painter = self._painter
        if self._is_cluster(band):
            painter.fillRect(slot.bar, self._colour(band))
            x = slot.label.left() + _BESIDE_BAR / 2 if band.is_after else slot.label.right() - _BESIDE_BAR / 2
            draw_mark(painter, self._mark(band), at=QPointF(x, slot.label.center().y()), radius=_MARK_RADIUS)
        else:
            painter.setPen(pen(self._theme.muted))
            painter.setBrush(QColor(self._theme.surface))
            painter.drawRect(slot.bar)

    def _paint_label(self, band: Band, slot: Slot) -> None:
        """Its size goes under its name where there is room, and otherwise beside it."""
        area = (
            slot.label.adjusted(_BESIDE_BAR, 0, 0, 0) if band.is_after else slot.label.adjusted(0, 0, -_BESIDE_BAR, 0)
        )
        inner = _LEFT if band.is_after else _RIGHT
        title = self._titles[band.is_after][band.number]
        total = self._totals[band.is_after][band.number]
        room = int(area.height() // LINE_HEIGHT)
        if room < 2:
            self._paint_on_one_line(area, title, readable(total), is_after=band.is_after)
            return
        names = _wrapped(title, area.width()) if room > 2 else [title]
        lines = [*((name, self._theme.text) for name in names), (self._size_text(band), self._theme.muted)]
        top = area.center().y() - len(lines) * LINE_HEIGHT / 2
        for place, (text, colour) in enumerate(lines):
            self._text(QRectF(area.left(), top + place * LINE_HEIGHT, area.width(), LINE_HEIGHT), text, colour, inner)

    def _paint_on_one_line(self, area: QRectF, title: str, size: str, *, is_after: bool) -> None:
        """The size follows the name on either side: before it, it would run into the cluster's number."""
        metrics = self._painter.fontMetrics()
        for_size = metrics.horizontalAdvance(size) + _BESIDE_SIZE
        for_title = min(metrics.horizontalAdvance(title) + 1, area.width() - for_size)
        left = area.left() if is_after else area.right() - for_size - for_title
        self._text(QRectF(left, area.top(), for_title, area.height()), title, self._theme.text, _LEFT)
        self._text(QRectF(left + for_title, area.top(), for_size, area.height()), size, self._theme.muted, _RIGHT)

    def _size_text(self, band: Band) -> str:
        """A cluster's share is of the rows that have a cluster on its side."""
        totals = self._totals[band.is_after]
        size = readable(totals[band.number])
        if not self._is_cluster(band):
            return size
        return f"{size} · {percent(totals[band.number] / totals[: self._side(band).k].sum())}"

    def _text(self, area: QRectF, text: str, colour: str, align: Qt.AlignmentFlag) -> None:
        fitted = self._painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        self._painter.setPen(QColor(colour))
        self._painter.drawText(area, align | Qt.TextFlag.TextDontClip, fitted)

    def _side(self, band: Band) -> Side:
        return self._compared.after if band.is_after else self._compared.before

    def _mark(self, band: Band) -> int:
        return self._side(band).palette[band.number]

    def _is_cluster(self, band: Band) -> bool:
        return band.number < self._side(band).k

    def _colour(self, band: Band, alpha: float = 1.0) -> QColor:
        return cluster_colour(self._mark(band), alpha) if self._is_cluster(band) else faded(self._theme.muted, alpha)

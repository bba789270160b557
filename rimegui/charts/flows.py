"""Who went from which cluster to which. This is the widget, `flow_layout` places it and `flow_painting` paints it."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.formatting import percent, readable
from core.base.text import tr
from core.export.comparing.words import band_titles, change_words, unit_title
from core.model.comparing.flows import Flow
from core.model.comparing.side_by_side import SideBySide
from rimegui.charts.base import Chart
from rimegui.charts.flow_layout import Band, FlowLayout, flows_of, least_height
from rimegui.charts.flow_painting import FlowPainter, widest_label
from rimegui.widgets.controls import tip

#: In a figure, in pixels. It has room for a band's size under its name, up to the greatest height.
_FIGURE_WIDTH = 960
_FIGURE_HEIGHTS = (560, 2_000)
_BAND_ON_PAPER = 34
_NARROWEST = 320

_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class FlowChart(Chart[SideBySide], QWidget):
    """It asks for the height that its names need, so it belongs in a scroll area."""

    #: With the flows that a click chose: a ribbon, or all of a band's. Ctrl or Shift adds to the selected ones.
    chosen = Signal(object)

    def __init__(self, on_paper: bool = False) -> None:
        QWidget.__init__(self)
        self.on_paper = on_paper
        self.selected: frozenset[Flow] = frozenset()
        self._pointed_at: Band | Flow | None = None
        self._layout: FlowLayout | None = None
        self._picture = QPixmap()
        #: All that the picture depends on.
        self._pictured: tuple[object, ...] = ()
        self.setMouseTracking(True)

    @property
    def title(self) -> str:
        if self.data and self.data.same_clusters:
            return tr("Who changed cluster since last time")
        return tr("Who moved where")

    @property
    def flow_layout(self) -> FlowLayout:
        """For its size on screen."""
        self._layout = self._layout or self._layout_in(QSizeF(self.size()))
        return self._layout

    def natural_size(self) -> QSize:
        assert self.data
        lowest, highest = _FIGURE_HEIGHTS
        return QSize(_FIGURE_WIDTH, min(max(lowest, _BAND_ON_PAPER * max(map(len, self.data.order))), highest))

    def show_data(self, data: SideBySide) -> None:
        self.data = data
        self._layout = None
        self._pointed_at = None
        self.setMinimumSize(_NARROWEST, least_height(data.flows, data.order))
        self.setAccessibleName(self.title)
        self.show_selected(())

    def show_selected(self, flows: Collection[Flow]) -> None:
        self.selected = frozenset(flows)
        self.update()

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        """A figure cannot scroll, so in a low one everything shrinks."""
        assert self.data
        scale = min(1.0, area.height() / least_height(self.data.flows, self.data.order))
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        size = area.size() / scale
        FlowPainter(painter, self.theme, self.data, self._layout_in(size)).paint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.surface))
            if self.data:
                painter.drawPixmap(0, 0, self._picture_of(self.data))
                if self._pointed_at:
                    FlowPainter(painter, self.theme, self.data, self.flow_layout).highlight(self._pointed_at)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layout = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self._at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or target is None:
            return
        assert self.data
        flows = frozenset(flows_of(target, self.data.flows.listed))
        if event.modifiers() & _ADDING:
            flows = self.selected - flows if flows <= self.selected else self.selected | flows
        self.chosen.emit(flows)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            target = self._at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tip(self._description(target)) if target else "", self)
            return True
        return super().event(event)

    def _picture_of(self, data: SideBySide) -> QPixmap:
        """Hundreds of ribbons are too slow to paint again whenever the pointer moves."""
        ratio = self.devicePixelRatioF()
        shown = (self.flow_layout, self.selected, self.theme, ratio)
        if shown != self._pictured:
            self._pictured = shown
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(QColor(self.theme.surface))
            with QPainter(self._picture) as painter:
                FlowPainter(painter, self.theme, data, self.flow_layout).paint(self.selected)
        return self._picture

    def _layout_in(self, size: QSizeF) -> FlowLayout:
        assert self.data
        return FlowLayout(self.data.flows, self.data.order, size, widest_label(self.data))

    def _at(self, point: QPointF) -> Band | Flow | None:
        return self.flow_layout.at(point) if self.data else None

    def _point_at(self, target: Band | Flow | None) -> None:
        # As tuples, a band and a flow may be equal.
        if (type(target), target) != (type(self._pointed_at), self._pointed_at):
            self._pointed_at = target
            self.setCursor(Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor)
            self.update()

    def _description(self, target: Band | Flow) -> str:
        assert self.data
        titles = band_titles(self.data)
        amounts = self.data.flows.amounts
        if isinstance(target, Band):
            total = amounts.sum(axis=0 if target.is_after else 1)[target.number]
            size = tr("{what}: {amount}", what=unit_title(self.data), amount=readable(total))
            return "\n".join([titles[target.is_after][target.number], size])
        amount = amounts[target]
        change = change_words(self.data)[self.data.flows.changes[target]]
        lines = [
            tr("{what}: {amount}", what=change, amount=readable(amount)),
            tr(
                "From “{name}”, {share} of it",
                name=titles[0][target.origin],
                share=percent(amount / amounts[target.origin].sum()),
            ),
            tr(
                "To “{name}”, {share} of it",
                name=titles[1][target.destination],
                share=percent(amount / amounts[:, target.destination].sum()),
            ),
        ]
        return "\n".join(lines)

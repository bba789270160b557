"""Clusters against columns, with real values in the cells. This is the widget, and `heat_cells` paints it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from core.analysis.profiles import AmountProfile, Profile
from core.base.formatting import percent
from core.base.palette import BY_NUMBER, Palette
from core.base.text import tr
from core.export.captions import titled
from core.export.summaries import profile_cell
from rimegui.charts.base import Chart
from rimegui.charts.heat_cells import (
    HEADING_HEIGHT,
    KEY_HEIGHT,
    LINE_HEIGHT,
    HeatLayout,
    HeatPainter,
)
from rimegui.widgets.controls import tip

#: Of the table's columns. More would not be legible on a page.
MOST_ON_PAPER = 60
#: In a figure, in pixels: what its title and margins take, what the columns' names get, and what each cell gets.
_FIGURE_FRAME = QSize(40, 76)
_NAMES_ON_PAPER = 240
_LONG_NAMES_ON_PAPER = 300
_CELL_ON_PAPER = 84
_NARROWEST_FIGURE = 900
#: In characters.
_LONG_TITLE = 30


@dataclass(frozen=True, eq=False)
class HeatData:
    profiles: Sequence[Profile]
    names: Sequence[str]
    palette: Palette = BY_NUMBER

    @cached_property
    def words(self) -> frozenset[str]:
        amounts = (profile for profile in self.profiles if isinstance(profile, AmountProfile))
        clusters = [None, *range(len(self.names))]
        words = (profile.word(cluster) for profile in amounts if profile.value_titles.words for cluster in clusters)
        return frozenset(filter(None, words))

    @cached_property
    def has_long_titles(self) -> bool:
        return any(len(profile.heading()) > _LONG_TITLE for profile in self.profiles[:MOST_ON_PAPER])

    def layout(self, size: QSizeF, scrolled: QPoint, lines: int) -> HeatLayout:
        return HeatLayout(
            size=size,
            scrolled=scrolled,
            lines=lines,
            clusters=len(self.names),
            words=self.words,
            has_long_titles=self.has_long_titles,
        )


class HeatMap(Chart[HeatData], QAbstractScrollArea):
    """It scrolls under its headings. One of its lines is the current one, chosen by a click or the arrow keys."""

    chosen = Signal()

    def __init__(self, on_paper: bool = False) -> None:
        QAbstractScrollArea.__init__(self)
        self.on_paper = on_paper
        #: A place among the profiles.
        self.current = 0
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setAccessibleName(self.title)
        self.verticalScrollBar().setSingleStep(LINE_HEIGHT)
        self.horizontalScrollBar().setSingleStep(40)

    @property
    def title(self) -> str:
        if self.data and len(self.data.profiles) > MOST_ON_PAPER:
            return tr("Profiles: the {n} columns that separate most", n=MOST_ON_PAPER)
        return tr("Profiles of the clusters")

    def natural_size(self) -> QSize:
        assert self.data
        names_width = _LONG_NAMES_ON_PAPER if self.data.has_long_titles else _NAMES_ON_PAPER
        width = names_width + _CELL_ON_PAPER * (len(self.data.names) + 1)
        width = max(width, _NARROWEST_FIGURE - _FIGURE_FRAME.width())
        lines = min(len(self.data.profiles), MOST_ON_PAPER)
        height = self.data.layout(QSizeF(width, 0), scrolled=QPoint(), lines=lines).full_height
        return QSize(width, height) + _FIGURE_FRAME

    def show_data(self, data: HeatData) -> None:
        """New names for the same profiles keep the current line."""
        if not self.data or self.data.profiles is not data.profiles:
            self.current = 0
        self.data = data
        self._fit_scroll_bars()
        self.viewport().update()

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        """A figure cannot scroll, so in a small one everything shrinks."""
        assert self.data
        profiles = self.data.profiles[:MOST_ON_PAPER]
        needed = self.natural_size() - _FIGURE_FRAME
        scale = min(1.0, area.width() / needed.width(), area.height() / needed.height())
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        layout = self.data.layout(area.size() / scale, scrolled=QPoint(), lines=len(profiles))
        HeatPainter(painter, self.theme, layout, self.data.palette).paint(profiles, self.data.names, current=None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(self.theme.surface))
            if self.data:
                heat = HeatPainter(painter, self.theme, self._layout(), self.data.palette)
                heat.paint(self.data.profiles, self.data.names, current=self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self._layout().line_at(event.position().y()) if self.data else None
        if line is not None:
            self._choose(line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Up:
            self._choose(self.current - 1)
        elif event.key() == Qt.Key.Key_Down:
            self._choose(self.current + 1)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.data:
            text = self._description_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(text) if text else "", self)
            return True
        return super().viewportEvent(event)

    def _description_at(self, position: QPoint) -> str:
        """In full, what the heading, name or cell there may have had to cut."""
        assert self.data
        layout = self._layout()
        cluster = layout.cluster_at(position.x())
        line = layout.line_at(position.y())
        parts = []
        if cluster is not None:
            parts.append(titled(self.data.names)[cluster])
        if line is not None:
            profile = self.data.profiles[line]
            parts.append(f"{profile.heading()}: {profile_cell(profile, cluster)}")
            parts.append(tr("{share} of its variation lies between the clusters.", share=percent(profile.separation)))
        return "\n".join(parts)

    def _layout(self) -> HeatLayout:
        assert self.data
        return self.data.layout(
            size=QSizeF(self.viewport().size()),
            scrolled=QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value()),
            lines=len(self.data.profiles),
        )

    def _fit_scroll_bars(self) -> None:
        if not self.data:
            return
        layout = self._layout()
        view = self.viewport().size()
        self.horizontalScrollBar().setRange(0, max(0, int(layout.full_width - view.width())))
        self.verticalScrollBar().setRange(0, max(0, layout.full_height - view.height()))
        self.horizontalScrollBar().setPageStep(view.width())
        self.verticalScrollBar().setPageStep(view.height())

    def _choose(self, line: int) -> None:
        if self.data and 0 <= line < len(self.data.profiles):
            self.current = line
            self._scroll_to(line)
            self.viewport().update()
            self.chosen.emit()

    def _scroll_to(self, line: int) -> None:
        """No further than brings the line into view."""
        bar = self.verticalScrollBar()
        room = self.viewport().height() - HEADING_HEIGHT - KEY_HEIGHT
        line_height = self._layout().line_height
        with_line_at_top = line * line_height
        with_line_at_bottom = with_line_at_top + line_height - room
        bar.setValue(min(with_line_at_top, max(bar.value(), with_line_at_bottom)))

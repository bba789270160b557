"""Clusters against columns, with real values in the cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from core.analysis.profiles import AmountProfile, Profile
from core.base.formatting import percent
from core.base.text import tr
from core.export.captions import titled
from core.export.summaries import profile_cell
from rimegui.charts.base import Chart, chart_font, pen
from rimegui.widgets.controls import tip
from rimegui.widgets.marks import draw_mark
from rimegui.widgets.theme import faded

HEAD, ROW, FOOT = 62, 24, 24
MOST_ON_PAPER = 60
_ABOVE, _BELOW = "#e0671b", "#2b83d6"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class HeatData:
    profiles: Sequence[Profile]
    names: Sequence[str]


class HeatMap(Chart[HeatData], QAbstractScrollArea):
    """It scrolls under its headings, and paints only the cells in view."""

    chosen = Signal()

    def __init__(self, on_paper: bool = False) -> None:
        QAbstractScrollArea.__init__(self)
        self.on_paper, self.current = on_paper, 0
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setAccessibleName(self.title)
        self.verticalScrollBar().setSingleStep(ROW)
        self.horizontalScrollBar().setSingleStep(40)

    @property
    def title(self) -> str:
        hidden = len(self.data.profiles) > MOST_ON_PAPER if self.data else False
        return (
            tr("Profiles: the {n} columns that separate most", n=MOST_ON_PAPER)
            if hidden
            else tr("Profiles of the clusters")
        )

    def natural_size(self) -> QSize:
        assert self.data
        rows = min(len(self.data.profiles), MOST_ON_PAPER)
        return QSize(max(900, 280 + 84 * (len(self.data.names) + 1)), 76 + HEAD + FOOT + ROW * rows)

    def show_data(self, data: HeatData) -> None:
        if not self.data or self.data.profiles is not data.profiles:
            self.current = 0
        self.data = data
        self._set_ranges()
        self.viewport().update()

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        assert self.data
        natural = self.natural_size()
        scale = min(1.0, area.width() / (natural.width() - 40), area.height() / (natural.height() - 76))
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        self._draw(painter, area.size() / scale, QPoint(), self.data.profiles[:MOST_ON_PAPER])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(self.theme.surface))
            if self.data:
                self._draw(painter, QSizeF(self.viewport().size()), self._offset, self.data.profiles)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_ranges()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().y() > HEAD:
            self._choose((int(event.position().y()) - HEAD + self._offset.y()) // ROW)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._choose(self.current + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.data:
            side, cell = self._widths(self.viewport().width())
            j = int((event.x() - side + self._offset.x()) // cell) if event.x() > side else -1
            i = (event.y() - HEAD + self._offset.y()) // ROW if event.y() > HEAD else -1
            lines = titled(self.data.names)[j : j + 1]
            for profile in self.data.profiles[i : i + 1]:
                lines.append(f"{profile.name}: {profile_cell(profile, j if lines else None)}")
                lines.append(
                    tr("{share} of its variation lies between the clusters.", share=percent(profile.separation))
                )
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)) if lines else "", self)
            return True
        return super().viewportEvent(event)

    @property
    def _offset(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _widths(self, total: float) -> tuple[float, float]:
        """Of the column names, and of a cell."""
        side = min(230.0, max(130.0, total * 0.29))
        return side, max(76.0, (total - side) / (len(self.data.names) + 1 if self.data else 1))

    def _set_ranges(self) -> None:
        if self.data:
            size, (side, cell) = self.viewport().size(), self._widths(self.viewport().width())
            self.horizontalScrollBar().setRange(0, max(0, int(side + cell * (len(self.data.names) + 1) - size.width())))
            self.verticalScrollBar().setRange(0, max(0, HEAD + FOOT + ROW * len(self.data.profiles) - size.height()))
            self.horizontalScrollBar().setPageStep(size.width())
            self.verticalScrollBar().setPageStep(size.height())

    def _choose(self, place: int) -> None:
        if self.data and 0 <= place < len(self.data.profiles):
            self.current, bar = place, self.verticalScrollBar()
            bar.setValue(min(place * ROW, max(bar.value(), (place + 1) * ROW + HEAD + FOOT - self.viewport().height())))
            self.viewport().update()
            self.chosen.emit()

    def _draw(self, painter: QPainter, size: QSizeF, offset: QPoint, profiles: Sequence[Profile]) -> None:
        assert self.data
        theme, names, (side, cell) = self.theme, self.data.names, self._widths(size.width())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(chart_font(12))

        def fitted(text: str, width: float, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
            return painter.fontMetrics().elidedText(text, cut, int(width))

        def write(area: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter) -> None:
            painter.setPen(QColor(colour))
            painter.drawText(area, align, fitted(text, area.width()))

        rows = range(offset.y() // ROW, min(len(profiles), int(offset.y() + size.height() - HEAD) // ROW + 1))
        clusters = range(
            int(offset.x() // cell), min(len(names) + 1, int((offset.x() + size.width() - side) // cell) + 1)
        )
        for i in rows:
            profile, top = profiles[i], HEAD + i * ROW - offset.y()
            for j in clusters:
                area = QRectF(side + j * cell - offset.x(), top, cell, ROW).adjusted(1, 1, -1, -1)
                effect = _effect(profile, j) if j < len(names) else 0.0
                if effect:
                    painter.fillRect(area, faded(_ABOVE if effect > 0 else _BELOW, min(abs(effect) / 1.8, 1) * 0.7))
                text = str(profile_cell(profile, j if j < len(names) else None))
                # A category's share must survive when its name is cut.
                level, gap, share = text.rpartition(" ")
                text = fitted(level, cell - 10 - painter.fontMetrics().horizontalAdvance(gap + share)) + gap + share
                write(area.adjusted(3, 0, -3, 0), text, theme.text if j < len(names) else theme.muted)
            current = i == self.current and not self.on_paper
            painter.fillRect(QRectF(0, top, side, ROW), QColor(theme.selected if current else theme.surface))
            name = fitted(profile.name, side - 56, Qt.TextElideMode.ElideMiddle)
            write(QRectF(10, top, side - 54, ROW), name, theme.text if profile.used else theme.muted, _LEFT)
            painter.fillRect(QRectF(side - 40, top + ROW / 2 - 2, 32, 4), QColor(theme.line))
            painter.fillRect(QRectF(side - 40, top + ROW / 2 - 2, 32 * profile.separation, 4), QColor(theme.accent))

        painter.fillRect(QRectF(0, 0, size.width(), HEAD), QColor(theme.surface))
        painter.setFont(chart_font(11))
        for j in clusters:
            left = side + j * cell - offset.x()
            if j < len(names):
                draw_mark(painter, j, QPointF(left + cell / 2 - 9, 12), 4.5)
                write(QRectF(left + cell / 2, 4, 40, 16), str(j + 1), theme.text, _LEFT)
            first, second = _two_lines(painter, names[j] if j < len(names) else tr("All rows"), cell - 6)
            write(QRectF(left + 3, 24, cell - 6, 16), first, theme.text)
            write(QRectF(left + 3, 40, cell - 6, 16), second, theme.text)
        painter.fillRect(QRectF(0, 0, side, HEAD), QColor(theme.surface))
        write(QRectF(10, 40, side - 14, 16), tr("Most separating first"), theme.muted, _LEFT)
        painter.setPen(pen(theme.line))
        painter.drawLine(QPointF(0, HEAD - 1), QPointF(size.width(), HEAD - 1))

        foot = QRectF(0, min(size.height() - FOOT, HEAD + ROW * len(profiles)), size.width(), FOOT)
        painter.fillRect(foot, QColor(theme.surface))
        key = tr("Orange is above the whole table and blue below. Grey columns only describe.")
        write(foot.adjusted(10, 0, -4, 0), key, theme.muted, _LEFT)


def _effect(profile: Profile, cluster: int) -> float:
    if isinstance(profile, AmountProfile):
        return float(profile.effects[cluster])
    return float(profile.effects[cluster, profile.shares[cluster].argmax()]) if profile.shares[cluster].any() else 0.0


def _two_lines(painter: QPainter, text: str, width: float) -> tuple[str, str]:
    words = text.split()
    fitting = max(
        [
            1,
            *(
                n
                for n in range(1, len(words) + 1)
                if painter.fontMetrics().horizontalAdvance(" ".join(words[:n])) <= width
            ),
        ]
    )
    return " ".join(words[:fitting]), " ".join(words[fitting:])

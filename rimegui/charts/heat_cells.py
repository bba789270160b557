"""Lays out and paints the heat map: a line for each of the table's columns, and a cell in it for each cluster.

The last cell of a line is for all rows together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from core.analysis.profiles import AmountProfile, Profile
from core.base.palette import Palette
from core.base.text import tr
from core.export.summaries import profile_cell
from rimegui.charts.base import chart_font
from rimegui.charts.canvas import pen, two_lines
from rimegui.widgets.marks import draw_mark
from rimegui.widgets.theme import Theme, faded

#: In pixels: the clusters' headings, a line of cells, and the key at the foot.
HEADING_HEIGHT = 62
LINE_HEIGHT = 24
KEY_HEIGHT = 24
#: That of every line, where any has a scale's words under its means.
WORDED_LINE_HEIGHT = 32
#: What it grows by where some of those words take a second line.
_WORD_HEIGHT = 11
#: What a cell's text leaves free, on both sides together.
_CELL_MARGINS = 8
#: The columns' names take this share of the width, within these limits in pixels.
_NAMES_SHARE = 0.29
_NARROWEST_NAMES = 130.0
_WIDEST_NAMES = 230.0
#: They get this many times as much if any is long, as a survey's questions are.
_FOR_LONG_TITLES = 1.25
_NARROWEST_CELL = 76.0
#: A title is shown in the first of these lengths, in characters, that fits.
_TITLE_LENGTHS = (60, 40, 32, 26, 20)
#: In pixels: a mean's line above its scale's word, and the size of that word's letters.
_MEAN_HEIGHT = 17
_WORD_SIZE = 10
#: Beside a name, the bar of a column that separates the clusters completely.
_FULL_BAR = 32

ABOVE = "#e0671b"
BELOW = "#2b83d6"
#: A cell's colour deepens up to this many deviations from the whole table, and to this opacity, under which its text
#: can still be read.
_DEEPEST_EFFECT = 1.8
_DEEPEST_ALPHA = 0.7

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class HeatLayout:
    """Where things are in a view of this size, scrolled this far. The names and the headings do not scroll away."""

    size: QSizeF
    scrolled: QPoint
    lines: int
    clusters: int
    #: Those of scales that stand under the means.
    words: frozenset[str] = frozenset()
    has_long_titles: bool = False

    @cached_property
    def wraps_words(self) -> bool:
        metrics = QFontMetrics(chart_font(_WORD_SIZE))
        room = self.cell_width - _CELL_MARGINS
        return any(" " in word and metrics.horizontalAdvance(word) > room for word in self.words)

    @property
    def line_height(self) -> int:
        if not self.words:
            return LINE_HEIGHT
        return WORDED_LINE_HEIGHT + _WORD_HEIGHT if self.wraps_words else WORDED_LINE_HEIGHT

    @property
    def names_width(self) -> float:
        width = min(_WIDEST_NAMES, max(_NARROWEST_NAMES, self.size.width() * _NAMES_SHARE))
        return width * _FOR_LONG_TITLES if self.has_long_titles else width

    @property
    def cell_width(self) -> float:
        return max(_NARROWEST_CELL, (self.size.width() - self.names_width) / (self.clusters + 1))

    @property
    def full_width(self) -> float:
        return self.names_width + self.cell_width * (self.clusters + 1)

    @property
    def full_height(self) -> int:
        return HEADING_HEIGHT + self.line_height * self.lines + KEY_HEIGHT

    def line_top(self, line: int) -> int:
        return HEADING_HEIGHT + line * self.line_height - self.scrolled.y()

    def cell_left(self, cell: int) -> float:
        return self.names_width + cell * self.cell_width - self.scrolled.x()

    def line_at(self, y: float) -> int | None:
        line = (int(y) - HEADING_HEIGHT + self.scrolled.y()) // self.line_height
        return line if y > HEADING_HEIGHT and line < self.lines else None

    def cluster_at(self, x: float) -> int | None:
        cell = int((x - self.names_width + self.scrolled.x()) // self.cell_width)
        return cell if x > self.names_width and cell < self.clusters else None

    def lines_in_view(self) -> range:
        first = self.scrolled.y() // self.line_height
        last = int(self.scrolled.y() + self.size.height() - HEADING_HEIGHT) // self.line_height
        return range(first, min(self.lines, last + 1))

    def cells_in_view(self) -> range:
        first = int(self.scrolled.x() // self.cell_width)
        last = int((self.scrolled.x() + self.size.width() - self.names_width) // self.cell_width)
        return range(first, min(self.clusters, last) + 1)


@dataclass(frozen=True)
class HeatPainter:
    painter: QPainter
    theme: Theme
    layout: HeatLayout
    palette: Palette

    def paint(self, profiles: Sequence[Profile], names: Sequence[str], current: int | None) -> None:
        """Only what is in view. Names, headings and key come after the cells, to cover those scrolled under them."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setFont(chart_font(12))
        for line in self.layout.lines_in_view():
            top = self.layout.line_top(line)
            for cell in self.layout.cells_in_view():
                self._draw_cell(profiles[line], cell, top)
            self._draw_name(profiles[line], top, is_current=line == current)
        self._draw_headings(names)
        self._draw_key()

    def _draw_cell(self, profile: Profile, cell: int, top: int) -> None:
        area = QRectF(self.layout.cell_left(cell), top, self.layout.cell_width, self.layout.line_height).adjusted(
            1, 1, -1, -1
        )
        inside = area.adjusted(3, 0, -3, 0)
        cluster = None if cell == self.layout.clusters else cell
        colour = self.theme.muted if cluster is None else self.theme.text
        if cluster is not None and (effect := _effect(profile, cluster)):
            alpha = min(abs(effect) / _DEEPEST_EFFECT, 1) * _DEEPEST_ALPHA
            self.painter.fillRect(area, faded(ABOVE if effect > 0 else BELOW, alpha))
        if isinstance(profile, AmountProfile) and (word := profile.word(cluster)):
            self._write(inside.adjusted(0, 0, 0, _MEAN_HEIGHT - inside.height()), profile.number(cluster), colour)
            self.painter.setFont(chart_font(_WORD_SIZE))
            for place, line in enumerate(self._word_lines(word, profile, inside.width())):
                line_top = inside.top() + _MEAN_HEIGHT - 2 + place * _WORD_HEIGHT
                self._write(QRectF(inside.left(), line_top, inside.width(), _WORD_HEIGHT + 4), line, colour)
            self.painter.setFont(chart_font(12))
        else:
            self._write(inside, self._cell_text(profile, cluster), colour)

    def _cell_text(self, profile: Profile, cluster: int | None) -> str:
        """A category's share, which is the last word, must survive when its name is cut."""
        level, space, share = str(profile_cell(profile, cluster)).rpartition(" ")
        room = self.layout.cell_width - 10 - self.painter.fontMetrics().horizontalAdvance(space + share)
        return self._cut(level, room) + space + share

    def _word_lines(self, word: str, profile: AmountProfile, width: float) -> list[str]:
        """On one line or two, and cut only if that is not enough."""
        others = [other for other in profile.value_titles.words.values() if other != word]
        first, second = two_lines(word, self.painter.fontMetrics(), width)
        if not second or not word.startswith(first):
            return [self._cut_word(word, others, width)]
        other_endings = [other.removeprefix(first).strip() for other in others if other.startswith(first)]
        return [first, self._cut_word(word.removeprefix(first).strip(), other_endings, width)]

    def _cut_word(self, word: str, others: Sequence[str], width: float) -> str:
        """Wherever keeps it from reading like another of its scale, as "Probably wou…" would."""
        for where in (Qt.TextElideMode.ElideRight, Qt.TextElideMode.ElideMiddle):
            cut = self._cut(word, width, where)
            if cut not in (self._cut(other, width, where) for other in others):
                return cut
        return self._cut(word, width, Qt.TextElideMode.ElideLeft)

    def _title(self, profile: Profile, width: float) -> str:
        for length in _TITLE_LENGTHS:
            title = profile.heading(length)
            if self.painter.fontMetrics().horizontalAdvance(title) <= width:
                break
        return self._cut(title, width, Qt.TextElideMode.ElideMiddle)

    def _draw_name(self, profile: Profile, top: int, *, is_current: bool) -> None:
        """With a bar for how much the column separates the clusters."""
        theme = self.theme
        width = self.layout.names_width
        background = theme.selected if is_current else theme.surface
        self.painter.fillRect(QRectF(0, top, width, self.layout.line_height), QColor(background))
        name = self._title(profile, width - 56)
        colour = theme.text if profile.used else theme.muted
        self._write(QRectF(10, top, width - 54, self.layout.line_height), name, colour, align=_LEFT)
        corner = QPointF(width - _FULL_BAR - 8, top + self.layout.line_height / 2 - 2)
        self.painter.fillRect(QRectF(corner, QSizeF(_FULL_BAR, 4)), QColor(theme.line))
        self.painter.fillRect(QRectF(corner, QSizeF(_FULL_BAR * profile.separation, 4)), QColor(theme.accent))

    def _draw_headings(self, names: Sequence[str]) -> None:
        theme = self.theme
        layout = self.layout
        self.painter.fillRect(QRectF(0, 0, layout.size.width(), HEADING_HEIGHT), QColor(theme.surface))
        self.painter.setFont(chart_font(11))
        for cell in layout.cells_in_view():
            if cell < layout.clusters:
                self._draw_number(cell)
                self._draw_heading(cell, names[cell])
            else:
                self._draw_heading(cell, tr("All rows"))
        self.painter.fillRect(QRectF(0, 0, layout.names_width, HEADING_HEIGHT), QColor(theme.surface))
        self._write(QRectF(10, 40, layout.names_width - 14, 16), tr("Most separating first"), theme.muted, align=_LEFT)
        self.painter.setPen(pen(theme.line))
        self.painter.drawLine(QPointF(0, HEADING_HEIGHT - 1), QPointF(layout.size.width(), HEADING_HEIGHT - 1))

    def _draw_number(self, cluster: int) -> None:
        middle = self.layout.cell_left(cluster) + self.layout.cell_width / 2
        draw_mark(self.painter, self.palette[cluster], at=QPointF(middle - 9, 12), radius=4.5)
        self._write(QRectF(middle, 4, 40, 16), str(cluster + 1), self.theme.text, align=_LEFT)

    def _draw_heading(self, cell: int, text: str) -> None:
        left = self.layout.cell_left(cell) + 3
        width = self.layout.cell_width - 6
        first, second = two_lines(text, self.painter.fontMetrics(), width)
        self._write(QRectF(left, 24, width, 16), first, self.theme.text)
        self._write(QRectF(left, 40, width, 16), second, self.theme.text)

    def _draw_key(self) -> None:
        """Under the last line, or at the bottom of the view if that is higher."""
        size = self.layout.size
        area = QRectF(0, min(size.height(), self.layout.full_height) - KEY_HEIGHT, size.width(), KEY_HEIGHT)
        self.painter.fillRect(area, QColor(self.theme.surface))
        key = tr("Means of the rows. Orange is above the whole table, blue below. Grey columns only describe.")
        self._write(area.adjusted(10, 0, -4, 0), key, self.theme.muted, align=_LEFT)

    def _cut(self, text: str, width: float, where: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
        return self.painter.fontMetrics().elidedText(text, where, int(width))

    def _write(self, area: QRectF, text: str, colour: str, *, align: Qt.AlignmentFlag = _CENTRE) -> None:
        self.painter.setPen(QColor(colour))
        self.painter.drawText(area, align, self._cut(text, area.width()))


def _effect(profile: Profile, cluster: int) -> float:
    """How many deviations what a cell shows lies above the whole table: its mean, or its commonest value's share."""
    if isinstance(profile, AmountProfile):
        return float(profile.effects[cluster])
    return float(profile.effects[cluster, profile.commonest(cluster)]) if profile.shares[cluster].any() else 0.0

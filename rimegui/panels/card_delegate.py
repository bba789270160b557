"""Lays out and paints a cluster's card: its mark, name, size, stability and traits."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from rimegui.panels.card_model import CardModel
from rimegui.widgets.icons import draw_icon
from rimegui.widgets.items import Index
from rimegui.widgets.marks import cluster_colour, draw_mark
from rimegui.widgets.theme import look

# In pixels.
PADDING = 10
GAP_BETWEEN_CARDS = 6
ICON_SIDE = 14
#: The pencil and the menu's dots stand this far apart in a card's top right corner, and can be clicked this far down.
ICON_STEP = 22
ICON_REACH = 30
SMALL_FONT_SCALE = 0.9

#: From the right.
ICONS = ("more", "edit")

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


@dataclass(frozen=True, kw_only=True)
class _Areas:
    """The lines of a card, from the top."""

    name: QRect
    size: QRect
    traits: QRect


class CardDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, cards: CardModel) -> None:
        super().__init__(view)
        self._view = view
        self._cards = cards

    def icon_at(self, index: Index, at: QPoint) -> str | None:
        """The name of the icon that a click is on."""
        from_right = max(0, self._view.viewport().width() - PADDING - at.x())
        from_top = at.y() - self._view.visualRect(index).top()
        place = from_right // ICON_STEP
        return ICONS[place] if place < len(ICONS) and from_top < ICON_REACH else None

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """The list stretches the cards to its own width."""
        return QSize(50, self._areas(index.row(), top=0).traits.bottom() + 9 + GAP_BETWEEN_CARDS)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        """Over the name and the icons."""
        name = self._areas(index.row(), top=option.rect.top()).name
        height = max(name.height() + 6, editor.sizeHint().height())
        editor.setGeometry(name.left() - 4, name.top() - 4, name.width() + ICON_STEP * len(ICONS) + 4, height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cluster = index.row()
        areas = self._areas(cluster, top=option.rect.top())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_card(painter, option, cluster)
        self._paint_name(painter, areas, cluster)
        painter.setFont(self._small_font())
        painter.setPen(QColor(look().theme.text))
        painter.drawText(areas.traits, _WRAPPED, self._cards.traits(cluster))
        self._paint_size(painter, areas.size, cluster)
        painter.restore()

    def _bold_font(self) -> QFont:
        font = QFont(self._view.font())
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def _small_font(self) -> QFont:
        font = QFont(self._view.font())
        font.setPointSizeF(font.pointSizeF() * SMALL_FONT_SCALE)
        return font

    def _inner_width(self) -> int:
        return self._view.viewport().width() - 2 * PADDING - 2

    def _areas(self, cluster: int, *, top: int) -> _Areas:
        bold = QFontMetrics(self._bold_font())
        small = QFontMetrics(self._small_font())
        width = self._inner_width()
        # The mark and the number stand before the name, and the icons after it.
        before_name = 24 + bold.horizontalAdvance(str(len(self._cards.names)))
        name_width = width - before_name - ICON_STEP * len(ICONS) + 2
        name_height = _wrapped_height(bold, self._cards.names[cluster], name_width)
        name = QRect(PADDING + before_name, top + 8, name_width, name_height)
        size = QRect(PADDING, name.bottom() + 3, width, small.height())
        traits = QRect(PADDING, size.bottom() + 11, width, _wrapped_height(small, self._cards.traits(cluster), width))
        return _Areas(name=name, size=size, traits=traits)

    def _paint_card(self, painter: QPainter, option: QStyleOptionViewItem, cluster: int) -> None:
        theme = look().theme
        is_chosen = self._cards.chosen == cluster
        has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.setPen(QColor(theme.accent if is_chosen or has_focus else theme.line))
        painter.setBrush(QColor(theme.selected if is_chosen else theme.surface))
        width = self._inner_width() + 2 * PADDING
        height = option.rect.height() - GAP_BETWEEN_CARDS - 1
        # Half a pixel in, a thin outline covers whole pixels and is sharp.
        painter.drawRoundedRect(QRectF(0.5, option.rect.top() + 0.5, width, height), 8, 8)

    def _paint_name(self, painter: QPainter, areas: _Areas, cluster: int) -> None:
        theme = look().theme
        font = self._bold_font()
        top = areas.name.top()
        line_height = QFontMetrics(font).height()
        draw_mark(painter, self._cards.mark(cluster), QPointF(PADDING + 6, top + line_height / 2), radius=5)
        icon_top = top + line_height // 2 - ICON_SIDE // 2
        for place, name in enumerate(ICONS):
            left = areas.size.right() - ICON_SIDE - place * ICON_STEP
            draw_icon(painter, name, QRect(left, icon_top, ICON_SIDE, ICON_SIDE), colour=theme.muted)
        painter.setFont(font)
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRect(PADDING + 17, top, 60, line_height), _WRAPPED, str(cluster + 1))
        painter.setPen(QColor(theme.text))
        painter.drawText(areas.name, _WRAPPED, self._cards.names[cluster])

    def _paint_size(self, painter: QPainter, area: QRect, cluster: int) -> None:
        """With the stability beside it, if a count of selected rows leaves room, and a bar under both."""
        cards = self._cards
        assert cards.explanation
        theme = look().theme
        painter.setPen(QColor(theme.muted))
        painter.drawText(area, Qt.AlignmentFlag.AlignLeft, cards.size_line(cluster))
        stability = cards.explanation.findings.stability
        if stability and cards.selected_counts is None:
            painter.setPen(QColor(theme.good if stability.level(cluster) == "stable" else theme.warning))
            painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(stability.word(cluster)))
        bar = QRectF(PADDING, area.bottom() + 4, area.width(), 3)
        painter.fillRect(bar, QColor(theme.line))
        bar.setWidth(max(2.0, bar.width() * cards.share(cluster)))
        painter.fillRect(bar, cluster_colour(cards.mark(cluster)))


def _wrapped_height(metrics: QFontMetrics, text: str, width: int) -> int:
    if not text:
        return 0
    return metrics.boundingRect(QRect(0, 0, width, 0), _WRAPPED, text).height()

"""The list in the column panel: each column's name, kind, blanks, histogram, role and the reason for it."""

import numpy as np
from PySide6.QtCore import QAbstractListModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.base.formatting import one_line
from core.base.text import Text, plural, tr
from core.prepare.recipe import ROLES, Role
from core.prepare.values import kind_of
from core.table.table import KINDS
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import tip
from rimegui.widgets.items import TEXT, TOOLTIP, Index
from rimegui.widgets.theme import faded, look

# In pixels. An item's first line is its name, its histogram and a chip with its role. The second has the details.
CHIP_WIDTH = 66
HISTOGRAM_WIDTH = 40
LEFT_MARGIN = 8
#: Fewer bars are drawn no wider than this many would be.
FEWEST_BARS = 4
DETAILS_FONT_SCALE = 0.88


class ColumnModel(QAbstractListModel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        #: Of the columns that the search has found.
        self.names: list[str] = []

    def filter(self, search: str) -> None:
        wanted = search.strip().casefold()
        self.beginResetModel()
        self.names = [name for name in self._state.recipe.columns if wanted in name.casefold()]
        self.endResetModel()

    def role_of(self, name: str) -> Role:
        return self._state.recipe.role(name)

    def histogram(self, name: str) -> np.ndarray | None:
        assert self._state.inspection
        return self._state.inspection.facts[name].histogram

    def details(self, name: str) -> str:
        inspection = self._state.inspection
        assert inspection
        choice = self._state.recipe.columns[name]
        kind = kind_of(inspection.table.named[name], choice)
        blanks = inspection.facts[name].missing

        parts = [KINDS[kind]]
        if blanks:
            parts.append(plural("{n:,} blank", "{n:,} blanks", blanks))
        if choice.weight != 1:
            parts.append(Text("weight {weight:g}", weight=choice.weight))
        parts.append(inspection.reason(self._state.recipe, name))
        return " · ".join(map(str, parts))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def data(self, index: Index, role: int = TEXT) -> str | None:
        name = self.names[index.row()]
        if role == TEXT:
            return name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{name}, {ROLES[self.role_of(name)]}, {self.details(name)}"
        if role == TOOLTIP:
            return self._tooltip(name)
        return None

    def _tooltip(self, name: str) -> str:
        lines = [name, self.details(name)]
        result = self._state.result
        if result and name in result.transform.named:
            lines.append(tr("In the last run: {treatment}", treatment=result.transform.named[name].describe()))
        return tip("\n".join(lines))


def role_chip_area(item: QRect) -> QRect:
    return QRect(item.right() - CHIP_WIDTH - 5, item.top() + 4, CHIP_WIDTH, item.height() // 2 - 2)


class ColumnDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, ColumnModel)
        name = model.names[index.row()]
        role = model.role_of(name)
        theme = look().theme

        item = option.rect
        chip = role_chip_area(item)
        histogram = QRectF(chip.left() - HISTOGRAM_WIDTH - 8, chip.top() + 2, HISTOGRAM_WIDTH, chip.height() - 4)
        title = QRect(LEFT_MARGIN, chip.top(), int(histogram.left()) - 12, chip.height())
        details = QRect(LEFT_MARGIN, chip.bottom() + 1, item.width() - 14, item.bottom() - chip.bottom() - 3)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_background(painter, option)
        painter.setPen(QColor(theme.muted if role == "ignore" else theme.text))
        # Long names often differ only at their ends.
        _write(painter, title, name, cut=Qt.TextElideMode.ElideMiddle)
        _paint_histogram(painter, histogram, model.histogram(name), role=role)

        small = QFont(option.font)
        small.setPointSizeF(option.font.pointSizeF() * DETAILS_FONT_SCALE)
        painter.setFont(small)
        painter.setPen(QColor(theme.muted))
        _write(painter, details, model.details(name))
        _paint_chip(painter, chip, role)
        painter.restore()


def _paint_background(painter: QPainter, option: QStyleOptionViewItem) -> None:
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(option.rect, QColor(look().theme.selected))
    elif option.state & QStyle.StateFlag.State_MouseOver:
        painter.fillRect(option.rect, QColor(look().theme.hover))


def _paint_histogram(painter: QPainter, area: QRectF, counts: np.ndarray | None, *, role: Role) -> None:
    if counts is None or not len(counts):
        return
    theme = look().theme
    colour = faded(theme.accent if role == "use" else theme.muted, 0.65)
    width = area.width() / max(len(counts), FEWEST_BARS)
    for bar, share in enumerate(counts / (counts.max() or 1)):
        height = max(1.0, share * area.height())
        painter.fillRect(QRectF(area.left() + bar * width, area.bottom() - height, width - 0.6, height), colour)


def _paint_chip(painter: QPainter, area: QRect, role: Role) -> None:
    theme = look().theme
    outline, fill, ink = {
        "use": (theme.accent, theme.accent, theme.on_accent),
        "describe": (theme.edge, theme.hover, theme.text),
        "ignore": (theme.edge, theme.surface, theme.muted),
    }[role]
    painter.setPen(QColor(outline))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    painter.setPen(QColor(ink))
    _write(painter, area, str(ROLES[role]), align=Qt.AlignmentFlag.AlignHCenter)


def _write(
    painter: QPainter,
    area: QRect,
    text: str,
    *,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """On one line, cut to fit."""
    line = painter.fontMetrics().elidedText(one_line(text), cut, area.width())
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, line)

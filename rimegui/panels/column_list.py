"""The list in the column panel: each column's name, kind, blanks, shape, role and the reason for it."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.base.text import plural, tr
from core.prepare.recipe import ROLES
from core.table.table import KINDS
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import tip
from rimegui.widgets.items import Index
from rimegui.widgets.theme import faded, look

CHIP_WIDTH, SHAPE_WIDTH = 66, 40


class ColumnModel(QAbstractListModel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.names: list[str] = []

    def filter(self, text: str) -> None:
        self.beginResetModel()
        self.names = [name for name in self.state.recipe.columns if text.strip().casefold() in name.casefold()]
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def details(self, name: str) -> str:
        inspection, choice = self.state.inspection, self.state.recipe.columns[name]
        assert inspection
        kind, missing = inspection.table.named[name].kind, inspection.facts[name].missing
        parts: list[object] = [KINDS["category" if choice.as_category else kind]]
        parts += [plural("{n:,} blank", "{n:,} blanks", missing)] * bool(missing)
        parts += [tr("weight {weight:g}", weight=choice.weight)] * (choice.weight != 1)
        return " · ".join(map(str, [*parts, inspection.reason(self.state.recipe, name)]))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        name, result = self.names[index.row()], self.state.result
        if role == Qt.ItemDataRole.DisplayRole:
            return name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{name}, {ROLES[self.state.recipe.role(name)]}, {self.details(name)}"
        if role == Qt.ItemDataRole.ToolTipRole:
            feature = result.transform.named.get(name) if result else None
            scaled = [tr("In the last run: {treatment}", treatment=feature.describe())] if feature else []
            return tip("\n".join([name, self.details(name), *scaled]))
        return None


def chip_area(item: QRect) -> QRect:
    return QRect(item.right() - CHIP_WIDTH - 5, item.top() + 4, CHIP_WIDTH, item.height() // 2 - 2)


class ColumnDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, area = index.model(), look().theme, option.rect
        assert isinstance(model, ColumnModel) and model.state.inspection
        name = model.names[index.row()]
        role, chip = model.state.recipe.role(name), chip_area(area)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.fillRect(
                area, QColor(theme.selected if option.state & QStyle.StateFlag.State_Selected else theme.hover)
            )

        def write(box: QRect, text: str, colour: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
            painter.setPen(QColor(colour))
            cut = Qt.TextElideMode.ElideMiddle if text == name else Qt.TextElideMode.ElideRight
            line = painter.fontMetrics().elidedText(" ".join(text.split()), cut, box.width())
            painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, line)

        shape = QRectF(chip.left() - SHAPE_WIDTH - 8, chip.top() + 2, SHAPE_WIDTH, chip.height() - 4)
        write(
            QRect(8, chip.top(), int(shape.left()) - 12, chip.height()),
            name,
            theme.muted if role == "ignore" else theme.text,
        )
        counts = model.state.inspection.facts[name].histogram
        for bar, count in enumerate([] if counts is None or not len(counts) else counts / (counts.max() or 1)):
            width, height = shape.width() / max(len(counts), 4), max(1.0, count * shape.height())  # type: ignore[arg-type]
            box = QRectF(shape.left() + bar * width, shape.bottom() - height, width - 0.6, height)
            painter.fillRect(box, faded(theme.accent if role == "use" else theme.muted, 0.65))

        small = QFont(option.font)
        small.setPointSizeF(option.font.pointSizeF() * 0.88)
        painter.setFont(small)
        write(
            QRect(8, chip.bottom() + 1, area.width() - 14, area.bottom() - chip.bottom() - 3),
            model.details(name),
            theme.muted,
        )
        painter.setPen(QColor(theme.accent if role == "use" else theme.edge))
        painter.setBrush(
            QColor(theme.accent if role == "use" else theme.hover if role == "describe" else theme.surface)
        )
        painter.drawRoundedRect(QRectF(chip).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        ink = {"use": theme.on_accent, "describe": theme.text, "ignore": theme.muted}[role]
        write(chip, str(ROLES[role]), ink, Qt.AlignmentFlag.AlignHCenter)
        painter.restore()

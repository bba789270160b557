"""A card for each cluster: its mark, name, size, stability and traits."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.base.formatting import percent
from core.base.text import plural, tr
from core.export.captions import from_sample
from core.jobs.explaining import Explanation
from rimegui.state.app_state import AppState, Selection
from rimegui.widgets.controls import tip
from rimegui.widgets.icons import draw_icon
from rimegui.widgets.items import Index
from rimegui.widgets.marks import cluster_colour, draw_mark
from rimegui.widgets.theme import look

PAD, GAP = 10, 6
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


class CardModel(QAbstractListModel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        #: Its own, because Qt may lay the cards out between a change of state and the signal that says so.
        self.explanation: Explanation | None = None
        self.names: list[str] = []
        #: How many of each cluster's rows are selected elsewhere.
        self.lit: np.ndarray | None = None

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def size_line(self, cluster: int) -> str:
        assert self.explanation
        sizes = self.explanation.result.sizes
        parts = [plural("{n:,} row", "{n:,} rows", int(sizes[cluster])), percent(sizes[cluster] / sizes.sum())]
        parts += [] if self.lit is None else [tr("{n:,} selected", n=int(self.lit[cluster]))]
        return " · ".join(map(str, parts))

    def traits(self, cluster: int) -> str:
        assert self.explanation
        return "\n".join(" ".join(str(trait.sentence).split()) for trait in self.explanation.findings.traits[cluster])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        j, explanation = index.row(), self.explanation
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self.names[j]
        if explanation and role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            lines = [self.names[j], self.size_line(j), self.traits(j)]
            if stability := explanation.findings.stability:
                values = {
                    "value": stability.jaccard[j],
                    "word": stability.word(j),
                    "sample": from_sample(stability.sample),
                }
                lines.append(
                    tr("Overlap with its match when the rows are resampled: {value:.2f}, {word}{sample}.", **values)
                )
            return tip("\n".join(lines)) if role == Qt.ItemDataRole.ToolTipRole else "\n".join(lines)
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.state.rename(index.row(), str(value))
        return True


class CardDelegate(QStyledItemDelegate):
    def __init__(self, view: "CardList") -> None:
        super().__init__(view)
        self._view = view

    def _fonts(self) -> tuple[QFont, QFont]:
        bold, small = QFont(self._view.font()), QFont(self._view.font())
        bold.setWeight(QFont.Weight.DemiBold)
        small.setPointSizeF(small.pointSizeF() * 0.9)
        return bold, small

    def _areas(self, cluster: int, top: int) -> tuple[QRect, QRect, QRect]:
        """Of the name, the size line and the traits."""
        width, model, (bold, small) = self._view.viewport().width() - 2 * PAD - 2, self._view.cards, self._fonts()
        indent = 20 + QFontMetrics(bold).horizontalAdvance(str(len(model.names)))

        def height(font: QFont, text: str, room: int) -> int:
            return QFontMetrics(font).boundingRect(QRect(0, 0, room, 0), _WRAP, text).height() if text else 0

        name = QRect(
            PAD + indent + 4, top + 8, width - indent - 24, height(bold, model.names[cluster], width - indent - 24)
        )
        sizes = QRect(PAD, name.bottom() + 3, width, QFontMetrics(small).height())
        return name, sizes, QRect(PAD, sizes.bottom() + 11, width, height(small, model.traits(cluster), width))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(50, self._areas(index.row(), 0)[2].bottom() + 9 + GAP)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        name = self._areas(index.row(), option.rect.top())[0]
        editor.setGeometry(
            name.left() - 4, name.top() - 4, name.width() + 26, max(name.height() + 6, editor.sizeHint().height())
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, j, (bold, small) = self._view.cards, look().theme, index.row(), self._fonts()
        explanation, selection = model.explanation, model.state.selection
        assert explanation
        name, sizes, traits = self._areas(j, option.rect.top())
        chosen = selection is not None and selection.cluster == j
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.accent if chosen or focused else theme.line))
        painter.setBrush(QColor(theme.selected if chosen else theme.surface))
        painter.drawRoundedRect(
            QRectF(0.5, option.rect.top() + 0.5, sizes.width() + 2 * PAD, option.rect.height() - GAP - 1), 8, 8
        )

        line = QFontMetrics(bold).height()
        draw_mark(painter, j, QPointF(PAD + 6, name.top() + line / 2), 5)
        draw_icon(painter, "edit", QRect(sizes.right() - 14, name.top() + line // 2 - 7, 14, 14), theme.muted)
        painter.setFont(bold)
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRect(PAD + 17, name.top(), 60, line), _WRAP, str(j + 1))
        painter.setPen(QColor(theme.text))
        painter.drawText(name, _WRAP, model.names[j])
        painter.setFont(small)
        painter.drawText(traits, _WRAP, model.traits(j))
        painter.setPen(QColor(theme.muted))
        painter.drawText(sizes, Qt.AlignmentFlag.AlignLeft, model.size_line(j))
        if (stability := explanation.findings.stability) and model.lit is None:
            painter.setPen(QColor(theme.good if stability.level(j) == "stable" else theme.warning))
            painter.drawText(sizes, Qt.AlignmentFlag.AlignRight, str(stability.word(j)))
        bar = QRectF(PAD, sizes.bottom() + 4, sizes.width(), 3)
        painter.fillRect(bar, QColor(theme.line))
        bar.setWidth(max(2.0, bar.width() * explanation.result.sizes[j] / len(explanation.result.rows)))
        painter.fillRect(bar, cluster_colour(j))
        painter.restore()


class CardList(QListView):
    """Click a card to light its rows up everywhere. Double-click, F2 or the pencil renames it."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.cards = state, CardModel(state)
        self.setProperty("role", "bare")
        self.setAccessibleName(tr("Clusters"))
        self.setModel(self.cards)
        self.setItemDelegate(CardDelegate(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setEditTriggers(QListView.EditTrigger.DoubleClicked | QListView.EditTrigger.EditKeyPressed)
        self.verticalScrollBar().setSingleStep(20)
        state.result_changed.connect(self._reset)
        state.details_changed.connect(self._update)
        state.selection_changed.connect(self._update)
        self._reset()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if index.isValid() and self.state() != QListView.State.EditingState:
            if at.x() > self.viewport().width() - 34 and at.y() < self.visualRect(index).top() + 30:
                self.edit(index)
            else:
                self.toggle(index.row())

    def keyPressEvent(self, event: Any) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def toggle(self, cluster: int) -> None:
        selection, result = self._state.selection, self._state.result
        if result:
            self._state.select(
                None if selection and selection.cluster == cluster else Selection(result.labels == cluster, cluster)
            )

    def _reset(self) -> None:
        self.cards.beginResetModel()
        self.cards.names, self.cards.lit = self._state.explanation.model.names if self._state.explanation else [], None
        self.cards.explanation = self._state.explanation
        self.cards.endResetModel()

    def _update(self) -> None:
        explanation, selection = self._state.explanation, self._state.selection
        self.cards.explanation, self.cards.lit = explanation, None
        if explanation and selection and selection.cluster is None:
            self.cards.lit = np.bincount(
                explanation.result.labels[selection.rows] + 1, minlength=explanation.result.fit.k + 1
            )[1:]
        if explanation and explanation.model.names != self.cards.names:
            self.cards.names = explanation.model.names
            self.scheduleDelayedItemsLayout()
        self.viewport().update()

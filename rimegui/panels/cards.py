"""The list of cards, one for each cluster."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QListView

from core.base.text import tr
from rimegui.panels.card_delegate import ICON_REACH, CardDelegate
from rimegui.panels.card_menu import CardMenu
from rimegui.panels.card_model import CardModel
from rimegui.state.app_state import AppState
from rimegui.state.selection import Selection


class CardList(QListView):
    """Click a card to light its rows up everywhere. Double-click, F2 or the pencil renames it. The dots open a menu."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.cards = CardModel(state)
        self._delegate = CardDelegate(self, self.cards)
        self.setProperty("role", "bare")
        self.setAccessibleName(tr("Clusters"))
        self.setModel(self.cards)
        self.setItemDelegate(self._delegate)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setEditTriggers(QListView.EditTrigger.DoubleClicked | QListView.EditTrigger.EditKeyPressed)
        self.verticalScrollBar().setSingleStep(20)

        state.result_changed.connect(self.cards.show_result)
        state.details_changed.connect(self._show_details)
        state.selection_changed.connect(self._show_details)
        state.typing_finished.connect(self._finish_renaming)
        self.cards.show_result()

    def toggle(self, cluster: int) -> None:
        """Select the cluster's rows, or clear the selection if it is already those."""
        result = self._state.result
        if not result:
            return
        if self.cards.chosen == cluster:
            self._state.select(None)
        else:
            self._state.select(Selection(result.labels == cluster, cluster))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if not index.isValid() or self.state() == QListView.State.EditingState:
            return
        if event.button() != Qt.MouseButton.LeftButton:
            return
        icon = self._delegate.icon_at(index, at)
        if icon is None:
            self.toggle(index.row())
        elif icon == "more":
            self.show_menu(index.row())
        elif index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self.show_menu(index.row())

    def show_menu(self, cluster: int) -> None:
        """Under the card's dots."""
        if self._state.is_rebuilding or not self._state.explanation:
            return
        index = self.cards.index(cluster)
        menu = CardMenu(self._state, cluster, rename=partial(self._rename, cluster), parent=self)
        corner = QPoint(
            self.viewport().width() - menu.sizeHint().width(), max(0, self.visualRect(index).top()) + ICON_REACH
        )
        menu.popup(self.viewport().mapToGlobal(corner))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _rename(self, cluster: int) -> None:
        self.edit(self.cards.index(cluster))

    def _finish_renaming(self) -> None:
        """Take a name that is still being typed, as Enter would."""
        for editor in self.findChildren(QLineEdit):
            if editor.isVisible():
                self.commitData(editor)
                self.closeEditor(editor, CardDelegate.EndEditHint.NoHint)

    def _show_details(self) -> None:
        names_before = self.cards.names
        self.cards.show_details()
        if self.cards.names != names_before:
            # A name may now take more lines, or fewer.
            self.scheduleDelayedItemsLayout()
        self.viewport().update()

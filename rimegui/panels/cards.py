"""The list of cards, one for each cluster."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QListView

from core.base.text import tr
from rimegui.panels.card_delegate import CardDelegate
from rimegui.panels.card_model import CardModel
from rimegui.state.app_state import AppState
from rimegui.state.selection import Selection


class CardList(QListView):
    """Click a card to light its rows up everywhere. Double-click, F2 or the pencil renames it."""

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
        if not self._delegate.is_on_pencil(index, at):
            self.toggle(index.row())
        elif index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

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

"""The strip that shows the latest message."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.base.text import tr
from rimegui.state.app_state import AppState
from rimegui.state.messages import Message
from rimegui.widgets.controls import button, label, literal, set_role, tool
from rimegui.widgets.layouts import frame, row


class Banner(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.message: Message | None = None
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button(tr("Import options…"), self._accept_offer)
        self.discard = button(tr("Discard it"), self._discard)
        self.dismiss = tool("close", tr("Dismiss"), self.hide)
        buttons = (self.offer, self.discard, self.dismiss)
        self._box = frame(row((self.text, 1), *buttons, margin=(12, 4, 4, 4)))
        self.setLayout(row(self._box, margin=(10, 6, 10, 6)))
        self.hide()
        state.message.connect(self._show)

    def _show(self, message: Message | None) -> None:
        is_asking = self.message is not None and self.message.discard is not None
        if message is None and is_asking:
            return
        self.message = message
        self.setVisible(message is not None)
        if message is None:
            return
        self.text.setText(str(message.text))
        self.offer.setVisible(message.offer is not None)
        self.discard.setVisible(message.discard is not None)
        if message.offer:
            self.offer.setText(literal(message.offer.label))
        set_role(self._box, "caution" if message.warning else "note")

    def _discard(self) -> None:
        self.hide()
        if self.message and self.message.discard:
            self.message.discard()

    def _accept_offer(self) -> None:
        self.hide()
        if self.message and self.message.offer:
            self.message.offer.accept()

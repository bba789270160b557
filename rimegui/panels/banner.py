"""The strip that shows the latest message."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.base.text import tr
from rimegui.state.app_state import AppState
from rimegui.state.messages import Message
from rimegui.widgets.controls import button, label, literal, set_role, tool
from rimegui.widgets.layouts import frame, row


class Banner(QWidget):
    """A question stays, under any later message, until it is answered or dismissed."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._question: Message | None = None
        self._latest: Message | None = None
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button(tr("Import options…"), self._accept_offer)
        self.discard = button(tr("Discard it"), self._discard)
        self.dismiss = tool("close", tr("Dismiss"), self._dismiss)
        buttons = (self.offer, self.discard, self.dismiss)
        self._box = frame(row((self.text, 1), *buttons, margin=(12, 4, 4, 4)))
        self.setLayout(row(self._box, margin=(10, 6, 10, 6)))
        self.hide()
        state.message.connect(self._take)
        state.question_withdrawn.connect(self._drop_question)

    @property
    def message(self) -> Message | None:
        """The one that is shown."""
        return self._latest or self._question

    def _take(self, message: Message | None) -> None:
        if message and message.discard:
            self._question = message
            self._latest = None
        else:
            self._latest = message
        self._refresh()

    def _drop_question(self) -> None:
        self._question = None
        self._refresh()

    def _refresh(self) -> None:
        message = self.message
        self.setVisible(message is not None)
        if message is None:
            return
        self.text.setText(str(message.text))
        self.offer.setVisible(message.offer is not None)
        self.discard.setVisible(message.discard is not None)
        if message.offer:
            self.offer.setText(literal(message.offer.label))
        set_role(self._box, "caution" if message.warning else "note")

    def _dismiss(self) -> None:
        if self._latest:
            self._take(None)
        else:
            self._drop_question()

    def _discard(self) -> None:
        question = self._question
        self._drop_question()
        if question and question.discard:
            question.discard()

    def _accept_offer(self) -> None:
        """A question is withdrawn by whoever asked it, since what was accepted may yet fail."""
        message = self.message
        self._take(None)
        if message and message.offer:
            message.offer.accept()

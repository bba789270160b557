"""What stands in for content that is not there yet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from rimegui.widgets.controls import label
from rimegui.widgets.layouts import STRETCH, column, frame, row


class Placeholder(QStackedWidget):
    """Content, or a sentence that says why there is none and what to do."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.sentence = label(role="muted", wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._offers = row(STRETCH, STRETCH)
        self._message = frame(column(STRETCH, self.sentence, self._offers, STRETCH, margin=24, gap=12))
        self._content = content
        self.addWidget(self._message)
        self.addWidget(self._content)

    def offer(self, widget: QWidget) -> None:
        """Put a button under the sentence."""
        self._offers.insertWidget(1, widget)

    def say(self, sentence: object | None) -> None:
        """None shows the content."""
        self.sentence.setText(str(sentence or ""))
        self.setCurrentWidget(self._content if sentence is None else self._message)

    def show_content(self) -> None:
        self.say(None)

"""Asks about small groups, when a file that is to be passed on would withhold something.

The tick box starts clear every time, so that what was right for one table is never applied to another.
"""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from core.base.text import Text, plural, tr
from core.export.public_model import Refusal
from rimegui.files.asking import Button


class Answer(Enum):
    CANCEL = auto()
    WITHHOLD = auto()
    INCLUDE = auto()
    LEAVE_OUT = auto()


def ask_about_withheld(parent: QWidget, heading: str, withheld: Sequence[Text]) -> Answer:
    """With nothing withheld, there is nothing to ask."""
    if not withheld:
        return Answer.WITHHOLD
    box = _Box(parent, heading, withheld)
    box.add(Button.Ok, tr("Continue"))
    box.setDefaultButton(Button.Ok)
    if box.answer() == Button.Cancel:
        return Answer.CANCEL
    return Answer.INCLUDE if box.tick_box.isChecked() else Answer.WITHHOLD


def ask_about_refusal(parent: QWidget, refusal: Refusal) -> Answer:
    heading, *causes = refusal.sentences
    box = _Box(parent, str(heading), causes)
    box.add(Button.Ok, tr("Continue"))
    box.button(Button.Ok).setEnabled(False)
    box.tick_box.toggled.connect(box.button(Button.Ok).setEnabled)
    if refusal.rows:
        offer = plural("Leave out {n:,} row and run again", "Leave out {n:,} rows and run again", len(refusal.rows))
        box.add(Button.Retry, str(offer))
    pressed = box.answer()
    if pressed == Button.Retry:
        return Answer.LEAVE_OUT
    return Answer.INCLUDE if pressed == Button.Ok and box.tick_box.isChecked() else Answer.CANCEL


class _Box(QMessageBox):
    def __init__(self, parent: QWidget, heading: str, sentences: Sequence[Text]) -> None:
        text = "\n\n".join([heading, "\n".join(f"• {sentence}" for sentence in sentences)])
        super().__init__(QMessageBox.Icon.Information, tr("Small groups"), text, buttons=Button.Cancel, parent=parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.tick_box = QCheckBox(tr("Include small groups: the rows are not people, or are no secret"), self)
        self.setCheckBox(self.tick_box)

    def add(self, button: Button, text: str) -> None:
        self.addButton(button).setText(text)

    def answer(self) -> Button:
        pressed = Button(self.exec())
        self.deleteLater()
        return pressed

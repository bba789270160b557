"""What the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from rimegui.widgets.layouts import Item, column


class Dialog(QDialog):
    """It is deleted when it closes."""

    def __init__(self, title: str, parent: QWidget | None, *, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(width, height)


def dialog_layout(*items: Item) -> QLayout:
    """From top to bottom, spaced as every dialog is."""
    return column(*items, margin=14, gap=10)

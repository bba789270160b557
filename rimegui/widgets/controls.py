"""Labels, buttons and drop-downs. Qt would read a user's text as HTML, so labels and tips are made here.

A `role` is a name by which resources/style.qss gives a widget its look, such as "muted" or "primary".
"""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QListView,
    QMenu,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)

from rimegui.widgets.icons import ICON_SIDE, icon

#: A drop-down's list grows to fit its longest entry, up to this many pixels.
_WIDEST_LIST = 520


def tip(text: object, *, wrap: bool = True) -> str:
    """A tooltip that shows the text as it is."""
    lines = escape(str(text)).replace("\n", "<br>")
    if wrap:
        return f"<qt>{lines}</qt>"
    return f"<qt><p style='white-space:pre'>{lines}</qt>"


def literal(text: object) -> str:
    """For a button or menu, where an ampersand would mark a shortcut."""
    return str(text).replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    """Change the look of a widget that may already be showing."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: object = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(str(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:
        # Otherwise its longest word would keep the panel from getting narrower.
        widget.setMinimumWidth(1)
    return widget


class ElidedLabel(QLabel):
    """One line that gives way when there is no room."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def button(text: object, action: Callable[[], object], role: str = "") -> QPushButton:
    widget = QPushButton(literal(text), autoDefault=False)
    widget.setProperty("role", role)
    # Connected directly, an action with an optional argument would be handed the signal's `checked`.
    widget.clicked.connect(lambda: action())
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def menu_tool(name: str, purpose: str, entries: Mapping[str, Callable[[], object]]) -> QToolButton:
    """A `tool` that opens a menu of these entries."""
    widget = tool(name, purpose)
    menu = QMenu(widget)
    for text, action in entries.items():
        menu.addAction(text, action)
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


def tool(name: str, purpose: str, action: Callable[[], object] | None = None) -> QToolButton:
    """A button that shows only the icon of this name. Its purpose is its tooltip, and what a screen reader says."""
    widget = QToolButton()
    widget.setIcon(icon(name))
    widget.setIconSize(QSize(ICON_SIDE, ICON_SIDE))
    widget.setToolTip(tip(purpose))
    widget.setAccessibleName(purpose)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


class Choice(QComboBox):
    """A drop-down that is as narrow as its place, and that scrolling past does not change."""

    def __init__(self, purpose: object, characters: int = 8) -> None:
        """It is at least wide enough for so many `characters`."""
        super().__init__()
        self.setAccessibleName(str(purpose))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        # A combo box's own delegate ignores the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))
        # Or else each of thousands of entries is measured again whenever the box moves into another layout.
        cast(QListView, self.view()).setUniformItemSizes(True)
        self._entries: list[tuple[str, Any]] = []

    def fill(self, entries: Sequence[tuple[str, object]], current: object = None) -> None:
        """Show these texts for these values, and select the current value or else the first, without a signal."""
        values = [value for _, value in entries]
        with QSignalBlocker(self):
            if list(entries) != self._entries:
                self._entries = list(entries)
                self.clear()
                self.addItems([text for text, _ in entries])
            self.setCurrentIndex(values.index(current) if current in values else 0)

    @property
    def value(self) -> Any:
        """That of the selected entry, or None if there are no entries."""
        if not self._entries:
            return None
        _, value = self._entries[self.currentIndex()]
        return value

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt paints it, except that a text that is too long ends in an ellipsis."""
        style = self.style()
        control = QStyle.ComplexControl.CC_ComboBox
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = style.subControlRect(control, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room - 2)
        with QPainter(self) as painter:
            style.drawComplexControl(control, option, painter, self)
            style.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(_WIDEST_LIST, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

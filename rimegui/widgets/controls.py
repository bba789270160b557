"""Small widgets that every panel uses. Qt would read a user's text as HTML, so labels and tips are made here."""

from collections.abc import Callable
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)

from rimegui.widgets.theme import icon

STRETCH = None
W = TypeVar("W", bound=QWidget)


def with_properties(widget: W, **properties: object) -> W:
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget


def tip(text: object) -> str:
    return "<qt>" + escape(str(text)).replace("\n", "<br>") + "</qt>"


def literal(text: object) -> str:
    """For a button or menu, where an ampersand would mark a shortcut."""
    return str(text).replace("&", "&&")


def label(text: object = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(str(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:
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
        with QPainter(self) as painter:
            painter.drawText(
                area,
                self.alignment(),
                self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width()),
            )


def button(text: object, action: Callable[[], object], role: str = "") -> QPushButton:
    widget = QPushButton(literal(text), autoDefault=False)
    widget.setProperty("role", role)
    widget.clicked.connect(lambda: action())
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def tool(name: str, purpose: str, action: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(name))
    widget.setIconSize(QSize(18, 18))
    widget.setToolTip(tip(purpose))
    widget.setAccessibleName(purpose)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


class Choice(QComboBox):
    """A drop-down that is as narrow as its place, and that scrolling past does not change."""

    def __init__(self, purpose: object, characters: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(str(purpose))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setItemDelegate(QStyledItemDelegate(self))
        self._entries: list[tuple[str, Any]] = []

    def fill(self, entries: list[tuple[str, Any]], current: Any = None) -> None:
        """Show these texts for these values, and select one, without a signal."""
        blocked = self.blockSignals(True)
        if entries != self._entries:
            self._entries = entries
            self.clear()
            self.addItems([text for text, _ in entries])
        self.setCurrentIndex(next((i for i, (_, value) in enumerate(entries) if value == current), 0))
        self.blockSignals(blocked)

    @property
    def value(self) -> Any:
        return self._entries[self.currentIndex()][1] if self._entries else None

    def paintEvent(self, event: QPaintEvent) -> None:
        option, control = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(control, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room - 2)
        with QPainter(self) as painter:
            self.style().drawComplexControl(control, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(520, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def _box(
    direction: QBoxLayout.Direction, items: tuple[Any, ...], margin: int | tuple[int, ...], gap: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*(margin,) * 4 if isinstance(margin, int) else margin)
    layout.setSpacing(gap)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*items: Any, margin: int | tuple[int, ...] = 0, gap: int = 6) -> QBoxLayout:
    """Widgets and layouts side by side. An item may be STRETCH, or a pair of itself and its stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, gap)


def column(*items: Any, margin: int | tuple[int, ...] = 0, gap: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, gap)


def frame(layout: QLayout, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def empty(layout: QLayout) -> None:
    while layout.count() and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Placeholder(QStackedWidget):
    """Content, or a sentence that says why there is none and what to do."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.sentence = label(role="muted", wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._extras = row(STRETCH, STRETCH)
        self.addWidget(frame(column(STRETCH, self.sentence, self._extras, STRETCH, margin=24, gap=12)))
        self.addWidget(content)

    def offer(self, widget: QWidget) -> None:
        self._extras.insertWidget(1, widget)

    def say(self, sentence: object | None) -> None:
        """None shows the content."""
        self.sentence.setText(str(sentence or ""))
        self.setCurrentIndex(int(sentence is None))

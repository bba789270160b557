"""Rows and columns of widgets, written in the order in which they appear."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSplitter, QWidget

#: Empty space that takes up whatever room is left.
STRETCH = None
#: A widget or a layout, alone or paired with its share of the spare room, or STRETCH.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
#: The same on every side, or left, top, right and bottom.
Margin = int | tuple[int, int, int, int]


def row(*items: Item, margin: Margin = 0, gap: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin=margin, gap=gap)


def column(*items: Item, margin: Margin = 0, gap: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin=margin, gap=gap)


def frame(layout: QLayout, role: str = "") -> QFrame:
    """A layout as a widget. The style sheet gives each role its look."""
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    """The content at full width, with a scroll bar when it is too tall."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def one_above_other(upper: QWidget, lower: QWidget, shares: tuple[int, int]) -> QSplitter:
    """Two widgets with a border that can be dragged. At first they divide the height in these shares."""
    splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
    splitter.addWidget(upper)
    splitter.addWidget(lower)
    # Qt takes these for pixels, and keeps their proportion only while each is above its widget's least height.
    splitter.setSizes([100 * share for share in shares])
    return splitter


def empty(layout: QLayout) -> None:
    """Remove and delete the layout's widgets."""
    while layout.count() and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], *, margin: Margin, gap: int) -> QBoxLayout:
    if isinstance(margin, int):
        margin = (margin, margin, margin, margin)
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*margin)
    layout.setSpacing(gap)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(content, QLayout):
            layout.addLayout(content, stretch)
        elif isinstance(content, QWidget):
            layout.addWidget(content, stretch)
        else:
            layout.addStretch(1)
    return layout

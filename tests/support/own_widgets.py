"""For tests that make widgets of their own, outside the main window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rimegui.charts.base import Chart
from rimegui.widgets.theme import look


@pytest.fixture(autouse=True)
def light_theme_and_no_widgets_left(qapp):
    """A widget that was left would be restyled at every later change of theme."""
    look().choose("light")
    earlier = set(QApplication.topLevelWidgets())
    yield
    for widget in set(QApplication.topLevelWidgets()) - earlier:
        # pyqtgraph's hidden menus count as top-level too, but go with their chart, and must not be deleted twice.
        if widget.isVisible() or isinstance(widget, Chart):
            widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    look().choose("light")


def shown(qtbot, widget, width=800, height=500):
    widget.resize(width, height)
    widget.show()
    qtbot.waitUntil(lambda: widget.windowHandle().isExposed())
    return widget

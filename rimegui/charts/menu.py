"""The menu that a right click on a chart opens."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from rimegui.charts.base import Chart


def offer_on_right_click(chart: Chart[Any], actions: Sequence[QAction]) -> None:
    """They follow any that the chart has already."""
    assert isinstance(chart, QWidget)
    chart.addActions(actions)
    # Qt's own menu of a widget's actions runs an event loop of its own, during which the chart could be deleted.
    chart.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    chart.customContextMenuRequested.connect(partial(_open_menu, chart))


def _open_menu(chart: QWidget, at: QPoint) -> None:
    menu = QMenu(chart)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addActions(chart.actions())
    menu.popup(chart.mapToGlobal(at))

"""The button that saves or copies a chart."""

from typing import Any

from PySide6.QtWidgets import QDialog, QToolButton, QWidget

from core.base.text import tr
from rimegui.charts.base import Chart
from rimegui.charts.menu import offer_on_right_click
from rimegui.dialogs.figure_size import FigureSize
from rimegui.files.exporting import Exporter
from rimegui.widgets.controls import menu_tool


def figure_button(chart: Chart[Any], exporter: Exporter) -> QToolButton:
    """A right click on the chart offers the same."""
    entries = {
        tr("Save figure…"): lambda: exporter.export_figure(chart),
        tr("Save at another size…"): lambda: _export_at_another_size(chart, exporter),
        tr("Copy figure"): lambda: exporter.copy_figure(chart),
    }
    button = menu_tool("picture", tr("Save or copy this figure"), entries)
    offer_on_right_click(chart, button.menu().actions())
    return button


def _export_at_another_size(chart: Chart[Any], exporter: Exporter) -> None:
    assert isinstance(chart, QWidget)
    if chart.data is None:
        return
    dialog = FigureSize(chart.natural_size(), chart.window())
    if dialog.exec() == QDialog.DialogCode.Accepted:
        exporter.export_figure(chart, dialog.paper)

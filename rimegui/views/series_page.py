"""The page of the Profiles tab that draws each cluster's line through a series."""

from PySide6.QtWidgets import QWidget

from core.analysis.findings import Findings
from core.base.formatting import paragraph
from core.base.text import tr
from core.export.series import series_sentence
from core.model.model import Model
from rimegui.charts.series import SeriesChart, SeriesData
from rimegui.state.app_state import AppState
from rimegui.views.base import FigureButton
from rimegui.widgets.controls import Choice, label
from rimegui.widgets.layouts import column, row


class SeriesPage(QWidget):
    def __init__(self, state: AppState, figure_button: FigureButton) -> None:
        super().__init__()
        self._state = state
        self.chart = SeriesChart()
        self.note = label(role="muted", wrap=True)
        #: Among several series.
        self.choice = Choice(tr("Series"), characters=14)
        self.choice.activated.connect(self._redraw)
        heading = row((self.note, 1), self.choice, figure_button(self.chart), margin=(10, 4, 6, 0))
        self.setLayout(column(heading, (self.chart, 1), gap=0))

    def fill(self, findings: Findings, model: Model) -> None:
        entries = [(profile.title, place) for place, profile in enumerate(findings.series)]
        self.choice.fill(entries, self.choice.value)
        self.choice.setVisible(len(entries) > 1)
        profile = findings.series[self.choice.value]
        selection = self._state.selection
        self.note.setText(paragraph(series_sentence(profile), tr("Click a cluster’s card to pick out its line.")))
        chosen = selection.cluster if selection else None
        self.chart.show_data(SeriesData(profile, model.names, chosen=chosen, palette=model.palette))

    def _redraw(self) -> None:
        if explanation := self._state.explanation:
            self.fill(explanation.findings, explanation.model)

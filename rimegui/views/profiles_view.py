"""The Profiles tab: what is in each cluster."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QButtonGroup,
    QGraphicsView,
    QLabel,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from core.analysis.findings import Findings, Part
from core.analysis.profiles import AmountProfile
from core.analysis.profiling import QUANTILE_SAMPLE, quantiles_of
from core.base.text import Text, tr
from core.export import captions, summaries
from core.model.model import Model
from rimegui.charts.distributions import DistributionChart, DistributionData
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.charts.silhouettes import SilhouetteChart, SilhouetteData
from rimegui.state.app_state import AppState
from rimegui.views.base import FigureButton, View
from rimegui.views.series_page import SeriesPage
from rimegui.widgets.controls import label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, one_above_other, row, scrolling
from rimegui.widgets.placeholder import Placeholder


@dataclass(frozen=True)
class _Page:
    #: The field of `Findings` that it shows.
    part: Part | Literal["series", "profiles"]
    title: str
    content: QWidget
    #: Fills the content, given findings that have this part, and the model.
    fill: Callable[[Findings, Model], None]


class ProfilesView(View):
    def __init__(self, state: AppState, figure_button: FigureButton) -> None:
        super().__init__(
            state, state.result_changed, state.details_changed, state.rebuilding_started, state.selection_changed
        )
        self.series = SeriesPage(state, figure_button)
        self.heat_map = HeatMap()
        self.distribution = DistributionChart()
        self.silhouette = SilhouetteChart()
        self._silhouette_note = label(role="muted", wrap=True)
        self.rules = GridView(tr("Rules"), stretch=1)
        self._rules_note = label(role="muted", wrap=True)
        self.typical = GridView(tr("Typical rows"))
        self._typical_note = label(role="muted")
        self.confusion = GridView(tr("True labels"))
        self.agreement = label(role="strong", wrap=True)

        self._page_list = self._lay_out_pages(figure_button)
        self._stack = QStackedWidget()
        self._switcher = QButtonGroup(self)
        self._has_series = True
        #: Both by the part of the findings.
        self.pages: dict[str, Placeholder] = {}
        self.buttons: dict[str, QToolButton] = {}
        for page in self._page_list:
            self._add_page(page)
        self._offer_series(False)

        buttons = row(*self.buttons.values(), STRETCH, margin=(8, 6, 8, 0), gap=2)
        self._body = Placeholder(frame(column(buttons, (self._stack, 1), gap=4)))
        self.setLayout(column(self._body))
        self._switcher.idClicked.connect(self._turn_to)
        self.heat_map.chosen.connect(self._show_distribution)

    def forget(self) -> None:
        self.heat_map.clear_data()
        self.series.chart.clear_data()
        for area in self.findChildren(QAbstractScrollArea):
            # A chart's own bars belong to pyqtgraph's view of its scene.
            if not isinstance(area, QGraphicsView):
                area.verticalScrollBar().setValue(0)
                area.horizontalScrollBar().setValue(0)

    def _lay_out_pages(self, figure_button: FigureButton) -> list[_Page]:
        columns = one_above_other(
            _beside(self.heat_map, figure_button(self.heat_map)),
            _beside(scrolling(self.distribution), figure_button(self.distribution)),
            shares=(38, 20),
        )
        rules = _under(self._rules_note, self.rules)
        typical = _under(self._typical_note, self.typical)
        silhouettes = _under(self._silhouette_note, _beside(scrolling(self.silhouette), figure_button(self.silhouette)))
        agreement = _under(self.agreement, self.confusion)
        return [
            _Page("series", title=tr("Series"), content=self.series, fill=self.series.fill),
            _Page("profiles", title=tr("Columns"), content=columns, fill=self._show_profiles),
            _Page("rules", title=tr("Rules"), content=rules, fill=self._show_rules),
            _Page("typical", title=tr("Typical rows"), content=typical, fill=self._show_typical_rows),
            _Page("silhouette", title=tr("Silhouettes"), content=silhouettes, fill=self._show_silhouettes),
            _Page("agreement", title=tr("True labels"), content=agreement, fill=self._show_agreement),
        ]

    def _add_page(self, page: _Page) -> None:
        self.pages[page.part] = Placeholder(page.content)
        place = self._stack.addWidget(self.pages[page.part])
        button = QToolButton()
        button.setText(page.title)
        button.setCheckable(True)
        button.setChecked(place == 0)
        self._switcher.addButton(button, place)
        self.buttons[page.part] = button

    def _turn_to(self, place: int) -> None:
        self._stack.setCurrentIndex(place)
        self.invalidate()

    def _refresh(self) -> None:
        """Only the page in sight is filled."""
        explanation = self._state.explanation
        if not explanation and self._state.is_rebuilding:
            self._body.say(tr("Working this out…"))
            return
        if not explanation:
            self._body.say(tr("Press Run, and this tab will show what is in each cluster."))
            return
        self._body.show_content()
        findings = explanation.findings
        self._offer_series(bool(findings.series))
        page = self._page_list[self._stack.currentIndex()]
        if page.part not in ("series", "profiles") and getattr(findings, page.part) is None:
            self.pages[page.part].say(_why_missing(findings, page.part))
        else:
            self.pages[page.part].show_content()
            page.fill(findings, explanation.model)

    def _offer_series(self, has_series: bool) -> None:
        """Its page opens when a series appears, and gives way to the columns' when that goes."""
        if has_series == self._has_series:
            return
        self._has_series = has_series
        button = self.buttons["series"]
        button.setVisible(has_series)
        if has_series or button.isChecked():
            opened = "series" if has_series else "profiles"
            self.buttons[opened].setChecked(True)
            self._stack.setCurrentWidget(self.pages[opened])

    def _show_profiles(self, findings: Findings, model: Model) -> None:
        shown = self.heat_map.data
        if (
            shown
            and shown.profiles is findings.profiles
            and (shown.names, shown.palette) == (model.names, model.palette)
        ):
            return
        self.heat_map.show_data(HeatData(findings.profiles, model.names, model.palette))
        self._show_distribution()

    def _show_distribution(self) -> None:
        """That of the column which is chosen in the heat map."""
        explanation = self._state.explanation
        if not explanation or not self.heat_map.data:
            return
        result = explanation.result
        profile = self.heat_map.data.profiles[self.heat_map.current]
        data = DistributionData(
            profile=profile,
            names=explanation.model.names,
            palette=explanation.model.palette,
            quantiles=quantiles_of(result, profile.name) if isinstance(profile, AmountProfile) else None,
            sample=QUANTILE_SAMPLE if len(result.rows) > QUANTILE_SAMPLE else None,
        )
        self.distribution.show_data(data)

    def _show_rules(self, findings: Findings, model: Model) -> None:
        self._rules_note.setText(captions.rules_sentence(findings))
        self.rules.show_grid(summaries.rules_grid(findings, model.names), marks=model.marks)

    def _show_typical_rows(self, findings: Findings, model: Model) -> None:
        assert findings.typical
        marks = [model.palette[cluster] for cluster, rows in enumerate(findings.typical) for _ in rows]
        if findings.result.fit.assigner.has_pieces:
            self._typical_note.setText(tr("The rows in the thick of each cluster."))
        else:
            self._typical_note.setText(tr("The rows nearest to each centre."))
        self.typical.show_grid(summaries.typical_grid(findings), marks=marks)

    def _show_silhouettes(self, findings: Findings, model: Model) -> None:
        assert findings.silhouette
        note = tr("Near 1 a row fits its own cluster far better than the next, and below 0 it fits another better.")
        self._silhouette_note.setText(captions.round_scores_sentence() if findings.result.follows_shapes else note)
        self.silhouette.show_data(SilhouetteData(findings.silhouette, model.names, model.palette))

    def _show_agreement(self, findings: Findings, model: Model) -> None:
        assert findings.agreement
        self.agreement.setText(captions.agreement_sentence(findings.agreement))
        self.confusion.show_grid(summaries.confusion_grid(findings.agreement, model.names), marks=model.marks)


def _why_missing(findings: Findings, part: Part) -> Text | str:
    if part in findings.failures:
        return findings.failures[part]
    if findings.is_pending(part):
        return tr("Working this out…")
    return tr("If a column holds known groups, choose it under True labels and run again.")


def _beside(chart: QWidget, button: QWidget) -> QWidget:
    """The button goes at the top right."""
    return frame(row((chart, 1), column(button, STRETCH, margin=(0, 4, 6, 0)), gap=0))


def _under(note: QLabel, content: QWidget) -> QWidget:
    note.setContentsMargins(10, 4, 10, 4)
    return frame(column(note, (content, 1)))

"""The Profiles tab: what is in each cluster."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QSplitter, QStackedWidget, QToolButton, QWidget

from core.analysis.profiles import QUANTILE_SAMPLE, AmountProfile, quantiles_of
from core.base.text import tr
from core.export import captions, summaries
from rimegui.charts.distributions import DistributionChart, DistributionData, SilhouetteChart, SilhouetteData
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.state.app_state import AppState
from rimegui.views.base import View
from rimegui.widgets.controls import label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, row, scrolling
from rimegui.widgets.placeholder import Placeholder


class ProfilesView(View):
    def __init__(self, state: AppState, figure_button: Callable[[Any], Any]) -> None:
        super().__init__(state, state.result_changed, state.details_changed)
        self.heat_map, self.distribution, self.silhouette = HeatMap(), DistributionChart(), SilhouetteChart()
        self.rules, self.typical = GridView(tr("Rules"), stretch=1), GridView(tr("Typical rows"))
        self.confusion = GridView(tr("True labels"))
        self._rules_note, self.agreement = label(role="muted", wrap=True), label(role="strong", wrap=True)

        def with_button(chart: QWidget) -> QWidget:
            shown = chart if chart is self.heat_map else scrolling(chart)
            return frame(row((shown, 1), column(figure_button(chart), STRETCH, margin=(0, 4, 6, 0)), gap=0))

        def under(note: QWidget, content: QWidget) -> QWidget:
            note.setContentsMargins(10, 4, 10, 4)
            return frame(column(note, (content, 1)))

        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(with_button(self.heat_map))
        self._splitter.addWidget(with_button(self.distribution))
        self._splitter.setSizes([3_800, 2_000])
        meaning = tr("Near 1 a row fits its own cluster far better than the next, and below 0 it fits another better.")
        pages = {
            "profiles": (tr("Columns"), self._splitter),
            "rules": (tr("Rules"), under(self._rules_note, self.rules)),
            "typical": (
                tr("Typical rows"),
                under(label(tr("The rows nearest to each centre."), "muted"), self.typical),
            ),
            "silhouette": (tr("Silhouettes"), under(label(meaning, "muted", wrap=True), with_button(self.silhouette))),
            "agreement": (tr("True labels"), under(self.agreement, self.confusion)),
        }
        self._stack, self._group = QStackedWidget(), QButtonGroup(self)
        self.pages: dict[str, Placeholder] = {}
        self.buttons: dict[str, QToolButton] = {}
        for place, (part, (title, content)) in enumerate(pages.items()):
            self.pages[part] = Placeholder(content)
            self.buttons[part] = QToolButton()
            self.buttons[part].setText(title)
            self.buttons[part].setCheckable(True)
            self.buttons[part].setChecked(not place)
            self._stack.addWidget(self.pages[part])
            self._group.addButton(self.buttons[part], place)
        self._body = Placeholder(
            frame(column(row(*self.buttons.values(), STRETCH, margin=(8, 6, 8, 0), gap=2), (self._stack, 1), gap=4))
        )
        self.setLayout(column(self._body))
        self._group.idClicked.connect(self._turn_to)
        self.heat_map.chosen.connect(self._show_distribution)

    def forget(self) -> None:
        self.heat_map.data = None

    def _turn_to(self, place: int) -> None:
        self._stack.setCurrentIndex(place)
        self.invalidate()

    def _refresh(self) -> None:
        explanation = self._state.explanation
        self._body.say(None if explanation else tr("Press Run, and this tab will show what is in each cluster."))
        if not explanation:
            return
        findings, names, part = (
            explanation.findings,
            explanation.model.names,
            list(self.pages)[self._stack.currentIndex()],
        )
        marks = list(range(len(names)))
        if getattr(findings, part) is None:
            no_truth = tr("If a column holds known groups, choose it under True labels and run again.")
            return self.pages[part].say(
                findings.failures.get(part) or (tr("Working this out…") if findings.is_pending(part) else no_truth)
            )
        self.pages[part].say(None)
        if part == "profiles":
            shown = self.heat_map.data
            if not shown or shown.profiles is not findings.profiles or shown.names != names:
                self.heat_map.show_data(HeatData(findings.profiles, names))
                self._show_distribution()
        elif part == "rules":
            self._rules_note.setText(captions.rules_sentence(findings))
            self.rules.show_grid(summaries.rules_grid(findings, names), marks)
        elif part == "typical" and findings.typical:
            self.typical.show_grid(summaries.typical_grid(findings), [j for j in marks for _ in findings.typical[j]])
        elif part == "silhouette" and findings.silhouette:
            self.silhouette.show_data(SilhouetteData(findings.silhouette, names))
        elif findings.agreement:
            self.agreement.setText(captions.agreement_sentence(findings.agreement))
            self.confusion.show_grid(summaries.confusion_grid(findings.agreement, names), marks)

    def _show_distribution(self) -> None:
        explanation = self._state.explanation
        if explanation and self.heat_map.data:
            profile, result = self.heat_map.data.profiles[self.heat_map.current], explanation.result
            quantiles = quantiles_of(result, profile.name) if isinstance(profile, AmountProfile) else None
            sample = QUANTILE_SAMPLE if len(result.rows) > QUANTILE_SAMPLE else None
            self.distribution.show_data(DistributionData(profile, explanation.model.names, quantiles, sample))

"""The Compare tab: several methods, many runs each."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QGridLayout, QMenu, QSplitter

from core.analysis.comparison import DEFAULT_METHODS, CompareParams
from core.base.formatting import readable
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.export.grids import Grid
from core.export.summaries import comparison_grid
from rimegui.charts.comparison import ComparisonChart, colour_of
from rimegui.state.app_state import AppState
from rimegui.views.base import View
from rimegui.widgets.controls import Choice, ElidedLabel, button, label, tip, tool
from rimegui.widgets.forms import field_for
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class CompareView(View):
    def __init__(self, state: AppState, figure_button: Callable[[Any], Any], export: Callable[[Grid], object]) -> None:
        super().__init__(
            state, state.comparison_changed, state.jobs.changed, state.recipe_changed, state.result_changed
        )
        self.methods, boxes = {}, QGridLayout()
        for place, (name, method) in enumerate(METHODS.items()):
            self.methods[name] = box = QCheckBox(str(method.label))
            box.setChecked(name in DEFAULT_METHODS)
            box.setToolTip(tip(method.summary))
            box.setMinimumWidth(60)
            box.toggled.connect(self.invalidate)
            boxes.addWidget(box, place // 4, place % 4)
        self.runs = field_for(CompareParams.settings()["runs"])
        self.start_button = button(tr("Compare"), self._start_or_cancel, "primary")
        self.note = ElidedLabel("muted")
        top = column(
            boxes,
            row(self.start_button, label(tr("Runs")), self.runs.widget, (self.note, 1), gap=8),
            margin=(12, 8, 12, 4),
        )

        self.table, self.chart = GridView(tr("Comparison")), ComparisonChart()
        self.trial = Choice(tr("Run to adopt"), 22)
        self.adopt_button = button(tr("Use this run"), self._adopt)
        self.share_button, menu = tool("export", tr("Export or copy the table")), QMenu(self)
        menu.addAction(tr("Export as CSV or XLSX…"), lambda: export(self.table.grid))
        menu.addAction(tr("Copy as Markdown"), partial(self._copy, Grid.markdown))
        menu.addAction(tr("Copy as LaTeX"), partial(self._copy, Grid.latex))
        self.share_button.setMenu(menu)
        self.share_button.setPopupMode(self.share_button.ToolButtonPopupMode.InstantPopup)
        actions = row(
            (self.trial, 2),
            self.adopt_button,
            STRETCH,
            self.share_button,
            figure_button(self.chart),
            margin=(12, 4, 6, 4),
        )
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(frame(column((self.table, 1), actions, gap=0)))
        splitter.addWidget(self.chart)
        splitter.setSizes([2_300, 3_000])
        self._body = Placeholder(splitter)
        self.setLayout(column(top, (self._body, 1)))
        self.table.selectionModel().selectionChanged.connect(self._list_trials)

    def forget(self) -> None:
        self.chart.clear_data()

    def _start_or_cancel(self) -> None:
        if "compare" in self._state.jobs.lanes:
            self._state.jobs.cancel("compare")
        else:
            self._state.compare([name for name, box in self.methods.items() if box.isChecked()], self.runs.value)

    def _copy(self, form: Callable[[Grid], str]) -> None:
        QApplication.clipboard().setText(form(self.table.grid))

    def _adopt(self) -> None:
        """A run repeats exactly from its recipe and seed."""
        if self.trial.value:
            self._state.run(self.trial.value.recipe)

    def _list_trials(self) -> None:
        comparison, place = self.chart.data, max(0, self.table.currentIndex().row())
        if comparison and place < len(comparison.order):
            name = comparison.order[place]
            trials = sorted(comparison.trials[name], key=lambda trial: trial.curve[-1])
            texts = [
                tr(
                    "{method}, seed {seed}: SSE {sse}",
                    method=METHODS[name].label,
                    seed=x.recipe.search.seed,
                    sse=readable(x.sse, 7),
                )
                for x in trials
            ]
            self.trial.fill(list(zip(texts, trials, strict=True)), self.trial.value)

    def _refresh(self) -> None:
        state, comparison = self._state, self._state.comparison
        busy, k = "compare" in state.jobs.lanes, state.recipe.search.k or (state.result and state.result.fit.k)
        self.start_button.setText(tr("Cancel") if busy else tr("Compare"))
        self.start_button.setEnabled(busy or bool(k and any(box.isChecked() for box in self.methods.values())))
        notes = [tr("with K = {k}", k=k) if k else tr("Set K, or run once, first.")]
        if comparison:
            notes = [tr("Shown for K = {k}", k=comparison.recipe.search.k)]
            notes += [tr("stopped early")] * (not comparison.complete and not busy)
            notes += [tr("from earlier settings")] * (not comparison.applies_to(state.recipe))
            notes += [tr("silhouettes from {n:,} rows", n=comparison.silhouette_sample or 0)] * bool(
                comparison.silhouette_sample
            )
        self.note.setText(" · ".join(notes))
        self._body.say(
            None if comparison else tr("Choose methods and press Compare to see which does best on this table.")
        )
        if comparison and comparison is not self.chart.data:
            place = max(0, self.table.currentIndex().row())
            self.chart.show_data(comparison)
            self.table.show_grid(comparison_grid(comparison), [colour_of(name) for name in comparison.order])
            # The conclusion is what most readers want, so it goes where no scrolling is needed.
            header = self.table.horizontalHeader()
            header.moveSection(header.visualIndex(header.count() - 1), 1)
            self.table.selectRow(min(place, len(comparison.order) - 1))

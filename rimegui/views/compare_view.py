"""The Compare tab: several methods, many runs each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QCheckBox, QGridLayout, QLayout, QToolButton, QWidget

from core.analysis.comparison import DEFAULT_METHODS, CompareParams, Comparison, Trial
from core.base.formatting import readable
from core.base.text import Text, tr
from core.engine.methods.catalogue import METHODS
from core.export.grids import Grid
from core.export.summaries import comparison_grid
from rimegui.charts.comparison import ComparisonChart, mark_of
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.views.base import FigureButton, View
from rimegui.widgets.controls import Choice, ElidedLabel, button, label, menu_tool, tip
from rimegui.widgets.forms import field_for
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, one_above_other, row
from rimegui.widgets.placeholder import Placeholder

_METHODS_IN_A_ROW = 4
#: Enough to tell apart two SSEs that count as different solutions.
_SSE_DIGITS = 7


class CompareView(View):
    def __init__(self, state: AppState, figure_button: FigureButton, export: Callable[[Grid], object]) -> None:
        super().__init__(
            state, state.comparison_changed, state.jobs.changed, state.recipe_changed, state.result_changed
        )
        self.methods = {name: self._method_box(name) for name in METHODS}
        self.runs = field_for(CompareParams.settings()["runs"])
        self.start_button = button(tr("Compare"), self._start_or_cancel, "primary")
        self.note = ElidedLabel("muted")
        self.table = GridView(tr("Comparison"))
        self.chart = ComparisonChart()
        self.trial = Choice(tr("Run to adopt"), characters=22)
        self.adopt_button = button(tr("Use this run"), self._adopt)
        self.share_button = self._share_button(export)

        self._body = Placeholder(self._lay_out_results(figure_button))
        self.setLayout(column(self._lay_out_choices(), (self._body, 1)))
        self.table.selectionModel().selectionChanged.connect(self._list_trials)

    def forget(self) -> None:
        self.chart.clear_data()

    def _method_box(self, name: str) -> QCheckBox:
        box = QCheckBox(str(METHODS[name].label))
        box.setChecked(name in DEFAULT_METHODS)
        box.setMinimumWidth(60)
        box.toggled.connect(self.invalidate)
        return box

    def _share_button(self, export: Callable[[Grid], object]) -> QToolButton:
        entries: dict[str, Callable[[], object]] = {
            tr("Export as CSV or XLSX…"): lambda: export(self.table.grid),
            tr("Copy as Markdown"): partial(self._copy, Grid.markdown),
            tr("Copy as LaTeX"): partial(self._copy, Grid.latex),
        }
        return menu_tool("export", tr("Export or copy the table"), entries)

    def _lay_out_choices(self) -> QLayout:
        boxes = QGridLayout()
        for place, box in enumerate(self.methods.values()):
            boxes.addWidget(box, *divmod(place, _METHODS_IN_A_ROW))
        start = row(self.start_button, label(tr("Runs")), self.runs.widget, (self.note, 1), gap=8)
        return column(boxes, start, margin=(12, 8, 12, 4))

    def _lay_out_results(self, figure_button: FigureButton) -> QWidget:
        actions = row(
            (self.trial, 2),
            self.adopt_button,
            STRETCH,
            self.share_button,
            figure_button(self.chart),
            margin=(12, 4, 6, 4),
        )
        return one_above_other(frame(column((self.table, 1), actions, gap=0)), self.chart, shares=(23, 30))

    def _refresh(self) -> None:
        comparison = self._state.comparison
        k = self._k_to_compare()
        for name, box in self.methods.items():
            reason = self._state.recipe.against(name)
            box.setEnabled(reason is None)
            box.setToolTip(tip(reason or METHODS[name].summary))
        self.start_button.setText(tr("Cancel") if self._is_comparing else tr("Compare"))
        self.start_button.setEnabled(self._is_comparing or bool(k and self._chosen_methods()))
        if comparison:
            self.note.setText(" · ".join(self._notes_on(comparison)))
            self._body.show_content()
            self._show_comparison(comparison)
        else:
            self.note.setText(tr("with K = {k}", k=k) if k else tr("Set K, or run once, first."))
            self._body.say(tr("Choose methods and press Compare to see which does best on this table."))

    @property
    def _is_comparing(self) -> bool:
        return self._state.jobs.is_busy(Lane.COMPARE)

    def _k_to_compare(self) -> int | None:
        if self._state.recipe.search.k:
            return self._state.recipe.search.k
        result = self._state.result
        return result.fit.k if result else None

    def _chosen_methods(self) -> list[str]:
        return [name for name, box in self.methods.items() if box.isChecked() and not self._state.recipe.against(name)]

    def _notes_on(self, comparison: Comparison) -> list[str]:
        notes = [tr("Shown for K = {k}", k=comparison.recipe.search.k)]
        if not comparison.complete and not self._is_comparing:
            notes.append(tr("stopped early"))
        if not comparison.applies_to(self._state.recipe):
            notes.append(tr("from earlier settings"))
        if comparison.silhouette_sample:
            notes.append(tr("silhouettes from {n:,} rows", n=comparison.silhouette_sample))
        return notes

    def _show_comparison(self, comparison: Comparison) -> None:
        if comparison is self.chart.data:
            return
        selected = self._selected_place()
        self.chart.show_data(comparison)
        self.table.show_grid(comparison_grid(comparison), marks=[mark_of(name) for name in comparison.order])
        # The conclusion is what most readers want, so it moves from last to second, where no scrolling is needed.
        header = self.table.horizontalHeader()
        header.moveSection(header.visualIndex(header.count() - 1), 1)
        self.table.selectRow(min(selected, len(comparison.order) - 1))

    def _selected_place(self) -> int:
        """The table's current row, or its first."""
        return max(0, self.table.currentIndex().row())

    def _list_trials(self) -> None:
        """Offer the runs of the selected method, best first by its own objective."""
        comparison = self.chart.data
        if not comparison or self._selected_place() >= len(comparison.order):
            return
        method = comparison.order[self._selected_place()]
        trials = sorted(comparison.trials[method], key=lambda trial: trial.curve[-1])
        self.trial.fill([(_describe(method, trial), trial) for trial in trials], self.trial.value)

    def _start_or_cancel(self) -> None:
        if self._is_comparing:
            self._state.jobs.cancel(Lane.COMPARE)
        else:
            self._state.compare(self._chosen_methods(), self.runs.value)

    def _copy(self, as_text: Callable[[Grid], str]) -> None:
        QApplication.clipboard().setText(as_text(self.table.grid))

    def _adopt(self) -> None:
        """A run repeats exactly from its recipe and seed."""
        if self.trial.value:
            self._state.run(self.trial.value.recipe, Text("“{button}”", button=Text("Use this run")))


def _describe(method: str, trial: Trial) -> str:
    return tr(
        "{method}, seed {seed}: SSE {sse}",
        method=METHODS[method].label,
        seed=trial.recipe.search.seed,
        sse=readable(trial.sse, _SSE_DIGITS),
    )

"""The Choose K tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from core.base.formatting import paragraph
from core.base.text import Text, tr
from core.export.captions import hollow_dots_sentence, sweep_sample_sentence
from core.run.sweep import Sweep
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.state.app_state import AppState
from rimegui.views.base import FigureButton, View
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row
from rimegui.widgets.placeholder import Placeholder


class ChooseKView(View):
    def __init__(self, state: AppState, figure_button: FigureButton) -> None:
        super().__init__(state, state.result_changed, state.live_changed)
        self.chart = SweepChart()
        self.reason = label(role="strong", wrap=True)
        #: A button for the recommended K, and one for each runner-up.
        self.picks = row()
        self.every_k = QCheckBox(tr("Show every K"))
        self._note = label(role="muted", wrap=True)
        self._note.setContentsMargins(12, 0, 12, 6)
        self.sweep_button = button(tr("Try many Ks"), partial(self._run_with, None), "primary")

        choices = row(self.picks, STRETCH, self.every_k, figure_button(self.chart))
        top = column(self.reason, choices, margin=(12, 10, 6, 0))
        self._body = Placeholder(frame(column(top, (self.chart, 1), self._note, gap=2)))
        self._body.offer(self.sweep_button)
        self.setLayout(column(self._body))
        self.chart.picked.connect(self._run_with)
        self.every_k.toggled.connect(self.invalidate)

    def forget(self) -> None:
        self.chart.clear_data()

    def _refresh(self) -> None:
        sweep = self._sweep()
        self.sweep_button.setVisible(not self._state.is_running)
        if sweep and sweep.scores:
            self._body.show_content()
            self._show_scores(SweepData(sweep, self._current_k(), shows_every_k=self.every_k.isChecked()))
        elif sweep and sweep.complete:
            self._body.say(sweep.reason)
        else:
            self._body.say(tr("This tab scores each number of clusters and recommends one."))

    def _sweep(self) -> Sweep | None:
        """That of the run in progress, or else that of the result."""
        live = self._state.live
        if live and live.sweep:
            return live.sweep
        result = self._state.result
        return result.sweep if result else None

    def _current_k(self) -> int | None:
        if self._state.live:
            return self._state.live.recipe.search.k
        result = self._state.result
        return result.fit.k if result else None

    def _show_scores(self, data: SweepData) -> None:
        sweep = data.sweep
        self.reason.setText(self._headline(sweep))
        if data == self.chart.data:
            return
        self.chart.show_data(data)
        self._note.setText(_note_under(data))
        ks_that_matter = replace(data, shows_every_k=False).ks
        self.every_k.setVisible(len(ks_that_matter) < len(sweep.scores))
        empty(self.picks)
        if not sweep.complete:
            return
        self._add_pick(tr("K = {k}, recommended", k=sweep.recommended), sweep.recommended, data.current)
        for k in sweep.runners_up:
            self._add_pick(tr("K = {k}, runner-up", k=k), k, data.current)

    def _headline(self, sweep: Sweep) -> str:
        if sweep.complete:
            result = self._state.result
            return str(result.reason_for_k if result and result.sweep is sweep else sweep.reason)
        if self._state.is_running:
            return tr("Trying each K…")
        return tr("Stopped before every K was scored.")

    def _add_pick(self, text: str, k: int, current: int | None) -> None:
        pick = button(text, partial(self._run_with, k))
        pick.setCheckable(True)
        pick.setChecked(k == current)
        self.picks.addWidget(pick)

    def _run_with(self, k: int | None) -> None:
        """None tries many."""
        description = Text("“{button}”", button=Text("Try many Ks")) if k is None else Text("switching to K = {k}", k=k)
        self._state.run(self._state.recipe.with_settings(k=k), description)


def _note_under(data: SweepData) -> str:
    sentences = [tr("Click a K to switch to it."), hollow_dots_sentence(data.sweep), sweep_sample_sentence(data.sweep)]
    return paragraph(*filter(None, sentences))

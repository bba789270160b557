"""The Choose K tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.text import tr
from core.export.captions import sweep_sample_sentence
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.state.app_state import AppState
from rimegui.views.base import View
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row
from rimegui.widgets.placeholder import Placeholder


class ChooseKView(View):
    def __init__(self, state: AppState, figure_button: Callable[[Any], Any]) -> None:
        super().__init__(state, state.result_changed, state.live_changed)
        self.chart, self.reason, self._note = (
            SweepChart(),
            label(role="strong", wrap=True),
            label(role="muted", wrap=True),
        )
        self.picks = row()
        top = column(self.reason, row(self.picks, STRETCH, figure_button(self.chart)), margin=(12, 10, 6, 0))
        self._note.setContentsMargins(12, 0, 12, 6)
        self._body = Placeholder(frame(column(top, (self.chart, 1), self._note, gap=2)))
        self.sweep_button = button(tr("Try many Ks"), self._sweep, "primary")
        self._body.offer(self.sweep_button)
        self.setLayout(column(self._body))
        self.chart.picked.connect(self._switch)

    def forget(self) -> None:
        self.chart.clear_data()

    def _sweep(self) -> None:
        self._state.run(self._state.recipe.with_settings(k=None))

    def _switch(self, k: int) -> None:
        self._state.run(self._state.recipe.with_settings(k=k))

    def _refresh(self) -> None:
        live, result = self._state.live, self._state.result
        sweep = (live and live.sweep) or (result and result.sweep)
        self.sweep_button.setVisible(not live)
        if not sweep or not sweep.scores:
            return self._body.say(
                sweep.reason
                if sweep and sweep.complete
                else tr("This tab scores each number of clusters and recommends one.")
            )
        self._body.say(None)
        current = live.recipe.search.k if live else result.fit.k if result else None
        if self.chart.data and (self.chart.data.sweep, self.chart.data.current) == (sweep, current):
            return
        self.chart.show_data(SweepData(sweep, current))
        self.reason.setText(
            str(sweep.reason)
            if sweep.complete
            else tr("Trying each K…")
            if live
            else tr("Stopped before every K was scored.")
        )
        self._note.setText(tr("Click a K to switch to it.") + " " + sweep_sample_sentence(sweep))
        empty(self.picks)
        for k in sweep.ranking[:3] if sweep.complete else ():
            text = tr("K = {k}, recommended", k=k) if k == sweep.recommended else tr("K = {k}, runner-up", k=k)
            pick = button(text, partial(self._switch, k))
            pick.setCheckable(True)
            pick.setChecked(k == current)
            self.picks.addWidget(pick)

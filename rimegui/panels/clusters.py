"""The verdict, the cards and the list of earlier runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.analysis.findings import Findings
from core.base.formatting import percent
from core.base.text import tr
from core.export.captions import from_sample, run_title
from rimegui.panels.cards import CardList
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class ClusterPanel(QWidget):
    def __init__(self, state: AppState, show_moves: Callable[[], object]) -> None:
        super().__init__()
        self._state = state
        self._shown_as_running = False
        self.history = Choice(tr("Earlier runs"), characters=14)
        self.moves_button = tool("history", tr("See how rows moved between two runs"), show_moves)
        changed = label(tr("The settings have changed."), wrap=True)
        run_again = button(tr("Run again"), state.run, "link")
        self.outdated = frame(row((changed, 1), run_again, margin=(10, 5, 6, 5)), "caution")
        self.headline = label(role="strong", wrap=True)
        self.sentence = label(role="muted", wrap=True)
        self.verdict = frame(column(self.headline, self.sentence, margin=(2, 0, 2, 2), gap=2))
        self.cards = CardList(state)
        self.body = Placeholder(frame(column(self.outdated, self.verdict, (self.cards, 1))))
        heading = row(label(tr("Clusters"), "heading"), STRETCH, (self.history, 4), self.moves_button)
        self.setLayout(column(heading, (self.body, 1)))

        self.history.activated.connect(self._go_back)
        for signal in (state.document_changed, state.result_changed, state.details_changed):
            signal.connect(self._refresh)
        state.live_changed.connect(self._follow_run)
        self._refresh()

    def _go_back(self) -> None:
        if self.history.value != self._state.current:
            self._state.go_back(self.history.value)

    def _follow_run(self) -> None:
        """Its iterations change nothing here."""
        if self._state.is_running != self._shown_as_running:
            self._refresh()

    def _refresh(self) -> None:
        state = self._state
        self._shown_as_running = state.is_running
        self._show_history()
        self.outdated.setVisible(state.result_is_outdated and not state.is_running)
        if state.is_running:
            self.body.say(tr("Finding clusters…"))
        elif state.explanation:
            self.body.show_content()
            self._show_verdict(state.explanation.findings)
        elif state.is_rebuilding:
            self.body.say(tr("Working this out…"))
        else:
            self.body.say(tr("Press Run to find clusters."))

    def _show_history(self) -> None:
        runs = self._state.history
        oldest_first = [(run_title(place, run.result), place) for place, run in enumerate(runs)]
        self.history.fill(oldest_first[::-1], self._state.current)
        for widget in (self.history, self.moves_button):
            widget.setVisible(len(runs) > 1)

    def _show_verdict(self, findings: Findings) -> None:
        verdict = findings.verdict
        if not verdict:
            self.headline.setText(tr("Are the groups real?"))
            self.sentence.setText(str(findings.failures.get("verdict", tr("Comparing with structureless data…"))))
            self.verdict.setToolTip("")
            return
        self.headline.setText(str(verdict.headline))
        self.sentence.setText(str(verdict.sentence))
        figures = tr(
            "Lead in SSE over structureless data: {lead:z.0%}. Rows in clusters with a gap all round: {share}{sample}.",
            lead=verdict.advantage,
            share=percent(verdict.separated),
            sample=from_sample(verdict.sample),
        )
        self.verdict.setToolTip(tip(figures))

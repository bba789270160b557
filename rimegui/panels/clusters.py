"""The verdict, the cards and the list of earlier runs."""

from PySide6.QtWidgets import QWidget

from core.base.formatting import percent
from core.base.text import tr
from core.export.captions import from_sample, run_title
from rimegui.dialogs.moves import MovesDialog
from rimegui.panels.cards import CardList
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class ClusterPanel(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.history = Choice(tr("Earlier runs"), 14)
        self.moves_button = tool("history", tr("See how rows moved between two runs"), self._show_moves)
        self.outdated = frame(
            row(
                (label(tr("The settings have changed."), wrap=True), 1),
                button(tr("Run again"), state.run, "link"),
                margin=(10, 5, 6, 5),
            ),
            "caution",
        )
        self.headline, self._sentence = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._verdict = frame(column(self.headline, self._sentence, margin=(2, 0, 2, 2), gap=2))
        self.cards = CardList(state)
        self._body = Placeholder(frame(column(self.outdated, self._verdict, (self.cards, 1))))
        self.setLayout(
            column(
                row(label(tr("Clusters"), "heading"), STRETCH, (self.history, 4), self.moves_button), (self._body, 1)
            )
        )

        self.history.activated.connect(self._go_back)
        for signal in (state.result_changed, state.details_changed, state.recipe_changed, state.live_changed):
            signal.connect(self._refresh)
        self._shown: object = None
        self._refresh()

    def _go_back(self) -> None:
        if self.history.value != self._state.current:
            self._state.go_back(self.history.value)

    def _show_moves(self) -> None:
        MovesDialog(self._state.history, self._state.current or 0, self).open()

    def _refresh(self) -> None:
        state, explanation = self._state, self._state.explanation
        shown = (id(explanation), state.is_running, state.result_is_outdated, state.current, len(state.history))
        if shown == self._shown and state.is_running:
            return
        self._shown = shown
        self.history.fill(
            [(run_title(i, run.result), i) for i, run in reversed(list(enumerate(state.history)))], state.current
        )
        for widget in (self.history, self.moves_button):
            widget.setVisible(len(state.history) > 1)
        self.outdated.setVisible(state.result_is_outdated and not state.is_running)
        self._body.say(
            tr("Finding clusters…") if state.is_running else None if explanation else tr("Press Run to find clusters.")
        )
        if not explanation:
            return
        verdict = explanation.findings.verdict
        self.headline.setText(str(verdict.headline) if verdict else tr("Are the groups real?"))
        self._sentence.setText(
            str(
                verdict.sentence
                if verdict
                else explanation.findings.failures.get("verdict", tr("Comparing with structureless data…"))
            )
        )
        if verdict:
            values = {
                "lead": verdict.advantage,
                "share": percent(verdict.separated),
                "sample": from_sample(verdict.sample),
            }
            text = tr(
                "Lead in SSE over structureless data: {lead:z.0%}. "
                "Rows in clusters with a gap all round: {share}{sample}.",
                **values,
            )
            self._verdict.setToolTip(tip(text))

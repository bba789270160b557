"""The verdict, the cards and the list of earlier runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.analysis.findings import Findings
from core.analysis.ground_rules import ground_rules
from core.analysis.summary import summary_of
from core.analysis.verdict import Verdict
from core.base.formatting import paragraph, percent
from core.base.text import tr
from core.export.captions import from_sample, titled
from core.export.grids import Cell, Grid, count, share
from core.export.summaries import share_heading
from core.model.model import Model
from rimegui.panels.cards import CardList
from rimegui.state.app_state import AppState
from rimegui.state.document import LoneModel
from rimegui.state.table_words import history_title
from rimegui.widgets.controls import Choice, button, label, tip, tool
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class ClusterPanel(QWidget):
    def __init__(self, state: AppState, show_moves: Callable[[], object]) -> None:
        super().__init__()
        self._state = state
        self._shown_as_running = False
        self.history = Choice(tr("Earlier runs"), characters=14)
        self.moves_button = tool("history", tr("Compare two runs"), show_moves)
        changed = label(tr("The settings have changed."), wrap=True)
        run_again = button(tr("Run again"), state.run, "link")
        self.outdated = frame(row((changed, 1), run_again, margin=(10, 5, 6, 5)), "caution")
        self.headline = label(role="strong", wrap=True)
        self.sentence = label(role="muted", wrap=True)
        self.verdict = frame(column(self.headline, self.sentence, margin=(2, 0, 2, 2), gap=2))
        self.ground_rules = label(role="muted", wrap=True)
        self.ground_rules.setContentsMargins(2, 0, 2, 2)
        self.cards = CardList(state)
        self.model_grid = GridView(tr("Clusters"), stretch=0)
        self.body = Placeholder(
            frame(column(self.outdated, self.verdict, self.ground_rules, (self.cards, 1), (self.model_grid, 1)))
        )
        heading = row(label(tr("Clusters"), "heading"), STRETCH, (self.history, 4), self.moves_button)
        self.setLayout(column(heading, (self.body, 1)))

        self.history.activated.connect(self._go_back)
        for signal in (state.document_changed, state.result_changed, state.details_changed, state.stepping_changed):
            signal.connect(self._refresh)
        state.live_changed.connect(self._follow_run)
        self._refresh()

    def height_needed(self, most: int) -> int:
        """To show every card without scrolling, or `most` if that is less."""
        if self._state.lone_model:
            return most
        if not self.cards.isVisible():
            return most // 2
        needed = self.height() - self.cards.viewport().height()
        for place in range(self.cards.cards.rowCount()):
            needed += self.cards.sizeHintForRow(place)
            if needed >= most:
                return most
        return needed

    def _go_back(self) -> None:
        if self.history.value != self._shown_place():
            self._state.go_back(self.history.value)

    def _shown_place(self) -> int | None:
        """The value of the history's entry for what is on screen. That of anything but a run is None."""
        return None if self._state.lone_model else self._state.current

    def _follow_run(self) -> None:
        """Its iterations change nothing here."""
        if self._state.is_running != self._shown_as_running:
            self._refresh()

    def _refresh(self) -> None:
        state = self._state
        self._shown_as_running = state.is_running
        self._show_history()
        self.outdated.setVisible(state.result_is_outdated and not state.is_running)
        self.cards.setVisible(state.lone_model is None)
        self.model_grid.setVisible(state.lone_model is not None)
        rules = ground_rules(state.result) if state.result and not state.lone_model else []
        self.ground_rules.setText(paragraph(*rules))
        self.ground_rules.setVisible(bool(rules))
        if state.is_running:
            self.body.say(tr("Finding clusters…"))
        elif state.lone_model:
            self.body.show_content()
            self._show_lone_model(state.lone_model)
        elif state.explanation:
            self.body.show_content()
            self._show_verdict(state.explanation.findings)
        elif state.is_rebuilding:
            self.body.say(tr("Working this out…"))
        else:
            self.body.say(tr("Press Run to find clusters."))

    def _show_history(self) -> None:
        runs = self._state.history
        has_several_tables = any(run.result.table is not self._state.document.table for run in runs)
        oldest_first: list[tuple[str, int | None]] = [
            (history_title(place, run.result, says_rows=has_several_tables), place) for place, run in enumerate(runs)
        ]
        if lone_model := self._state.lone_model:
            oldest_first.append((lone_model.file_name, None))
        elif runs and self._state.current is None:
            oldest_first.append((tr("Not run with these steps"), None))
        self.history.fill(oldest_first[::-1], self._shown_place())
        self.history.setVisible(len(oldest_first) > 1)
        self.moves_button.setVisible(len(runs) > 1)

    def _show_lone_model(self, lone_model: LoneModel) -> None:
        self.headline.setText(tr("The clusters of “{name}”", name=lone_model.file_name))
        self.sentence.setText(
            tr("It holds no rows. Apply to new file, SQL and Save model only now use these clusters.")
        )
        self.verdict.setToolTip("")
        self.model_grid.show_grid(_sizes_grid(lone_model.model), marks=lone_model.model.marks)

    def _show_verdict(self, findings: Findings) -> None:
        verdict = findings.verdict
        if not verdict:
            self.headline.setText(tr("Are the groups real?"))
            self.sentence.setText(str(findings.failures.get("verdict", tr("Comparing with structureless data…"))))
            self.verdict.setToolTip("")
            return
        summary = summary_of(findings)
        self.headline.setText(str(summary.headline))
        self.sentence.setText(summary.body)
        self.verdict.setToolTip(tip(_figures_behind(verdict)))


def _figures_behind(verdict: Verdict) -> str:
    share_apart = percent(verdict.separated)
    sample = from_sample(verdict.sample)
    if verdict.advantage is None:
        return tr("Rows in clusters with a gap all round: {share}{sample}.", share=share_apart, sample=sample)
    return tr(
        "Lead in SSE over structureless data: {lead:z.0%}. Rows in clusters with a gap all round: {share}{sample}.",
        lead=verdict.advantage,
        share=share_apart,
        sample=sample,
    )


def _sizes_grid(model: Model) -> Grid:
    clusters = zip(titled(model.names), model.sizes, model.shares, strict=True)
    rows: list[list[Cell]] = [[title, count(size), share(part)] for title, size, part in clusters]
    return Grid(tr("Clusters"), [tr("Name"), tr("Rows"), share_heading(is_weighted=model.cases is not None)], rows)

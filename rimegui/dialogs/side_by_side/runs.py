"""Any two runs of the history, side by side."""

from PySide6.QtWidgets import QWidget

from core.base.tasks import Task
from core.base.text import tr
from core.jobs.comparing_runs import compare_runs
from core.model.comparing.id_columns import IdColumns
from core.model.comparing.pairing import have_same_lines
from core.model.comparing.side_by_side import SideBySide
from rimegui.dialogs.side_by_side.base import SideBySideDialog
from rimegui.files.exporting import Exporter
from rimegui.state.app_state import AppState
from rimegui.state.table_words import history_title
from rimegui.widgets.controls import Choice, label, tool
from rimegui.widgets.layouts import column, row


class RunsDialog(SideBySideDialog):
    """It opens on the run on screen and the one before it, or the last if there is none before it."""

    def __init__(self, parent: QWidget, *, state: AppState, exporter: Exporter) -> None:
        super().__init__(tr("Compare two runs"), parent, state=state, exporter=exporter)
        self._runs = state.history
        has_several_tables = len({run.result.table for run in self._runs}) > 1
        self._entries = [
            (history_title(place, run.result, says_rows=has_several_tables), place)
            for place, run in enumerate(self._runs)
        ]
        self.before = Choice(tr("From"))
        self.after = Choice(tr("To"))
        self.swap_button = tool("swap", tr("Swap the two runs"), self._swap)
        choices = row(label(tr("From")), (self.before, 1), self.swap_button, label(tr("To")), (self.after, 1))
        self._lay_out(column(choices, self.id_chooser))

        self.before.currentIndexChanged.connect(self._use_runs)
        self.after.currentIndexChanged.connect(self._use_runs)
        current = len(self._runs) - 1 if state.current is None else state.current
        self._choose((current - 1) % len(self._runs), current)

    def _swap(self) -> None:
        self._choose(self.after.value, self.before.value)

    def _choose(self, before: int, after: int) -> None:
        self.before.fill(self._entries, before)
        self.after.fill(self._entries, after)
        self._use_runs()

    def _use_runs(self) -> None:
        """Only runs on different sources need an ID."""
        before, after = (self._runs[choice.value].result.table for choice in (self.before, self.after))
        self.id_chooser.offer(before, after, renamed={})
        self.id_chooser.setVisible(not have_same_lines(before, after))
        self._compare()

    def _comparing(self, ids: IdColumns | None) -> Task[SideBySide]:
        before, after = self.before.value, self.after.value
        titles = (tr("Run {n}", n=before + 1), tr("Run {n}", n=after + 1))
        return compare_runs(self._runs[before], self._runs[after], titles, ids)

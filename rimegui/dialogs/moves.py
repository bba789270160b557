"""How rows moved between two runs."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.base.text import tr
from core.export.captions import run_title
from core.export.summaries import moves_grid
from core.model.history import HistoryEntry
from rimegui.dialogs.base import Dialog
from rimegui.widgets.controls import Choice, button, label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, column, row


class MovesDialog(Dialog):
    def __init__(self, runs: Sequence[HistoryEntry], current: int, parent: QWidget) -> None:
        super().__init__(tr("How rows moved"), parent, 860, 420)
        self._runs = list(runs)
        self.before, self.after, self.grid = Choice(tr("From")), Choice(tr("To")), GridView(tr("Moves"))
        entries = [(run_title(i, run.result), i) for i, run in enumerate(runs)]
        for choice, place in ((self.before, (current - 1) % len(runs)), (self.after, current)):
            choice.fill(entries, place)
            choice.currentIndexChanged.connect(self._refresh)
        note = label(
            tr("Each cell counts the rows that went from the cluster on its left to the one above it."), "muted"
        )
        choices = row(label(tr("From")), (self.before, 1), label(tr("To")), (self.after, 1))
        self.setLayout(
            column(choices, (self.grid, 1), row(note, STRETCH, button(tr("Close"), self.accept)), margin=14, gap=10)
        )
        self._refresh()

    def _refresh(self) -> None:
        before = self._runs[self.before.value]
        self.grid.show_grid(moves_grid(before, self._runs[self.after.value]), list(range(before.result.fit.k)))

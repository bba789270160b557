"""How rows moved between two runs."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.base.text import tr
from core.export.summaries import moves_grid
from core.model.common_rows import have_like_rows
from core.model.history import HistoryEntry
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.state.table_words import history_title
from rimegui.widgets.controls import Choice, button, label
from rimegui.widgets.grid_view import GridView
from rimegui.widgets.layouts import STRETCH, row
from rimegui.widgets.placeholder import Placeholder


class MovesDialog(Dialog):
    """It opens on the move to the current run from the one before it, or from the last if it is the first."""

    def __init__(self, runs: Sequence[HistoryEntry], current: int, parent: QWidget) -> None:
        super().__init__(tr("How rows moved"), parent, width=860, height=420)
        self._runs = runs
        self.before = self._run_choice(tr("From"), (current - 1) % len(runs))
        self.after = self._run_choice(tr("To"), current)
        self.grid = GridView(tr("Moves"))
        self.body = Placeholder(self.grid)
        note = tr("Each cell counts the rows that went from the cluster on its left to the one above it.")
        choices = row(label(tr("From")), (self.before, 1), label(tr("To")), (self.after, 1))
        bottom = row(label(note, "muted"), STRETCH, button(tr("Close"), self.accept))
        self.setLayout(dialog_layout(choices, (self.body, 1), bottom))
        self._refresh()

    def _run_choice(self, purpose: str, chosen: int) -> Choice:
        choice = Choice(purpose)
        has_several_tables = len({run.result.table for run in self._runs}) > 1
        titles = [
            history_title(place, run.result, says_rows=has_several_tables) for place, run in enumerate(self._runs)
        ]
        choice.fill([(title, place) for place, title in enumerate(titles)], chosen)
        choice.currentIndexChanged.connect(self._refresh)
        return choice

    def _refresh(self) -> None:
        before = self._runs[self.before.value]
        after = self._runs[self.after.value]
        if have_like_rows(before.result.table, after.result.table):
            self.grid.show_grid(moves_grid(before, after), marks=range(before.result.fit.k))
            self.body.show_content()
        else:
            self.body.say(tr("These two runs did not cluster the same rows, so no row moved from one to the other."))

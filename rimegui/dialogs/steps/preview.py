"""The first rows of what a step would make, or why it cannot be taken."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.base.formatting import paragraph
from core.base.text import Text, plural, tr
from core.jobs.drafted_steps import MOST_ROWS_SHOWN, Incoming, Trial
from core.table.table import Table
from rimegui.dialogs.steps.form import Outcome, Remedy
from rimegui.widgets.controls import ElidedLabel, button, label, literal, set_role
from rimegui.widgets.layouts import column, frame, row
from rimegui.widgets.made_numbers import made_number_columns
from rimegui.widgets.row_table import RowModel, fit_columns, row_table

#: More would push the rows out of a small screen. The window lists them all once the step is taken.
MOST_NOTICES_SHOWN = 3


class StepPreview(QWidget):
    """While there is no result, it shows the rows that enter the step, which is what the choices are about."""

    def __init__(self, incoming: Incoming) -> None:
        super().__init__()
        self._incoming = incoming
        self._remedy: Remedy | None = None
        self._shown: Table | None = None
        self.summary = ElidedLabel("strong")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.remedy_button = button("", self._apply_remedy)
        self._message_box = frame(row((self.message, 1), self.remedy_button, margin=(12, 7, 8, 7), gap=12))
        self.model = RowModel()
        self.model.retitle(incoming.titles)
        self.table = row_table(self.model)
        self.table.setAccessibleName(tr("Preview"))
        self.table.verticalHeader().hide()
        self.notes = label(role="muted", wrap=True)
        rows = frame(column(self.table, margin=3), "box")
        self.setLayout(column(self._message_box, self.summary, (rows, 1), self.notes))
        self._message_box.hide()
        self._show_incoming()

    def show_trial(self, trial: Trial, outcome: Outcome) -> None:
        self._message_box.hide()
        self._show(trial.first_rows, outcome._replace(notes=[*trial.notices[:MOST_NOTICES_SHOWN], *outcome.notes]))

    def show_prompt(self, text: Text) -> None:
        """What to do next, where nothing is wrong."""
        self._say(text, "note", remedy=None)

    def show_problem(self, text: Text, remedy: Remedy | None = None) -> None:
        self._say(text, "caution", remedy)

    def _say(self, text: Text, role: str, remedy: Remedy | None) -> None:
        self._remedy = remedy
        self.message.setText(str(text))
        self.remedy_button.setText(literal(remedy.label) if remedy else "")
        self.remedy_button.setVisible(remedy is not None)
        set_role(self._message_box, role)
        self._message_box.show()
        self._show_incoming()

    def _show_incoming(self) -> None:
        table = self._incoming.table
        if self._shown is table:
            return
        if self._incoming.has_lines:
            summary = plural("{n:,} line before this step", "{n:,} lines before this step", table.rows)
        else:
            summary = plural("{n:,} row before this step", "{n:,} rows before this step", table.rows)
        self._show(table, Outcome(summary, list(table.named)))

    def _show(self, table: Table, outcome: Outcome) -> None:
        self._shown = table
        self.summary.setText(str(outcome.summary))
        first_rows = np.arange(min(table.rows, MOST_ROWS_SHOWN))
        columns = [table.named[name] for name in outcome.columns]
        self.model.show(columns, first_rows, made=made_number_columns(table))
        fit_columns(self.table, self.model)
        self._show_notes(outcome.notes)

    def _show_notes(self, notes: Sequence[Text]) -> None:
        self.notes.setText(paragraph(*notes))
        self.notes.setVisible(bool(notes))

    def _apply_remedy(self) -> None:
        if self._remedy:
            self._remedy.apply()

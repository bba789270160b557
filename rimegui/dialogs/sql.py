"""The clusters as a query."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from core.base.errors import UserError
from core.base.text import tr
from core.export.sql import DIALECTS, Query, write_query
from core.model.model import Model
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.state.jobs import Jobs
from rimegui.state.lanes import Lane
from rimegui.widgets.controls import Choice, button, label
from rimegui.widgets.layouts import STRETCH, row
from rimegui.widgets.placeholder import Placeholder

#: A longer query is slow to lay out at each keystroke. It is still copied and saved in full.
MOST_CHARACTERS_SHOWN = 30_000
DEFAULT_TABLE = "my_table"


class SqlDialog(Dialog):
    def __init__(self, model: Model, *, jobs: Jobs, save: Callable[[str, QWidget], object], parent: QWidget) -> None:
        super().__init__(tr("Export as SQL"), parent, width=820, height=540)
        self._model = model
        self._jobs = jobs
        #: Empty while it is being written, and if it was refused.
        self.query = ""
        self.dialect = Choice(tr("Database"), characters=24)
        self.dialect.fill([(str(database.label), name) for name, database in DIALECTS.items()])
        self.table = QLineEdit(DEFAULT_TABLE)
        self.table.setAccessibleName(tr("Table"))
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setAccessibleName("SQL")
        self.body = Placeholder(self.text)
        self.notes = label(wrap=True)
        self.copy_button = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.query))
        self.save_button = button(tr("Save…"), lambda: save(self.query, self), "primary")

        note = label(_advice(model), "muted")
        top = row(label(tr("Database")), self.dialect, label(tr("Table")), (self.table, 1))
        buttons = (button(tr("Close"), self.reject), self.copy_button, self.save_button)
        self.setLayout(dialog_layout(top, (self.body, 1), self.notes, row(note, STRETCH, *buttons)))

        self.dialect.currentIndexChanged.connect(self._refresh)
        self.table.textChanged.connect(self._refresh)
        self.finished.connect(self._stop)
        self.body.say(tr("Writing the query"))
        self.notes.hide()
        self._refresh()

    def _refresh(self) -> None:
        """The last query stays on screen meanwhile, so that typing does not flicker."""
        self._offer("")
        writing = write_query(self._model, self.table.text().strip() or DEFAULT_TABLE, self.dialect.value)
        self._jobs.start(Lane.SQL, writing, self._show, failed=self._refuse)

    def _show(self, query: Query) -> None:
        is_cut = len(query.text) > MOST_CHARACTERS_SHOWN
        self.text.setPlainText(query.text[:MOST_CHARACTERS_SHOWN] + "…" if is_cut else query.text)
        self.body.show_content()
        self.notes.setText("\n".join(map(str, query.notes)))
        self.notes.setVisible(bool(query.notes))
        self._offer(query.text)

    def _refuse(self, error: UserError) -> None:
        self.body.say(error.text)
        self.notes.hide()

    def _offer(self, query: str) -> None:
        self.query = query
        self.copy_button.setEnabled(bool(query))
        self.save_button.setEnabled(bool(query))

    def _stop(self) -> None:
        self._jobs.cancel(Lane.SQL)


def _advice(model: Model) -> str:
    if model.replay is None:
        return tr("Run this on a table with the same columns, and the database labels its rows.")
    return tr("Run this on a table with the same columns as your file.")

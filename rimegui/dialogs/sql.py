"""The clusters as a query."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from core.base.errors import UserError
from core.base.text import tr
from core.export.sql import DIALECTS, as_sql
from core.model.model import Model
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.widgets.controls import Choice, button, label
from rimegui.widgets.layouts import STRETCH, row
from rimegui.widgets.placeholder import Placeholder

#: A longer query is slow to lay out at each keystroke. It is still copied and saved in full.
MOST_CHARACTERS_SHOWN = 30_000
DEFAULT_TABLE = "my_table"


class SqlDialog(Dialog):
    def __init__(self, model: Model, save: Callable[[str, QWidget], object], parent: QWidget) -> None:
        super().__init__(tr("Export as SQL"), parent, width=820, height=540)
        self._model = model
        self.query = ""
        self.dialect = Choice(tr("Database"), characters=16)
        self.dialect.fill([(dialect.label, name) for name, dialect in DIALECTS.items()])
        self.table = QLineEdit(DEFAULT_TABLE)
        self.table.setAccessibleName(tr("Table"))
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setAccessibleName("SQL")
        self.body = Placeholder(self.text)
        self.copy_button = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.query))
        self.save_button = button(tr("Save…"), lambda: save(self.query, self), "primary")

        note = label(tr("Run this on a table with the same columns, and the database labels its rows."), "muted")
        top = row(label(tr("Database")), self.dialect, label(tr("Table")), (self.table, 1))
        buttons = (button(tr("Close"), self.reject), self.copy_button, self.save_button)
        self.setLayout(dialog_layout(top, (self.body, 1), row(note, STRETCH, *buttons)))

        self.dialect.currentIndexChanged.connect(self._refresh)
        self.table.textChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        try:
            self.query = as_sql(self._model, self.table.text().strip() or DEFAULT_TABLE, self.dialect.value)
        except UserError as error:
            self.body.say(error.text)
        else:
            is_cut = len(self.query) > MOST_CHARACTERS_SHOWN
            self.text.setPlainText(self.query[:MOST_CHARACTERS_SHOWN] + "…" if is_cut else self.query)
            self.body.show_content()
        self.copy_button.setEnabled(bool(self.query))
        self.save_button.setEnabled(bool(self.query))

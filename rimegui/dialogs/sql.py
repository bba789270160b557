"""The clusters as a query."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from core.base.errors import UserError
from core.base.text import tr
from core.export.sql import DIALECTS, as_sql
from core.model.model import Model
from rimegui.dialogs.base import Dialog
from rimegui.widgets.controls import Choice, button, label
from rimegui.widgets.layouts import STRETCH, column, row
from rimegui.widgets.placeholder import Placeholder

MOST_SHOWN = 30_000


class SqlDialog(Dialog):
    def __init__(self, model: Model, save: Callable[[str, QWidget], object], parent: QWidget) -> None:
        super().__init__(tr("Export as SQL"), parent, 820, 540)
        self._model, self.query = model, ""
        self.dialect, self.table = Choice(tr("Database"), 16), QLineEdit("my_table")
        self.table.setAccessibleName(tr("Table"))
        self.dialect.fill([(dialect.label, name) for name, dialect in DIALECTS.items()])
        self._text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self._text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._text.setAccessibleName("SQL")
        self._body = Placeholder(self._text)
        self.copy_button = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.query))
        self.save_button = button(tr("Save…"), lambda: save(self.query, self), "primary")
        note = label(tr("Run this on a table with the same columns, and the database labels its rows."), "muted")
        top = row(label(tr("Database")), self.dialect, label(tr("Table")), (self.table, 1))
        buttons = row(note, STRETCH, button(tr("Close"), self.reject), self.copy_button, self.save_button)
        self.setLayout(column(top, (self._body, 1), buttons, margin=14, gap=10))
        self.dialect.currentIndexChanged.connect(self._refresh)
        self.table.textChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        try:
            self.query = as_sql(self._model, self.table.text().strip() or "my_table", self.dialect.value)
            self._text.setPlainText(self.query[:MOST_SHOWN] + "…" * (len(self.query) > MOST_SHOWN))
            self._body.say(None)
        except UserError as error:
            self._body.say(error.text)
        self.copy_button.setEnabled(bool(self.query))
        self.save_button.setEnabled(bool(self.query))

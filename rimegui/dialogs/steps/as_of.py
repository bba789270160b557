"""The date that days are counted to."""

import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.errors import UserError
from core.base.text import Text, tr
from core.steps.choices.typed_ends import typed_date
from core.steps.stepped_table import SteppedTable
from core.table.dates import as_date
from rimegui.dialogs.steps.form import BadEntry, Unfinished
from rimegui.widgets.controls import Choice, label
from rimegui.widgets.layouts import row

#: In pixels.
_DATE_WIDTH = 110


class AsOfField(QWidget):
    edited = Signal()

    def __init__(self, as_of: datetime.date | None) -> None:
        super().__init__()
        #: The latest date in the table, once a trial has found it.
        self._latest = ""
        self.choice = Choice(tr("Count days to"), characters=22)
        self.choice.fill([(tr("The latest date in the table"), False), (tr("A given date"), True)], as_of is not None)
        self.date = QLineEdit(as_of.isoformat() if as_of else "", placeholderText="2024-01-31")
        self.date.setAccessibleName(tr("A given date"))
        self.date.setFixedWidth(_DATE_WIDTH)
        self.date.setEnabled(as_of is not None)
        self.setLayout(row(label(tr("Count days to")), self.choice, self.date))
        self.choice.currentIndexChanged.connect(self._switch)
        self.date.textEdited.connect(self.edited)

    def value(self) -> datetime.date | None:
        """Raises `Unfinished`."""
        if not self.choice.value:
            return None
        if not self.date.text().strip():
            raise Unfinished(Text("Type the date to count days to."), self.date)
        try:
            return typed_date(self.date.text())
        except UserError as error:
            raise BadEntry(error.text, self.date) from error

    def show_counted_to(self, table: SteppedTable) -> None:
        if not self.choice.value and table.counted_to:
            self._latest = as_date(table.counted_to[-1].day)
            self.date.setText(self._latest)

    def _switch(self) -> None:
        self.date.setEnabled(self.choice.value)
        self.date.setText(self._latest)
        self.edited.emit()

"""Filtering by ticking a column's values."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from core.base.errors import UserError
from core.base.text import Text, tr
from core.steps.choices.ticks import ticked_filter
from core.steps.choices.values import LISTING, ValueList
from core.steps.steps import ValueFilter
from rimegui.dialogs.steps.form import BadEntry, Unfinished, lack_of_values
from rimegui.dialogs.steps.value_list import ValueModel, ValueView
from rimegui.widgets.controls import ElidedLabel, button
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder


class ValuesPage(QWidget):
    edited = Signal()

    def __init__(self, *, is_excluding: bool) -> None:
        super().__init__()
        #: Why the values could not be listed.
        self._failure: UserError | None = None
        self.keep = QRadioButton(tr("Keep these"))
        self.leave_out = QRadioButton(tr("Leave these out"))
        self.keep.setChecked(not is_excluding)
        self.leave_out.setChecked(is_excluding)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.model = ValueModel(self)
        self.view = ValueView(self.model)
        self.all_button = button(tr("Tick all"), partial(self._tick_listed, is_ticked=True), "link")
        self.none_button = button(tr("Tick none"), partial(self._tick_listed, is_ticked=False), "link")
        self.count = ElidedLabel("muted")
        self._body = Placeholder(self.view)
        layout = column(
            row(self.keep, self.leave_out, STRETCH, gap=18),
            self.search,
            (frame(column(self._body, margin=3), "box"), 1),
            row((self.count, 1), self.all_button, self.none_button),
            gap=8,
        )
        self.setLayout(layout)
        self.keep.toggled.connect(self.edited)
        self.search.textChanged.connect(self._search)
        self.model.ticked.connect(self._refresh)
        self.model.ticked.connect(self.edited)

    def controls(self) -> list[QWidget]:
        return [self.keep, self.leave_out, self.search, self.view, self.all_button, self.none_button]

    def clear(self, failure: UserError | None = None) -> None:
        """Without a `failure`, the values are on their way."""
        self._failure = failure
        self.model.show(None)
        self.search.clear()
        self._refresh()

    def show_values(self, values: ValueList) -> None:
        self.model.show(values)
        self._search()
        self.view.scrollTo(self.model.index(self.model.first_ticked_row(), 0))

    def step(self) -> ValueFilter:
        """Raises `Unfinished`."""
        if not self.model.values:
            raise lack_of_values(self._failure, self.search)
        is_excluding = self.leave_out.isChecked()
        if not self.model.is_ticked.any():
            prompt = Text("Tick the values to leave out.") if is_excluding else Text("Tick the values to keep.")
            raise Unfinished(prompt, self.view)
        try:
            return ticked_filter(self.model.values, self.model.is_ticked, is_excluding=is_excluding)
        except UserError as error:
            raise BadEntry(error.text, self.view) from error

    def _search(self) -> None:
        self.model.search(self.search.text())
        self._refresh()

    def _tick_listed(self, *, is_ticked: bool) -> None:
        self.model.tick_listed(is_ticked)
        self.view.setFocus()

    def _refresh(self) -> None:
        has_rows = self.model.rowCount() > 0
        self.all_button.setEnabled(has_rows)
        self.none_button.setEnabled(has_rows)
        if not self.model.values:
            self._body.say("" if self._failure else LISTING.phase)
            self.count.clear()
            return
        self._body.say(None if has_rows else tr("No value matches the search."))
        is_ticked = self.model.is_ticked
        self.count.setText(tr("{ticked:,} of {n:,} ticked", ticked=np.count_nonzero(is_ticked), n=len(is_ticked)))

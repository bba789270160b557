"""Filtering by the ends of a range of numbers or dates."""

import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from core.base.errors import UserError
from core.base.text import Text, plural, tr
from core.steps.choices.ranges import End, Span
from core.steps.steps import RangeFilter
from rimegui.dialogs.steps.form import BadEntry, Unfinished, lack_of_values
from rimegui.widgets.controls import label
from rimegui.widgets.layouts import STRETCH, column


class RangePage(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._span: Span | None = None
        #: Why the column's ends could not be found.
        self._failure: UserError | None = None
        self.low = QLineEdit()
        self.high = QLineEdit()
        self.hint = label(role="muted", wrap=True)
        ends = QFormLayout()
        ends.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._low_title = label(tr("At least"))
        self._high_title = label(tr("At most"))
        ends.addRow(self._low_title, self.low)
        ends.addRow(self._high_title, self.high)
        self.setLayout(column(ends, self.hint, STRETCH, gap=10))
        self.low.textEdited.connect(self.edited)
        self.high.textEdited.connect(self.edited)

    def controls(self) -> list[QWidget]:
        return [self.low, self.high]

    def clear(self, failure: UserError | None = None) -> None:
        """Without a `failure`, the column's ends are on their way."""
        self._span = None
        self._failure = failure
        self.hint.clear()
        for end in (self.low, self.high):
            end.clear()
            end.setPlaceholderText("")

    def show_span(self, span: Span, saved: RangeFilter | None) -> None:
        self._span = span
        self._low_title.setText(tr("First day") if span.has_dates else tr("At least"))
        self._high_title.setText(tr("Last day") if span.has_dates else tr("At most"))
        self.low.setAccessibleName(self._low_title.text())
        self.high.setAccessibleName(self._high_title.text())
        self.low.setPlaceholderText(span.text(span.low))
        self.high.setPlaceholderText(span.text(span.high))
        self.hint.setText("\n\n".join(map(str, _hints(span))))
        if saved:
            self.low.setText(span.text(saved.low))
            self.high.setText(span.text(saved.high))

    def step(self) -> RangeFilter:
        """Raises `Unfinished`."""
        if not self._span:
            raise lack_of_values(self._failure, self.low)
        low = _typed_end(self._span, self.low, is_upper=False)
        high = _typed_end(self._span, self.high, is_upper=True)
        if low is None and high is None:
            raise Unfinished(Text("Type one end of the range, or both."), self.low)
        if low is not None and high is not None and _as_number(high) < _as_number(low):
            raise BadEntry(Text("The range ends before it begins."), self.high)
        return RangeFilter(column=self._span.column, low=low, high=high)


def _typed_end(span: Span, field: QLineEdit, *, is_upper: bool) -> End | None:
    try:
        return span.typed(field.text(), is_upper=is_upper)
    except UserError as error:
        raise BadEntry(error.text, field) from error


def _as_number(end: End) -> float:
    return end.toordinal() if isinstance(end, datetime.date) else end


def _hints(span: Span) -> list[Text]:
    if span.low is None:
        return [Text("This column has only blanks.")]
    hints = [
        Text("The column runs from {low} to {high}.", low=span.text(span.low), high=span.text(span.high)),
        Text("Both ends belong to the range. Leave one empty for no limit."),
    ]
    if span.has_dates:
        hints.append(Text("A year or a month will do too, such as 2024 or 2024-03."))
    if span.blanks:
        hints.append(plural("{n:,} blank is left out.", "{n:,} blanks are left out.", span.blanks))
    return hints

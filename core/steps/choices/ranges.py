"""The ends of a column of numbers or dates, and those that a user types for a range of it."""

import datetime
from dataclasses import dataclass

import numpy as np

from core.base.tasks import Task
from core.steps.choices.typed_ends import number_text, typed_date, typed_number, typed_period
from core.steps.choices.values import LISTING
from core.steps.operands import SourceOperand
from core.table.dates import as_date, dates_in

End = float | datetime.date


@dataclass(frozen=True, kw_only=True)
class Span:
    column: str
    has_dates: bool
    #: None if the column has only blanks.
    low: End | None
    high: End | None
    blanks: int
    #: How the column's own cells are written. Where what is typed can be read in two ways, it is read as they are.
    decimal: str
    day_first: bool | None

    def text(self, end: End | None) -> str:
        """What `typed` reads back."""
        if end is None:
            return ""
        return end.isoformat() if isinstance(end, datetime.date) else number_text(end, self.decimal)

    def typed(self, text: str, *, is_upper: bool = False) -> End | None:
        """None leaves the end open. The range takes in all of a year or a month that is typed."""
        if not text.strip():
            return None
        if not self.has_dates:
            return typed_number(text, self.decimal)
        if period := typed_period(text):
            return period.last if is_upper else period.first
        return typed_date(text, self.day_first)


def span_of(operand: SourceOperand) -> Task[Span]:
    yield LISTING
    has_dates = operand.field.type == "date"
    numbers = operand.numbers
    blanks = int(np.count_nonzero(np.isnan(numbers)))

    def as_end(number: float) -> End | None:
        if np.isnan(number):
            return None
        return datetime.date.fromisoformat(as_date(number)) if has_dates else float(number)

    return Span(
        column=operand.field.name,
        has_dates=has_dates,
        low=as_end(np.fmin.reduce(numbers)),
        high=as_end(np.fmax.reduce(numbers)),
        blanks=blanks,
        decimal=operand.column.decimal,
        day_first=dates_in(operand.column).day_first if has_dates else None,
    )

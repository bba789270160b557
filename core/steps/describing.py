"""Each step in a line, and why it leaves a line out."""

from datetime import date

from core.base.formatting import listing, one_line, readable, shorten
from core.base.text import Text, tr
from core.steps.steps import Compute, FormulaFilter, RangeFilter, RollUp, Step, Value, ValueFilter
from core.table.table import number_as_level

TAKING = Text("Taking the steps")

#: The ends of a range show all the digits that were typed.
_DIGITS = 12
_MOST_VALUES = 3


def step_text(step: Step, most_values: int = _MOST_VALUES) -> Text:
    if isinstance(step, Compute):
        return Text("{name} = {formula}", name=one_line(step.name), formula=one_line(step.formula).removeprefix("="))
    if isinstance(step, RollUp):
        return _roll_up_text(step)
    if isinstance(step, FormulaFilter):
        return Text("Keep where {formula}", formula=one_line(step.formula))
    if isinstance(step, RangeFilter):
        return _range_text(step)
    return _values_text(step, most_values)


def reason_text(step: Step) -> Text:
    if isinstance(step, RollUp):
        return Text("It has no {columns}", columns=listing(step.keys))
    return Text("Left out by the filter: {filter}", filter=step_text(step))


def _roll_up_text(step: RollUp) -> Text:
    keys = listing(step.keys)
    spread_by = {measure.spread_by for measure in step.measures}
    if len(spread_by) == 1 and (by := spread_by.pop()):
        column = one_line(by).replace("[", "").replace("]", "")
        return Text("One row for each {keys}, a column for each {column}", keys=keys, column=column)
    return Text("One row for each {keys}", keys=keys)


def _range_text(step: RangeFilter) -> Text:
    if step.low is None and step.high is None:
        return Text("Keep where {column} is not blank", column=step.column)
    if step.high is None:
        return Text("Keep where {column} ≥ {low}", column=step.column, low=_end(step.low))
    if step.low is None:
        return Text("Keep where {column} ≤ {high}", column=step.column, high=_end(step.high))
    return Text(
        "Keep where {column} is from {low} to {high}", column=step.column, low=_end(step.low), high=_end(step.high)
    )


def _values_text(step: ValueFilter, most: int) -> Text:
    values = listing(step.labels or [_value(value) for value in step.values], most)
    if step.is_excluding:
        return Text("Leave out where {column} is {values}", column=step.column, values=values)
    return Text("Keep where {column} is {values}", column=step.column, values=values)


def _end(end: float | date | None) -> str:
    return end.isoformat() if isinstance(end, date) else readable(end or 0, _DIGITS)


def _value(value: Value | None) -> str:
    if value is None:
        return tr("(blank)")
    return shorten(value) if isinstance(value, str) else number_as_level(value)

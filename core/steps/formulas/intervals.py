"""+ and -, which take dates as well as numbers, and the time between two dates."""

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic
from core.steps.formulas.arithmetic import as_number
from core.steps.formulas.building import Builder
from core.steps.formulas.dates import (
    DAYS_IN_A_WEEK,
    FROM_SUNDAY,
    MONTHS_IN_A_QUARTER,
    as_date,
    calendar_of,
    in_days,
    on_day,
    weeks_to,
    whole_times,
)
from core.steps.formulas.operands import Operand, counted, flag
from core.table.calendar_words import MONTHS

_UNITS = {
    **dict.fromkeys(["d", "day", "days"], "day"),
    **dict.fromkeys(["w", "week", "weeks"], "week"),
    **dict.fromkeys(["m", "month", "months"], "month"),
    **dict.fromkeys(["q", "quarter", "quarters"], "quarter"),
    **dict.fromkeys(["y", "year", "years"], "year"),
}
_MONTHS_IN = {"month": 1, "quarter": MONTHS_IN_A_QUARTER, "year": MONTHS}


def add(builder: Builder, left: Operand, right: Operand) -> Operand:
    """A sum of numbers, or a date some days later."""
    if left.kind == right.kind == "date":
        text = Text("Two dates cannot be added. Subtract them for the days between them, or add a number of days.")
        raise left.span.through(right.span).mistake(text)
    if right.kind == "date":
        return add(builder, right, left)
    if left.kind == "date":
        return on_day(builder, arithmetic.add(builder, in_days(left), right), left.dates_of)
    if left.kind == right.kind == "text" and None in (left.constant, right.constant):
        raise left.span.through(right.span).mistake(Text("Texts cannot be added. Join them with &."))
    return arithmetic.add(builder, left, right)


def subtract(builder: Builder, left: Operand, right: Operand) -> Operand:
    """A difference of numbers, the days between two dates, or a date some days earlier."""
    is_written_date = isinstance(right.constant, str) and arithmetic.number_in(right.constant) is None
    if right.kind == "date" or (left.kind == "date" and is_written_date):
        return days_between(builder, left, right)
    if left.kind == "date":
        return on_day(builder, arithmetic.subtract(builder, in_days(left), as_number(right)), left.dates_of)
    return arithmetic.subtract(builder, left, right)


def days_between(builder: Builder, end: Operand, start: Operand) -> Operand:
    return counted(sql.minus(as_date(end).node, as_date(start).node))


def difference(builder: Builder, *arguments: Operand) -> Operand:
    """With the unit last, as in a spreadsheet, it counts the periods that are complete. With the unit first, as in
    Tableau and in databases, it counts the turns of the calendar: from 31 December to 1 January is a year.
    """
    if len(arguments) == 2:
        return days_between(builder, arguments[1], arguments[0])
    unit = _UNITS.get(str(arguments[0].constant).lower())
    if unit is not None:
        return _turns(builder, arguments[1], arguments[2], unit)
    start, end, last = arguments
    unit = _UNITS.get(str(last.constant).lower())
    if unit is None:
        meant = start if start.kind == "text" and last.kind == "date" else last
        raise meant.span.mistake(Text('The unit must be "day", "week", "month", "quarter" or "year", in quotes.'))
    return _complete_periods(builder, start, end, unit)


def _turns(builder: Builder, start: Operand, end: Operand, unit: str) -> Operand:
    def period_of(date: Operand) -> Node:
        if unit == "day":
            return as_date(date).node
        if unit == "week":
            return weeks_to(as_date(date).node, FROM_SUNDAY)
        return whole_times(calendar_of(builder, date).months, _MONTHS_IN[unit])

    return counted(sql.minus(period_of(end), period_of(start)))


def _complete_periods(builder: Builder, start: Operand, end: Operand, unit: str) -> Operand:
    """Negative if the end comes first."""
    if unit == "day":
        return days_between(builder, end, start)
    if unit == "week":
        return _towards_zero(builder.once(days_between(builder, end, start).node), DAYS_IN_A_WEEK)
    first = calendar_of(builder, start)
    last = calendar_of(builder, end)
    months = sql.minus(last.months, first.months)
    days = builder.once(sql.minus(last.day, first.day))
    zero = sql.whole(0)
    is_short = sql.all_of(sql.below(zero, months), sql.below(days, zero))
    is_short_backwards = sql.all_of(sql.below(months, zero), sql.below(zero, days))
    complete = sql.plus(sql.minus(months, flag(is_short)), flag(is_short_backwards))
    return _towards_zero(builder.once(complete), _MONTHS_IN[unit])


def _towards_zero(value: Node, size: int) -> Operand:
    return counted(sql.times(sql.call("SIGN", value), whole_times(arithmetic.absolute(value), size)))

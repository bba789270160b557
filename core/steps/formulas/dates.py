"""The calendar, by arithmetic on days since 1970: no two databases have the same date functions.

Years are counted from March, which puts the leap day last and gives the months a pattern of 153 days in five.
"""

import datetime
import math
from dataclasses import replace
from typing import NamedTuple

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic
from core.steps.formulas.arithmetic import as_number, floor
from core.steps.formulas.building import Builder
from core.steps.formulas.operands import WHOLE_SIZE, Operand, Size, double, flag, number, numeric, wrong_kind
from core.steps.formulas.rounding import whole_part
from core.table.calendar_words import MONTHS
from core.table.written_dates import read_date

_EPOCH = datetime.date(1970, 1, 1)
#: From 1 March of the year 0.
_DAYS_TO_1970 = 719_468
_DAYS_IN_400_YEARS = 146_097
_DAYS_IN_4_YEARS = 1_461
_DAYS_IN_5_MONTHS = 153
_DAYS_IN_A_WEEK = 7
_MONTHS_IN_A_QUARTER = 3
#: By WEEKDAY's second value, as in a spreadsheet: the number of the week's first day, and the days from that to a
#: Thursday, which 1 January 1970 was.
_WEEKS = {1: (1, 4), 2: (1, 3), 3: (0, 3)}
#: More months than a billion are no date, and their days would leave the whole numbers that a double holds.
_PLAUSIBLE_MONTHS = Size(-math.inf, 9)
_UNITS = {
    **dict.fromkeys(["d", "day", "days"], "day"),
    **dict.fromkeys(["w", "week", "weeks"], "week"),
    **dict.fromkeys(["m", "month", "months"], "month"),
    **dict.fromkeys(["q", "quarter", "quarters"], "quarter"),
    **dict.fromkeys(["y", "year", "years"], "year"),
}
_MONTHS_IN = {"month": 1, "quarter": _MONTHS_IN_A_QUARTER, "year": MONTHS}


class Calendar(NamedTuple):
    """Where a date lies."""

    #: Since January of the year 0. It may be repeated.
    months: Node
    day: Node

    @property
    def year(self) -> Node:
        return _whole_times(self.months, MONTHS)

    @property
    def month(self) -> Node:
        return sql.shifted(_rest(self.months, MONTHS), 1)

    @property
    def quarter(self) -> Node:
        return sql.shifted(_whole_times(_rest(self.months, MONTHS), _MONTHS_IN_A_QUARTER), 1)


def day_of(date: datetime.date) -> float:
    return float((date - _EPOCH).days)


def fixed_date(day: float) -> Operand:
    return replace(number(day), kind="date", size=WHOLE_SIZE)


def as_date(operand: Operand) -> Operand:
    if operand.kind in ("date", "blank"):
        return replace(operand, kind="date")
    if isinstance(operand.constant, str) and operand.namesake is None:
        return replace(fixed_date(_day_written(operand)), span=operand.span)
    raise wrong_kind(operand, "date")


def _day_written(operand: Operand) -> float:
    """A saved formula must mean the same day everywhere, so 01/02/2024 is refused."""
    mistake = operand.span.mistake(
        Text('{part} is not a clear date: write it as "2024-01-31".', part=operand.span.shown)
    )
    written = read_date(str(operand.constant))
    if written is None or written.day is None:
        raise mistake
    month = written.month
    day = written.day
    if written.may_be_swapped and month > MONTHS:
        month = written.day
        day = written.month
    elif written.may_be_swapped and day <= MONTHS and day != month and "." not in written.text:
        raise mistake
    try:
        return day_of(datetime.date(written.full_year, month, day))
    except ValueError:
        raise operand.span.mistake(Text("There is no such day as {part}.", part=operand.span.shown)) from None


def _whole_times(value: Node, size: int) -> Node:
    return floor(sql.divided(value, number(float(size)).node))


def _rest(value: Node, size: int) -> Node:
    return sql.minus(value, _scaled(_whole_times(value, size), size))


def _scaled(value: Node, factor: int, then_plus: int = 0) -> Node:
    return sql.shifted(sql.times(sql.number(factor), value), then_plus)


def _days_before_month(since_march: Node) -> Node:
    return _whole_times(_scaled(since_march, _DAYS_IN_5_MONTHS, 2), 5)


def _days_before_year(year: Node) -> Node:
    """If every fourth year were a leap year."""
    return _whole_times(_scaled(year, _DAYS_IN_4_YEARS), 4)


def _dropped_leap_days(century: Node) -> Node:
    return _whole_times(_scaled(century, 3, 3), 4)


def calendar_of(builder: Builder, date: Operand) -> Calendar:
    days = sql.shifted(builder.once(as_date(date).node), _DAYS_TO_1970)
    century = _whole_times(_scaled(days, 4, 3), _DAYS_IN_400_YEARS)
    even_days = builder.once(sql.plus(days, _dropped_leap_days(century)))
    year = _whole_times(_scaled(even_days, 4, 3), _DAYS_IN_4_YEARS)
    day_of_year = builder.once(sql.minus(even_days, _days_before_year(year)))
    since_march = _whole_times(_scaled(day_of_year, 5, 2), _DAYS_IN_5_MONTHS)
    return Calendar(
        months=builder.once(sql.plus(_scaled(year, MONTHS, 2), since_march)),
        day=sql.shifted(sql.minus(day_of_year, _days_before_month(since_march)), 1),
    )


def _count(node: Node) -> Operand:
    return numeric(double(node), WHOLE_SIZE)


def year(builder: Builder, date: Operand) -> Operand:
    return _count(calendar_of(builder, date).year)


def quarter(builder: Builder, date: Operand) -> Operand:
    return _count(calendar_of(builder, date).quarter)


def month(builder: Builder, date: Operand) -> Operand:
    return _count(calendar_of(builder, date).month)


def day(builder: Builder, date: Operand) -> Operand:
    return _count(calendar_of(builder, date).day)


def weekday(builder: Builder, date: Operand, week: Operand | None = None) -> Operand:
    if week is not None and week.constant not in _WEEKS:
        text = Text("Write 1 for weeks from Sunday = 1, 2 for Monday = 1, or 3 for Monday = 0.")
        raise week.span.mistake(text)
    first, to_thursday = _WEEKS[1 if week is None else int(week.constant or 0)]
    days = sql.shifted(builder.once(as_date(date).node), to_thursday)
    return _count(sql.shifted(_rest(days, _DAYS_IN_A_WEEK), first))


def on_day(builder: Builder, days: Operand, dates_of: str | None = None) -> Operand:
    """The date in which a number of days since 1970 falls. Blank outside the years 1 to 9999."""
    value = builder.once(whole_part(builder, days).node)
    is_date = sql.between(value, sql.number(day_of(datetime.date.min)), sql.number(day_of(datetime.date.max)))
    return Operand(node=sql.when(is_date, value), kind="date", size=WHOLE_SIZE, dates_of=dates_of)


def date_from(builder: Builder, *parts: Operand) -> Operand:
    """As in a spreadsheet, month 13 is January of the next year, and day 0 is the last of the month before."""
    if len(parts) == 1:
        return as_date(parts[0])
    years, months, days = (whole_part(builder, part) for part in parts)
    all_months = arithmetic.add(builder, arithmetic.multiply(builder, years, number(float(MONTHS))), months)
    since_march = builder.once(sql.shifted(arithmetic.within(builder, all_months, _PLAUSIBLE_MONTHS).node, -3))
    march_year = builder.once(_whole_times(since_march, MONTHS))
    to_year = sql.minus(_days_before_year(march_year), _dropped_leap_days(_whole_times(march_year, 100)))
    to_month = sql.plus(to_year, _days_before_month(_rest(since_march, MONTHS)))
    before_month = numeric(sql.shifted(to_month, -_DAYS_TO_1970 - 1), WHOLE_SIZE)
    dates_of = next((part.dates_of for part in parts if part.dates_of), None)
    return on_day(builder, arithmetic.add(builder, before_month, days), dates_of)


def in_days(date: Operand) -> Operand:
    return numeric(as_date(date).node, WHOLE_SIZE)


def add(builder: Builder, left: Operand, right: Operand) -> Operand:
    """A sum of numbers, or a date some days later."""
    if left.kind == right.kind == "date":
        text = Text("Two dates cannot be added. Subtract them for the days between them, or add a number of days.")
        raise left.span.through(right.span).mistake(text)
    if right.kind == "date":
        return add(builder, right, left)
    if left.kind == "date":
        return on_day(builder, arithmetic.add(builder, in_days(left), right), left.dates_of)
    if left.kind == "text" and left.constant is None:
        raise left.span.mistake(
            Text("{part} is a text, which cannot be added. Join texts with &.", part=left.span.shown)
        )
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
    return numeric(sql.minus(as_date(end).node, as_date(start).node), WHOLE_SIZE)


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
            _, to_thursday = _WEEKS[1]
            return _whole_times(sql.shifted(as_date(date).node, to_thursday), _DAYS_IN_A_WEEK)
        return _whole_times(calendar_of(builder, date).months, _MONTHS_IN[unit])

    return _count(sql.minus(period_of(end), period_of(start)))


def _complete_periods(builder: Builder, start: Operand, end: Operand, unit: str) -> Operand:
    """Negative if the end comes first."""
    if unit == "day":
        return days_between(builder, end, start)
    if unit == "week":
        return _towards_zero(builder.once(days_between(builder, end, start).node), _DAYS_IN_A_WEEK)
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
    return _count(sql.times(sql.call("SIGN", value), _whole_times(arithmetic.absolute(value), size)))

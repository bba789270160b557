"""The calendar, by arithmetic on days since 1970: no two databases have the same date functions.

Years are counted from March, which puts the leap day last and gives the months a pattern of 153 days in five.
"""

import datetime
import math
import re
from dataclasses import replace
from typing import NamedTuple

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic
from core.steps.formulas.arithmetic import floor
from core.steps.formulas.building import Builder
from core.steps.formulas.operands import WHOLE_SIZE, Operand, Size, counted, number, numeric, wrong_kind
from core.steps.formulas.rounding import round_down, whole_part
from core.table.calendar_words import MONTHS
from core.table.written_dates import read_date

_EPOCH = datetime.date(1970, 1, 1)
#: From 1 March of the year 0.
_DAYS_TO_1970 = 719_468
_DAYS_IN_400_YEARS = 146_097
_DAYS_IN_4_YEARS = 1_461
_DAYS_IN_5_MONTHS = 153
DAYS_IN_A_WEEK = 7
MONTHS_IN_A_QUARTER = 3
#: More months than a billion are no date, and their days would leave the whole numbers that a double holds.
_PLAUSIBLE_MONTHS = Size(-math.inf, 9)


class Week(NamedTuple):
    first_number: int
    #: The days from its first to its Thursday, which 1 January 1970 was.
    to_thursday: int


FROM_SUNDAY = Week(first_number=1, to_thursday=4)
_FROM_MONDAY = Week(first_number=1, to_thursday=3)
#: By the second value of WEEKDAY and WEEKNUM, as in a spreadsheet.
_WEEKS: dict[object, Week] = {1: FROM_SUNDAY, 2: _FROM_MONDAY, 3: _FROM_MONDAY._replace(first_number=0)}


class Calendar(NamedTuple):
    """Where a date lies."""

    #: Since January of the year 0. It may be repeated.
    months: Node
    day: Node

    @property
    def year(self) -> Node:
        return whole_times(self.months, MONTHS)

    @property
    def month(self) -> Node:
        return sql.shifted(_rest(self.months, MONTHS), 1)

    @property
    def quarter(self) -> Node:
        return sql.shifted(whole_times(_rest(self.months, MONTHS), MONTHS_IN_A_QUARTER), 1)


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
        date = datetime.date(written.full_year, month, day)
    except ValueError:
        raise operand.span.mistake(Text("There is no such day as {part}.", part=operand.span.shown)) from None
    if re.search("[1-9]", written.rest):
        text = Text(
            '{part} has a time of day, but to a formula a date is a whole day: write "{date}".',
            part=operand.span.shown,
            date=date.isoformat(),
        )
        raise operand.span.mistake(text)
    return day_of(date)


def whole_times(value: Node, size: int) -> Node:
    return floor(sql.divided(value, number(float(size)).node))


def _rest(value: Node, size: int) -> Node:
    return sql.minus(value, _scaled(whole_times(value, size), size))


def _scaled(value: Node, factor: int, then_plus: int = 0) -> Node:
    return sql.shifted(sql.times(sql.number(factor), value), then_plus)


def _days_before_month(since_march: Node) -> Node:
    return whole_times(_scaled(since_march, _DAYS_IN_5_MONTHS, 2), 5)


def _days_before_year(year: Node) -> Node:
    """If every fourth year were a leap year."""
    return whole_times(_scaled(year, _DAYS_IN_4_YEARS), 4)


def _dropped_leap_days(century: Node) -> Node:
    return whole_times(_scaled(century, 3, 3), 4)


def calendar_of(builder: Builder, date: Operand) -> Calendar:
    days = sql.shifted(builder.once(as_date(date).node), _DAYS_TO_1970)
    century = whole_times(_scaled(days, 4, 3), _DAYS_IN_400_YEARS)
    even_days = builder.once(sql.plus(days, _dropped_leap_days(century)))
    year = whole_times(_scaled(even_days, 4, 3), _DAYS_IN_4_YEARS)
    day_of_year = builder.once(sql.minus(even_days, _days_before_year(year)))
    since_march = whole_times(_scaled(day_of_year, 5, 2), _DAYS_IN_5_MONTHS)
    return Calendar(
        months=builder.once(sql.plus(_scaled(year, MONTHS, 2), since_march)),
        day=sql.shifted(sql.minus(day_of_year, _days_before_month(since_march)), 1),
    )


def year(builder: Builder, date: Operand) -> Operand:
    return counted(calendar_of(builder, date).year)


def quarter(builder: Builder, date: Operand) -> Operand:
    return counted(calendar_of(builder, date).quarter)


def month(builder: Builder, date: Operand) -> Operand:
    return counted(calendar_of(builder, date).month)


def day(builder: Builder, date: Operand) -> Operand:
    return counted(calendar_of(builder, date).day)


def _week_chosen(choice: Operand | None) -> Week:
    if choice is None:
        return FROM_SUNDAY
    if choice.constant not in _WEEKS:
        raise choice.span.mistake(Text("Write 1 for weeks that start on Sunday, or 2 for Monday."))
    return _WEEKS[choice.constant]


def weeks_to(days: Node, week: Week) -> Node:
    """Since that of 1 January 1970."""
    return whole_times(sql.shifted(days, week.to_thursday), DAYS_IN_A_WEEK)


def weekday(builder: Builder, date: Operand, choice: Operand | None = None) -> Operand:
    week = _week_chosen(choice)
    days = sql.shifted(builder.once(as_date(date).node), week.to_thursday)
    return counted(sql.shifted(_rest(days, DAYS_IN_A_WEEK), week.first_number))


def week_number(builder: Builder, date: Operand, choice: Operand | None = None) -> Operand:
    """1 January is in week 1."""
    week = _week_chosen(choice)
    date = builder.repeatable(as_date(date))
    new_year = _new_year(builder, calendar_of(builder, date))
    return counted(sql.shifted(sql.minus(weeks_to(date.node, week), weeks_to(new_year, week)), 1))


def iso_week(builder: Builder, date: Operand) -> tuple[Node, Node]:
    """Its year and its number. By ISO 8601, a week starts on Monday, and belongs to the year of its Thursday."""
    thursday = builder.once(_scaled(weeks_to(as_date(date).node, _FROM_MONDAY), DAYS_IN_A_WEEK))
    calendar = calendar_of(builder, Operand(node=thursday, kind="date"))
    weeks_before = whole_times(sql.minus(thursday, _new_year(builder, calendar)), DAYS_IN_A_WEEK)
    return calendar.year, builder.once(sql.shifted(weeks_before, 1))


def iso_week_number(builder: Builder, date: Operand) -> Operand:
    _, week = iso_week(builder, date)
    return counted(week)


def _new_year(builder: Builder, calendar: Calendar) -> Node:
    return builder.once(_first_day(builder, _scaled(calendar.year, MONTHS)))


def _first_day(builder: Builder, months: Node) -> Node:
    """Of the month that comes so many after January of the year 0."""
    since_march = builder.once(sql.shifted(months, -2))
    march_year = whole_times(since_march, MONTHS)
    to_year = sql.minus(_days_before_year(march_year), _dropped_leap_days(whole_times(since_march, 100 * MONTHS)))
    to_month = sql.plus(to_year, _days_before_month(_rest(since_march, MONTHS)))
    return sql.shifted(to_month, -_DAYS_TO_1970)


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
    first = _first_day(builder, sql.shifted(arithmetic.within(builder, all_months, _PLAUSIBLE_MONTHS).node, -1))
    return on_day(builder, arithmetic.add(builder, counted(sql.shifted(first, -1)), days))


def _months_later(builder: Builder, calendar: Calendar, months: Operand) -> Node:
    """Since January of the year 0. As in a spreadsheet, a part of a month is cut off."""
    count = arithmetic.within(builder, round_down(builder, months), _PLAUSIBLE_MONTHS)
    return builder.once(sql.plus(calendar.months, count.node))


def _last_day(builder: Builder, months: Node) -> Node:
    return sql.shifted(_first_day(builder, sql.shifted(months, 1)), -1)


def end_of_month(builder: Builder, date: Operand, months: Operand | None = None) -> Operand:
    calendar = calendar_of(builder, date)
    later = calendar.months if months is None else _months_later(builder, calendar, months)
    return on_day(builder, counted(_last_day(builder, later)))


def months_after(builder: Builder, date: Operand, months: Operand) -> Operand:
    """The same day of the month, or the last of a month that is too short."""
    calendar = calendar_of(builder, date)
    later = _months_later(builder, calendar, months)
    same_day = builder.once(sql.plus(_first_day(builder, later), sql.shifted(calendar.day, -1)))
    last_day = builder.once(_last_day(builder, later))
    return on_day(builder, counted(sql.when(sql.below(last_day, same_day), last_day, same_day)))


def in_days(date: Operand) -> Operand:
    return numeric(as_date(date).node, WHOLE_SIZE, is_whole=True)

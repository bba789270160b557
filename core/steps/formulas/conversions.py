"""Numbers and dates as text, and text as a number, without the casts on which databases differ."""

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.steps.formulas.arithmetic import absolute, as_number, at_most, floor, is_zero
from core.steps.formulas.building import Builder
from core.steps.formulas.dates import Calendar, calendar_of, iso_week
from core.steps.formulas.operands import Operand, Size, caseless, double, numeric

#: The decimals that a number keeps as text. With more, an amount in the billions would show a double's noise.
_DECIMALS = 6
#: A larger number does not fit a BIGINT, and is blank as text.
_LARGEST_WRITTEN = 9e18
#: A longer text is not read as a number, so that no cast can overflow.
_LONGEST_NUMBER = 40


def _digits(whole: Node) -> Node:
    return sql.cast(sql.cast(whole, "BIGINT"), "TEXT")


def _padded(whole: Node, width: int) -> Node:
    return sql.part_of(_digits(sql.shifted(whole, 10**width)), 2, width)


def number_as_text(builder: Builder, operand: Operand) -> Node:
    """From whole numbers alone: databases print the double 5 as 5, 5.0 or 5e0."""
    value = builder.once(operand.node)
    size = builder.once(sql.when(sql.below(absolute(value), sql.number(_LARGEST_WRITTEN)), absolute(value)))
    scale = sql.number(10**_DECIMALS)
    parts = builder.once(floor(sql.shifted(sql.times(sql.minus(size, floor(size)), scale), 0.5)))
    carried = floor(sql.divided(parts, double(scale)))
    whole = sql.plus(floor(size), carried)
    decimals = sql.minus(parts, sql.times(carried, scale))

    space = builder.string(" ")
    zero = builder.string("0")
    nothing = builder.string("")
    # Not every database can trim anything but spaces.
    spaced = sql.call("REPLACE", builder.once(_padded(decimals, _DECIMALS)), zero, space)
    fraction = sql.joined(builder.string("."), sql.call("REPLACE", sql.call("RTRIM", spaced), space, zero))
    is_negative = sql.all_of(sql.below(value, sql.whole(0)), sql.below(sql.whole(0), sql.plus(floor(size), parts)))
    return sql.joined(
        sql.when(is_negative, builder.string("-"), nothing),
        _digits(whole),
        sql.when(is_zero(decimals), nothing, fraction),
    )


def date_as_text(builder: Builder, date: Operand) -> Operand:
    calendar = calendar_of(builder, date)
    day = builder.once(calendar.day)
    return caseless(sql.joined(_month_as_text(builder, calendar), builder.string("-"), _padded(day, 2)))


def _month_as_text(builder: Builder, calendar: Calendar) -> Node:
    return sql.joined(_padded(calendar.year, 4), builder.string("-"), _padded(calendar.month, 2))


def year_and_month(builder: Builder, date: Operand) -> Operand:
    return caseless(_month_as_text(builder, calendar_of(builder, date)))


def year_and_quarter(builder: Builder, date: Operand) -> Operand:
    calendar = calendar_of(builder, date)
    return _with_letter(builder, calendar.year, "Q", _digits(builder.once(calendar.quarter)))


def year_and_week(builder: Builder, date: Operand) -> Operand:
    year, week = iso_week(builder, date)
    return _with_letter(builder, year, "W", _padded(week, 2))


def _with_letter(builder: Builder, year: Node, letter: str, digits: Node) -> Operand:
    def with_mark(mark: str) -> Node:
        return sql.joined(_padded(year, 4), builder.string(mark), digits)

    return Operand(node=with_mark(f"-{letter}"), kind="text", key=with_mark(f"-{letter.lower()}"))


def number_from(builder: Builder, operand: Operand) -> Operand:
    """Digits, with at most a minus and a point. Most databases would fail the query on casting anything else."""
    if operand.kind != "text" or operand.constant is not None:
        return as_number(operand)
    text = builder.once(exp.Trim(this=operand.node))
    marks = text
    for digit in "0123456789":
        marks = sql.call("REPLACE", marks, builder.string(digit), builder.string(""))
    # SQL Server takes a space for an empty text.
    marks = builder.once(sql.call("REPLACE", marks, builder.string(" "), builder.string("_")))
    is_unsigned = sql.is_among(marks, [builder.string(""), builder.string(".")])
    is_signed = sql.all_of(
        sql.is_among(marks, [builder.string("-"), builder.string("-.")]),
        sql.equal(sql.part_of(text, 1, 1), builder.string("-")),
    )
    is_number = sql.all_of(
        sql.any_of(is_unsigned, is_signed),
        sql.below(exp.Length(this=marks), exp.Length(this=text)),
        at_most(exp.Length(this=text), sql.whole(_LONGEST_NUMBER)),
    )
    return numeric(double(sql.when(is_number, text)), Size(-_LONGEST_NUMBER, _LONGEST_NUMBER))

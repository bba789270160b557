"""Arithmetic that gives a finite number or a blank, in every database.

PostgreSQL, MySQL and SQL Server fail the whole query on an overflow, and PostgreSQL on an underflow too. So an operand
that could cause one is first made blank, or 0. The guard stands inside the operation, never around it: a database may
work out both arms of a CASE.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.steps.formulas.building import Builder
from core.steps.formulas.operands import (
    ANY_SIZE,
    Operand,
    Size,
    double,
    flag,
    number,
    numeric,
    widest,
    wrong_kind,
)

#: No product goes beyond this power of ten, or below its inverse. A double reaches 308, which leaves room for sums.
MOST_POWER = 300
#: A factor that stays below this power of ten keeps all its values, and the other has the room that is left. Beyond
#: it, that would be too little for ordinary numbers, so each has half.
_MOST_KEPT = 250
#: Two numbers up to this power of ten can still be added.
_MOST_POWER_IN_A_SUM = 307
#: A difference is 0, or at least the last of its operands' 16 digits.
_DIGITS = 17
#: The natural logarithm of 10 to the MOST_POWER, rounded down.
_MOST_EXPONENT = 690
#: About four times a double's last place. A value so near to a whole number is taken to be it, as in a spreadsheet.
SLACK = 2**-50

_WRITTEN_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def number_in(text: str) -> float | None:
    """The number that a text such as "5" spells, if a database can hold it."""
    if not _WRITTEN_NUMBER.fullmatch(text.strip()):
        return None
    value = float(text)
    is_held = value == 0 or 1e-307 <= abs(value) < math.inf
    return value if is_held else None


def as_number(operand: Operand) -> Operand:
    """A condition counts as 1 or 0."""
    if operand.kind in ("number", "blank"):
        return replace(operand, kind="number")
    if operand.kind == "condition":
        return replace(numeric(double(flag(operand.node)), Size(0, 0)), span=operand.span)
    # "2024" may be the name of a column, which is then what was meant.
    if isinstance(operand.constant, str) and operand.namesake is None:
        value = number_in(operand.constant)
        if value is not None:
            return replace(number(value), span=operand.span)
    raise wrong_kind(operand, "number")


def absolute(node: Node) -> Node:
    return sql.call("ABS", node)


def floor(node: Node) -> Node:
    """Of a value below 2^63: Spark's is an integer."""
    return sql.call("FLOOR", node)


def at_most(left: Node, right: Node) -> Node:
    return exp.LTE(this=left, expression=right)


def is_zero(node: Node) -> Node:
    return sql.equal(node, sql.whole(0))


def unless_zero(node: Node) -> Node:
    return sql.call("NULLIF", node, sql.whole(0))


def ten_to(power: float) -> Node:
    return sql.number(float(f"1e{int(power)}"))


def within(builder: Builder, operand: Operand, room: Size) -> Operand:
    """Blank where it is too large for the room, and 0 where it is too small."""
    may_be_small = operand.size.least < room.least
    may_be_large = operand.size.most > room.most
    if not may_be_small and not may_be_large:
        return operand
    value = builder.once(operand.node)
    zeroing = [(sql.below(absolute(value), ten_to(room.least)), sql.whole(0))] if may_be_small else []
    if may_be_large:
        node = sql.case([*zeroing, (at_most(absolute(value), ten_to(room.most)), value)])
    else:
        node = sql.case(zeroing, value)
    return numeric(node, _overlap(operand.size, room), is_whole=operand.is_whole)


def _overlap(size: Size, room: Size) -> Size:
    return Size(max(size.least, room.least), min(size.most, room.most))


def _shares(left: float, right: float) -> tuple[float, float]:
    """The powers of ten that two factors may reach, given those that they could."""
    if min(left, right) <= 0 or left + right <= MOST_POWER:
        return math.inf, math.inf
    smaller = math.ceil(min(left, right))
    kept = smaller if smaller <= _MOST_KEPT else MOST_POWER // 2
    return (kept, MOST_POWER - kept) if left < right else (MOST_POWER - kept, kept)


def _rooms(left: Size, right: Size) -> list[Size]:
    """For two factors, so that their product is neither too large nor too small."""
    depths = _shares(-left.least, -right.least)
    heights = _shares(left.most, right.most)
    return [Size(-depth, height) for depth, height in zip(depths, heights, strict=True)]


def _inverse(size: Size) -> Size:
    return Size(-size.most, -size.least)


def _of_product(left: Size, right: Size) -> Size:
    return Size(left.least + right.least, left.most + right.most)


def fit_to_add(builder: Builder, operand: Operand) -> Operand:
    if operand.size.most <= _MOST_POWER_IN_A_SUM:
        return operand
    return within(builder, operand, Size(-math.inf, MOST_POWER))


def _summed(builder: Builder, operator: Callable[[Node, Node], Node], left: Operand, right: Operand) -> Operand:
    left = fit_to_add(builder, as_number(left))
    right = fit_to_add(builder, as_number(right))
    is_whole = left.is_whole and right.is_whole
    least, most = widest(left.size, right.size)
    gap = abs(left.size.most - right.size.most)
    size = Size(0 if is_whole else max(least - _DIGITS, ANY_SIZE.least), most + math.log10(1 + 10**-gap))
    return numeric(operator(left.node, right.node), size, is_whole=is_whole)


def add(builder: Builder, left: Operand, right: Operand) -> Operand:
    return _summed(builder, sql.plus, left, right)


def subtract(builder: Builder, left: Operand, right: Operand) -> Operand:
    return _summed(builder, sql.minus, left, right)


def negate(operand: Operand) -> Operand:
    operand = as_number(operand)
    if isinstance(operand.constant, float):
        return number(0 - operand.constant)
    return numeric(sql.minus(sql.whole(0), operand.node), operand.size)


def multiply(builder: Builder, left: Operand, right: Operand) -> Operand:
    left = as_number(left)
    right = as_number(right)
    left_room, right_room = _rooms(left.size, right.size)
    first = within(builder, left, left_room)
    second = within(builder, right, right_room)
    is_whole = left.is_whole and right.is_whole
    return numeric(sql.times(first.node, second.node), _of_product(first.size, second.size), is_whole=is_whole)


def divide(builder: Builder, left: Operand, right: Operand) -> Operand:
    left = as_number(left)
    right = as_number(right)
    left_room, right_room = _rooms(left.size, _inverse(right.size))
    dividend = within(builder, left, left_room)
    divisor = within(builder, right, _inverse(right_room))
    by = divisor.node if divisor.constant else unless_zero(divisor.node)
    return numeric(sql.divided(dividend.node, by), _of_product(dividend.size, _inverse(divisor.size)))


def size_of(builder: Builder, operand: Operand) -> Operand:
    operand = as_number(operand)
    return numeric(absolute(operand.node), operand.size)


def sign(builder: Builder, operand: Operand) -> Operand:
    return numeric(double(sql.call("SIGN", as_number(operand).node)), Size(0, 0))


def square_root(builder: Builder, operand: Operand) -> Operand:
    operand = as_number(operand)
    value = builder.once(operand.node)
    root = sql.call("SQRT", sql.when(at_most(sql.whole(0), value), value))
    return numeric(root, Size(operand.size.least / 2, operand.size.most / 2))


def natural_logarithm(builder: Builder, operand: Operand) -> Operand:
    value = builder.once(as_number(operand).node)
    # It is at least a double's last place from 0, and at most 745.
    return numeric(exp.Ln(this=sql.when(sql.below(sql.whole(0), value), value)), Size(-_DIGITS, 3))


def logarithm(builder: Builder, operand: Operand, base: Operand | None = None) -> Operand:
    """From LN, which alone is the same everywhere. The quotient is mended where it would make LOG(1000) 2.999…"""
    base = base or number(10.0)
    quotient = divide(builder, natural_logarithm(builder, operand), natural_logarithm(builder, base))
    value = builder.once(quotient.node)
    nearest = floor(sql.shifted(value, 0.5))
    is_whole = at_most(absolute(sql.minus(value, nearest)), sql.times(absolute(value), sql.number(SLACK)))
    return numeric(sql.when(is_whole, nearest, value), quotient.size)


def exponential(builder: Builder, operand: Operand) -> Operand:
    value = builder.once(as_number(operand).node)
    in_range = sql.when(at_most(absolute(value), sql.whole(_MOST_EXPONENT)), value)
    is_tiny = sql.below(value, sql.number(-_MOST_EXPONENT))
    return numeric(sql.when(is_tiny, sql.whole(0), sql.call("EXP", in_range)), Size(-MOST_POWER, MOST_POWER))


def power(builder: Builder, base: Operand, exponent: Operand) -> Operand:
    """Blank for a fraction's power of a negative number, and for a negative power of 0."""
    base = builder.repeatable(as_number(base))
    exponent = builder.repeatable(as_number(exponent))
    # The result's natural logarithm. A base of 0 has none.
    growth = builder.once(multiply(builder, exponent, natural_logarithm(builder, size_of(builder, base))).node)
    is_real = sql.any_of(sql.below(sql.whole(0), base.node), sql.equal(exponent.node, floor(exponent.node)))
    is_defined = sql.any_of(
        sql.all_of(is_real, at_most(absolute(growth), sql.whole(_MOST_EXPONENT))),
        sql.all_of(is_zero(base.node), at_most(sql.whole(0), exponent.node)),
    )
    is_tiny = sql.all_of(is_real, sql.below(growth, sql.number(-_MOST_EXPONENT)))
    raised = sql.call("POWER", sql.when(is_defined, base.node), exponent.node)
    return numeric(sql.when(is_tiny, sql.whole(0), raised), Size(-MOST_POWER, MOST_POWER))

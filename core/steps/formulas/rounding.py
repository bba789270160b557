"""Rounding as a spreadsheet does it, built from FLOOR: databases' own ROUND and MOD differ on halves and on signs.

A spreadsheet takes 2.675 for what was typed, though its double lies just below. So values are nudged by SLACK first.
"""

import math
from collections.abc import Callable
from decimal import Decimal

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.steps.formulas.arithmetic import (
    SLACK,
    absolute,
    as_number,
    at_most,
    divide,
    floor,
    multiply,
    negate,
    subtract,
    ten_to,
)
from core.steps.formulas.building import Builder
from core.steps.formulas.operands import Operand, Size, number, numeric

#: From here on, a double has no fraction.
_ALL_WHOLE = 2.0**52
#: Below this, the nudge is under a thousandth. Further up it would grow into the digits that count.
_LARGEST_NUDGED = 1e12
#: More digits than this, on either side of the point, count as this many.
_MOST_DIGITS = 30
#: A number is brought between these powers of ten before its point is moved, so that it cannot overflow.
_PLAIN = Size(-100, 100)


def clamped(value: Node, low: Node, high: Node) -> Node:
    """`value` must be one that may be repeated."""
    return sql.case([(sql.below(value, low), low), (sql.below(high, value), high)], value)


def _nudged(value: Node, by: float) -> Node:
    """Towards larger numbers if `by` is positive, on either side of 0."""
    is_nudged = sql.between(absolute(value), ten_to(_PLAIN.least), sql.number(_LARGEST_NUDGED))
    size = sql.when(is_nudged, absolute(value), sql.whole(0))
    return sql.plus(value, sql.times(size, sql.number(by)))


def _down(value: Node) -> Node:
    return floor(_nudged(value, SLACK))


def _up(value: Node) -> Node:
    return sql.minus(sql.whole(0), floor(sql.minus(sql.whole(0), _nudged(value, -SLACK))))


def _nearest(value: Node) -> Node:
    return floor(sql.shifted(_nudged(value, SLACK), 0.5))


def whole_part(builder: Builder, operand: Operand) -> Operand:
    """The largest whole number that is not above it."""
    operand = as_number(operand)
    if operand.is_whole:
        return operand
    if isinstance(operand.constant, float):
        return number(float(math.floor(operand.constant)))
    value = builder.once(operand.node)
    has_fraction = sql.below(absolute(value), sql.number(_ALL_WHOLE))
    return numeric(sql.when(has_fraction, _down(value), value), Size(0, max(operand.size.most, 0) + 1), is_whole=True)


def round_nearest(builder: Builder, operand: Operand, digits: Operand | None = None) -> Operand:
    return _to_digits(builder, operand, digits, _nearest)


def round_up(builder: Builder, operand: Operand, digits: Operand | None = None) -> Operand:
    return _to_digits(builder, operand, digits, _up)


def round_down(builder: Builder, operand: Operand, digits: Operand | None = None) -> Operand:
    return _to_digits(builder, operand, digits, _down)


def _to_digits(builder: Builder, operand: Operand, digits: Operand | None, rounded: Callable[[Node], Node]) -> Operand:
    """Rounds the size and gives the sign back, so that -2.5 goes as far from 0 as 2.5 does."""
    operand = as_number(operand)
    value = builder.once(operand.node)
    finer, coarser = _scales(builder, digits or number(0.0))
    size = clamped(absolute(value), ten_to(_PLAIN.least), ten_to(_PLAIN.most))
    scaled = builder.once(_rescaled(size, finer, coarser))
    signed = sql.times(sql.call("SIGN", value), _rescaled(rounded(scaled), coarser, finer))
    limit = sql.number(_ALL_WHOLE)
    node = sql.case([(sql.below(scaled, limit), signed), (at_most(limit, scaled), value)])
    return numeric(node, Size(-_MOST_DIGITS, max(operand.size.most, _MOST_DIGITS) + 1))


def _scales(builder: Builder, digits: Operand) -> tuple[Node | None, Node | None]:
    """What to multiply by for digits after the point, and to divide by for those before it. 0.1 would not be exact."""
    digits = as_number(digits)
    if isinstance(digits.constant, float):
        count = max(-_MOST_DIGITS, min(int(digits.constant), _MOST_DIGITS))
        scale = number(float(10 ** abs(count))).node
        return (scale, None) if count >= 0 else (None, scale)

    def scale_for(count: Node) -> Node:
        power = floor(clamped(count, sql.whole(0), sql.whole(_MOST_DIGITS)))
        return builder.once(sql.call("POWER", number(10.0).node, power))

    given = builder.once(digits.node)
    return scale_for(given), scale_for(sql.minus(sql.whole(0), given))


def _rescaled(value: Node, times: Node | None, by: Node | None) -> Node:
    if times is not None:
        value = sql.times(value, times)
    return value if by is None else sql.divided(value, by)


def multiple_below(builder: Builder, operand: Operand, step: Operand | None = None) -> Operand:
    if step is None:
        return whole_part(builder, operand)
    step = builder.repeatable(as_number(step))
    multiple = multiply(builder, whole_part(builder, divide(builder, operand, step)), step)
    if not isinstance(step.constant, float) or step.constant.is_integer():
        return multiple
    # Three times 0.1 is not quite 0.3.
    decimals = -int(Decimal(repr(step.constant)).as_tuple().exponent)
    return round_nearest(builder, multiple, number(float(decimals)))


def multiple_above(builder: Builder, operand: Operand, step: Operand | None = None) -> Operand:
    return negate(multiple_below(builder, negate(operand), step))


def remainder(builder: Builder, dividend: Operand, divisor: Operand) -> Operand:
    """With the divisor's sign. Blank where the quotient is so large that nothing is known of what remains."""
    dividend = builder.repeatable(as_number(dividend))
    divisor = builder.repeatable(as_number(divisor))
    times = builder.repeatable(whole_part(builder, divide(builder, dividend, divisor)))
    rest = builder.repeatable(subtract(builder, dividend, multiply(builder, times, divisor)))
    noise = multiply(builder, numeric(absolute(dividend.node), dividend.size), number(SLACK))
    count = absolute(times.node)
    is_noise = sql.all_of(sql.below(count, sql.number(_LARGEST_NUDGED)), at_most(absolute(rest.node), noise.node))
    is_known = sql.below(count, sql.number(2 * _ALL_WHOLE))
    return numeric(sql.case([(is_noise, sql.whole(0)), (is_known, rest.node)]), rest.size)

"""A sum in which 0.1 + 0.2 - 0.3 is zero, in any order of the lines, in databases that have no exact decimals too.

Each value is split into a coarse part, whose sum has no error, and a rest that is too small for its error to show. What
is left is the error of writing each value as a double, and rounding the sum takes that away.
"""

import math
from collections.abc import Callable

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.stages import Stages

#: A coarse part is a whole number of so many parts of 1. Their sum is exact up to 8e12, past which cents are lost in
#: any case. With more parts that bound would fall, and with fewer the rests of a long sum of prices would show.
_PARTS = 1024
#: The sum is rounded to so many digits of the sum of the values' sizes. A 15th would take in the error of a value that
#: is itself a product, such as quantity × price × discount.
_DIGITS = 14
#: Keeps the logarithm from a size of 0, and the scale within a double.
_LEAST_SIZE = 1e-280


def sum_of(value: Node, lines: Stages, add_up: Callable[[Node], Node]) -> Node:
    """NULL if there is no value. `add_up` gives the plain sum of a column of the lines."""
    coarse = _rounded(value, sql.number(_PARTS))
    coarse_sum = add_up(lines.define_once("coarse", sql.cast(coarse, "DOUBLE")))
    rest_sum = add_up(lines.define_once("rest", sql.minus(value, coarse)))
    size = sql.shifted(add_up(lines.define_once("size", exp.Abs(this=value))), _LEAST_SIZE)
    first_digit = exp.Floor(this=sql.divided(exp.Ln(this=size), sql.number(math.log(10))))
    scale = sql.call("POWER", sql.number(10), sql.minus(sql.whole(_DIGITS - 1), first_digit))
    return _rounded(sql.plus(coarse_sum, rest_sum), scale)


def _rounded(value: Node, scale: Node) -> Node:
    return sql.divided(exp.Floor(this=sql.shifted(sql.times(value, scale), 0.5)), scale)

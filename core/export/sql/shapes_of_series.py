"""Scales each row of a series by its own level, as `Shape.prepared` does."""

from collections.abc import Sequence

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.stages import Stages
from core.prepare.features import Amount
from core.prepare.joints.shape import Shape


def prepared_shape(shape: Shape, values: Sequence[Node], amounts: Sequence[Amount], stages: Stages) -> list[Node]:
    filled = _filled(shape, values, stages)
    size = stages.define("size", _mean([sql.call("ABS", value) for value in filled]))
    divisor = stages.define("size", _or_one(size))
    multiples = [sql.divided(value, divisor) for value in filled]

    mean = stages.define("mean", _mean(multiples))
    mean_square = _mean([sql.times(multiple, multiple) for multiple in multiples])
    root = stages.dialect.greatest([stages.define("root", sql.call("SQRT", mean_square)), sql.number(1)])
    fullness = stages.define("fullness", _fullness(shape, size, stages))
    gain = stages.define("gain", sql.divided(sql.times(fullness, fullness), sql.times(root, sql.number(shape.swing))))

    prepared = []
    for multiple, amount in zip(multiples, amounts, strict=True):
        departure = sql.times(sql.minus(multiple, mean), gain)
        value = sql.minus(departure, sql.minus(sql.number(1), fullness))
        prepared.append(value if amount.factor == 1 else sql.times(value, sql.number(amount.factor)))
    return prepared


def _filled(shape: Shape, values: Sequence[Node], stages: Stages) -> list[Node]:
    pairs = list(zip(values, map(sql.number, shape.usual), strict=True))
    total = sql.total([sql.first_present(value, sql.number(0)) for value in values])
    usual_parts = [sql.when(sql.is_present(value), usual, sql.number(0)) for value, usual in pairs]
    usual_total = stages.define("usual", sql.total(usual_parts))
    level = stages.define("level", sql.divided(total, _or_one(usual_total)))
    return [stages.define("value", sql.first_present(value, sql.times(level, usual))) for value, usual in pairs]


def _fullness(shape: Shape, size: Node, stages: Stages) -> Node:
    if not shape.thin_level:
        return sql.when(sql.below(sql.number(0), size), sql.number(1), sql.number(0))
    return stages.dialect.least([sql.divided(size, sql.number(shape.thin_level)), sql.number(1)])


def _mean(terms: Sequence[Node]) -> Node:
    return sql.divided(sql.total(terms), sql.number(len(terms)))


def _or_one(divisor: Node) -> Node:
    """What is divided by a 0 is 0 itself, and stays so."""
    return sql.when(sql.below(sql.number(0), divisor), divisor, sql.number(1))

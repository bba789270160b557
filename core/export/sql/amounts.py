"""Fills and scales a number or a date, with the arithmetic of `Amount.write` in the same order."""

import numpy as np
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.categories import points_in
from core.export.sql.dates import days_in
from core.export.sql.dialects import Dialect
from core.export.sql.meanings import PreparedColumn, or_its_word, outside_of
from core.export.sql.numbers import number_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.prepare.features import Amount
from core.table.dates import as_date


def prepared_amount(feature: Amount, notation: Notation, stages: Stages, fill: bool) -> PreparedColumn:
    value = stages.define("value", _value_in(feature, notation, stages))
    is_present = _is_present(value, feature)
    blank = sql.number(_prepared_blank(feature)) if fill else None
    prepared = stages.define("x", sql.when(is_present, _scaled(value, feature, stages.dialect), blank))
    return PreparedColumn([prepared], blanks=sql.when(is_present, sql.whole(0), sql.whole(1)))


def amount_or_null(feature: Amount, notation: Notation, stages: Stages) -> Node:
    """A column that holds it in its own units, or NULL for a blank."""
    value = stages.define("value", _value_in(feature, notation, stages))
    return stages.define("value", sql.when(_is_present(value, feature), sql.cast(value, "DOUBLE")))


def _value_in(feature: Amount, notation: Notation, stages: Stages) -> Node:
    cell = stages.source.columns[feature.name]
    if feature.points:
        return points_in(feature.as_category(), feature.points, notation=notation, stages=stages)
    if feature.name in stages.source.numbers:
        return stages.source.numbers[feature.name]
    if feature.style == "date":
        return days_in(cell, notation, stages, usual_year=int(as_date(feature.fill)[:4]))
    return or_its_word(number_in(cell, notation, stages, may_be_flag=feature.discrete), feature, stages)


def _prepared_blank(feature: Amount) -> float:
    prepared = np.empty((1, 1))
    feature.write(np.array([np.nan]), prepared)
    return prepared.item()


def _is_present(value: Node, feature: Amount) -> Node:
    """A comparison with NULL does not hold either."""
    # A scale's codes are among its answers, and not among its points.
    conditions = [] if feature.points else outside_of(feature.missing_codes, value)
    if feature.limit is not None:
        conditions.append(sql.between(value, sql.number(-feature.limit), sql.number(feature.limit)))
    return sql.all_of(*conditions) if conditions else sql.is_present(value)


def _scaled(value: Node, feature: Amount, dialect: Dialect) -> Node:
    if feature.log_unit:
        in_units = sql.divided(dialect.greatest([value, sql.number(0)]), sql.number(feature.log_unit))
        value = exp.Ln(this=sql.plus(sql.number(1), in_units))
    value = sql.shifted(value, -feature.centre)
    if feature.spread != 1:
        value = sql.divided(value, sql.number(feature.spread))
    if feature.cap:
        value = dialect.least([dialect.greatest([value, sql.number(-feature.cap)]), sql.number(feature.cap)])
    if feature.factor != 1:
        value = sql.times(value, sql.number(feature.factor))
    return value

"""Fills and scales a number or a date, with the arithmetic of `Amount.write` in the same order."""

import numpy as np
from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dates import days_in
from core.export.sql.dialects import Dialect
from core.export.sql.numbers import number_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.prepare.codes import span_of
from core.prepare.features import Amount


def prepared_amount(feature: Amount, notation: Notation, stages: Stages, fill: bool) -> Node:
    cell = stages.source.columns[feature.name]
    if feature.style == "date":
        value = days_in(cell, notation, stages, usual_day=feature.fill)
    else:
        value = number_in(cell, notation, stages, may_be_flag=feature.discrete)
    value = stages.define("value", value)
    blank = sql.number(_prepared_blank(feature)) if fill else None
    return stages.define("x", sql.when(_is_present(value, feature), _scaled(value, feature, stages.dialect), blank))


def _prepared_blank(feature: Amount) -> float:
    prepared = np.empty((1, 1))
    feature.write(np.array([np.nan]), prepared)
    return prepared.item()


def _is_present(value: Node, feature: Amount) -> Node:
    """A comparison with NULL does not hold either."""
    conditions = []
    for low, high in filter(None, map(span_of, feature.missing_codes)):
        if low == high:
            conditions.append(sql.unequal(value, sql.number(low)))
        else:
            conditions.append(sql.negated(sql.between(value, sql.number(low), sql.number(high))))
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

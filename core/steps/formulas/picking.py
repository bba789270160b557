"""The conditions of the filters that have no formula: those of picked values and of a range."""

import datetime
import math

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.names import find_name
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.comparing import fails
from core.steps.formulas.dates import day_of
from core.steps.formulas.mistakes import Mistake, Span
from core.steps.formulas.naming import no_such_column
from core.steps.formulas.operands import KINDS, truth
from core.steps.plan import Field
from core.steps.scope import Scope
from core.steps.steps import RangeFilter, Value, ValueFilter
from core.steps.texts import key_of


def has_value(step: ValueFilter, scope: Scope) -> Node:
    field = _field(step.column, scope)
    term = scope.column(field.name)
    picked = [_literal(value, field, scope) for value in step.values]
    literals = [literal for literal in picked if literal is not None]
    tests = [sql.is_among(term.key or term.node, literals)] if literals else []
    if len(literals) < len(picked):
        tests.append(sql.is_null(term.node))
    is_picked = sql.any_of(*tests) if tests else truth(False).node
    return fails(is_picked) if step.is_excluding else is_picked


def is_in_range(step: RangeFilter, scope: Scope) -> Node:
    """With both ends open, it leaves out only the blanks."""
    field = _field(step.column, scope)
    if field.type == "text":
        raise _misfit(field)
    value = scope.column(field.name).node
    ends = [(exp.GTE, step.low), (exp.LTE, step.high)]
    tests = [kind(this=value, expression=_end(end, field)) for kind, end in ends if end is not None]
    return sql.all_of(*tests) if tests else sql.is_present(value)


def _field(column: str, scope: Scope) -> Field:
    name = find_name(column, scope.fields)
    if name is None:
        raise no_such_column(column, scope.fields, Span())
    return scope.fields[name]


def _literal(value: Value | None, field: Field, scope: Scope) -> Node | None:
    """None for a blank."""
    if value is None:
        return None
    if not isinstance(value, str):
        return _number(value, field)
    if field.type == "text":
        key = key_of(value, field)
        return None if key is None else scope.string(key)
    word = find_name(value, field.words)
    if word is None:
        raise _misfit(field)
    return sql.number(field.words[word])


def _end(end: float | datetime.date, field: Field) -> Node:
    if not isinstance(end, datetime.date):
        return _number(end, field)
    if field.type != "date":
        raise _misfit(field)
    return sql.number(day_of(end))


def _number(value: float, field: Field) -> Node:
    if field.type == "text" or not math.isfinite(value):
        raise _misfit(field)
    return sql.number(value)


def _misfit(field: Field) -> Mistake:
    text = Text(
        "Each value of “{column}” is {kind}, which does not fit this filter: pick its values again.",
        column=field.name,
        kind=KINDS[field.type],
    )
    return Span().mistake(text)

"""Walks a parsed formula and builds a new tree from typed parts.

Only the kinds of node that are listed here are taken. None is copied, so what a user typed reaches a query only as a
literal that the scope has made, or as a column that the scope has.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic, choosing, comparing, dates, intervals, rounding, texts
from core.steps.formulas.building import Builder
from core.steps.formulas.calls import ROW_FUNCTIONS, function_called, is_aggregate
from core.steps.formulas.catalogue import Function
from core.steps.formulas.mistakes import Span
from core.steps.formulas.naming import no_such_column
from core.steps.formulas.operands import ANY_SIZE, WHOLE_SIZE, Operand, blank, counted, number, truth
from core.steps.formulas.parsing import ONE_AT_A_TIME, span_of
from core.steps.plan import Field
from core.steps.references import column_meant
from core.steps.scope import Scope, Term


def _ordering(kind: type[exp.Binary]) -> choosing.Combining:
    return lambda builder, left, right: comparing.in_order(builder, kind, left, right)


_COMPARISONS: dict[type[Node], choosing.Combining] = {
    exp.EQ: comparing.equals,
    exp.NEQ: comparing.differs,
    **{kind: _ordering(kind) for kind in (exp.LT, exp.LTE, exp.GT, exp.GTE)},
}
_OPERATORS: dict[type[Node], choosing.Combining] = {
    exp.Add: intervals.add,
    exp.Sub: intervals.subtract,
    exp.Mul: arithmetic.multiply,
    exp.Div: arithmetic.divide,
    exp.Mod: rounding.remainder,
    exp.Pow: arithmetic.power,
    exp.DPipe: texts.join,
    exp.And: choosing.both,
    exp.Or: choosing.one_or_other,
    **_COMPARISONS,
}
#: A column of such a name comes first. They may be followed by (), as in a spreadsheet.
CONSTANTS: dict[str, Callable[[], Operand]] = {
    "TRUE": partial(truth, True),
    "FALSE": partial(truth, False),
    "NULL": blank,
    "BLANK": blank,
}


class Walker:
    """For a formula about each row. `measures.py` has those that take aggregates."""

    def __init__(self, scope: Scope, builder: Builder) -> None:
        self.scope = scope
        self.builder = builder

    def operand(self, node: Node) -> Operand:
        # A long sum is one deep chain to the left, which is followed without recursion.
        chain = []
        while type(node) in _OPERATORS:
            chain.append(node)
            node = node.this
        result = self._placed(self._single(node), span_of(node))
        for link in reversed(chain):
            right = self.operand(link.expression)
            span = result.span.through(right.span)
            if type(link) in _COMPARISONS and {type(link.this), type(link.expression)} & _COMPARISONS.keys():
                raise span.mistake(ONE_AT_A_TIME)
            result = self._placed(_OPERATORS[type(link)](self.builder, result, right), span)
        return result

    def term(self, operand: Operand) -> Term:
        """As a column's values."""
        if operand.kind == "text":
            text = texts.tidy(self.builder, operand)
            # A key that is the node itself would say that case matters.
            is_own_key = text.key is text.node and not text.keeps_case
            return Term(node=text.node, type="text", key=exp.Paren(this=text.node) if is_own_key else text.key)
        if operand.kind == "date":
            return Term(node=operand.node, type="date")
        return Term(node=arithmetic.as_number(operand).node, type="number")

    def given(self, term: Term, field: Field | None) -> Operand:
        """What a scope has given, which is about this column if any."""
        return Operand(
            node=self.builder.given(term.node),
            kind=term.type,
            size=WHOLE_SIZE if term.type == "date" else ANY_SIZE,
            key=self.builder.given(term.key or term.node) if term.type == "text" else None,
            keeps_case=field is not None and field.keeps_case,
            field=field,
        )

    def column(self, name: str, span: Span) -> Operand:
        field = self.scope.fields[name]
        operand = self.given(self.scope.column(name), field)
        return replace(operand, dates_of=name if field.type == "date" else None)

    def aggregate(self, function: Function, call: Node) -> Operand:
        text = Text("{name} works over many lines, so it belongs in a measure of a Roll up.", name=function.name)
        raise span_of(call).mistake(text)

    def dates_counted_from(self, argument: Node) -> Operand:
        return self.operand(argument)

    def _placed(self, operand: Operand, span: Span) -> Operand:
        return replace(self.builder.shallow(operand), span=span)

    def _single(self, node: Node) -> Operand:
        match node:
            case exp.Paren():
                return self.operand(node.this)
            case exp.Literal():
                return self._text(node.this) if node.is_string else _number(node)
            case exp.Column():
                return self._named(node)
            case exp.Anonymous():
                return self._call(node)
            case exp.Neg():
                return arithmetic.negate(self.operand(node.this))
            case exp.Not():
                return choosing.opposite(self.builder, self.operand(node.this))
            case exp.Is():
                return comparing.is_blank(self.builder, self.operand(node.this))
            case exp.In():
                subject = self.operand(node.this)
                return comparing.is_among(self.builder, subject, [self.operand(one) for one in node.expressions])
            case exp.Between():
                subject, low, high = (self.operand(node.args[part]) for part in ("this", "low", "high"))
                return comparing.is_between(self.builder, subject, low, high)
            case exp.Case():
                parts = [part for branch in node.args["ifs"] for part in (branch.this, branch.args["true"])]
                parts += filter(None, [node.args["default"]])
                return choosing.first_that_holds(self.builder, *map(self.operand, parts))
        span = span_of(node)
        raise span.mistake(Text("“{part}” cannot be used in a formula.", part=span.shown))

    def _text(self, text: str) -> Operand:
        if not text:
            return blank()
        return replace(texts.written(self.builder, text), namesake=text if text in self.scope.fields else None)

    def _named(self, node: exp.Column) -> Operand:
        span = span_of(node)
        name = column_meant(node.name, self.scope.fields)
        if name is not None:
            return self.column(name, span)
        is_bare = not node.this.quoted
        if is_bare and node.name.upper() in CONSTANTS:
            return CONSTANTS[node.name.upper()]()
        if "[" in node.name:
            raise span.mistake(Text("This name has no closing ]."))
        raise no_such_column(node.name, self.scope.fields, span, is_bare=is_bare)

    def _call(self, call: exp.Anonymous) -> Operand:
        if call.name in CONSTANTS and not call.expressions:
            return CONSTANTS[call.name]()
        function = function_of(call)
        if is_aggregate(function):
            return self.aggregate(function, call)
        if function.name == "days_since":
            return self._days_since(call.expressions[0])
        if function.name == "FILLDOWN":
            return self._filled_down(call.expressions[0], guide=call.expressions[-1])
        return ROW_FUNCTIONS[function.name](self.builder, *[self.operand(value) for value in call.expressions])

    def _filled_down(self, column: Node, guide: Node) -> Operand:
        field = self._field_named_by(column)
        filled = self.given(self.scope.filled_down(field.name, self._field_named_by(guide).name), field)
        return replace(filled, dates_of=field.name if field.type == "date" else None)

    def _field_named_by(self, node: Node) -> Field:
        field = self.operand(node).field
        if field is None or not isinstance(node, exp.Column):
            raise span_of(node).mistake(Text("FILLDOWN needs a column. Compute this value as a column first."))
        return field

    def _days_since(self, argument: Node) -> Operand:
        date = dates.as_date(self.dates_counted_from(argument))
        if date.dates_of is None:
            text = Text("days_since needs a column of dates. Compute this date as a column first.")
            raise span_of(argument).mistake(text)
        return counted(sql.minus(self.scope.counted_to(date.dates_of), date.node))


def function_of(call: Node) -> Function:
    span = span_of(call)
    return function_called(call.name, len(call.expressions), at_name=call.meta.get("name", span), call=span)


def _number(literal: exp.Literal) -> Operand:
    value = arithmetic.number_in(literal.this)
    if value is None:
        raise span_of(literal).mistake(Text("This number is too large or too small to work with."))
    return replace(number(value), digits=literal.this)

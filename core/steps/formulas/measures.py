"""Walks a measure: outside its aggregates it is about a roll-up's rows, and inside them about the lines."""

from dataclasses import replace
from typing import cast

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps import scope
from core.steps.formulas import arithmetic, dates
from core.steps.formulas.building import Builder
from core.steps.formulas.calls import is_aggregate
from core.steps.formulas.catalogue import Function, functions_named
from core.steps.formulas.mistakes import Span
from core.steps.formulas.operands import WHOLE_SIZE, Operand, number, numeric, refuse_quoted_column
from core.steps.formulas.parsing import span_of
from core.steps.formulas.walking import Walker
from core.steps.plan import Field, ValueType
from core.steps.references import reference
from core.steps.scope import Aggregate, GroupScope

USUAL_AGGREGATES: dict[ValueType, str] = {"number": "sum", "date": "max", "text": "countd"}


def usual_measure(field: Field) -> str:
    return f"{USUAL_AGGREGATES[field.type]}({reference(field.name)})"


class _LineWalker(Walker):
    def aggregate(self, function: Function, call: Node) -> Operand:
        text = Text(
            "{name} is inside another function that works over the lines. Roll up twice instead.", name=function.name
        )
        raise span_of(call).mistake(text)


class MeasureWalker(Walker):
    def __init__(self, groups: GroupScope, whole: Span, *, is_spread: bool) -> None:
        lines = groups.lines
        super().__init__(lines, Builder(whole, lines.string, groups.reused))
        self._groups = groups
        self._lines = _LineWalker(lines, Builder(whole, lines.string, lines.reused))
        self._is_spread = is_spread
        self.has_aggregates = False

    def column(self, name: str, span: Span) -> Operand:
        text = Text(
            "{column} has a value for each line. Say how to combine them, such as {example}.",
            column=reference(name),
            example=usual_measure(self.scope.fields[name]),
        )
        raise span.mistake(text)

    def dates_counted_from(self, argument: Node) -> Operand:
        """days_since([Order Date]) is since the latest of them."""
        if _calls_aggregate(argument):
            return self.operand(argument)
        return self._extreme("max", dates.as_date(self._lines.operand(argument)))

    def aggregate(self, function: Function, call: Node) -> Operand:
        argument = self._lines.operand(call.expressions[0]) if call.expressions else None
        if argument is not None:
            refuse_quoted_column(argument)
        name = cast(scope.Function, function.name)
        if function.name == "share":
            return self._share(argument, span_of(call))
        if argument is None or name == "count":
            return self._count(argument)
        match name:
            case "countd":
                return replace(self._of_lines(name, argument), size=WHOLE_SIZE)
            case "only":
                return self._one_of_them(name, argument)
            case "min" | "max":
                return self._extreme(name, argument)
            case "avg" | "median" if argument.kind == "date":
                return dates.on_day(self.builder, self._of_lines(name, dates.in_days(argument)), argument.dates_of)
        return self._of_lines(name, arithmetic.as_number(argument))

    def _of_lines(self, name: scope.Function, argument: Operand | None, *, ignores_spread: bool = False) -> Operand:
        self.has_aggregates = True
        term = None if argument is None else self._lines.term(argument)
        aggregate = Aggregate(function=name, argument=term, ignores_spread=ignores_spread)
        return self.given(self._groups.aggregate(aggregate), None)

    def _one_of_them(self, name: scope.Function, argument: Operand) -> Operand:
        return replace(
            self._of_lines(name, argument),
            field=argument.field,
            keeps_case=argument.keeps_case,
            dates_of=argument.dates_of,
        )

    def _extreme(self, name: scope.Function, argument: Operand) -> Operand:
        return self._one_of_them(name, argument if argument.kind == "date" else arithmetic.as_number(argument))

    def _count(self, argument: Operand | None, *, ignores_spread: bool = False) -> Operand:
        # A condition is never blank, so all the lines would count.
        if argument is not None and argument.kind == "condition":
            argument = numeric(sql.when(argument.node, number(1.0).node))
        return replace(self._of_lines("count", argument, ignores_spread=ignores_spread), size=WHOLE_SIZE)

    def _share(self, argument: Operand | None, span: Span) -> Operand:
        if not self._is_spread:
            raise span.mistake(Text("share needs a column to spread the measure by."))
        if argument is None:
            return arithmetic.divide(self.builder, self._count(None), self._count(None, ignores_spread=True))
        amount = self._lines.builder.repeatable(arithmetic.as_number(argument))
        part = self._of_lines("sum", amount)
        return arithmetic.divide(self.builder, part, self._of_lines("sum", amount, ignores_spread=True))


def _calls_aggregate(tree: Node) -> bool:
    return any(
        is_aggregate(function) and len(call.expressions) in function.counts
        for call in tree.find_all(exp.Anonymous)
        for function in functions_named(call.name)
    )

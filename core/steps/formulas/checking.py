"""Checks a formula against a table's columns, with no database. Each check raises a `Mistake`."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlglot import exp

from core.base.sql_nodes import Node
from core.steps.formulas.naming import columns_named
from core.steps.formulas.translating import condition_of, measure_of, value_of
from core.steps.plan import Field, ValueType
from core.steps.scope import Aggregate, Term
from core.steps.steps import FormulaFilter

__all__ = ["check_condition", "check_measure", "check_value", "columns_named"]


def check_value(formula: str, fields: Mapping[str, Field]) -> ValueType:
    return value_of(formula, _NoRows(fields)).type


def check_condition(formula: str, fields: Mapping[str, Field]) -> None:
    condition_of(FormulaFilter(formula), _NoRows(fields))


def check_measure(formula: str, fields: Mapping[str, Field], is_spread: bool) -> ValueType:
    return measure_of(formula, _NoRows(fields), is_spread=is_spread).type


@dataclass(frozen=True)
class _NoRows:
    """A `Scope` and a `GroupScope` whose trees are thrown away."""

    fields: Mapping[str, Field]

    @property
    def lines(self) -> "_NoRows":
        return self

    def column(self, name: str) -> Term:
        return _anything(self.fields[name].type)

    def filled_down(self, name: str, guide: str) -> Term:
        return self.column(name)

    def string(self, text: str) -> Node:
        return exp.Literal.string(text)

    def reused(self, node: Node) -> Node:
        return exp.Placeholder()

    def counted_to(self, column: str) -> Node:
        return exp.Placeholder()

    def aggregate(self, aggregate: Aggregate) -> Term:
        if aggregate.argument is not None and aggregate.function in ("min", "max", "only"):
            return _anything(aggregate.argument.type)
        return _anything("number")


def _anything(kind: ValueType) -> Term:
    return Term(node=exp.Placeholder(), type=kind, key=exp.Placeholder() if kind == "text" else None)

"""The table between two steps, and its columns as a formula's scope."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.arrays import Indices, last_marked
from core.base.sql_nodes import Node
from core.steps.calculation import Calculation
from core.steps.counting_days import DayCounter
from core.steps.operands import Operand, SourceOperand
from core.steps.scope import Term
from core.steps.stepped_table import Origin


@dataclass(frozen=True, eq=False, kw_only=True)
class WorkingTable:
    rows: int
    columns: Mapping[str, Operand]
    origins: Mapping[str, Origin]

    def take(self, rows: Indices) -> "WorkingTable":
        # The source's columns mostly share their lines, which are then picked once.
        picked: dict[int, Indices | None] = {}
        columns: dict[str, Operand] = {}
        for name, operand in self.columns.items():
            if isinstance(operand, SourceOperand) and id(operand.lines) in picked:
                columns[name] = replace(operand, lines=picked[id(operand.lines)])
                continue
            columns[name] = taken = operand.take(rows)
            if isinstance(operand, SourceOperand) and isinstance(taken, SourceOperand):
                picked[id(operand.lines)] = taken.lines
        return replace(self, rows=len(rows), columns=columns)


class TableScope:
    """A `Scope` for one step. It notes the columns that the step names."""

    def __init__(self, table: WorkingTable, calculation: Calculation, counter: DayCounter) -> None:
        self.table = table
        self.calculation = calculation
        self.fields = {name: operand.field for name, operand in table.columns.items()}
        self._counter = counter
        self._terms: dict[str, Term] = {}
        self._days: dict[str, float] = {}

    @property
    def named(self) -> list[str]:
        return list(self._terms)

    def column(self, name: str) -> Term:
        if name not in self._terms:
            self._terms[name] = self.calculation.term_for(self.fields[name], lambda: self.table.columns[name])
        return self._terms[name]

    def filled_down(self, name: str, guide: str) -> Term:
        self.column(name)
        self.column(guide)
        columns = self.table.columns
        return self.calculation.term_for(
            self.fields[name], lambda: columns[name].take(last_marked(columns[guide].encoded.codes >= 0))
        )

    def string(self, text: str) -> Node:
        # This character would end the query.
        return exp.Literal.string(text.replace("\0", "\N{REPLACEMENT CHARACTER}"))

    def reused(self, node: Node) -> Node:
        return self.calculation.reused(node)

    def counted_to(self, column: str) -> Node:
        if column not in self._days:
            self._days[column] = self._counter.day_for(column, self.table.columns[column].numbers)
        day = self._days[column]
        return sql.cast(exp.Null(), "DOUBLE") if math.isnan(day) else sql.number(day)

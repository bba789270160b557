"""The table between two steps, as a formula's scope in the user's database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.errors import UserError
from core.base.sql_nodes import Node
from core.base.text import Text
from core.export.sql.stages import Stages
from core.export.sql.steps.counting_days import DayCounter
from core.export.sql.steps.texts import compared, keeps_case, text_term
from core.steps.plan import Field
from core.steps.scope import Term


@dataclass(frozen=True, kw_only=True)
class Operand:
    """A column that steps can work on. Its nodes are all columns of the query."""

    field: Field
    term: Term
    #: The cell as the source has it. None for a column that a formula made.
    cell: Node | None = None
    #: For the source's numbers: the key of a cell such as C536379, and otherwise NULL. IDs that were all digits in the
    #: first log may have letters in the next. Apply still rolls up by them and counts them: see `model.identifiers`.
    lettered_id: Node | None = None

    @property
    def identity(self) -> list[Node]:
        """What tells its values apart. One at most is not NULL."""
        return [compared(self.term)] if self.lettered_id is None else [compared(self.term), self.lettered_id]


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows:
    """A `Scope`. Rows that a filter leaves out go on until the next roll-up or the end, where a WHERE drops them."""

    counter: DayCounter
    stages: Stages
    #: The names of all its columns, in order.
    names: tuple[str, ...]
    #: Without the source's columns that no step reads.
    operands: Mapping[str, Operand]
    #: A column for each filter since the last roll-up, which is 1 if it keeps the row and otherwise 0.
    filters: tuple[Node, ...] = ()
    #: A column that is above 0 where `only` has met different values. None if no step could.
    crowding: Node | None = None

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return {name: operand.field for name, operand in self.operands.items()}

    def column(self, name: str) -> Term:
        return self.operands[name].term

    def filled_down(self, name: str, guide: str) -> Term:
        raise UserError(
            Text(
                "FILLDOWN takes “{name}” from the line above, but a database keeps its lines in no order. "
                "For SQL, cluster a table that has it in every line.",
                name=name,
            )
        )

    def string(self, text: str) -> Node:
        dialect = self.stages.dialect
        return dialect.by_code_point(dialect.string(text))

    def reused(self, node: Node) -> Node:
        return node if isinstance(node, exp.Column) else self.stages.define_once("value", node)

    def counted_to(self, column: str) -> Node:
        days = self.column(column).node
        return self.counter.day_for(days if self.is_kept is None else sql.when(self.is_kept, days), self.stages)

    @property
    def is_kept(self) -> Node | None:
        """None if every row is."""
        return sql.all_of(*(sql.equal(kept, sql.whole(1)) for kept in self.filters)) if self.filters else None

    @property
    def is_crowded(self) -> Node | None:
        return None if self.crowding is None else sql.below(sql.whole(0), self.crowding)

    def made_of(self, term: Term, name: str = "") -> Operand:
        """What a formula gave, as a column."""
        field = Field(name=name, type=term.type, keeps_case=keeps_case(term))
        if term.type == "text":
            return Operand(field=field, term=text_term(term.node, field, self.stages))
        # A formula may give a number in whichever type the database chooses for a literal.
        value = term.node if isinstance(term.node, exp.Column) else sql.cast(term.node, "DOUBLE")
        return Operand(field=field, term=Term(node=self.reused(value), type=term.type))

    def operand_of(self, term: Term) -> Operand:
        """The column itself, if the formula is no more than its name."""
        for operand in self.operands.values():
            if operand.term.node is term.node and operand.field.type == term.type:
                return operand
        return self.made_of(term)

    def with_column(self, operand: Operand) -> "Rows":
        """It takes the place of one that has the same name."""
        name = operand.field.name
        return replace(self, names=tuple(dict.fromkeys([*self.names, name])), operands={**self.operands, name: operand})

    def filtered(self, condition: Node) -> "Rows":
        """A crowded row stays, without a cluster, since the filter may have asked for the very value that it lacks."""
        reasons = [condition] if self.is_crowded is None else [condition, self.is_crowded]
        kept = sql.case([(reason, sql.whole(1)) for reason in reasons], sql.whole(0))
        return replace(self, filters=(*self.filters, self.stages.define("kept", kept)))

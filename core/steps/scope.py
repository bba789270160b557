"""What a formula's tree is built on. Each formula is translated once, for DuckDB here and for the user's database."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from core.base.sql_nodes import Node
from core.steps.plan import Field, ValueType

#: "count" counts the lines whose argument is not blank, and "countd" its different values. "only" is the value of a
#: cell's one line, as in a long table: lines with different values there are an error.
Function = Literal["sum", "avg", "min", "max", "median", "count", "countd", "only"]


@dataclass(frozen=True, kw_only=True)
class Term:
    """The tree of a formula or of a part of one. A blank is NULL. A condition that is used as a value is 1 or 0."""

    node: Node
    type: ValueType
    #: For text: the form in which it is compared, grouped and counted.
    key: Node | None = None


@dataclass(frozen=True, kw_only=True)
class Aggregate:
    """Blanks are passed over. A sum or a count of nothing is 0, and any other aggregate of nothing is blank."""

    function: Function
    #: For each line. With None, "count" counts the lines.
    argument: Term | None
    #: Whether it takes all the key's lines even in a measure that is spread, as the whole of a share does.
    ignores_spread: bool = False


class Scope(Protocol):
    """The table that a formula is about, in some database."""

    @property
    def fields(self) -> Mapping[str, Field]: ...

    def column(self, name: str) -> Term:
        """Text has single spaces and no outer ones. Its key is in lower case, unless its field keeps its case."""

    def filled_down(self, name: str, guide: str) -> Term:
        """A column's cell in the nearest row, this one or an earlier, in which the column `guide` is not blank."""

    def string(self, text: str) -> Node:
        """A literal."""

    def reused(self, node: Node) -> Node:
        """What stands for a value of each row that the tree needs more than once, which is then worked out once."""

    def counted_to(self, column: str) -> Node:
        """The day that `days_since` counts to, for the dates of this column."""


class GroupScope(Protocol):
    """The rows of a roll-up, for the part of a measure that lies outside its aggregates."""

    @property
    def lines(self) -> Scope:
        """For the aggregates' arguments, and for `string` and `counted_to`."""

    def aggregate(self, aggregate: Aggregate) -> Term:
        """What stands for its result."""

    def reused(self, node: Node) -> Node:
        """As `Scope.reused`, for a value of each of the roll-up's rows."""

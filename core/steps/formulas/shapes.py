"""Looks at the parts of a parsed formula that is known to have no mistake."""

from collections.abc import Collection

from sqlglot import exp

from core.base.names import find_name
from core.base.sql_nodes import Node
from core.steps.formulas.walking import CONSTANTS, function_of


def arguments_of(node: Node, *functions: str) -> list[Node] | None:
    """None unless it calls one of these functions, by whichever of its names."""
    call = node.unnest()
    if not isinstance(call, exp.Anonymous) or call.name in CONSTANTS:
        return None
    return [argument.unnest() for argument in call.expressions] if function_of(call).name in functions else None


def argument_of(node: Node, *functions: str) -> Node | None:
    """The first."""
    return next(iter(arguments_of(node, *functions) or ()), None)


def column_of(node: Node | None, names: Collection[str]) -> str | None:
    """The column's name, if it is just a column."""
    return find_name(node.name, names) if isinstance(node, exp.Column) else None


def is_number(node: Node, value: float) -> bool:
    return isinstance(node, exp.Literal) and not node.is_string and float(node.this) == value

"""Keeps a formula's tree small and shallow, by having the scope work out its parts first."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas.mistakes import Span
from core.steps.formulas.operands import Operand, flag

#: A deeper part is worked out first. SQLite's parser has 100 places, of which a level of CASE takes five, and
#: SQL Server allows ten levels of CASE. Each is two of sqlglot's nodes, and a function may add a few of its own.
_DEEPEST = 10
#: What a link adds to the depth of a chain such as a + b + c. No parser minds a chain, but printing it recurses.
_LINK = 1 / 8
#: The most parts that may wait for each other. Each is a SELECT, and MySQL takes 60.
_MOST_STAGES = 50
#: The most parts that are worked out first. MIN of 255 values, a spreadsheet's most, has 254.
_MOST_PARTS = 300


class _Shape(NamedTuple):
    depth: float
    #: How many parts must be worked out before it, one after the other.
    stages: int


class Builder:
    """For the rows of one scope."""

    def __init__(self, whole: Span, string: Callable[[str], Node], reused: Callable[[Node], Node]) -> None:
        self.string = string
        self._whole = whole
        self._reused = reused
        self._parts = 0
        #: By their ids: the nodes that cost nothing to repeat, and their stages. Holding them keeps the ids theirs.
        self._cheap: dict[int, tuple[Node, int]] = {}

    def given(self, node: Node) -> Node:
        """Notes a node that may be repeated: a column, a literal or an aggregate's result."""
        self._cheap.setdefault(id(node), (node, 0))
        return node

    def once(self, node: Node) -> Node:
        """What may be repeated in place of a value."""
        if id(node) in self._cheap or _is_literal(node):
            return node
        stages = self._shape(node).stages + 1
        self._parts += 1
        if stages > _MOST_STAGES or self._parts > _MOST_PARTS:
            raise self._whole.mistake(Text("The formula has too many parts: compute it in several steps."))
        stand_in = self._reused(node)
        self._cheap[id(stand_in)] = (stand_in, stages)
        return stand_in

    def repeatable(self, operand: Operand) -> Operand:
        if operand.kind == "condition":
            return replace(operand, node=sql.equal(self.once(flag(operand.node)), sql.whole(1)))
        node = self.once(operand.node)
        if operand.key is None:
            return replace(operand, node=node)
        return replace(operand, node=node, key=node if operand.key is operand.node else self.once(operand.key))

    def shallow(self, operand: Operand) -> Operand:
        nodes = [operand.node] if operand.key is None else [operand.node, operand.key]
        is_deep = any(self._shape(node).depth > _DEEPEST for node in nodes)
        return self.repeatable(operand) if is_deep else operand

    def _shape(self, node: Node) -> _Shape:
        if id(node) in self._cheap:
            return _Shape(0, self._cheap[id(node)][1])
        depth = 0.0
        stages = 0
        for child in node.iter_expressions():
            shape = self._shape(child)
            is_link = isinstance(node, exp.Binary) and child is node.this
            depth = max(depth, shape.depth + (_LINK if is_link else 1))
            stages = max(stages, shape.stages)
        return _Shape(depth, stages)


def _is_literal(node: Node) -> bool:
    while isinstance(node, exp.Cast | exp.Neg):
        node = node.this
    return isinstance(node, exp.Literal | exp.Null)

"""Whether a formula gives a share of something, such as the part of the lines that were returned."""

import re
import unicodedata
from collections.abc import Mapping

import numpy as np
from sqlglot import exp

from core.base import vocabulary
from core.base.arrays import Vector
from core.base.names import as_words
from core.base.sql_nodes import Node
from core.steps.formulas.checking import check_condition
from core.steps.formulas.mistakes import Mistake
from core.steps.formulas.parsing import span_of
from core.steps.formulas.shapes import argument_of, arguments_of, column_of, is_number
from core.steps.operands import Operand

#: What gives a share if its first value is one.
_KEEPING = ("avg", "median", "min", "max", "only", "ROUND", "ABS", "IFBLANK")
#: An amount mostly shows within so many rows that it is no flag, which spares a look at the others.
_FIRST_ROWS = 500
_ASIDE = re.compile(r"\(.*?\)")


def gives_share(tree: Node, name: str, columns: Mapping[str, Operand]) -> bool:
    """`name` is that of its result, and `columns` are those that it is about."""
    return _Shares(name, columns).is_share(tree)


class _Shares:
    def __init__(self, name: str, columns: Mapping[str, Operand]) -> None:
        self._name = name
        self._columns = columns

    def is_share(self, node: Node) -> bool:
        node = node.unnest()
        if name := column_of(node, self._columns):
            return self._columns[name].is_share
        if isinstance(node, exp.Sub):
            return is_number(node.this, 1) and self.is_share(node.expression)
        if isinstance(node, exp.Div):
            part = node.this.unnest()
            whole = node.expression.unnest()
            return self._is_part_of(part, whole) or self._is_margin(part, whole)
        if arguments_of(node, "share") is not None:
            return True
        if (averaged := argument_of(node, "avg")) and self._is_flag(averaged):
            return True
        kept = argument_of(node, *_KEEPING)
        return kept is not None and self.is_share(kept)

    def _is_part_of(self, part: Node, whole: Node) -> bool:
        """Some of the lines over all of them, or the sum of some over the sum of all."""
        summed = argument_of(part, "sum")
        if arguments_of(whole, "count") == []:
            return argument_of(part, "count") is not None or (summed is not None and self._is_flag(summed))
        total = column_of(argument_of(whole, "sum"), self._columns)
        if summed is None or total is None:
            return False
        amounts = [branch for branch in _branches(summed) if not is_number(branch, 0)]
        return [column_of(amount, self._columns) for amount in amounts] == [total]

    def _is_margin(self, part: Node, whole: Node) -> bool:
        """Only names tell profit over sales from sales over pieces."""
        if not _is_amount(part) or not _is_amount(whole):
            return False
        if _ends_with(self._name, "measures.margin"):
            return True
        return self._is_called(part, "logs.profit") and self._is_called(whole, "logs.sales")

    def _is_called(self, amount: Node, kind: str) -> bool:
        name = column_of(argument_of(amount, "sum") or amount, self._columns)
        return name is not None and _ends_with(name, kind)

    def _is_flag(self, node: Node) -> bool:
        """Whether it is 1 or 0 for each line."""
        if name := column_of(node, self._columns):
            column = self._columns[name]
            return column.field.type == "number" and _are_flags(column.numbers)
        if branches := _branches(node):
            return all(is_number(branch, 0) or is_number(branch, 1) for branch in branches)
        try:
            check_condition(span_of(node).written, {name: column.field for name, column in self._columns.items()})
        except Mistake:
            return False
        return True


def _branches(node: Node) -> list[Node]:
    """The values that it chooses from, if it is an IF."""
    return (arguments_of(node, "IF") or [])[1:]


def _is_amount(node: Node) -> bool:
    return isinstance(node, exp.Column) or argument_of(node, "sum") is not None


def _are_flags(numbers: Vector) -> bool:
    return all(((some == 0) | (some == 1) | np.isnan(some)).all() for some in (numbers[:_FIRST_ROWS], numbers))


def _ends_with(name: str, kind: str) -> bool:
    words = as_words(_ASIDE.sub("", unicodedata.normalize("NFKC", name)))
    return re.search(f"{vocabulary.any_word_of(vocabulary.words(kind))}$", words) is not None

"""What a number column's cells mean: words that stand for numbers, and numbers that stand for "missing"."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.folding import folded
from core.export.sql.stages import Stages
from core.model.worded_numbers import numbers_of_words
from core.prepare.features import Feature
from core.table.codes import span_of
from core.table.meaning import MissingCode


class PreparedColumn(NamedTuple):
    #: Its columns of the matrix.
    inputs: list[Node]
    #: 1 if the cell counts as blank, and otherwise 0.
    blanks: Node


def or_its_word(number: Node, feature: Feature, stages: Stages) -> Node:
    """The cell's number or, where that is NULL, the one that its word stands for."""
    numbers = {word: value for word, value in numbers_of_words(feature).items() if not math.isnan(value)}
    if not numbers:
        return number
    cell = stages.source.columns[feature.name]
    labels = feature.value_labels.values()
    return sql.first_present(number, number_of_word(cell, numbers, spellings=labels, dialect=stages.dialect))


def number_of_word(cell: Node, numbers: Mapping[str, float], *, spellings: Iterable[str], dialect: Dialect) -> Node:
    """`numbers` are by `level_key`. NULL for any other cell."""
    numbers = {word.lower(): value for word, value in numbers.items()}
    word = folded(dialect.text(cell), list(numbers), spellings=[*spellings, *numbers], dialect=dialect)
    return sql.lookup(word, [(dialect.string(key), sql.number(value)) for key, value in numbers.items()])


def outside_of(codes: Sequence[MissingCode], value: Node) -> list[Node]:
    """For each code that a number can be, the condition that the value is not it. None of them holds of NULL."""
    conditions = []
    for low, high in filter(None, map(span_of, codes)):
        if low == high:
            conditions.append(sql.unequal(value, sql.number(low)))
        else:
            conditions.append(sql.negated(sql.between(value, sql.number(low), sql.number(high))))
    return conditions

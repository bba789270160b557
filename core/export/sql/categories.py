"""Gives a category its column of the matrix for each level. Which cell is which level is up to `Category.source`."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from core.base import sql_nodes as sql
from core.base.arrays import Mask
from core.base.sql_nodes import Node
from core.export.sql.level_keys import key_in
from core.export.sql.meanings import PreparedColumn, or_its_word, outside_of
from core.export.sql.numbers import number_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.prepare.features import Category
from core.table.codes import code_text, number_or_none
from core.table.levels import synonyms
from core.table.meaning import CodeRange, Point
from core.table.table import BLANKS, Column, level_key

#: Numbers are the same level if they agree in this many digits.
_LEVEL_DIGITS = 15

#: A condition that a row's cell is any of these texts.
_IsAmong = Callable[[Sequence[str]], Node]


class Levels:
    """Conditions on which of a category's levels a row has."""

    def __init__(self, feature: Category, notation: Notation, stages: Stages) -> None:
        texts = [*filter(None, feature.levels), "", *map(code_text, feature.missing_codes)]
        texts += synonyms(feature.levels, feature.value_labels)
        if feature.numeric:
            self._column, self._is_among = _as_numbers(feature, texts, notation=notation, stages=stages)
        else:
            texts += sorted(BLANKS)
            self._column, self._is_among = _as_text(feature, texts, notation=notation, stages=stages)
        self._feature = feature
        self._places = feature.source(self._column)

    def has(self, place: int) -> Node | None:
        """None if no cell can have the level at this place."""
        return self._is_any(self._places == place) if place in self._places else None

    def is_blank(self) -> Node:
        return self._is_any(self._feature.blank(self._places))

    def _is_any(self, chosen: Mask) -> Node:
        return self._is_among(self._column.cells.filter(chosen).to_pylist())


def prepared_levels(feature: Category, notation: Notation, stages: Stages, fill: bool) -> PreparedColumn:
    levels = Levels(feature, notation, stages)
    # PostgreSQL would convert a bare constant again for each row.
    present = sql.cast(sql.number(feature.factor), "DOUBLE")
    absent = sql.cast(sql.number(0), "DOUBLE")
    columns = []
    for place in range(feature.width):
        has_level = levels.has(place)
        value = absent if has_level is None else sql.when(has_level, present, absent)
        if not fill and not place:
            # One NULL is enough to leave the row out.
            value = sql.when(sql.negated(levels.is_blank()), value)
        columns.append(stages.define("x", value))
    return PreparedColumn(columns, blanks=sql.when(levels.is_blank(), sql.whole(1), sql.whole(0)))


def points_in(answers: Category, points: Sequence[Point], *, notation: Notation, stages: Stages) -> Node:
    """The number that a scale's answer counts as, or NULL. The answers' levels are those of the points."""
    levels = Levels(answers, notation, stages)
    branches = []
    for place, point in enumerate(points):
        if (has_level := levels.has(place)) is not None:
            branches.append((has_level, sql.cast(sql.number(point.value), "DOUBLE")))
    return sql.case(branches)


def _as_text(feature: Category, texts: list[str], notation: Notation, stages: Stages) -> tuple[Column, _IsAmong]:
    cell = stages.source.columns[feature.name]
    key = key_in(cell, texts, notation=notation, stages=stages)

    def is_among(chosen: Sequence[str]) -> Node:
        return sql.is_among(key, [stages.dialect.string(known) for known in dict.fromkeys(map(level_key, chosen))])

    return Column(feature.name, "category", pa.chunked_array([texts])), is_among


def _as_numbers(feature: Category, texts: list[str], notation: Notation, stages: Stages) -> tuple[Column, _IsAmong]:
    value = stages.source.numbers.get(feature.name)
    if value is None:
        number = number_in(stages.source.columns[feature.name], notation, stages, may_be_flag=True)
        value = stages.define("value", or_its_word(number, feature, stages))
    if ranges := [code for code in feature.missing_codes if isinstance(code, CodeRange)]:
        value = stages.define("value", sql.when(sql.all_of(*outside_of(ranges, value)), value))
    texts = [text for text in texts if not text or number_or_none(text) is not None]

    def is_among(chosen: Sequence[str]) -> Node:
        return sql.any_of(*(_is_about(value, float(text)) if text else sql.is_null(value) for text in chosen))

    values = np.array([float(text or "nan") for text in texts])
    return Column(feature.name, "number", pa.chunked_array([texts]), values), is_among


def _is_about(value: Node, level: float) -> Node:
    if not level:
        return sql.equal(value, sql.number(0))
    half_a_digit = 0.5 * 10 ** (math.floor(math.log10(abs(level))) + 1 - _LEVEL_DIGITS)
    return sql.between(value, sql.number(level - half_a_digit), sql.number(level + half_a_digit))

"""Gives a category its column of the matrix for each level. Which cell is which level is up to `Category.source`."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from core.base import sql_nodes as sql
from core.base.arrays import Mask
from core.base.sql_nodes import Node
from core.export.sql.level_keys import key_in
from core.export.sql.numbers import number_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.prepare.codes import code_text, number_or_none
from core.prepare.features import Category
from core.table.table import BLANKS, Column, level_key

#: Numbers are the same level if they agree in this many digits.
_LEVEL_DIGITS = 15

#: A condition that a row's cell is any of these texts.
_IsAmong = Callable[[Sequence[str]], Node]


def prepared_levels(feature: Category, notation: Notation, stages: Stages, fill: bool) -> list[Node]:
    texts = [*filter(None, feature.levels), ""]
    texts += map(code_text, feature.missing_codes)
    if feature.numeric:
        column, is_among = _as_numbers(feature, texts, notation=notation, stages=stages)
    else:
        column, is_among = _as_text(feature, [*texts, *sorted(BLANKS)], notation=notation, stages=stages)
    places = feature.source(column)

    def is_any(chosen: Mask) -> Node:
        return is_among(column.cells.filter(chosen).to_pylist())

    # PostgreSQL would convert a bare constant again for each row.
    present = sql.cast(sql.number(feature.factor), "DOUBLE")
    absent = sql.cast(sql.number(0), "DOUBLE")
    columns = []
    for place in range(feature.width):
        value = sql.when(is_any(places == place), present, absent) if place in places else absent
        if not fill and not place:
            # One NULL is enough to leave the row out.
            value = sql.when(sql.negated(is_any(feature.blank(places))), value)
        columns.append(stages.define("x", value))
    return columns


def _as_text(feature: Category, texts: list[str], notation: Notation, stages: Stages) -> tuple[Column, _IsAmong]:
    cell = stages.source.columns[feature.name]
    key = key_in(cell, texts, notation=notation, stages=stages)

    def is_among(chosen: Sequence[str]) -> Node:
        return sql.is_among(key, [stages.dialect.string(known) for known in dict.fromkeys(map(level_key, chosen))])

    return Column(feature.name, "category", pa.chunked_array([texts])), is_among


def _as_numbers(feature: Category, texts: list[str], notation: Notation, stages: Stages) -> tuple[Column, _IsAmong]:
    cell = stages.source.columns[feature.name]
    value = stages.define("value", number_in(cell, notation, stages, may_be_flag=True))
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

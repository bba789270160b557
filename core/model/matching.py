"""Finds a model's columns in another table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Mask, Matrix
from core.base.errors import UserError
from core.base.formatting import quoted_listing
from core.base.names import find_name
from core.base.tasks import Task
from core.base.text import Text, plural
from core.model.model import Model
from core.model.rereading import reread_numbers
from core.prepare.features import Category, Feature
from core.readers.values.cell_kinds import is_missing
from core.table.table import Column, Table

#: The message names this many missing columns, and counts the rest.
MOST_NAMED = 12
#: In a table of up to this many rows, chance may leave a whole column blank. In a longer one something went wrong.
MOST_ROWS_BLANK_BY_CHANCE = 20


class MissingColumns(UserError):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            plural(
                "The table has no column {names}, which the clusters depend on.",
                "The table lacks {n:,} columns that the clusters depend on: {names}.",
                len(names),
                names=quoted_listing(names, MOST_NAMED),
            )
        )
        self.names = list(names)


@dataclass(frozen=True, eq=False)
class Match:
    """One of a model's features, and the column of another table that stands for it."""

    feature: Feature
    column: Column
    #: The column as the feature reads it: amounts, or places among the feature's levels.
    values: np.ndarray

    @cached_property
    def blank(self) -> Mask:
        return self.feature.blank(self.values)


def match_columns(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> Task[list[Match]]:
    """A match for each of the model's features, whatever the column's place, case or outer spaces.

    `mapping` gives the table's name for any of the model's columns that it calls something else.
    """
    features = model.transform.features
    columns = _find_columns(features, table, mapping or {})
    columns = [_as_the_model_reads(column, feature) for feature, column in zip(features, columns, strict=True)]
    values = yield from model.transform.sources(columns)
    return [Match(*parts) for parts in zip(features, columns, values, strict=True)]


def matrix_of(model: Model, matches: Sequence[Match], rows: Indices) -> Task[Matrix]:
    """These rows of the matched table, prepared as the model's own table was."""
    return model.transform.matrix([match.values for match in matches], rows)


def _find_columns(features: Sequence[Feature], table: Table, mapping: Mapping[str, str]) -> list[Column]:
    columns = []
    missing = []
    for feature in features:
        name = find_name(mapping.get(feature.name, feature.name), table.named)
        if name is None:
            missing.append(feature.name)
        else:
            columns.append(table.named[name])
    if missing:
        raise MissingColumns(missing)
    return columns


def _as_the_model_reads(column: Column, feature: Feature) -> Column:
    """A few rows may not show what their column holds: a lone blank reads as text, and a lone "007" as a code."""
    if isinstance(feature, Category):
        as_numbers = reread_numbers(column) if feature.numeric else None
        return as_numbers or column
    if feature.style == "date":
        if column.kind == "date":
            return column
        if _is_blank_by_chance(column):
            return replace(column, kind="number", values=np.full(len(column.cells), np.nan))
        raise UserError(
            Text("“{name}” holds no dates in this table, but the clusters were made from its dates.", name=column.name)
        )
    as_numbers = reread_numbers(column)
    if as_numbers and (as_numbers.missing < len(column.cells) or _is_blank_by_chance(column)):
        return as_numbers
    raise UserError(
        Text(
            "“{name}” is empty or not numbers in this table, but the clusters were made from its numbers.",
            name=column.name,
        )
    )


def _is_blank_by_chance(column: Column) -> bool:
    return len(column.cells) <= MOST_ROWS_BLANK_BY_CHANCE and bool(is_missing(column.cells).all())

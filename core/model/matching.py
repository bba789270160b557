"""Finds a model's columns in another table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Mask, Matrix
from core.base.errors import UserError
from core.base.formatting import quoted_listing, shorten
from core.base.names import find_name
from core.base.tasks import Task
from core.base.text import Text, plural
from core.model.model import Model
from core.model.notations import Notation, in_own_date_order
from core.model.rereading import reread_numbers, reread_table, with_columns
from core.model.worded_numbers import with_words_as_numbers
from core.prepare.features import Category, Feature
from core.readers.values.cell_kinds import is_missing
from core.steps.stepped_table import SteppedTable
from core.table.cells import is_blank, take
from core.table.levels import UNKNOWN_LEVEL
from core.table.number_style import PLAIN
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


class Matched(NamedTuple):
    #: With the missing codes that this table's file declares too.
    model: Model
    #: With its columns, and its notices, as the model reads them. Its cells are untouched.
    table: Table
    matches: list[Match]


def match_table(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> Task[Matched]:
    """With a match for each of the model's features, whatever the column's place, case or outer spaces.

    `mapping` gives the table's name for any of the model's columns that it calls something else.
    """
    names = _find_names(model.transform.features, table, mapping or {})
    model = _with_declared_codes(model, [table.named[name] for name in names])
    features = model.transform.features
    found = list(zip(names, features, strict=True))
    made = table.made if isinstance(table, SteppedTable) else frozenset()
    # The numbers of a stepped table were settled in its lines.
    if not isinstance(table, SteppedTable):
        notations = {name: model.notations.of(feature.name) for name, feature in found if is_of_numbers(feature)}
        table = yield from reread_table(table, notations)
    columns = []
    for name, feature in found:
        column = table.named[name]
        if name in made and model.replay:
            columns.append(_as_it_was_made(column))
        else:
            notation = in_own_date_order(model.notations.of(feature.name), column, table.source)
            columns.append(_as_the_model_reads(column, feature, notation))
    values = yield from model.transform.sources(columns)
    matches = [Match(*parts) for parts in zip(features, columns, values, strict=True)]
    return Matched(model, with_columns(table, columns), matches)


def match_columns(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> Task[list[Match]]:
    return (yield from match_table(model, table, mapping)).matches


def matrix_of(model: Model, matches: Sequence[Match], rows: Indices) -> Task[Matrix]:
    """These rows of the matched table, prepared as the model's own table was."""
    has_blanks = any(match.blank.any() for match in matches)
    transform = model.labelling_transform if has_blanks else model.transform
    return transform.matrix([match.values for match in matches], rows)


def found_names(wanted: Iterable[str], table: Table, mapping: Mapping[str, str]) -> dict[str, str]:
    """The table's name for each of these columns that it has. For `mapping`, see `match_table`."""
    found = {}
    for name in wanted:
        mapped = find_name(name, mapping)
        own_name = find_name(name if mapped is None else mapping[mapped], table.named)
        if own_name is not None:
            found[name] = own_name
    return found


def no_dates(column: Column) -> UserError:
    return UserError(
        Text("“{name}” holds no dates in this table, but the clusters were made from its dates.", name=column.name)
    )


def no_numbers(column: Column) -> UserError:
    return UserError(
        Text(
            "“{name}” is empty or not numbers in this table, but the clusters were made from its numbers.",
            name=column.name,
        )
    )


def _find_names(features: Sequence[Feature], table: Table, mapping: Mapping[str, str]) -> list[str]:
    found = found_names((feature.name for feature in features), table, mapping)
    if missing := [feature.name for feature in features if feature.name not in found]:
        raise MissingColumns(missing)
    return list(found.values())


def _as_it_was_made(column: Column) -> Column:
    """The steps wrote these cells themselves. That all are blank only means that no line fell into them."""
    if column.kind == "date" and is_blank(column.cells).all():
        return replace(column, kind="number", values=np.full(len(column.cells), np.nan))
    return column


def _with_declared_codes(model: Model, columns: Sequence[Column]) -> Model:
    """A later wave may have a code that the first did not, and a model of format 1 knows none of its file's."""
    features = []
    choices = dict(model.recipe.columns)
    for feature, column in zip(model.transform.features, columns, strict=True):
        new_codes = [code for code in column.meaning.missing_codes if code not in feature.missing_codes]
        if not new_codes or model.notations.of(feature.name).overrules_declared_codes:
            features.append(feature)
            continue
        codes = (*feature.missing_codes, *new_codes)
        features.append(replace(feature, missing_codes=codes))
        choices[feature.name] = replace(choices[feature.name], missing_codes=codes)
    if choices == model.recipe.columns:
        return model
    recipe = model.recipe.with_all_columns(choices, model.recipe.truth)
    return replace(model, recipe=recipe, transform=replace(model.transform, features=tuple(features)))


def is_of_numbers(feature: Feature) -> bool:
    if isinstance(feature, Category):
        return feature.numeric
    if feature.points:
        return feature.as_category().numeric
    return feature.style != "date"


def _as_the_model_reads(column: Column, feature: Feature, notation: Notation) -> Column:
    """A few rows may not show what their column holds: a lone blank reads as text, and a lone "007" as a code."""
    if isinstance(feature, Category):
        return _as_levels(column, feature)
    if feature.style == "date":
        if column.kind == "date":
            return replace(column, day_first=notation.day_first)
        if _is_blank_by_chance(column):
            return replace(column, kind="number", values=np.full(len(column.cells), np.nan))
        raise no_dates(column)
    if feature.points:
        return as_answers(column, feature.as_category())
    if worded := with_words_as_numbers(column, feature):
        column = replace(worded, number_style=replace(worded.number_style, has_words=True))
    as_numbers = reread_numbers(column)
    if as_numbers and (as_numbers.missing < len(column.cells) or _is_blank_by_chance(column)):
        return as_numbers
    raise no_numbers(column)


def _as_levels(column: Column, feature: Category) -> Column:
    """Where a level such as "3+" is rare among numbers, the reader has taken it for stray text."""
    if column.values is None:
        return (reread_numbers(column) if feature.numeric else None) or column
    if not feature.numeric and column.number_style != PLAIN:
        # Beside "Monthly", "2 years" was a level, though a table that has only such cells is one of numbers.
        return _as_words(column)
    if is_blank(take(column.cells, np.flatnonzero(np.isnan(column.values)))).all():
        return column
    as_words = _as_words(column)
    is_known = feature.source(as_words) >= 0
    gains_a_level = (is_known & np.isnan(column.values) & (as_words.categories.codes >= 0)).any()
    return as_words if gains_a_level else column


def _as_words(column: Column) -> Column:
    return replace(column, kind="category", values=None, number_style=PLAIN)


def as_answers(column: Column, answers: Category) -> Column:
    """Codes in place of a scale's words are refused: nothing tells which end of the scale they count from."""
    column = _as_levels(column, answers)
    places = answers.source(column)
    is_filled = column.categories.codes >= 0
    has_known_answers = (places[is_filled] >= 0).any()
    has_unknown_answers = (places == UNKNOWN_LEVEL).any()
    may_be_blank = "" in answers.levels or len(column.cells) <= MOST_ROWS_BLANK_BY_CHANCE
    if has_known_answers or (may_be_blank and not has_unknown_answers):
        return column
    raise UserError(
        Text(
            "“{name}” has none of the answers that the clusters were made from: {answers}.",
            name=column.name,
            answers=quoted_listing(shorten(level) for level in answers.levels if level),
        )
    )


def _is_blank_by_chance(column: Column) -> bool:
    return len(column.cells) <= MOST_ROWS_BLANK_BY_CHANCE and bool(is_missing(column.cells).all())

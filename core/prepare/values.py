"""A column's values as the user has chosen to see them."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from core.base.arrays import Mask, Vector
from core.prepare.codes import are_coded, are_coded_levels
from core.prepare.levels import places_among
from core.prepare.recipe import ColumnChoice, Point, Preparation, Recipe
from core.readers.values.numbers import parse_numbers
from core.table.dates import as_days
from core.table.meaning import Kind, MissingCode
from core.table.table import Categories, Column


def kind_of(column: Column, choice: ColumnChoice) -> Kind:
    """What the column is taken for."""
    if choice.kind:
        return choice.kind
    return "number" if choice.points else column.kind


def is_amount(column: Column, choice: ColumnChoice) -> bool:
    """Whether the column is measured on a scale, rather than sorted into categories."""
    return kind_of(column, choice) in ("number", "date")


def amounts(column: Column, missing_codes: Sequence[MissingCode] = (), limit: float | None = None) -> Vector:
    """A column's numbers or days, with NaN for the missing and for those farther from zero than `limit`."""
    if column.values is not None:
        values = column.values
    elif column.kind == "date":
        values = as_days(column)
    else:
        values = parse_numbers(column.cells, column.decimal)
    if missing_codes:
        values = np.where(are_coded(values, missing_codes), np.nan, values)
    if limit is not None:
        values = np.where(np.abs(values) > limit, np.nan, values)
    return values


def scores(
    column: Column, points: Sequence[Point], missing_codes: Sequence[MissingCode], value_labels: Mapping[str, str]
) -> Vector:
    """The point of each row's answer, with NaN for the missing and for answers that are not on the scale."""
    places = places_among([point.level for point in points], column, missing_codes, value_labels)
    # The two unknown places are negative, and so pick these last entries.
    return np.array([*(point.value for point in points), np.nan, np.nan])[places]


def amounts_under(column: Column, choice: ColumnChoice, limit: float | None = None) -> Vector:
    """The values of a column that `is_amount`, with NaN for all that count as blank."""
    if choice.points:
        return scores(column, choice.points, choice.missing_codes, column.meaning.wording.value_labels)
    return amounts(column, choice.missing_codes, limit)


def chosen_amounts(column: Column, recipe: Recipe) -> Vector:
    """As `amounts_under`, with the recipe's choice and its limit."""
    choice = recipe.columns[column.name]
    return amounts_under(column, choice, recipe.preparation.limit_of(choice))


def categories_of(column: Column, missing_codes: Sequence[MissingCode] = ()) -> Categories:
    """A column's categories, in which the rows of the missing codes are blank."""
    categories = column.categories
    if not missing_codes:
        return categories
    is_kept = ~are_coded_levels(categories.levels, missing_codes)
    new_codes = np.where(is_kept, np.cumsum(is_kept) - 1, -1)
    # A blank's code is -1, which picks this last entry.
    new_codes = np.append(new_codes, -1).astype(np.int32)
    return Categories(new_codes[categories.codes], tuple(compress(categories.levels, is_kept)))


def blank_rows(column: Column, choice: ColumnChoice, limit: float | None = None) -> Mask:
    """Which rows count as blank."""
    if is_amount(column, choice):
        return np.isnan(amounts_under(column, choice, limit))
    return categories_of(column, choice.missing_codes).codes < 0


def blank_used_rows(column: Column, preparation: Preparation) -> Mask:
    """Which rows of a used column count as blank."""
    choice = preparation.columns[column.name]
    return blank_rows(column, choice, preparation.limit_of(choice))

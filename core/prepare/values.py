"""A column's values as the user has chosen to see them."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from core.base.arrays import Mask, Vector
from core.prepare.recipe import ColumnChoice, Preparation, Recipe
from core.readers.values.amounts import amounts, scores
from core.table.codes import are_coded_levels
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

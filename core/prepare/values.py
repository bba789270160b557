"""A column's values as the user has chosen to see them."""

from itertools import compress

import numpy as np

from core.base.arrays import Mask, Vector
from core.prepare.recipe import ColumnChoice, Preparation, Recipe
from core.table.dates import as_days
from core.table.table import Categories, Column, level_key, number_as_level


def is_amount(column: Column, choice: ColumnChoice) -> bool:
    """Whether the column is measured on a scale, rather than sorted into categories."""
    return column.kind == "date" or (column.kind == "number" and not choice.as_category)


def amounts(column: Column, missing_code: float | str | None = None, limit: float | None = None) -> Vector:
    """The values of a number or date column, with NaN for the missing and for those farther from zero than `limit`."""
    values = as_days(column) if column.values is None else column.values
    if missing_code is not None:
        values = np.where(values == missing_code, np.nan, values)
    if limit is not None:
        values = np.where(np.abs(values) > limit, np.nan, values)
    return values


def chosen_amounts(column: Column, recipe: Recipe) -> Vector:
    """The values of a number or date column, with NaN for all that the recipe counts as blank."""
    choice = recipe.columns[column.name]
    return amounts(column, choice.missing_code, recipe.preparation.limit_of(choice))


def categories_of(column: Column, missing_code: float | str | None = None) -> Categories:
    """A column's categories, in which the rows of the missing code are blank."""
    categories = column.categories
    if missing_code is None:
        return categories
    missing_key = level_key(code_text(missing_code))
    is_kept = np.array([level_key(level) != missing_key for level in categories.levels], bool)
    new_codes = np.where(is_kept, np.cumsum(is_kept) - 1, -1)
    # A blank's code is -1, which picks this last entry.
    new_codes = np.append(new_codes, -1).astype(np.int32)
    return Categories(new_codes[categories.codes], tuple(compress(categories.levels, is_kept)))


def blank_rows(column: Column, preparation: Preparation) -> Mask:
    """Which rows of a used column count as blank."""
    choice = preparation.columns[column.name]
    if is_amount(column, choice):
        return np.isnan(amounts(column, choice.missing_code, preparation.limit_of(choice)))
    return categories_of(column, choice.missing_code).codes < 0


def code_text(missing_code: float | str) -> str:
    """A missing code as its level is written."""
    return missing_code if isinstance(missing_code, str) else number_as_level(missing_code)

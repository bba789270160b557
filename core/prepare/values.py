"""A column's values as the user has chosen to see them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.arrays import Vector
from core.base.formatting import readable
from core.prepare.recipe import ColumnChoice
from core.table.dates import as_date, as_days
from core.table.table import Column

#: Whole numbers that all lie strictly between these are shown as years: 2024, not 2,024.
_YEARS_AFTER = 1800
_YEARS_BEFORE = 2100
#: How many of a column's first rows are looked at for years, and for percent signs.
_ROWS_FOR_YEARS = 500
_ROWS_FOR_PERCENT = 5


def is_amount(column: Column, choice: ColumnChoice) -> bool:
    """Whether the column is measured on a scale, rather than sorted into categories."""
    return column.kind == "date" or (column.kind == "number" and not choice.as_category)


def amounts(column: Column, missing_code: float | None = None) -> Vector:
    """The values of a number or date column, with NaN for the missing."""
    values = as_days(column) if column.values is None else column.values
    if missing_code is None:
        return values
    return np.where(values == missing_code, np.nan, values)


def shown(value: float, style: str = "number") -> str:
    """An amount for reading, in the `style` of its column: "number", "year", "percent" or "date"."""
    if not np.isfinite(value):
        return readable(value)
    if style == "date":
        return as_date(value)
    if style == "year":
        return f"{value:.0f}"
    if style == "percent":
        return f"{readable(100 * value)}%"
    return readable(value)


def formatter_for(style: str) -> Callable[[float], str] | None:
    """How an axis shows a style, or None for plain numbers."""
    return None if style == "number" else partial(shown, style=style)


def style_of(column: Column) -> str:
    """The style in which `shown` should give the amounts of a number or date column."""
    if column.values is None:
        return "date"
    if _are_years(column.values[:_ROWS_FOR_YEARS]):
        return "year"
    if any(cell.rstrip().endswith("%") for cell in column.cells[:_ROWS_FOR_PERCENT].to_pylist()):
        return "percent"
    return "number"


def _are_years(values: Vector) -> bool:
    present = values[~np.isnan(values)]
    if not len(present):
        return False
    return bool((present % 1 == 0).all() and present.min() > _YEARS_AFTER and present.max() < _YEARS_BEFORE)

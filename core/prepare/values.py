"""A column's values as the user has chosen to see them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.arrays import Vector
from core.base.formatting import readable
from core.prepare.recipe import ColumnChoice
from core.table.dates import as_date, as_days
from core.table.table import Column


def is_amount(column: Column, choice: ColumnChoice) -> bool:
    """Whether the column is measured on a scale, rather than sorted into categories."""
    return column.kind == "date" or (column.kind == "number" and not choice.as_category)


def amounts(column: Column, missing_code: float | None = None) -> Vector:
    """The values of a number or date column, with NaN for the missing."""
    values = as_days(column) if column.values is None else column.values
    return values if missing_code is None else np.where(values == missing_code, np.nan, values)


def shown(value: float, style: str = "number") -> str:
    """An amount for reading, in the `style` of its column: "number", "year", "percent" or "date"."""
    if not np.isfinite(value):
        return readable(value)
    if style == "date":
        return as_date(value)
    return f"{value:.0f}" if style == "year" else f"{readable(100 * value)}%" if style == "percent" else readable(value)


def formatter_for(style: str) -> Callable[[float], str] | None:
    """How an axis shows a style, or None for plain numbers."""
    return None if style == "number" else partial(shown, style=style)


def style_of(column: Column) -> str:
    if column.values is None:
        return "date"
    first = column.values[:500]
    first = first[~np.isnan(first)]
    if len(first) and (first % 1 == 0).all() and first.min() > 1800 and first.max() < 2100:
        return "year"
    return "percent" if any(cell.rstrip().endswith("%") for cell in column.cells[:5].to_pylist()) else "number"

"""How a column's amounts are written for reading."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.arrays import Vector
from core.base.formatting import readable
from core.table.dates import as_date
from core.table.table import Column

#: Whole numbers that all lie strictly between these are shown as years: 2024, not 2,024.
_YEARS_AFTER = 1800
_YEARS_BEFORE = 2100
#: How many of a column's first rows are looked at for years, and for percent signs.
_ROWS_FOR_YEARS = 500
_ROWS_FOR_PERCENT = 5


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
    """The style in which `shown` should give the amounts of a column."""
    if column.kind == "date":
        return "date"
    if column.values is None:
        return "number"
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

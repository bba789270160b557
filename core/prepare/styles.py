"""How a column's amounts are written for reading."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.arrays import Vector
from core.base.formatting import readable
from core.prepare.degrees import latitude_text, longitude_text
from core.readers.values.elapsed import HOUR, MINUTE
from core.readers.values.units import is_same_unit
from core.table.dates import as_date
from core.table.percentages import holds_percentages
from core.table.table import Column

#: Whole numbers that all lie strictly between these are shown as years: 2024, not 2,024.
_YEARS_AFTER = 1800
_YEARS_BEFORE = 2100
#: How many of a column's first rows are looked at.
_FIRST_ROWS = 500
_MOST_DECIMALS_OF_SECONDS = 6
_ROUND_TIMES = (
    *(count * unit for unit in (1, MINUTE) for count in (1, 2, 5, 10, 15, 30)),
    *(count * HOUR for count in (1, 2, 3, 6, 12, 24)),
)


def shown(value: float, style: str = "number") -> str:
    """An amount for reading, in the `style` of its column: "number", "year", "percent", "duration" or "date"."""
    if not np.isfinite(value):
        return readable(value)
    if style == "date":
        return as_date(value)
    if style == "duration":
        return _as_clock(value, decimals=_decimals_of_seconds(value))
    if style == "year":
        return f"{value:.0f}"
    if style == "percent":
        return f"{readable(100 * value)}%"
    return readable(value)


def exact_duration(seconds: float) -> str:
    """With all the digits that a duration can have."""
    return _as_clock(seconds, _MOST_DECIMALS_OF_SECONDS)


def duration_step(least: float) -> float:
    """The shortest round time, in seconds, that is at least this long."""
    if _ROUND_TIMES[0] <= least <= _ROUND_TIMES[-1]:
        return next(step for step in _ROUND_TIMES if step >= least)
    # Fractions of a second, and many hours, are counted in tens.
    unit = 1 if least < _ROUND_TIMES[0] else HOUR
    power = 10 ** math.floor(math.log10(least / unit))
    return next(float(step * power * unit) for step in (1, 2, 5, 10) if step * power * unit >= least)


def formatter_for(style: str) -> Callable[[float], str] | None:
    """How an axis shows a style, or None for plain numbers."""
    if style in ("latitude", "longitude"):
        return latitude_text if style == "latitude" else longitude_text
    return None if style == "number" else partial(shown, style=style)


def style_of(column: Column) -> str:
    """The style in which `shown` should give the amounts of a column."""
    if column.kind == "date":
        return "date"
    if column.values is None:
        return "number"
    if column.number_style.form == "duration":
        return "duration"
    if holds_percentages(column):
        return "percent"
    # 1,950 sq ft and $1,999 are no years, but 2024年 is.
    if _are_years(column.values[:_FIRST_ROWS]) and not _has_other_unit_than_years(column):
        return "year"
    return "number"


def _decimals_of_seconds(seconds: float) -> int:
    """Enough for three digits in all."""
    if abs(seconds) >= MINUTE or not seconds:
        return 0
    return min(2 - math.floor(math.log10(abs(seconds))), _MOST_DECIMALS_OF_SECONDS)


def _as_clock(seconds: float, decimals: int) -> str:
    """Such as 6:18, 0:09.58 or -26:03:04."""
    whole, fraction = divmod(round(abs(float(seconds)) * 10**decimals), 10**decimals)
    hours, rest = divmod(whole, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    clock = f"{hours:,}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
    sign = "-" if seconds < 0 and (whole or fraction) else ""
    return sign + clock + f".{fraction:0{decimals}}".rstrip(".0")


def _has_other_unit_than_years(column: Column) -> bool:
    unit = column.number_style.unit
    # Chinese joins its words, so that 年建, "built in", starts with the year's.
    first_word = unit if unit.isascii() else unit[0]
    return bool(unit) and not is_same_unit(unit, "year") and not is_same_unit(first_word, "year")


def _are_years(values: Vector) -> bool:
    present = values[~np.isnan(values)]
    if not len(present):
        return False
    return bool((present % 1 == 0).all() and present.min() > _YEARS_AFTER and present.max() < _YEARS_BEFORE)

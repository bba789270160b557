"""Dates as numbers of days, for the user who asks to cluster on one."""

import datetime
import re

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Vector
from core.base.errors import UserError
from core.base.text import Text
from core.table.table import Column

_PARTS = r"^\s*(?P<date>\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}|\d{8})"
_EPOCH = datetime.date(1970, 1, 1)


def as_date(days: float) -> str:
    return (_EPOCH + datetime.timedelta(min(max(round(days), -700_000), 2_900_000))).isoformat()


def as_days(column: Column) -> Vector:
    """Days since 1970, with NaN for a cell that holds no date. The time of day is left out."""
    dates = pc.fill_null(pc.struct_field(pc.extract_regex(column.cells, _PARTS), "date"), "")
    encoded = pc.dictionary_encode(dates).combine_chunks()
    texts = encoded.dictionary.to_pylist()
    parts = [re.findall(r"^\d{4}|\d\d", text) if text.isdigit() else re.findall(r"\d+", text) for text in texts]
    trailing_years = [part for part in parts if part and len(part[0]) < 4]
    day_first = any(int(part[0]) > 12 for part in trailing_years) or any("." in text for text in texts)
    month_first = any(int(part[1]) > 12 for part in trailing_years)
    if not any(parts) or (trailing_years and day_first == month_first):
        raise UserError(
            Text("“{name}” does not show which number is the day: write its dates as 2024-01-31.", name=column.name)
        )

    def days(part: list[str]) -> float:
        try:
            a, b, c = map(int, part)
            year, month, day = (a, b, c) if len(part[0]) == 4 else (c, b, a) if day_first else (c, a, b)
            year += 0 if year >= 100 else 2000 if year < 69 else 1900
            return (datetime.date(year, month, day) - _EPOCH).days
        except ValueError:
            return np.nan

    return np.array([days(part) for part in parts], float)[encoded.indices.to_numpy()]

"""A column's cells as amounts, whatever it was read as."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.base.arrays import Vector
from core.readers.values.styled import parse_column
from core.table.codes import are_coded
from core.table.dates import as_days
from core.table.levels import places_among
from core.table.meaning import MissingCode, Point
from core.table.table import Column


def amounts(column: Column, missing_codes: Sequence[MissingCode] = (), limit: float | None = None) -> Vector:
    """A column's numbers or days, with NaN for the missing and for those farther from zero than `limit`."""
    if column.values is not None:
        values = column.values
    elif column.kind == "date":
        values = as_days(column)
    else:
        values = parse_column(column)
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

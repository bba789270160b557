"""The columns that rows are counted by: how many cases each stands for, and what it adds to its cluster's size."""

import numpy as np

from core.base.arrays import Indices, Mask, Vector
from core.base.errors import UserError
from core.base.text import Text, plural
from core.prepare.recipe import Preparation
from core.readers.values.amounts import amounts
from core.table.table import Table

#: Beyond this, sums of weighted squares could overflow.
_LARGEST = 1e100


def counted_values(table: Table, preparation: Preparation, name: str) -> Vector:
    """The numbers of the case weight's column, or of the one that sizes are measured by. A blank is 0."""
    column = table.named[name]
    if column.kind == "date":
        raise UserError(Text("“{name}” holds dates, which cannot be added up: choose a column of numbers.", name=name))
    return np.nan_to_num(amounts(column, preparation.counted_codes[name]))


def case_weights(table: Table, preparation: Preparation, rows: Indices) -> Vector | None:
    """Those of these source rows, if there is such a column."""
    if preparation.case_weight is None:
        return None
    return counted_values(table, preparation, preparation.case_weight)[rows]


def size_amounts(table: Table, preparation: Preparation, rows: Indices) -> Vector | None:
    """Those of these source rows, if sizes are measured by a column."""
    if preparation.size_by is None:
        return None
    values = counted_values(table, preparation, preparation.size_by)
    return checked_at(values, rows, preparation.size_by)


def weightless_rows(table: Table, preparation: Preparation, is_kept: Mask) -> Mask:
    """Which of the kept rows have a blank or zero weight. A weight that no row can have is refused."""
    name = preparation.case_weight
    if name is None:
        return np.zeros(table.rows, bool)
    weights = counted_values(table, preparation, name)
    _check_not_negative(weights, is_kept, name)
    if weights[is_kept].max() > _LARGEST:
        raise UserError(Text("“{name}” holds weights that are too large to calculate with.", name=name))
    if not weights[is_kept].any():
        raise UserError(Text("“{name}” cannot be the case weight: no row has a number above 0 there.", name=name))
    return is_kept & (weights == 0)


def checked_at(values: Vector, rows: Indices, name: str) -> Vector:
    """A column's values in these source rows. A negative one among them is refused."""
    is_taken = np.zeros(len(values), bool)
    is_taken[rows] = True
    _check_not_negative(values, is_taken, name)
    return values[rows]


def _check_not_negative(values: Vector, is_kept: Mask, name: str) -> None:
    negative = np.flatnonzero(is_kept & (values < 0))
    if len(negative):
        raise UserError(negative_text(values, negative, name))


def negative_text(values: Vector, negative: Indices, name: str) -> Text:
    """`negative` are the source rows."""
    return plural(
        "“{name}” is {value:g} in row {row}, and no row can count for less than nothing. "
        "Correct it, or leave the row out.",
        "“{name}” is {value:g} in row {row}, and no row can count for less than nothing. "
        "Correct the {n:,} negative values, or leave their rows out.",
        len(negative),
        name=name,
        value=values[negative[0]],
        row=int(negative[0]) + 1,
    )

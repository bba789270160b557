"""The dash of accountants and statisticians: a zero in place of a number, or "or less" after one."""

import numpy as np
import pyarrow as pa

from core.base.arrays import Mask, Vector
from core.readers.values.numbers import DASHES
from core.table.cells import is_one_of, matches, take

#: An accounting format leaves the room of a bracket after a number, and that of the decimals too after its dash.
_PADDED_NUMBER = r"[^ ] $|\)$"
_WIDELY_PADDED_DASH = f"^ *[{DASHES}]  +$"
_PADDED_DASH = f"^ +[{DASHES}] +$"
_TRAILING_MINUS = r"[0-9]- *$"
_TRAILING_PLUS = r"[0-9]\+ *$"
#: The Census cuts incomes off at 2,500, rents at 100 and home values at 10,000.
_ROUND_BOUND = 100


def is_dash(cells: pa.ChunkedArray) -> Mask:
    return is_one_of(cells, DASHES)


def are_zeros(dashes: pa.ChunkedArray, numbers: pa.ChunkedArray, is_file_padded: bool) -> bool:
    """Whether a column's dashes are an accounting format's. `is_file_padded` if every column has spaces around it."""
    if not len(dashes) or not matches(numbers, _PADDED_NUMBER).all():
        return False
    if matches(dashes, _WIDELY_PADDED_DASH).all():
        return True
    return not is_file_padded and len(numbers) > 0 and bool(matches(dashes, _PADDED_DASH).all())


def ends_in_minus(cells: pa.ChunkedArray) -> Mask:
    return matches(cells, _TRAILING_MINUS)


def is_lower_bound(cells: pa.ChunkedArray, values: Vector, others: pa.ChunkedArray) -> bool:
    """Whether a column's negative cells are all one such as the US Census's 2,500-, below which it gives no figure.

    `others` are from the cells that are no ordinary numbers.
    """
    lowest = np.fmin.reduce(values, initial=0)
    if not lowest or lowest % _ROUND_BOUND:
        return False
    is_negative = values < 0
    if (values[is_negative] != lowest).any() or (values[~is_negative] < -lowest).any():
        return False
    negatives = take(cells, np.flatnonzero(is_negative))
    is_confirmed = len(negatives) > 1 or matches(others, _TRAILING_PLUS).any()
    return bool(is_confirmed and ends_in_minus(negatives).all())

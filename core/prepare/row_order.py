"""Puts rows in the order of a hash of their values.

Sorting the file then changes no result, and any even spacing of the rows is a fair sample.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Indices

Hashes = NDArray[np.uint64]

#: Rows are hashed in blocks of this many, which stay in the processor's cache from one column to the next.
BLOCK_ROWS = 50_000
#: Each value is mixed in by a shift and a multiplication by 2⁶⁴ over the golden ratio. Changing either changes labels.
_SHIFT = np.uint64(31)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

#: Roughly the processor cycles for each row: to hash one of its values, and to sort it.
CYCLES_TO_HASH = 30
CYCLES_TO_SORT = 90


def shuffling_cost(sources: Sequence[np.ndarray], rows: Indices) -> float:
    return len(rows) * (CYCLES_TO_SORT + CYCLES_TO_HASH * len(sources))


def shuffled_by_value(sources: Sequence[np.ndarray], rows: Indices) -> Indices:
    """`sources` hold a value for each row of the table, and `rows` are some of those rows, ascending."""
    # Sorting plain integers is several times as fast as an argsort, so each key carries its row in its low bits.
    row_bits = np.uint64(int(rows[-1]).bit_length())
    row_mask = (np.uint64(1) << row_bits) - np.uint64(1)
    keys = _hashes(sources, rows) & ~row_mask | rows.astype(np.uint64)
    keys.sort()
    order = (keys & row_mask).astype(np.int64)
    _order_ties_by_value(order, keys >> row_bits, sources)
    return order


def _hashes(sources: Sequence[np.ndarray], rows: Indices) -> Hashes:
    every_row = len(rows) == len(sources[0])
    hashes: Hashes = np.zeros(len(rows), np.uint64)
    for first in range(0, len(rows), BLOCK_ROWS):
        block = slice(first, first + BLOCK_ROWS)
        taken = block if every_row else rows[block]
        mixed = hashes[block]
        for source in sources:
            values = source[taken].astype(np.float64)
            # Equal values must have equal bits: adding 0 turns -0 into 0, and NaN comes in many forms.
            mixed += np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)
            mixed ^= mixed >> _SHIFT
            mixed *= _MULTIPLIER
    return hashes


def _order_ties_by_value(order: Indices, hashes: Hashes, sources: Sequence[np.ndarray]) -> None:
    """Rows with one hash are nearly always identical. The few that are not must not stay in the file's order."""
    tied = np.flatnonzero(hashes[1:] == hashes[:-1])
    if all(np.array_equal(source[order[tied]], source[order[tied + 1]], equal_nan=True) for source in sources):
        return
    places = np.union1d(tied, tied + 1)
    rows = order[places]
    by_hash_then_value = np.lexsort([*(source[rows] for source in sources), hashes[places]])
    order[places] = rows[by_hash_then_value]

"""Whether 5.100 is five thousand and one hundred, judged by the numbers beside it that have no mark at all.

A program that writes three decimals writes them after 517 too, and one that leaves out zeros would write 5.1.
"""

from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.readers.values.numbers import parse_numbers
from core.table.cells import matches

#: What the mark stands before. "thousands" has three degrees, from the weakest.
Sizes = Literal["decimals", "unknown", "likely thousands", "thousands", "surely thousands"]

_THOUSAND = 1_000
#: As thousands, the marked numbers go on where the bare ones end. The gap may be this many times their size, which is
#: halfway, on a scale of ratios, to the gap that decimals of the same size would leave.
_WIDEST_GAP = _THOUSAND**0.5
#: Bare numbers that end below this cannot show where thousands would start.
_LEAST_BARE = 100
#: From this gap on, marked and bare numbers are of one size as they stand.
_GAP_OF_DECIMALS = 300
#: Of so many real decimals, one would end in a zero that its writer left out, 9 times in 10.
_TELLING_COUNT = 22
#: These stand for "missing" among readings of any size, and are written without decimals.
_MISSING_CODES = (99, 777, 888, 997, 998, 999)


def sizes_in(numbers: pa.ChunkedArray, mark: str) -> Sizes:
    """`numbers` have either no mark, or this one before three digits."""
    values = np.abs(parse_numbers(numbers, mark))
    is_marked = matches(numbers, f"[0-9][{mark}][0-9]")
    # A percentage has been divided by a hundred.
    values = np.where(pc.match_substring(numbers, "%").to_numpy(), 100 * values, values)
    marked = values[is_marked & (values > 0)]
    bare = values[~is_marked & (values > 0) & ~np.isin(values, _MISSING_CODES)]
    is_one_code = len(bare) > 1 and bare.min() == bare.max()
    if not len(marked) or not len(bare) or is_one_code:
        return "unknown"
    # A writer of thousands marks would have put one in 1234.
    if bare.max() >= _THOUSAND:
        return "decimals"
    gap = _THOUSAND * marked.min() / bare.max()
    if gap >= _GAP_OF_DECIMALS:
        return "decimals" if bare.max() >= marked.min() / 2 else "unknown"
    if gap > _WIDEST_GAP or bare.max() < _LEAST_BARE:
        return "unknown"
    has_kept_zero = bool(matches(numbers, f"[{mark}][0-9][0-9]0").any())
    are_many = len(np.unique(marked)) >= _TELLING_COUNT
    if has_kept_zero and are_many and len(np.unique(bare)) > 1:
        return "surely thousands"
    return "thousands" if has_kept_zero or are_many else "likely thousands"

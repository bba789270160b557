"""What one look at a column shows."""

import re
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Vector
from core.base.magnitudes import mean_of_sorted
from core.prepare.typing_errors import typing_error_limit
from core.table.table import Column

#: The most bars in a column's small histogram.
BARS = 16
#: One value in this many, at each end, lies outside the histogram's range and is counted in the outer bar.
_EXTREME_ONE_IN = 200

#: How codes for "missing" are written: 99, -999 and 99.9; 997 and 998; -1, -9, -100 and -200.
_CODE_SHAPE = re.compile(r"-?9{2,}(\.9+)?|-?9{2,}[78]|-(1|9|[12]00+)")
#: With fewer different values than this, such as -1, 0 and 1, none of them stands out.
_FEWEST_VALUES_FOR_CODE = 4
#: A code lies more than this many times the range of the other values away from them.
_CODE_GAP = 2
#: Beside values up to this, -1 is more likely a point on the same scale than a code.
_SMALL_SCALE = 10
#: A code smaller than this must occur twice, since one -1 may be chance.
_UNMISTAKABLE_CODE = 99


@dataclass(frozen=True, eq=False)
class ColumnFacts:
    missing: int
    #: How many different values there are. Not counted for dates and free text.
    distinct: int | None = None
    #: The rows in each bar: of equal steps for numbers, and of the commonest levels for categories.
    histogram: Indices | None = None
    mean: float = np.nan
    low: float = np.nan
    high: float = np.nan
    #: Whether it holds numbers, and all of them are whole numbers.
    is_integer: bool = False
    #: A value that looks like a code for "missing", and how often it occurs.
    code: float | None = None
    code_count: int = 0
    #: A size that only typing errors exceed, if the column has any.
    limit: float | None = None


def facts_of(column: Column) -> ColumnFacts:
    if column.kind == "category":
        return _category_facts(column)
    if column.values is None:
        return ColumnFacts(column.missing)
    return _number_facts(column.values, column.missing)


def count_distinct(ordered: Vector) -> int:
    """How many different values there are among one or more sorted ones."""
    return 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def _category_facts(column: Column) -> ColumnFacts:
    categories = column.categories
    # Blanks have the code -1, and so come first.
    counts = np.bincount(categories.codes + 1, minlength=len(categories.levels) + 1)[1:]
    largest_first = np.sort(counts)[::-1]
    return ColumnFacts(column.missing, distinct=len(categories.levels), histogram=largest_first[:BARS])


def _number_facts(values: Vector, missing: int) -> ColumnFacts:
    # Sorting puts NaN last.
    ordered = np.sort(values)[: len(values) - missing]
    if not len(ordered):
        return ColumnFacts(missing, distinct=0)
    distinct = count_distinct(ordered)
    code, code_count = _missing_code(ordered, distinct)
    return ColumnFacts(
        missing=missing,
        distinct=distinct,
        histogram=_histogram(ordered, bars=min(BARS, distinct)),
        mean=mean_of_sorted(ordered),
        low=ordered[0],
        high=ordered[-1],
        is_integer=bool((np.rint(ordered) == ordered).all()),
        code=code,
        code_count=code_count,
        limit=typing_error_limit(ordered),
    )


def _histogram(ordered: Vector, bars: int) -> Indices:
    """The outer bars take the extremes, so that one outlier does not flatten the picture."""
    extremes = len(ordered) // _EXTREME_ONE_IN
    inner_edges = np.linspace(ordered[extremes], ordered[-1 - extremes], bars + 1)[1:-1]
    return np.diff([0, *np.searchsorted(ordered, inner_edges, "right"), len(ordered)])


def _missing_code(ordered: Vector, distinct: int) -> tuple[float | None, int]:
    """The lowest or highest value and its count, if it looks like a code such as 9999 or -200."""
    if distinct < _FEWEST_VALUES_FOR_CODE:
        return None, 0
    for extreme in (float(ordered[0]), float(ordered[-1])):
        if not _CODE_SHAPE.fullmatch(f"{extreme:.15g}"):
            continue
        others = ordered[ordered != extreme]
        count = len(ordered) - len(others)
        if _stands_apart(extreme, low=others[0], high=others[-1]) and (count > 1 or abs(extreme) >= _UNMISTAKABLE_CODE):
            return extreme, count
    return None, 0


def _stands_apart(value: float, low: float, high: float) -> bool:
    """Whether a value is far from the range of all the others, or is the only negative one."""
    gap = max(low - value, value - high)
    if gap > _CODE_GAP * (high - low):
        return True
    is_only_negative = value < 0 <= low
    return is_only_negative and (value < -1 or high > _SMALL_SCALE)

"""What one look at a column shows."""

from dataclasses import dataclass, field

import numpy as np

from core.base.arrays import Indices, Vector
from core.base.ordered import Ordered
from core.prepare.suspects import Suspects, suspects_among
from core.prepare.typing_errors import typing_error_limit
from core.table.table import Column

#: The most bars in a column's small histogram.
BARS = 16
#: One value in this many, at each end, lies outside the histogram's range and is counted in the outer bar.
_EXTREME_ONE_IN = 200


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
    #: Values that look like codes for "missing".
    suspects: Suspects = field(default_factory=Suspects)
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
    largest_first = np.sort(categories.counts())[::-1]
    return ColumnFacts(column.missing, distinct=len(categories.levels), histogram=largest_first[:BARS])


def _number_facts(values: Vector, missing: int) -> ColumnFacts:
    # Sorting puts NaN last.
    ordered = np.sort(values)[: len(values) - missing]
    if not len(ordered):
        return ColumnFacts(missing, distinct=0)
    distinct = count_distinct(ordered)
    return ColumnFacts(
        missing=missing,
        distinct=distinct,
        histogram=_histogram(ordered, bars=min(BARS, distinct)),
        mean=Ordered(ordered).mean,
        low=ordered[0],
        high=ordered[-1],
        is_integer=bool((np.rint(ordered) == ordered).all()),
        suspects=suspects_among(ordered),
        limit=typing_error_limit(ordered),
    )


def _histogram(ordered: Vector, bars: int) -> Indices:
    """The outer bars take the extremes, so that one outlier does not flatten the picture."""
    extremes = len(ordered) // _EXTREME_ONE_IN
    inner_edges = np.linspace(ordered[extremes], ordered[-1 - extremes], bars + 1)[1:-1]
    return np.diff([0, *np.searchsorted(ordered, inner_edges, "right"), len(ordered)])

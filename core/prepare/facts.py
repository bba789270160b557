"""What one look at a column shows."""

import re
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Vector
from core.table.table import Column

BARS = 16


@dataclass(frozen=True, eq=False)
class ColumnFacts:
    missing: int
    #: How many different values there are. Not counted for dates and free text.
    distinct: int | None = None
    histogram: Indices | None = None
    mean: float = np.nan
    low: float = np.nan
    high: float = np.nan
    whole: bool = False
    #: A value that looks like a code for "missing", and how often it occurs.
    code: float | None = None
    code_count: int = 0


def facts_of(column: Column) -> ColumnFacts:
    if column.kind == "category":
        found = column.categories
        counts = np.bincount(found.codes + 1, minlength=len(found.levels) + 1)[1:]
        return ColumnFacts(column.missing, len(found.levels), np.sort(counts)[::-1][:BARS])
    if column.values is None:
        return ColumnFacts(column.missing)
    ordered = np.sort(column.values)[: len(column.values) - column.missing]
    if not len(ordered):
        return ColumnFacts(column.missing, 0)
    distinct = 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
    # The outer bars take the extremes, so that one outlier does not flatten the picture.
    skipped = len(ordered) // 200
    bars = min(BARS, distinct)
    edges = np.linspace(ordered[skipped], ordered[-1 - skipped], bars + 1)[1:-1]
    histogram = np.diff([0, *np.searchsorted(ordered, edges, "right"), len(ordered)])
    whole = bool((np.rint(ordered) == ordered).all())
    code, count = _missing_code(ordered) if distinct > 3 else (None, 0)
    return ColumnFacts(column.missing, distinct, histogram, ordered.mean(), ordered[0], ordered[-1], whole, code, count)


def _missing_code(ordered: Vector) -> tuple[float | None, int]:
    """An extreme such as 9999 or -200 that stands far from every other value, or is the only negative one."""
    for value in (float(ordered[0]), float(ordered[-1])):
        if not re.fullmatch(r"-?9{2,}(\.9+)?|-?9{2,}[78]|-(1|9|[12]00+)", f"{value:.15g}"):
            continue
        rest = ordered[ordered != value]
        count, gap = len(ordered) - len(rest), max(rest[0] - value, value - rest[-1])
        apart = gap > 2 * (rest[-1] - rest[0]) or (value < 0 <= rest[0] and (value < -1 or rest[-1] > 10))
        if apart and (count > 1 or abs(value) >= 99):
            return value, count
    return None, 0

"""The histogram of amounts that have been tallied."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Vector
from core.table.table import number_as_level

#: The range is cut into at most so many bars, and one more to reach round ends. More would be thinner than the pointer.
BARS = 50
#: A bar's width is one of these times a power of ten.
_ROUND_WIDTHS = (1, 2, 5, 10)
#: A narrower bar than this share of the values' size, or than this itself, would be lost in a float's rounding.
_FINEST_SHARE = 1e-12
_FINEST = 1e-300
#: Round ends beyond this could overflow.
_FARTHEST = 1e300
#: This share of the rows, at each end, lies outside the range, so that one outlier does not flatten the picture.
_EXTREME_SHARE = 0.005


@dataclass(frozen=True, eq=False, kw_only=True)
class Histogram:
    #: The rows in each bar. The outer bars take the extremes.
    counts: Indices
    #: Where each bar starts, and where the last ends.
    edges: Vector
    low: float
    high: float
    #: How to show the amounts; see `styles.shown`.
    style: str

    def span_of(self, bar: int) -> tuple[float, float]:
        """Where a bar's values start and end."""
        start = self.low if bar == 0 else self.edges[bar]
        end = self.high if bar == len(self.counts) - 1 else self.edges[bar + 1]
        return float(start), float(end)


def histogram_of(values: Vector, counts: Indices, style: str) -> Histogram:
    """`counts` has the rows of each of one or more values."""
    shares = [_EXTREME_SHARE, 1 - _EXTREME_SHARE]
    low, high = np.quantile(values, shares, weights=counts, method="inverted_cdf")
    if low == high:
        low = values.min()
        high = values.max()
    edges = _round_edges(float(low), float(high), are_whole=bool((np.rint(values) == values).all()))
    bars = np.searchsorted(edges[1:-1], values, "right")
    return Histogram(
        counts=np.bincount(bars, weights=counts, minlength=len(edges) - 1).astype(np.int64),
        edges=edges,
        low=float(values.min()),
        high=float(values.max()),
        style=style,
    )


def _round_edges(low: float, high: float, *, are_whole: bool) -> Vector:
    """Each bar spans as many whole numbers as the next, or some would stand out for no reason."""
    low, high = np.clip([low, high], -_FARTHEST, _FARTHEST)
    least = max((high - low) / BARS, _FINEST_SHARE * max(abs(low), abs(high)), 1 if are_whole else _FINEST)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(factor * power for factor in _ROUND_WIDTHS if factor * power >= least)
    edges = width * np.arange(math.floor(low / width), math.floor(high / width) + 2)
    # Three times 0.1 is a little more than the 0.3 that a cell holds, which would fall into the bar before.
    return np.array([float(number_as_level(edge)) for edge in edges])

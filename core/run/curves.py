"""The scores of a range of Ks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.base.arrays import Vector
from core.base.text import Text

#: An SSE below this share of the total is rounding error: every row is fitted exactly.
EXACT_FIT = 1e-12
#: Stands in for an SSE of 0, which has no logarithm.
TINY_SSE = 1e-300
#: A smaller gain counts as this much, so that dividing by it gives a finite bend.
SMALLEST_GAIN = 1e-3


@dataclass(frozen=True)
class Scores:
    """Of one K. The fields' names are part of the format of project files. A score that is not known is NaN."""

    k: int
    sse: float
    calinski: float
    davies: float
    #: Of the most crowded border of any cluster. See `borders.py`.
    crowding: float
    silhouette: float = math.nan
    gap: float = math.nan
    #: The clusters' mean Jaccard overlap with their best matches in clusterings of resamples.
    stability: float = math.nan
    #: Only for a method that has a likelihood.
    bic: float = math.nan
    #: That overlap, for the cluster that comes back least well.
    least_stability: float = math.nan
    #: The smallest cluster's share of the rows.
    smallest: float = math.nan
    #: Of the border that is most easily put down to chance, in standard errors.
    certainty: float = math.nan
    #: Only for a table of coded answers. See `coded.variety_within`.
    variety: float = math.nan


class Curve(NamedTuple):
    label: Text
    #: 1 if high is good, -1 if low is good, and 0 if it is judged by its bend.
    sign: int


#: The scores that users see, by their fields in `Scores`.
CURVES = {
    "sse": Curve(Text("SSE"), sign=0),
    "silhouette": Curve(Text("Silhouette"), sign=1),
    "calinski": Curve(Text("Calinski-Harabasz"), sign=1),
    "davies": Curve(Text("Davies-Bouldin"), sign=-1),
    "gap": Curve(Text("Gap statistic"), sign=1),
    "stability": Curve(Text("Stability"), sign=1),
    "bic": Curve(Text("BIC"), sign=-1),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves:
    #: For K = 2, 3 and so on, or from the fewest clusters that size limits allow.
    scores: tuple[Scores, ...]
    #: The SSE at K = 1.
    total: float

    def at(self, k: int) -> Scores:
        return self.scores[self.place_of(k)]

    def place_of(self, k: int) -> int:
        return k - self.scores[0].k

    def curve(self, name: str) -> Vector:
        """One field of `Scores`, for each K."""
        return np.array([getattr(scores, name) for scores in self.scores], float)

    @property
    def known_curves(self) -> list[str]:
        return [name for name in CURVES if name != "bic" or self.has_bic]

    @cached_property
    def bends(self) -> Vector:
        """For each K, how many times more it lowered the logarithm of the SSE than either of the next two do."""
        exact_fit = EXACT_FIT * self.total
        sse = np.maximum([self.total, *self.curve("sse")], exact_fit or TINY_SSE)
        gains = -np.diff(np.log(sse))
        if self.scores and self.scores[0].k > 2:
            # The K before the first is not known.
            gains[0] = 0
        # The last K has nothing after it to bend away from, unless it fits every row exactly.
        gain_after_last = 0.0 if self.scores and self.scores[-1].sse <= exact_fit else np.inf
        next_gains = np.append(gains, gain_after_last)[1:]
        gains_after_next = np.append(gains, [0.0, 0.0])[2:]
        later_gains = np.maximum(next_gains, gains_after_next)
        return gains / np.maximum(later_gains, SMALLEST_GAIN)

    @property
    def has_bic(self) -> bool:
        return not np.isnan(self.curve("bic")).all()

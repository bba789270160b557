"""The scores of a range of Ks, and the recommendation that follows from them.

benchmarks/judgement.py measures how often the recommendation is the true K. Run it after changing a threshold.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.base.arrays import Mask, Vector
from core.base.formatting import listing
from core.base.tasks import Progress
from core.base.text import Text, tr
from core.engine.assigners.assigner import Assigner
from core.run.scores import GAP_CROWDING

#: Past the true K, a further cluster gains at least this many times less than the last one did.
SHARP_BEND = 1.6
#: A bend as sharp as this marks natural groups even if they touch, so long as there is a dip between them.
VERY_SHARP_BEND = 1.4 * SHARP_BEND
#: A border at most this crowded is a dip. At 1, rows lie as thickly on it as in a cluster's middle.
DIP_CROWDING = 0.85
#: A finer natural division loses to a coarser one if its gap statistic is lower by more than this.
GAP_STATISTIC_TOLERANCE = 0.05

#: A bend raises a K's merit by this power of itself, up to the largest bend that counts. Both are low, so that a bend
#: decides between like silhouettes but does not make up for a poor one.
BEND_POWER = 0.25
LARGEST_COUNTED_BEND = 3
#: From this mean overlap with the clusters of resamples, a K is stable. Below it, its merit falls in proportion.
STABLE_OVERLAP = 0.85
RUNNERS_UP = 2
#: Any one cloud of rows is best cut in halves, and "high" and "low" are no segments. Where segments are wanted, the
#: best K up to this one is then taken. Hardly anybody acts on more.
MOST_SEGMENTS = 8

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
    #: Of the most crowded border of any cluster. See `scores.border_crowding`.
    crowding: float
    silhouette: float = math.nan
    gap: float = math.nan
    #: The clusters' mean Jaccard overlap with their best matches in clusterings of resamples.
    stability: float = math.nan
    #: Only for a method that has a likelihood.
    bic: float = math.nan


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


@dataclass(frozen=True, eq=False)
class Sweep:
    #: For K = 2, 3 and so on.
    scores: tuple[Scores, ...]
    #: The clusters that were scored at each K.
    assigners: Mapping[int, Assigner]
    #: The SSE at K = 1.
    total: float
    #: How many rows were clustered, if fewer than the table's.
    sample: int | None
    #: How many rows the silhouettes were taken from, if fewer than the table's.
    silhouette_sample: int | None
    complete: bool = False
    #: Whether the rows are customers or the like, whom somebody wants to treat in several ways.
    wants_segments: bool = False
    #: The number of shapes that gaps set apart, where the method follows those. The scores cannot see them.
    shapes: int | None = None

    def curve(self, name: str) -> Vector:
        """One field of `Scores`, for each K."""
        return np.array([getattr(scores, name) for scores in self.scores], float)

    @property
    def known_curves(self) -> list[str]:
        return [name for name in CURVES if name != "bic" or self._has_bic]

    @cached_property
    def bends(self) -> Vector:
        """For each K, how many times more it lowered the logarithm of the SSE than either of the next two do."""
        exact_fit = EXACT_FIT * self.total
        sse = np.maximum([self.total, *self.curve("sse")], exact_fit or TINY_SSE)
        gains = -np.diff(np.log(sse))
        # The last K has nothing after it to bend away from, unless it fits every row exactly.
        gain_after_last = 0.0 if self.scores and self.scores[-1].sse <= exact_fit else np.inf
        next_gains = np.append(gains, gain_after_last)[1:]
        gains_after_next = np.append(gains, [0.0, 0.0])[2:]
        later_gains = np.maximum(next_gains, gains_after_next)
        return gains / np.maximum(later_gains, SMALLEST_GAIN)

    @cached_property
    def ranking(self) -> tuple[int, ...]:
        """Every K, best first."""
        if self._has_bic:
            merits = -self.curve("bic")
        else:
            merits = self._merits()
            if self._is_natural.any():
                merits[self._finest_natural_place()] = np.inf
            elif self._passes_over_halves:
                merits[1 + np.argmax(merits[1 : MOST_SEGMENTS - 1])] = np.inf
        by_merit = [self.scores[place].k for place in np.argsort(-merits, kind="stable")]
        if self.shapes:
            return (self.shapes, *(k for k in by_merit if k != self.shapes))
        return tuple(by_merit)

    @property
    def recommended(self) -> int:
        return self.ranking[0] if self.scores else 1

    @property
    def runners_up(self) -> tuple[int, ...]:
        return self.ranking[1 : 1 + RUNNERS_UP]

    @property
    def reason(self) -> Text:
        if not self.scores:
            return Text("The rows are too few or too alike to divide.")
        k = self.recommended
        if self.shapes:
            return Text("Gaps set {k} groups apart. The scores are those of round clusters, and miss that.", k=k)
        if self._passes_over_halves:
            return Text("No K stands out. {k} is the best of those that tell more than high from low.", k=k)
        reasons = self._reasons_for(place=k - self.scores[0].k)
        if not reasons:
            return Text("No K stands out. {k} best balances separation and stability.", k=k)
        return Text("{k} clusters are recommended: {reasons}.", k=k, reasons=tr("; ").join(map(str, reasons)))

    @property
    def _has_bic(self) -> bool:
        return not np.isnan(self.curve("bic")).all()

    @cached_property
    def _is_separated(self) -> Mask:
        """For each K, whether the SSE bends there and every border is a gap."""
        return (self.bends >= SHARP_BEND) & (self.curve("crowding") <= GAP_CROWDING)

    @cached_property
    def _is_natural(self) -> Mask:
        """For each K, whether it is separated, or has mere dips between its clusters but a very sharp bend."""
        has_dips = (self.bends >= VERY_SHARP_BEND) & (self.curve("crowding") <= DIP_CROWDING)
        return self._is_separated | has_dips

    @cached_property
    def _passes_over_halves(self) -> bool:
        if not self.wants_segments or len(self.scores) < 2 or self._has_bic or self._is_natural.any():
            return False
        is_one_cloud = self.scores[0].crowding > DIP_CROWDING
        return bool(is_one_cloud and self._merits().argmax() == 0)

    def _merits(self) -> Vector:
        """Each K's silhouette, raised for a bend in the SSE, and lowered if its clusters change with the sample."""
        silhouette = np.nan_to_num(self.curve("silhouette"))
        for_bend = np.clip(self.bends, 1, LARGEST_COUNTED_BEND) ** BEND_POWER
        stability = np.nan_to_num(self.curve("stability"), nan=1)
        for_stability = np.minimum(stability / STABLE_OVERLAP, 1)
        return silhouette * for_bend * for_stability

    def _finest_natural_place(self) -> int:
        """Groups of groups score well too, so take the finest natural division, unless it is more like noise."""
        places = np.flatnonzero(self._is_natural)
        gaps = np.nan_to_num(self.curve("gap"), nan=np.inf)[places]
        return int(places[gaps >= gaps.max() - GAP_STATISTIC_TOLERANCE][-1])

    def _reasons_for(self, place: int) -> list[Text]:
        """What speaks for the K at this place among the scores."""
        reasons = []
        if self._is_separated[place]:
            reasons.append(Text("every cluster is set apart by a gap"))
        if self.bends[place] >= SHARP_BEND:
            reasons.append(Text("further clusters gain much less"))
        best_on = [curve.label for name, curve in CURVES.items() if self._is_best_on(name, place)]
        if best_on:
            reasons.append(Text("it scores best on {scores}", scores=listing(best_on, most=len(CURVES))))
        if self.scores[place].stability >= STABLE_OVERLAP:
            reasons.append(Text("its clusters come back when the rows are resampled"))
        return reasons

    def _is_best_on(self, name: str, place: int) -> bool:
        sign = CURVES[name].sign
        if not sign:
            return False
        goodness = sign * self.curve(name)
        return goodness[place] == np.nan_to_num(goodness, nan=-np.inf).max()


@dataclass(frozen=True, eq=False)
class SweepUpdate(Progress):
    """The Ks that have been scored so far."""

    sweep: Sweep

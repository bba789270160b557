"""A range of Ks that were tried, the one that is recommended, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.formatting import listing, percent
from core.base.tasks import Progress
from core.base.text import Text, tr
from core.engine.assigners.assigner import Assigner
from core.run.borders import GAP_CROWDING
from core.run.curves import CURVES, Curves
from core.run.recommending import (
    FEWEST_SEGMENTS,
    HIGHLY_STABLE,
    MOST_SEGMENTS,
    SHARP_BEND,
    SMALLEST_SEGMENT,
    Recommendation,
    by_score,
    for_use,
)

RUNNERS_UP = 2


@dataclass(frozen=True, eq=False, kw_only=True)
class Sweep(Curves):
    #: The clusters that were scored at each K.
    assigners: Mapping[int, Assigner]
    #: How many rows were clustered, if fewer than the table's.
    sample: int | None
    #: How many rows the silhouettes were taken from, if fewer than the table's.
    silhouette_sample: int | None
    complete: bool = False
    #: The search's setting of this name.
    auto_k: str = "segments"
    #: The number of shapes that gaps set apart, where the method follows those. The scores cannot see them.
    shapes: int | None = None

    @cached_property
    def ranking(self) -> tuple[int, ...]:
        """Every K, best first."""
        by_scores = self._recommendation.ranking
        if self.shapes:
            return (self.shapes, *(k for k in by_scores if k != self.shapes))
        return by_scores

    @property
    def recommended(self) -> int:
        return self.ranking[0] if self.scores else 1

    @property
    def runners_up(self) -> tuple[int, ...]:
        return self.ranking[1 : 1 + RUNNERS_UP]

    @property
    def recommends_segments(self) -> bool:
        """Whether no K shows natural groups, so that the clusters' stability and sizes decide."""
        return not self.shapes and self._recommendation.basis in ("stable", "unstable", "small")

    @property
    def reason(self) -> Text:
        if not self.scores:
            return Text("The rows are too few or too alike to divide.")
        k = self.recommended
        if self.shapes:
            return Text("Gaps set {k} groups apart. The scores are those of round clusters, and miss that.", k=k)
        if self.recommends_segments:
            return self._reason_for_segments(k)
        reasons = self._reasons_for(self.place_of(k))
        if not reasons:
            return Text("No K stands out. {k} best balances separation and stability.", k=k)
        return Text("{k} clusters are recommended: {reasons}.", k=k, reasons=tr("; ").join(map(str, reasons)))

    @cached_property
    def _recommendation(self) -> Recommendation:
        return by_score(self) if self.auto_k == "score" else for_use(self)

    def _reason_for_segments(self, k: int) -> Text:
        values = {
            "k": k,
            "fewest": max(FEWEST_SEGMENTS, self.scores[0].k),
            "most": min(MOST_SEGMENTS, self.scores[-1].k),
            "share": percent(SMALLEST_SEGMENT),
        }
        if self._recommendation.basis == "stable":
            return Text(
                "{k} segments are recommended: each comes back when the rows are resampled, "
                "and none is under {share} of the rows.",
                **values,
            )
        if self._recommendation.basis == "unstable":
            return Text(
                "No K from {fewest} to {most} is clearly stable with at least {share} of the rows in each segment. "
                "{k} is the most stable.",
                **values,
            )
        return Text(
            "Every K from {fewest} to {most} leaves a segment under {share} of the rows. {k} is the most stable.",
            **values,
        )

    def _reasons_for(self, place: int) -> list[Text]:
        """What speaks for the K at this place among the scores."""
        reasons = []
        if self.scores[place].crowding <= GAP_CROWDING:
            reasons.append(Text("every cluster is set apart by a gap"))
        if self.bends[place] >= SHARP_BEND:
            reasons.append(Text("further clusters gain much less"))
        best_on = [curve.label for name, curve in CURVES.items() if self._is_best_on(name, place)]
        if best_on:
            reasons.append(Text("it scores best on {scores}", scores=listing(best_on, most=len(CURVES))))
        if self.scores[place].stability >= HIGHLY_STABLE:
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
    #: The method's own clusters at the recommended K, where they are more than the centres that the sweep keeps.
    best: Assigner | None = None

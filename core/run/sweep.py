"""The scores of a range of Ks, and the recommendation that follows from them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.formatting import listing
from core.base.tasks import Progress
from core.base.text import Text, tr
from core.engine.assigners.assigner import Assigner


@dataclass(frozen=True)
class Scores:
    k: int
    sse: float
    calinski: float
    davies: float
    #: See `scores.borders`: the most crowded border of any cluster.
    crowding: float
    silhouette: float = math.nan
    gap: float = math.nan
    stability: float = math.nan
    #: For mixtures only.
    bic: float = math.nan


#: Each curve's label, and whether high (1) or low (-1) is good. The SSE is judged by its bend.
CURVES = {
    "sse": (Text("SSE"), 0),
    "silhouette": (Text("Silhouette"), 1),
    "calinski": (Text("Calinski-Harabasz"), 1),
    "davies": (Text("Davies-Bouldin"), -1),
    "gap": (Text("Gap statistic"), 1),
    "stability": (Text("Stability"), 1),
    "bic": (Text("BIC"), -1),
}

#: Past the true K, a further cluster gains at least this many times less than the last one did.
SHARP_BEND = 1.6
#: A border at most this crowded counts as a gap.
GAP = 0.45


@dataclass(frozen=True, eq=False)
class Sweep:
    #: For K = 2, 3 and so on.
    scores: tuple[Scores, ...]
    #: The clusters that were scored at each K.
    assigners: Mapping[int, Assigner]
    #: The SSE at K = 1.
    total: float
    #: The rows that were clustered and that silhouettes were taken from, if fewer than the table's.
    sample: int | None
    silhouette_sample: int | None
    complete: bool = False

    def curve(self, name: str) -> np.ndarray:
        return np.array([getattr(scores, name) for scores in self.scores], float)

    @property
    def known_curves(self) -> list[str]:
        return [name for name in CURVES if name != "bic" or not np.isnan(self.curve(name)).all()]

    @cached_property
    def bends(self) -> np.ndarray:
        """For each K, how many times more it lowered the SSE than either of the next two do."""
        logs = np.log(np.maximum([self.total, *self.curve("sse")], 1e-12 * self.total or 1e-300))
        drops = -np.diff(logs)
        # The last K has nothing after it to bend away from, unless it fits every row exactly.
        after = 0.0 if len(drops) and self.scores[-1].sse <= 1e-12 * self.total else np.inf
        following = np.maximum(np.append(drops[1:], after), np.append(drops[2:], [0.0, 0.0])[: len(drops)])
        return drops / np.maximum(following, 1e-3)

    @cached_property
    def _separated(self) -> np.ndarray:
        return (self.bends >= SHARP_BEND) & (self.curve("crowding") <= GAP)

    @cached_property
    def _natural(self) -> np.ndarray:
        """Where there are gaps and a bend, or mere dips between the clusters but a very sharp bend."""
        return self._separated | ((self.bends >= 1.4 * SHARP_BEND) & (self.curve("crowding") <= 0.85))

    @cached_property
    def ranking(self) -> tuple[int, ...]:
        """Every K, best first."""
        silhouette, stability = np.nan_to_num(self.curve("silhouette")), np.nan_to_num(self.curve("stability"), nan=1)
        # A K is worth more for a bend in the SSE, and less if its clusters change with the sample.
        merit = silhouette * np.clip(self.bends, 1, 3) ** 0.25 * np.minimum(stability / 0.85, 1)
        if "bic" in self.known_curves:
            merit = -self.curve("bic")
        elif self._natural.any():
            # Groups of groups score well too, so take the finest natural division, unless it is more like noise.
            gap = np.nan_to_num(self.curve("gap"), nan=np.inf)[self._natural]
            merit[np.flatnonzero(self._natural)[gap >= gap.max() - 0.05][-1]] = np.inf
        return tuple(self.scores[i].k for i in np.argsort(-merit, kind="stable"))

    @property
    def recommended(self) -> int:
        return self.ranking[0] if self.scores else 1

    @property
    def runners_up(self) -> tuple[int, ...]:
        return self.ranking[1:3]

    @property
    def reason(self) -> Text:
        if not self.scores:
            return Text("The rows are too few or too alike to divide.")
        k, place = self.recommended, self.recommended - self.scores[0].k
        reasons = []
        if self._separated[place]:
            reasons.append(Text("every cluster is set apart by a gap"))
        if self.bends[place] >= SHARP_BEND:
            reasons.append(Text("further clusters gain much less"))
        best = [
            label
            for name, (label, sign) in CURVES.items()
            if sign and np.nan_to_num(sign * self.curve(name), nan=-np.inf).max() == sign * self.curve(name)[place]
        ]
        if best:
            reasons.append(Text("it scores best on {scores}", scores=listing(best, 7)))
        if self.scores[place].stability >= 0.85:
            reasons.append(Text("its clusters come back when the rows are resampled"))
        if not reasons:
            return Text("No K stands out. {k} best balances separation and stability.", k=k)
        return Text("{k} clusters are recommended: {reasons}.", k=k, reasons=tr("; ").join(map(str, reasons)))


@dataclass(frozen=True, eq=False)
class SweepUpdate(Progress):
    """The Ks that have been scored so far."""

    sweep: Sweep

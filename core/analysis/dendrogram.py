"""The top of Ward's tree as it is drawn, with the clusters of one cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.row_names import RowNames
from core.base.arrays import Indices
from core.prepare.recipe import MOST_CLUSTERS
from core.run.result import Result

#: A tree of up to this many leaves is drawn whole. Of a larger one, this many tips fill a screen.
MOST_LEAVES_DRAWN_WHOLE = 60
USUAL_TIPS = 30
#: With many clusters, there are this many tips for each, up to as many as are legible on a page.
TIPS_FOR_A_CLUSTER = 2
MOST_TIPS_UNASKED = 90
#: The cut that leaves one cluster lies this many times as high as the last merge.
ABOVE_THE_ROOT = 1.04


@dataclass(frozen=True, kw_only=True)
class Branch:
    """A tip, whose parts are not drawn, or the merge of two other branches."""

    #: Along the line of tips, which are at 0, 1, 2 and so on.
    place: float
    rows: int
    #: None if the cut divides it.
    cluster: int | None
    #: That of a tip that is one row.
    name: str | None = None
    #: The rest are for a merge.
    parts: tuple["Branch", ...] = ()
    height: float = 0.0
    #: How many clusters there are once it has been made.
    clusters_left: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Dendrogram:
    """It holds only what is drawn, so that a report can have one."""

    #: In the order of their places.
    tips: Sequence[Branch]
    #: Highest first.
    merges: Sequence[Branch]
    k: int
    cut_height: float

    @property
    def root(self) -> Branch:
        return self.merges[0] if self.merges else self.tips[0]


class TreeTop:
    """The branches of a result's tree that are drawn. They stay the same wherever it is cut."""

    def __init__(self, result: Result, tips: int | None = None, fewest_rows: int = 1) -> None:
        """Without a number of `tips`, it has as many as read well. No branch of under `fewest_rows` is parted off."""
        assert result.fit.tree
        self._result = result
        self._tree = result.fit.tree
        self._merges = self._highest_merges(tips or self._usual_tips(), fewest_rows)
        #: The highest K that it can be cut at.
        self.most_clusters = min(self._tree.most_clusters, MOST_CLUSTERS)

    def k_at(self, height: float) -> int:
        """How many clusters a cut at this height leaves."""
        return min(1 + int(np.count_nonzero(self._tree.heights > height)), self.most_clusters)

    def sizes_at(self, k: int) -> Indices:
        """The rows of each of the k clusters, in no order."""
        return self._tree.sizes[self._tree.branches_at(k)]

    def dendrogram(self, k: int | None = None) -> Dendrogram:
        """Cut as the result is, or at another K."""
        tree = self._tree
        k = k or self._result.fit.k
        clusters = self._clusters_of_branches(k)
        drawn = {}
        for place, tip in enumerate(self._tips):
            drawn[tip] = Branch(
                place=place, rows=int(tree.sizes[tip]), cluster=clusters[tip], name=self._names.get(tip)
            )
        for merge in reversed(self._merges):
            branch = tree.leaf_count + merge
            first, second = (drawn[part] for part in tree.pairs[merge].tolist())
            drawn[branch] = Branch(
                place=(first.place + second.place) / 2,
                rows=first.rows + second.rows,
                cluster=clusters[branch],
                parts=(first, second),
                height=float(tree.heights[merge]),
                clusters_left=len(tree.pairs) - merge,
            )
        return Dendrogram(
            tips=[drawn[tip] for tip in self._tips],
            merges=[drawn[tree.leaf_count + merge] for merge in self._merges],
            k=k,
            cut_height=self._cut_height(k),
        )

    def _usual_tips(self) -> int:
        if self._tree.leaf_count <= MOST_LEAVES_DRAWN_WHOLE:
            return self._tree.leaf_count
        return min(max(USUAL_TIPS, TIPS_FOR_A_CLUSTER * self._result.fit.k), MOST_TIPS_UNASKED)

    def _highest_merges(self, tips: int, fewest_rows: int) -> list[int]:
        tree = self._tree
        reached = {len(tree.sizes) - 1}
        merges: list[int] = []
        for merge in reversed(range(len(tree.pairs))):
            if len(merges) == tips - 1:
                break
            parts = tree.pairs[merge]
            if tree.leaf_count + merge in reached and tree.sizes[parts].min() >= fewest_rows:
                merges.append(merge)
                reached.update(parts.tolist())
        return merges

    @cached_property
    def _tips(self) -> list[int]:
        tree = self._tree
        root = len(tree.sizes) - 1
        reached = {root, *tree.pairs[self._merges].ravel().tolist()}
        divided = {tree.leaf_count + merge for merge in self._merges}
        return sorted(reached - divided, key=lambda tip: tree.starts[tip])

    @cached_property
    def _rows_in_line(self) -> Indices:
        """One of the fit's rows for each leaf, in the order in which the leaves are lined up."""
        tree = self._tree
        rows = np.empty(tree.leaf_count, np.int64)
        rows[tree.starts[tree.leaves]] = np.arange(len(tree.leaves))
        return rows

    @cached_property
    def _names(self) -> dict[int, str]:
        result = self._result
        single = [tip for tip in self._tips if self._tree.sizes[tip] == 1]
        if not single:
            return {}
        names = RowNames(result.table, result.recipe)
        source_rows = result.rows[self._rows_in_line[self._tree.starts[single]]]
        return {tip: names[row] for tip, row in zip(single, source_rows.tolist(), strict=True)}

    def _clusters_of_branches(self, k: int) -> list[int | None]:
        """Numbered as in the result, or at another K as its result would be: from the largest."""
        tree = self._tree
        branches = tree.branches_at(k)
        first_places = tree.starts[branches]
        numbers: Indices
        if k == self._result.fit.k:
            numbers = self._result.fit.labels[self._rows_in_line[first_places]]
        else:
            numbers = np.argsort(np.argsort(-tree.sizes[branches], kind="stable"))
        below_the_cut = tree.starts[: 2 * tree.leaf_count - k]
        clusters = numbers[np.searchsorted(first_places, below_the_cut, side="right") - 1].tolist()
        return [*clusters, *[None] * (k - 1)]

    def _cut_height(self, k: int) -> float:
        """Halfway between the highest merge that is made and the lowest that is not."""
        from_the_top = np.append(self._tree.heights[::-1], 0.0)
        if k == 1:
            return ABOVE_THE_ROOT * float(from_the_top[0])
        return float(from_the_top[k - 2] + from_the_top[k - 1]) / 2

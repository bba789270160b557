"""Ward's tree: which rows were merged with which, and at what height. Cutting it gives clusters for any K."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector


@dataclass(frozen=True, eq=False, kw_only=True)
class Tree:
    """Branches are numbered as in scipy: first the leaves, and then the branch that each merge makes."""

    #: The two branches of each merge, lowest first.
    pairs: Indices
    #: Of each merge: the square root of twice what it adds to the SSE. For two rows, that is their distance.
    heights: Vector
    #: The leaf that each row is in.
    leaves: Labels
    #: The centres, where each leaf is the rows nearest to one. None where it is one row, or the copies of one.
    pieces: Matrix | None = None

    @property
    def leaf_count(self) -> int:
        return len(self.pairs) + 1

    @cached_property
    def most_clusters(self) -> int:
        """No cut parts rows that are the same."""
        return 1 + int(np.count_nonzero(self.heights))

    @cached_property
    def sizes(self) -> Indices:
        """How many rows each branch has."""
        return self.totals(np.bincount(self.leaves, minlength=self.leaf_count))

    @cached_property
    def widths(self) -> Indices:
        """How many leaves each branch has."""
        return self.totals(np.ones(self.leaf_count, np.int64))

    @cached_property
    def starts(self) -> Indices:
        """The place of each branch's first leaf, when the leaves are lined up so that no branches cross."""
        widths = self.widths.tolist()
        starts = [0] * len(widths)
        for branch, (first, second) in reversed(list(enumerate(self.pairs.tolist(), self.leaf_count))):
            starts[first] = starts[branch]
            starts[second] = starts[branch] + widths[first]
        return np.array(starts)

    @property
    def linkage(self) -> Matrix:
        """For scripts: the tree as scipy's `dendrogram` and `fcluster` take it."""
        return np.column_stack([self.pairs, self.heights, self.widths[self.leaf_count :]])

    def totals(self, by_leaf: Indices) -> Indices:
        """For each branch, the sum over its leaves."""
        totals = by_leaf.tolist()
        for first, second in self.pairs.tolist():
            totals.append(totals[first] + totals[second])
        return np.array(totals)

    def branches_at(self, k: int) -> Indices:
        """The k branches that there are before the highest merges, in the order of their leaves."""
        merges = self.leaf_count - k
        is_left = np.ones(self.leaf_count + merges, bool)
        is_left[self.pairs[:merges]] = False
        branches = np.flatnonzero(is_left)
        return branches[np.argsort(self.starts[branches])]

    def cut(self, k: int) -> Labels:
        """For each leaf, the place of its branch among those at k."""
        first_places = self.starts[self.branches_at(k)]
        return np.searchsorted(first_places, self.starts[: self.leaf_count], side="right").astype(np.int32) - 1

    def labels(self, k: int) -> Labels:
        """Each row's cluster in the cut at k."""
        return self.cut(k).take(self.leaves)

    def has_cut(self, labels: Labels) -> bool:
        """Whether the rows' labels are those of a cut, however its clusters are numbered."""
        k = int(labels.max()) + 1
        if k > self.most_clusters:
            return False
        own_labels = self.labels(k)
        numbers = np.zeros(k, labels.dtype)
        numbers[own_labels] = labels
        return np.array_equal(numbers[own_labels], labels)

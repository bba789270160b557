"""How thickly the rows lie between neighbouring round clusters, along the line from one mean to the other."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Mask, Matrix, Vector
from core.run.coded import CodedColumns
from core.run.scores import cluster_means

#: A border at most this crowded counts as a gap. Higher would take touching clusters for separate ones.
GAP_CROWDING = 0.45
#: A border at most this crowded is a dip. At 1, rows lie as thickly on it as in a cluster's middle.
DIP_CROWDING = 0.85
#: A border that is thinner than the clusters' middles by this many standard errors did not come about by chance.
CERTAIN = 3.0

#: Each cluster's borders with this many of the nearest others are looked at. The rest mostly lie behind those.
NEIGHBOURS = 3
#: Rows are counted about each of these marks on the line from one cluster's mean, at 0, to the other's, at 1.
MARKS = np.linspace(0, 1, 11)
MARKS_AT_FIRST = slice(0, 3)
MARKS_BETWEEN = slice(2, 9)
MARKS_AT_SECOND = slice(8, 11)
#: How far from a mark a row is counted. Farther steadies the counts, but misses narrow gaps.
MARK_REACH = 0.15
#: Added to both counts of a ratio, so that a handful of rows cannot show a perfect gap.
SMOOTHING = 0.5
#: Its multiples, less their whole part, fill the stretch from 0 to 1 more evenly than random numbers do.
GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True, eq=False, kw_only=True)
class Borders:
    #: Each cluster's rows.
    sizes: Indices
    #: For each border, its two clusters, the rows on its thinnest stretch, and those in the thinner cluster's middle.
    pairs: Indices
    between: Indices
    in_middle: Indices

    @property
    def crowding(self) -> Vector:
        """For each border: near 0 for a gap, and 1 for none."""
        return (self.between + SMOOTHING) / (self.in_middle + SMOOTHING)

    @property
    def certainty(self) -> Vector:
        """For each border, by how many standard errors of two Poisson counts it is thinner than the middles."""
        return (self.in_middle - self.between) / np.sqrt(np.maximum(self.in_middle + self.between, 1))

    @property
    def worst_crowding(self) -> float:
        return float(self.crowding.max(initial=0))

    @property
    def least_certainty(self) -> float:
        return float(self.certainty.min()) if len(self.pairs) else 0.0

    @property
    def separated_share(self) -> float:
        """The share of the rows that are in clusters with a gap at every border."""
        is_set_apart = np.ones(len(self.sizes), bool)
        is_set_apart[self.pairs[self.crowding > GAP_CROWDING]] = False
        return float(self.sizes[is_set_apart].sum() / self.sizes.sum())

    def cut_in_two(self, is_cut: Mask) -> bool:
        """Whether some cluster cannot be reached from the largest without crossing one of these borders."""
        passable = self.pairs[~is_cut]
        is_reached = np.arange(len(self.sizes)) == self.sizes.argmax()
        for _ in self.sizes:
            is_reached[passable[is_reached[passable].any(axis=1)]] = True
        return bool(is_cut.any() and self.sizes[~is_reached].any())


def plain_borders(points: Matrix, labels: Labels, k: int) -> Borders:
    """With the rows just where they lie. In a wide table, or among coded answers, any clusters seem to have gaps."""
    return _borders(points, labels, k, coded=None)


def fair_borders(points: Matrix, labels: Labels, k: int, coded: CodedColumns) -> Borders:
    """Without the gaps that come of having many columns, or coded ones."""
    return _borders(points, labels, k, coded)


def _borders(points: Matrix, labels: Labels, k: int, coded: CodedColumns | None) -> Borders:
    means = cluster_means(points, labels, k)
    sizes = np.bincount(labels, minlength=k)
    offsets = [points[labels == cluster] - means[cluster] for cluster in range(k)]
    squared_radii = [np.einsum("ij,ij->i", rows, rows) for rows in offsets]
    pairs = _neighbouring_pairs(means, np.flatnonzero(sizes))
    counts = []
    for first, second in pairs:
        line = means[second] - means[first]
        squared_length = line @ line or 1
        # Both are measured from the cluster's own mean, towards the other's.
        from_first = offsets[first] @ line / squared_length
        from_second = offsets[second] @ -line / squared_length
        if coded:
            step = coded.largest_step_along(line) / squared_length
            from_first = _spread(_as_new_rows(from_first, squared_radii[first] / squared_length), step)
            from_second = _spread(_as_new_rows(from_second, squared_radii[second] / squared_length), step)
        counts.append(_counts_along(np.concatenate([from_first, 1 - from_second])))
    between, in_middle = np.array(counts, np.intp).reshape(-1, 2).T
    return Borders(sizes=sizes, pairs=np.array(pairs, np.intp).reshape(-1, 2), between=between, in_middle=in_middle)


def _as_new_rows(along: Vector, squared_radii: Vector) -> Vector:
    """Where each of a cluster's rows would lie, to first order, on a line that was drawn without it.

    A row pulls its cluster's mean towards itself in every column, and so seems farther from the border than it is.
    """
    squared_across = squared_radii - along**2
    return along + squared_across / max(len(along) - 1, 1)


def _spread(along: Vector, step: float) -> Vector:
    """With each layer of rows spread evenly over the step between one answer and the next."""
    shifts = np.arange(len(along)) * GOLDEN_RATIO % 1 - 0.5
    return np.sort(along) + step * shifts


def _neighbouring_pairs(means: Matrix, clusters: Indices) -> list[tuple[int, int]]:
    """Each pair once, with the lower number first."""
    pairs = set()
    for cluster in clusters:
        squared_distances = ((means[clusters] - means[cluster]) ** 2).sum(axis=1)
        # The nearest of all is the cluster itself.
        for neighbour in clusters[np.argsort(squared_distances)[1 : 1 + NEIGHBOURS]]:
            pairs.add((min(cluster, neighbour), max(cluster, neighbour)))
    return sorted(pairs)


def _counts_along(positions: Vector) -> tuple[int, int]:
    """The rows on the thinnest stretch between two means, at 0 and 1, and in the thinner of the two middles."""
    ordered = np.sort(positions)
    counts = np.searchsorted(ordered, MARKS + MARK_REACH) - np.searchsorted(ordered, MARKS - MARK_REACH)
    thinner_middle = min(counts[MARKS_AT_FIRST].max(), counts[MARKS_AT_SECOND].max())
    return counts[MARKS_BETWEEN].min(), thinner_middle

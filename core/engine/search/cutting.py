"""Cuts Ward's tree, and finds few centres that give every row its cluster in that cut.

Ward's borders are ragged, so a row need not be nearest to its own cluster's mean. The leaves themselves would do as
centres. But where they are rows, a model would hold the table, its query would have a term for every cell, and each
row would be at a centre and so seem sure. So the centres start as the means of large branches, and are nudged until
every row is nearest to one of its own cluster. More are added where that is not enough.
"""

from dataclasses import replace

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.kernels.nudging import TOLERATED_RATIO, nudge_centres
from core.engine.kernels.rows import Rows
from core.engine.passes.nearest import nearest_centres
from core.engine.search.pieces import fit_by, means_by
from core.engine.tree import Tree

CUTTING = Progress(Text("Cutting the tree"), 0.0)

#: Centres are nudged for a table of up to this many rows, in about a second. A larger one keeps its pieces.
MOST_ROWS_TO_NUDGE = 20_000
#: The first centres are those of ever finer cuts, until at most this share of the rows is misplaced, or there are this
#: many branches. Nudging from a worse start would push centres far from any row.
MISPLACED_AT_FIRST = 0.02
MOST_FIRST_BRANCHES = 100
#: No centre starts as the mean of fewer rows than this, unless its cluster has no more: it would give them away.
FEWEST_ROWS_FOR_A_CENTRE = 4
#: A round goes once over all the rows, and then so many times over those whose ratio is above this.
PASSES_OVER_BORDERS = 8
BORDER_RATIO = 0.85
#: A row that moves the centres in this many of those passes needs a centre nearer to it.
STUBBORN_PASSES = 6
#: Ten rounds are usually enough. After this many, each row that is still misplaced becomes a centre.
MOST_ROUNDS = 40


def cut_tree(tree: Tree, k: int, rows: Rows, workers: Workers) -> Task[Fit]:
    """`rows` are those that the tree was built on."""
    if k > tree.most_clusters:
        raise _too_alike(k)
    assigner = yield from _Cut(tree, k, rows, workers).assigner()
    fit = yield from fit_by(assigner, rows, workers, CUTTING)
    return replace(fit, tree=tree)


def _too_alike(k: int) -> UserError:
    return UserError(Text("The rows differ too little to make {k} clusters. Lower K.", k=k))


class _Cut:
    """The clusters of one cut, and the search for their centres."""

    def __init__(self, tree: Tree, k: int, rows: Rows, workers: Workers) -> None:
        self._tree = tree
        self._k = k
        self._rows = rows
        self._workers = workers
        self._clusters_of_leaves = tree.cut(k)
        self._labels = self._clusters_of_leaves.take(tree.leaves)

    def assigner(self) -> Task[NearestCentre]:
        means = NearestCentre((yield from means_by(self._labels, self._k, self._rows, self._workers, CUTTING)))
        misplaced = yield from self._misplaced_by(means)
        if not len(misplaced):
            return means
        if self._tree.pieces is None:
            _, one_row_of_each_leaf = np.unique(self._tree.leaves, return_index=True)
            nudged = yield from self._nudged(means, one_row_of_each_leaf, most_centres=self._tree.leaf_count)
            return (yield from self._without_idle_centres((yield from self._with_misplaced_rows(nudged))))

        if len(self._labels) <= MOST_ROWS_TO_NUDGE:
            nudged = yield from self._nudged(means, np.arange(len(self._labels)), most_centres=self._tree.leaf_count)
            if not len((yield from self._misplaced_by(nudged))):
                return (yield from self._without_idle_centres(nudged))
        return NearestCentre(self._tree.pieces, self._clusters_of_leaves)

    def _nearest(self, assigner: NearestCentre) -> Task[Labels]:
        return nearest_centres(self._rows, assigner.centres, self._workers, CUTTING)

    def _misplaced_by(self, assigner: NearestCentre) -> Task[Indices]:
        nearest = yield from self._nearest(assigner)
        return np.flatnonzero(assigner.clusters.take(nearest) != self._labels)

    def _nudged(self, means: NearestCentre, examples: Indices, most_centres: int) -> Task[NearestCentre]:
        """Centres that misplace none of these rows, unless that takes too many rounds or centres."""
        assigner = yield from self._first_centres(means)
        regions = self._tree.labels(min(max(self._k, MOST_FIRST_BRANCHES), self._tree.most_clusters))
        stubborn = examples[:0]
        for _ in range(MOST_ROUNDS):
            is_exact = not len((yield from self._misplaced_by(assigner)))
            if is_exact or len(assigner.centres) + len(stubborn) > most_centres:
                break
            assigner = _joined(self._centres_near(stubborn), self._labels[stubborn], assigner)
            cost = PASSES_OVER_BORDERS * len(examples) * assigner.centres.size
            started = self._workers.start(cost, self._round, assigner, examples)
            assigner, stubborn = yield from self._workers.collect(started, CUTTING)
            # One new centre may well serve a row's neighbours too.
            _, worst_of_each_region = np.unique(regions[stubborn], return_index=True)
            stubborn = stubborn[worst_of_each_region]
            yield CUTTING
        return assigner

    def _first_centres(self, means: NearestCentre) -> Task[NearestCentre]:
        assigner = means
        branches = self._k
        most_branches = min(
            MOST_FIRST_BRANCHES, self._tree.most_clusters, len(self._labels) // FEWEST_ROWS_FOR_A_CENTRE
        )
        while branches < most_branches:
            misplaced = yield from self._misplaced_by(assigner)
            if len(misplaced) <= MISPLACED_AT_FIRST * len(self._labels):
                break
            branches = min(2 * branches, most_branches)
            assigner = yield from self._means_of_branches(branches, means)
        return assigner

    def _means_of_branches(self, count: int, means: NearestCentre) -> Task[NearestCentre]:
        """Of a finer cut, without its small branches. A cluster that has only small ones keeps its own mean."""
        branches = self._tree.labels(count)
        centres = yield from means_by(branches, count, self._rows, self._workers, CUTTING)
        clusters = np.empty(count, np.int32)
        clusters[branches] = self._labels
        is_large = np.bincount(branches) >= FEWEST_ROWS_FOR_A_CENTRE
        lacking = np.setdiff1d(means.clusters, clusters[is_large])
        return NearestCentre(
            np.concatenate([centres[is_large], means.centres[lacking]]), np.concatenate([clusters[is_large], lacking])
        )

    def _round(self, assigner: NearestCentre, examples: Indices) -> tuple[NearestCentre, Indices]:
        """The nudged centres, and the stubborn rows, worst first."""
        by_cluster = np.argsort(assigner.clusters, kind="stable")
        clusters = assigner.clusters[by_cluster]
        starts = np.searchsorted(clusters, np.arange(self._k + 1))
        by_column = np.ascontiguousarray(assigner.centres[by_cluster].T)

        def nudge_by(rows: Indices) -> Vector:
            ratios = np.zeros(len(rows))
            if not self._workers.halt[0]:
                nudge_centres(self._rows.points, self._labels, rows, by_column, starts, ratios)
            return ratios

        on_borders = examples[nudge_by(examples) > BORDER_RATIO]
        ratios = np.array([nudge_by(on_borders) for _ in range(PASSES_OVER_BORDERS)])
        is_stubborn = (ratios > TOLERATED_RATIO).sum(axis=0) >= STUBBORN_PASSES
        worst_first = np.argsort(-ratios[-1, is_stubborn], kind="stable")
        return NearestCentre(by_column.T, clusters), on_borders[is_stubborn][worst_first]

    def _centres_near(self, rows: Indices) -> Matrix:
        """For each, the mean of the few rows of its cluster that are nearest to it."""
        points = self._rows.points
        centres = np.empty((len(rows), points.shape[1]))
        for cluster in np.unique(self._labels[rows]):
            members = points[self._labels == cluster]
            few = min(FEWEST_ROWS_FOR_A_CENTRE, len(members))
            for place in np.flatnonzero(self._labels[rows] == cluster):
                offsets = members - points[rows[place]]
                squares = np.einsum("ij,ij->i", offsets, offsets)
                centres[place] = members[np.argpartition(squares, few - 1)[:few]].mean(axis=0)
        return centres

    def _with_misplaced_rows(self, assigner: NearestCentre) -> Task[NearestCentre]:
        """The last resort, which always ends: a row that is a centre is never misplaced again."""
        is_a_centre = np.zeros(self._tree.leaf_count, bool)
        while len(misplaced := (yield from self._misplaced_by(assigner))):
            leaves, first_of_each = np.unique(self._tree.leaves[misplaced], return_index=True)
            if is_a_centre[leaves].any():
                raise _too_alike(self._k)
            is_a_centre[leaves] = True
            rows = misplaced[first_of_each]
            assigner = _joined(self._rows.points[rows], self._labels[rows], assigner)
        return assigner

    def _without_idle_centres(self, assigner: NearestCentre) -> Task[NearestCentre]:
        in_use = np.unique((yield from self._nearest(assigner)))
        return NearestCentre(assigner.centres[in_use], assigner.clusters[in_use])


def _joined(centres: Matrix, clusters: Labels, assigner: NearestCentre) -> NearestCentre:
    """The new centres come first, and so win a tie."""
    return NearestCentre(np.concatenate([centres, assigner.centres]), np.concatenate([clusters, assigner.clusters]))

"""Ward's tree and its cuts, against scipy's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from support.engine import cloud, groups_of, means_of, nearest
from support.tables import blobs, distances

from core import UserError, cluster
from core.base.tasks import finish
from core.engine.methods.running import cut, tree_of
from core.engine.search import cutting, ward_tree

_RNG = np.random.default_rng(0)
TABLES = {
    "one cloud": cloud(700, 5),
    "one column": cloud(300, 1),
    "wide": cloud(60, 300),
    "coded answers": _RNG.integers(1, 6, (600, 4)) * 0.7,
    "categories": np.eye(7)[_RNG.integers(7, size=(300, 3))].reshape(300, -1),
    "a lattice": np.indices((17, 17)).reshape(2, -1).T.astype(float),
    "copies": cloud(40, 3)[_RNG.integers(40, size=400)],
    "ever wider steps": 1.2 ** np.arange(300.0, 0, -1)[:, None],
}


@pytest.fixture
def small_limits(monkeypatch):
    """A table of over 200 rows is large, and gets 50 pieces."""
    monkeypatch.setattr(ward_tree, "MOST_ROWS_AS_LEAVES", 200)
    monkeypatch.setattr(ward_tree, "PIECES", 50)


def sse_of(points, labels):
    return ((points - means_of(points, labels)[labels]) ** 2).sum()


def assert_labels_its_rows(fit, points):
    assert np.array_equal(fit.labels, fit.tree.labels(fit.k))
    assert np.array_equal(finish(fit.assigner.label(points)), fit.labels)


@pytest.mark.parametrize("table", TABLES)
def test_the_tree_and_every_cut_are_scipy_s(table):
    points = TABLES[table]
    theirs = linkage(points, method="ward")

    tree = cluster(points, 2, "ward").tree

    assert np.array_equal(tree.linkage[:, [0, 1, 3]], theirs[:, [0, 1, 3]])
    assert tree.heights == pytest.approx(theirs[:, 2], rel=1e-12)
    for height in np.unique(theirs[:, 2])[::-1][:40]:
        labels = fcluster(theirs, height, "distance")
        assert groups_of(tree.labels(labels.max())) == groups_of(labels)


@given(count=st.integers(2, 60), columns=st.integers(1, 4), levels=st.integers(2, 5), seed=st.integers(0, 10_000))
def test_ties_and_copies_are_merged_in_scipy_s_order(count, columns, levels, seed):
    points = np.random.default_rng(seed).integers(levels, size=(count, columns)) / 3

    tree = cluster(points, 1, "ward").tree

    assert np.array_equal(tree.pairs, linkage(points, method="ward")[:, :2])
    assert tree.most_clusters == len(np.unique(points, axis=0))


def test_merges_of_equal_height_are_parted_so_as_to_give_k_clusters():
    corners = np.array([[0.0, 0], [0, 1], [5, 0], [5, 1]])

    assert groups_of(cluster(corners, 3, "ward").labels) == {frozenset({0, 1}), frozenset({2}), frozenset({3})}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("k", [2, 7, 30])
def test_the_assigner_gives_every_row_its_cluster_in_the_cut(table, k):
    points = TABLES[table]

    fit = cluster(points, k, "ward")

    assert fit.k == k
    assert_labels_its_rows(fit, points)
    assert fit.sse == pytest.approx(sse_of(points, fit.labels))


def test_ragged_borders_take_few_centres_and_none_is_a_row():
    points = TABLES["one cloud"]

    fit = cluster(points, 5, "ward")

    assert (nearest(points, means_of(points, fit.labels)) != fit.labels).mean() > 0.1
    assert len(fit.assigner.centres) < len(points) / 5
    assert distances(points, fit.assigner.centres).min() > 0.001


def test_rows_whose_nearest_row_is_in_another_cluster_are_less_sure():
    points = TABLES["one cloud"]
    fit = cluster(points, 5, "ward")
    neighbours = distances(points, points).argsort(axis=1)[:, 1]
    is_on_a_border = fit.labels[neighbours] != fit.labels

    confidence = finish(fit.assignment(points)).confidence

    assert confidence[is_on_a_border].mean() < confidence[~is_on_a_border].mean() / 2


def test_groups_that_lie_apart_have_their_means_as_their_only_centres():
    points, truth = blobs([40, 150, 90], columns=3, apart=30)

    fit = cluster(points, 3, "ward")

    assert groups_of(fit.labels) == groups_of(truth)
    assert fit.assigner.centres == pytest.approx(means_of(points, fit.labels))


def test_rows_become_centres_where_nudging_is_not_enough(monkeypatch):
    monkeypatch.setattr(cutting, "MOST_ROUNDS", 0)
    points = TABLES["one cloud"]

    assert_labels_its_rows(cluster(points, 5, "ward"), points)


def test_rows_that_differ_too_little_to_measure_are_refused():
    with pytest.raises(UserError, match="differ too little"):
        cluster([0.0, 1e-200, 1.0], 3, "ward")


@pytest.mark.usefixtures("small_limits")
class TestALargeTable:
    def test_each_merge_is_the_one_that_adds_least_to_the_sse_of_all_the_rows(self):
        points = cloud(3_000, 3)

        tree = cluster(points, 2, "ward").tree

        assert tree.leaf_count == 50
        assert np.array_equal(tree.leaves, nearest(points, tree.pieces))
        for k in range(2, 51):
            labels = tree.labels(k)
            sizes = np.bincount(labels)
            means = means_of(points, labels)
            costs = distances(means, means) * sizes * sizes[:, None] / (sizes + sizes[:, None])
            added = sse_of(points, tree.labels(k - 1)) - sse_of(points, labels)
            assert added == pytest.approx(costs[np.triu_indices(k, 1)].min())
            assert tree.heights[1 - k] == pytest.approx(np.sqrt(2 * added))

    def test_with_few_different_rows_the_cuts_are_still_scipy_s(self):
        points = TABLES["copies"]
        theirs = linkage(points, method="ward")

        for k in (2, 9, 40):
            fit = cluster(points, k, "ward")
            assert groups_of(fit.labels) == groups_of(fcluster(theirs, k, "maxclust"))
            assert_labels_its_rows(fit, points)

    @pytest.mark.parametrize("most_rows_to_nudge", [0, 10_000])
    @pytest.mark.parametrize("k", [2, 6, 50])
    def test_cutting_a_kept_tree_gives_what_a_whole_run_does(self, monkeypatch, most_rows_to_nudge, k):
        monkeypatch.setattr(cutting, "MOST_ROWS_TO_NUDGE", most_rows_to_nudge)
        points = cloud(3_000, 3)

        fit = finish(cut(points, finish(tree_of(points, seed=4)), k))

        assert np.array_equal(fit.labels, cluster(points, k, "ward", seed=4).labels)
        assert len(fit.assigner.centres) <= 50
        assert_labels_its_rows(fit, points)

    def test_more_clusters_than_the_usual_pieces_get_a_piece_each(self):
        assert np.count_nonzero(cluster(cloud(3_000, 3), 80, "ward").sizes) == 80

    def test_a_few_distant_rows_are_not_missed_by_the_sample(self):
        points = cloud(60_000, 2)
        points[[101, 20_003, 40_007]] += 1_000

        fit = cluster(points, 2, "ward")

        assert frozenset({101, 20_003, 40_007}) in groups_of(fit.labels)

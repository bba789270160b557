"""The flows between two labellings, their agreement, and the order of their bands."""

from itertools import combinations, permutations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from core.model.comparing.flows import bands_of, best_matches, count_flows
from core.model.comparing.ordering import band_order, crossings


def flows_of(before, after, same_clusters=False):
    labels = [np.array(each, np.int32) for each in (before, after)]
    ks = tuple(int(each.max()) + 1 for each in labels)
    bands = [bands_of(each, k, np.arange(len(each))) for each, k in zip(labels, ks, strict=True)]
    return count_flows(*bands, ks, same_clusters=same_clusters)


def flows_with(counts):
    places = np.argwhere(counts)
    return flows_of(*np.repeat(places, np.array(counts)[tuple(places.T)], axis=0).T)


@pytest.mark.parametrize(("k_before", "k_after"), [(4, 4), (3, 5), (5, 2)])
def test_the_agreement_is_that_of_scikit_learn_among_the_rows_that_both_clustered(k_before, k_after):
    rng = np.random.default_rng(k_before)
    before = rng.integers(-1, k_before, 500)
    after = np.where(rng.random(500) < 0.7, (before + 2) % k_after, rng.integers(-1, k_after, 500))
    in_both = (before >= 0) & (after >= 0)
    counts = contingency_matrix(before[in_both], after[in_both])
    wide = counts if k_before <= k_after else counts.T
    most_that_stay = max(
        wide[range(len(wide)), pairing].sum() for pairing in permutations(range(wide.shape[1]), len(wide))
    )

    flows = flows_of(before, after)

    assert flows.between_clusters.tolist() == counts.tolist()
    assert flows.adjusted_rand == pytest.approx(adjusted_rand_score(before[in_both], after[in_both]))
    assert flows.stayed_share == pytest.approx(most_that_stay / in_both.sum())
    assert flows.total("left_out") == ((before < 0) != (after < 0)).sum()
    assert flows.total("never_clustered") == ((before < 0) & (after < 0)).sum()


def test_other_numbers_for_the_same_groups_are_a_move_only_where_the_clusters_are_the_same():
    assert flows_of([0, 0, 1], [1, 1, 0]).stayed_share == 1
    assert flows_of([0, 0, 1], [1, 1, 0], same_clusters=True).stayed_share == 0


def test_without_a_row_in_both_there_is_no_agreement():
    flows = flows_of([0, -1], [-1, 0])

    assert (flows.stayed_share, flows.adjusted_rand, best_matches(flows)) == (None, None, [])


def test_every_cluster_of_either_side_has_its_best_match():
    assert best_matches(flows_with([[1, 30, 20], [40, 2, 0]])) == [(0, 1), (0, 2), (1, 0)]


def test_clusters_that_are_split_further_are_nested_and_those_in_one_huge_cluster_are_not():
    assert flows_with([[10, 10, 0], [0, 0, 10]]).nested_share == 1
    assert flows_with([[30, 30, 30], [1, 1, 1]]).nested_share == 0


def test_crossings_are_the_pairs_of_rows_that_change_places():
    counts = np.random.default_rng(0).integers(0, 4, (3, 4))
    rows = [place for place in np.ndindex(counts.shape) for _ in range(counts[place])]

    assert crossings(counts) == sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(rows, 2))


def test_a_shuffled_chain_of_thirty_clusters_is_untangled():
    rng = np.random.default_rng(0)
    chain = 20 * np.eye(30, dtype=int) + 3 * np.eye(30, k=1, dtype=int)
    shuffled = chain[rng.permutation(30)][:, rng.permutation(30)]

    order = band_order(flows_with(shuffled), same_clusters=False)

    assert sorted(order.origins) == sorted(order.destinations) == list(range(30))
    assert crossings(shuffled[np.ix_(*order)]) == 0


def test_joined_clusters_lie_together_and_those_left_out_come_last():
    order = band_order(flows_of([0, 1, 2, 3, -1], [0, 1, 0, 1, 1]), same_clusters=False)

    assert order == ([0, 2, 1, 3, 4], [0, 1])

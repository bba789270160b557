"""Each statistic against a case that is worked out by hand, or scikit-learn's."""

import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.metrics.cluster import contingency_matrix

from core.analysis.statistics import adjusted_rand, holm_corrected, normalised_mutual_information, rank_test


def test_holm_s_correction_multiplies_the_smallest_p_most_and_keeps_the_order():
    assert holm_corrected([0.04, 0.001, 0.01]) == pytest.approx([0.04 * 1, 0.001 * 3, 0.01 * 2])


def test_a_corrected_p_is_never_below_that_of_a_stronger_test():
    assert holm_corrected([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_a_corrected_p_is_at_most_1():
    assert holm_corrected([0.6, 0.9]) == [1, 1]


@pytest.mark.parametrize("p_values", [[], [0.03]])
def test_fewer_than_two_tests_need_no_correction(p_values):
    assert holm_corrected(p_values) == p_values


def test_the_rank_test_s_p_is_the_share_of_all_orderings_that_are_as_one_sided():
    low = np.arange(5.0)
    high = low + 10

    assert rank_test(high, low).p == pytest.approx(2 / math.comb(10, 5))
    assert rank_test(low, high).p == pytest.approx(2 / math.comb(10, 5))


def test_the_rank_test_goes_by_ranks_and_not_by_means():
    mostly_low = np.array([1.0, 2, 3, 4, 1_000])
    middling = np.array([5.0, 6, 7, 8, 9])

    assert rank_test(middling, mostly_low).first_is_higher
    assert not rank_test(mostly_low, middling).first_is_higher


def test_samples_of_one_and_the_same_value_do_not_differ():
    assert rank_test(np.zeros(6), np.zeros(6)).p == 1


RANDOM_LABELS = np.random.default_rng(0).integers(0, 4, (2, 200))
PARTITIONS = {
    "the same, renumbered": ([0, 0, 1, 1, 2], [2, 2, 0, 0, 1]),
    "crossed": ([0, 0, 1, 1], [0, 1, 0, 1]),
    "finer": ([0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 2, 2]),
    "unrelated": tuple(RANDOM_LABELS),
    "related": (RANDOM_LABELS[0], RANDOM_LABELS.sum(axis=0)),
    "one group against two": ([0, 0, 0, 0], [0, 0, 1, 1]),
    "one group in both": ([0, 0, 0], [0, 0, 0]),
    "every row alone": ([0, 1, 2], [0, 1, 2]),
    "one row": ([0], [0]),
}


@pytest.mark.parametrize(("first", "second"), PARTITIONS.values(), ids=PARTITIONS)
def test_adjusted_rand_and_nmi_are_scikit_learn_s(first, second):
    counts = contingency_matrix(first, second)

    assert adjusted_rand(counts) == pytest.approx(metrics.adjusted_rand_score(first, second))
    assert normalised_mutual_information(counts) == pytest.approx(metrics.normalized_mutual_info_score(first, second))


def test_counts_of_billions_do_not_overflow():
    assert adjusted_rand(np.diag([4_000_000_000, 5_000_000_000])) == pytest.approx(1)

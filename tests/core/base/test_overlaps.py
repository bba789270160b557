import numpy as np
import pytest

from core.base.overlaps import best_overlaps, contingency, jaccard


def test_a_contingency_table_counts_each_pair_of_labels_or_adds_up_its_weights():
    first = np.array([0, 0, 0, 1])
    second = np.array([2, 2, 0, 1])
    weights = np.array([1.5, 2, 4, 8])

    assert contingency(first, second, rows=2, columns=3).tolist() == [[1, 0, 2], [0, 1, 0]]
    assert contingency(first, second, rows=2, columns=3, weights=weights).tolist() == [[4, 0, 3.5], [0, 8, 0]]


def test_an_overlap_is_the_common_rows_as_a_share_of_those_in_either_cluster():
    shared = np.array([[6, 2, 0], [0, 4, 0], [0, 0, 0]])

    assert jaccard(shared) == pytest.approx(np.array([[6 / 8, 2 / 12, 0], [0, 4 / 6, 0], [0, 0, 0]]))
    assert best_overlaps(shared) == pytest.approx([6 / 8, 4 / 6, np.nan], nan_ok=True)

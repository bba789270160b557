"""The running sums of a partition, and its empty clusters."""

import numpy as np
import pytest
from support.engine import column, means_of, nearest, partition_of, rows_of

from core.engine.kernels.partition import add_changes, explained_squares, fill_empty


def test_what_the_sums_do_not_explain_is_the_sse_about_the_means(case):
    points, centres, rows = case
    labels = nearest(points, centres)

    explained = explained_squares(partition_of(rows, labels, len(centres)).sums)

    assert rows.total - explained == pytest.approx(((points - means_of(points, labels)[labels]) ** 2).sum())


def test_an_empty_cluster_explains_nothing_whatever_rounding_has_left_in_it():
    assert explained_squares(np.array([[6.0, 3.0], [1e-3, 1e-15]])) == 12


def test_the_changes_of_all_blocks_are_added_once():
    sums = np.array([[10.0, 2.0], [5.0, 1.0]])
    changes = np.array([[[1.0, 1.0], [0.0, 0.0]], [[-4.0, -1.0], [4.0, 1.0]]])

    any_empty = add_changes(changes, sums)

    assert sums.tolist() == [[7, 2], [9, 2]]
    assert not changes.any()
    assert not any_empty


def test_a_cluster_that_loses_its_last_row_is_reported():
    sums = np.array([[5.0, 1.0 + 1e-12], [10.0, 2.0]])

    assert add_changes(np.array([[[-5.0, -1.0], [5.0, 1.0]]]), sums)


def test_an_empty_cluster_gets_the_farthest_row():
    rows = rows_of(column(0, 1, 9))
    partition = partition_of(rows, [0, 0, 0], k=2)
    partition.slack.fill(1)

    fill_empty(rows, column(2, 99), partition)

    assert partition.labels[:3].tolist() == [0, 0, 1]
    # Sums are about the origin, which is 1.
    assert partition.sums.tolist() == [[-1, 2], [8, 1]]
    assert partition.slack[:3].tolist() == [1, 1, 0]


def test_filling_one_cluster_does_not_empty_another():
    rows = rows_of(column(0, 3, 50))
    partition = partition_of(rows, [0, 0, 1], k=3)

    fill_empty(rows, column(1, 20, 99), partition)

    assert partition.labels[:3].tolist() == [0, 2, 1]

"""How many rows a sample has, and when it says so."""

import numpy as np
import pytest

from core.run.samples import SampleLimits, rows_by_cluster, size_if_sampled


@pytest.mark.parametrize(
    ("count", "columns", "taken"), [(1_000, 1, 100), (1_000, 12, 50), (1_000, 200, 10), (30, 1, 30)]
)
def test_a_wider_table_gives_fewer_rows_within_limits(count, columns, taken):
    limits = SampleLimits(values=600, fewest_rows=10, most_rows=100)

    assert limits.rows_of(np.empty((count, columns))).tolist() == list(range(0, count, count // taken))


def test_all_the_rows_are_no_sample():
    assert size_if_sampled(99, 100) == 99
    assert size_if_sampled(100, 100) is None


def test_each_cluster_s_rows_keep_their_order():
    labels = np.array([300, 0, 300, 0, 0], np.int32)

    first, *empty, last = rows_by_cluster(labels, np.bincount(labels))

    assert first.tolist() == [1, 3, 4]
    assert last.tolist() == [0, 2]
    assert [len(rows) for rows in empty] == [0] * 299

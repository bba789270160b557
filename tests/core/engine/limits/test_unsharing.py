import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.engine.kernels.balancing import Shares
from core.engine.limits.unsharing import unshared


@given(st.integers(0, 10_000))
def test_each_row_goes_to_one_of_its_clusters_and_no_size_changes_by_a_whole_row(seed):
    rng = np.random.default_rng(seed)
    count, k = rng.integers(1, 25), rng.integers(3, 9)
    parts = np.zeros((count, k))
    for row in parts:
        clusters = rng.choice(k, rng.integers(2, 4), replace=False)
        row[clusters] = rng.uniform(0.1, 1, len(clusters))
    loads = parts.sum(axis=1)
    rows, clusters = np.nonzero(parts)

    labels = unshared(parts.argmax(axis=1).astype(np.int32), Shares(rows, clusters, parts[rows, clusters]), loads)

    assert parts[np.arange(count), labels].all()
    assert np.abs(np.bincount(labels, loads, k) - parts.sum(axis=0)).max() < loads.max()

"""Plain K-means and K-means++."""

import numpy as np
import pytest
from support.engine import cloud, groups_of, watch_method
from support.tables import blobs

from core import cluster
from core.engine.iteration import KMEANS

for_both = pytest.mark.parametrize("method", ["kmeans", "kmeans++"])


def test_kmeans_plus_plus_finds_groups_far_apart_that_random_rows_miss():
    points, groups = blobs(np.full(10, 20), apart=200)

    def successes(method):
        return sum(groups_of(cluster(points, 10, method, seed=seed).labels) == groups_of(groups) for seed in range(10))

    assert successes("kmeans++") == 10
    assert successes("kmeans") < 3


@for_both
def test_restarts_find_a_lower_sse_than_their_first_run(method):
    points = cloud(300, 2)

    assert cluster(points, 20, method, restarts=20).sse < cluster(points, 20, method).sse


@for_both
def test_a_run_keeps_to_its_maximum_of_rounds(method):
    run = watch_method(cloud(2_000, 2), 20, method, max_rounds=3)

    assert [iteration.phase for iteration in run.iterations] == [KMEANS, KMEANS, KMEANS]

"""Numbering a fit's clusters by their size."""

import numpy as np

from core import cluster
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit


def fit_of(centres, labels):
    return Fit(np.array(labels, np.int32), NearestCentre(np.array(centres, float)), sse=0.0)


def test_the_largest_cluster_comes_first_with_its_centre():
    fit = fit_of([[1], [5], [9]], [0, 1, 1, 1, 2, 2]).largest_first()

    assert fit.labels.tolist() == [2, 0, 0, 0, 1, 1]
    assert fit.sizes.tolist() == [3, 2, 1]
    assert fit.centres.tolist() == [[5], [9], [1]]


def test_clusters_of_one_size_are_ordered_by_their_centres():
    fit = fit_of([[4, 0], [1, 7], [1, 2]], [0, 1, 2]).largest_first()

    assert fit.centres.tolist() == [[1, 2], [1, 7], [4, 0]]


def test_memberships_follow_their_clusters():
    rng = np.random.default_rng(0)
    points = np.concatenate([rng.normal(centre, 1, (size, 2)) for centre, size in ((0, 20), (6, 60), (12, 40))])

    for seed in range(3):
        fit = cluster(points, 3, method="fuzzy", effort="quick", seed=seed).largest_first()

        assert fit.sizes.tolist() == [60, 40, 20]
        assert np.allclose(fit.memberships, finish(fit.assigner.assign(points)).memberships, atol=1e-6)

import numpy as np
import pytest
from sklearn.cluster import KMeans
from support.engine import cloud, fitted_on_one_thread, groups_of
from support.tables import distances

from core import UserError, cluster
from core.engine.methods.catalogue import METHODS

ABLE = [name for name, method in METHODS.items() if method.takes_weights]
SEARCHING = ["auto", "rime"]
POINTS = cloud(300, 3)
WEIGHTS = np.random.default_rng(1).lognormal(0, 1, 300)


@pytest.mark.parametrize("method", ABLE)
def test_centres_are_weighted_means_and_the_sse_is_the_weighted_sum(method):
    fit = cluster(POINTS, 4, method, weights=WEIGHTS)

    means = [np.average(POINTS[fit.labels == own], axis=0, weights=WEIGHTS[fit.labels == own]) for own in range(4)]
    assert fit.centres == pytest.approx(np.array(means), abs=1e-9)
    assert fit.sse == pytest.approx(WEIGHTS @ distances(POINTS, fit.centres).min(axis=1), rel=1e-12)


@pytest.mark.parametrize("method", SEARCHING)
@pytest.mark.parametrize("seed", range(5))
def test_whole_number_weights_give_the_optimum_of_the_repeated_rows(method, seed):
    rng = np.random.default_rng(seed)
    points = rng.random((40, 2))
    weights = rng.choice([1, 2, 30], size=40)
    repeated = cluster(points.repeat(weights, axis=0), 4, effort="thorough")
    first_copies = weights.cumsum() - weights

    weighted = cluster(points, 4, method, weights=weights)

    assert weighted.sse == pytest.approx(repeated.sse)
    assert groups_of(weighted.labels) == groups_of(repeated.labels[first_copies])


@pytest.mark.parametrize("method", ABLE)
@pytest.mark.parametrize("factor", [3, 1e-9, 1.7e12])
def test_multiplying_the_weights_changes_no_label(method, factor):
    plain = cluster(POINTS, 6, method, weights=WEIGHTS)

    multiplied = cluster(POINTS, 6, method, weights=WEIGHTS * factor)

    assert np.array_equal(multiplied.labels, plain.labels)
    assert multiplied.sse == pytest.approx(plain.sse * factor)


def test_equal_weights_give_the_labels_of_none():
    assert np.array_equal(cluster(POINTS, 6, weights=np.full(300, 2.5)).labels, cluster(POINTS, 6).labels)


def test_weights_may_span_any_range():
    weights = 10.0 ** np.random.default_rng(0).uniform(-60, 60, 300)

    fit = cluster(POINTS, 5, weights=weights)

    assert fit.sizes.all()
    assert len(set(fit.labels[np.argsort(weights)[-5:]])) == 5


@pytest.mark.parametrize("method", SEARCHING)
def test_weights_decide_the_clusters_of_a_table_that_is_sampled(method):
    # Without weights the closer pair shares a cluster. With them, parting it is worth more than parting the other.
    positions = np.tile([0.0, 1, 10, 13], 10_000)
    points = np.random.default_rng(0).normal(positions, 0.01)

    fit = cluster(points, 3, method, effort="quick", weights=np.where(positions < 5, 100, 1))

    assert np.sort(fit.centres.ravel()) == pytest.approx([0, 1, 11.5], abs=0.01)


def test_a_sample_does_not_miss_the_few_rows_that_weigh_most():
    points = cloud(40_000, 2)
    weights = np.ones(40_000)
    weights[:3] = 1e7

    fit = cluster(points, 3, effort="quick", weights=weights)

    assert distances(points[:3], fit.centres).min(axis=1) == pytest.approx(0, abs=1e-4)


def test_the_search_is_at_least_as_good_as_many_starts_of_scikit_learn():
    peer = fitted_on_one_thread(KMeans(12, n_init=30, random_state=0), POINTS, sample_weight=WEIGHTS)

    assert cluster(POINTS, 12, weights=WEIGHTS).sse <= peer.inertia_


@pytest.mark.parametrize("method", [name for name in METHODS if name not in ABLE])
def test_a_method_that_cannot_take_weights_says_so(method):
    with pytest.raises(UserError, match=r"cannot take case weights.*RIME-Kmeans"):
        cluster(POINTS, 3, method, weights=WEIGHTS)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -2, 1], r"weights\[1\] is -2"),
        ([1, 1, 0], r"weights\[2\] is 0"),
        ([np.nan, 1, 1], r"weights\[0\] is nan"),
        ([1, 1], "one number for each of the 3 rows"),
    ],
)
def test_bad_weights_are_refused_with_their_place(weights, message):
    with pytest.raises(UserError, match=message):
        cluster([1, 2, 3], 2, weights=weights)

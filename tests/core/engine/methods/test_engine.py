"""`core.cluster`: what holds for every method, the edges, and the quality of the default."""

import threading
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from support.tables import blobs, distances, sample_rows

from core import UserError, cluster
from core.base.tasks import finish
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import METHODS, params_for
from core.engine.methods.running import run_method

HARD = [name for name, method in METHODS.items() if not method.objective]
RANDOM = np.random.default_rng(0).normal(size=(40_000, 4))


def check(points, fit, k):
    exact = distances(points, fit.centres)
    own = exact[np.arange(len(points)), fit.labels]
    assert np.bincount(fit.labels, minlength=k).all() and len(fit.centres) == k
    assert (own <= exact.min(axis=1) * (1 + 1e-12)).all()
    assert fit.sse == pytest.approx(own.sum(), rel=1e-10, abs=1e-300)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_gives_one_result_on_any_number_of_threads_and_leaves_the_input_alone(method):
    points = RANDOM[:9_000].copy()
    one, three = (cluster(points, 5, method, "quick", seed=3, threads=threads) for threads in (1, 3))
    assert (
        np.array_equal(one.labels, three.labels) and np.array_equal(one.centres, three.centres) and one.sse == three.sse
    )
    assert np.array_equal(points, RANDOM[:9_000]) and points.flags.writeable
    if one.memberships is None:
        check(points, one, 5)
    else:
        assert np.array_equal(one.labels, one.memberships.argmax(axis=1))
        assert one.memberships.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_a_large_table_is_sampled_yet_exact_and_independent_of_threads():
    points = np.random.default_rng(1).normal(size=(260_000, 3))
    points[:30] += 900
    one, two = (cluster(points, 6, threads=threads) for threads in (1, 2))
    check(points, one, 6)
    assert np.array_equal(one.labels, two.labels) and one.sizes[one.labels[0]] == 30


@pytest.mark.parametrize(("count", "columns", "k"), [(500, 2, 7), (40_000, 4, 20), (900, 60, 11)])
def test_lloyd_agrees_with_scikit_learn_from_the_same_start(count, columns, k):
    points = np.random.default_rng(k).normal(size=(count, columns))
    for rounds in (1, 30):
        theirs = KMeans(k, init=points[:k], n_init=1, max_iter=rounds, tol=0).fit(points)
        ours = cluster(points, k, method="kmeans", start=points[:k], max_rounds=rounds)
        assert np.array_equal(ours.labels, theirs.labels_) and ours.sse == pytest.approx(theirs.inertia_, rel=1e-10)


EDGES = {
    "one cluster": (RANDOM[:50], 1),
    "one row": (RANDOM[:1], 1),
    "as many as distinct rows": (np.repeat(RANDOM[:7], 9, axis=0), 7),
    "one fewer than distinct rows": (np.repeat(RANDOM[:7], 9, axis=0), 6),
    "mostly duplicates": (np.vstack([np.zeros((3_000, 4)), RANDOM[:8]]), 6),
    "one column": (RANDOM[:300, :1], 5),
    "more columns than rows": (RANDOM.reshape(20, -1)[:, :300], 4),
    "an offset of 1e9": (RANDOM[:400] + 1e9, 5),
    "units of 1e-9": (RANDOM[:400] * 1e-9, 5),
    "units of 1e100": (RANDOM[:400] * 1e100, 5),
    "groups 1e9 apart": (np.vstack([RANDOM[:200], RANDOM[200:300] + 1e9]), 6),
    "a lattice full of ties": (np.indices((9, 9)).reshape(2, -1).T.astype(float), 8),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("edge", EDGES)
def test_edges(edge, method):
    points, k = EDGES[edge]
    fit = cluster(points, k, method, "quick")
    if method in HARD:
        check(points, fit, k)
    else:
        assert fit.sizes.all() and np.isfinite(fit.centres).all() and np.isfinite(fit.objective)


def test_k_in_the_hundreds_and_rare_distinct_rows_in_a_large_table():
    check(RANDOM[:3_000], cluster(RANDOM[:3_000], 300, effort="quick"), 300)
    points = np.vstack([np.zeros((200_000, 4)), RANDOM[:9]])
    check(points, cluster(points, 8), 8)


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1.0), (0.0, 1e-9), (0.0, 1e30)])
def test_offset_and_units_do_not_change_the_clusters(offset, unit):
    iris = load_iris().data
    assert cluster(iris * unit + offset, 3).sse / unit**2 == pytest.approx(78.851441, rel=1e-6)


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([[1, 2], [3, np.nan]], {}, r"points\[1, 1\] is nan"),
        ([[1, 2], [np.inf, 4]], {}, r"points\[1, 0\] is inf"),
        ([[1e200], [-1e200]], {}, "too large"),
        ([[1], [1], [1]], {}, "only 1 distinct row"),
        ([[0], [1e-200]], {}, "differ too little"),
        ([["a"], ["b"]], {}, "table of numbers"),
        ([], {}, "at least one row"),
        ([[1], [2]], {"k": 0}, "k must be a whole number"),
        ([[1], [2]], {"method": "magic"}, "no method"),
        ([[1], [2]], {"effort": "some"}, "quick, standard, thorough"),
        ([[1], [2]], {"population": 1}, "from 2 to 200"),
        ([[1], [2]], {"colour": 1}, "no setting"),
        ([[1], [2]], {"method": "kmeans", "start": [[1]]}, "2 rows of 1"),
    ],
)
def test_bad_input_is_a_clear_error(points, options, message):
    with pytest.raises(UserError, match=message):
        cluster(points, **{"k": 2, **options})


@given(
    st.integers(1, 90), st.integers(1, 6), st.integers(1, 12), st.integers(0, 10_000), st.sampled_from(HARD),
    st.sampled_from([1.0, 3.0, 1e6]), st.sampled_from([0.0, 1e6]),
)  # fmt: skip
def test_any_small_table_gets_nearest_centres_and_no_empty_cluster(count, columns, k, seed, method, grain, offset):
    points = np.round(np.random.default_rng(seed).standard_t(2, (count, columns)) * grain) / grain + offset
    if k > len(np.unique(points, axis=0)):
        with pytest.raises(UserError, match="distinct"):
            cluster(points, k, method, seed=seed)
    else:
        check(np.asarray(points), cluster(np.asfortranarray(points), k, method, "quick", seed), k)


@given(st.integers(3, 9), st.integers(0, 10_000))
def test_the_default_finds_the_optimum_that_trying_every_partition_does(count, seed):
    points = np.random.default_rng(seed).normal(size=(count, 2))
    members = np.indices((3,) * count).reshape(count, -1).T[:, None, :] == np.arange(3)[:, None]
    explained = ((members @ points) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)
    assert cluster(points, 3, seed=seed).sse == pytest.approx((points**2).sum() - explained.sum(axis=1).max(), abs=1e-9)


def test_the_default_finds_the_groups_on_which_plain_kmeans_sticks():
    rows = np.array(sample_rows("uneven")[1:])
    points = rows[:, :2].astype(float)
    for seed in range(5):
        fit = cluster(points, 16, seed=seed)
        assert adjusted_rand_score(rows[:, 2], fit.labels) > 0.99
        assert cluster(points, 16, "kmeans", seed=seed).sse > 1.5 * fit.sse


def test_proven_optima(reference):
    for line in (reference / "benchmarks" / "certified.csv").read_text().splitlines()[1::4]:
        name, k, sse = line.split(",")[:3]
        path = reference / "benchmarks" / f"{name}.csv"
        columns = [i for i, each in enumerate(path.read_text().partition("\n")[0].split(",")) if each != "class"]
        points = np.loadtxt(path, delimiter=",", skiprows=1, usecols=columns)
        assert cluster(points, int(k), effort="thorough").sse <= float(sse) * (1 + 1e-5), line


def test_an_easy_table_ends_early_and_given_iterations_are_all_run():
    def search(points, k, **settings):
        steps = []
        finish(run_method(points, k, "rime", params_for("rime", settings), 0), steps.append)
        steps = [step for step in steps if isinstance(step, Iteration) and step.mean is not None]
        assert all(a.objective >= b.objective for a, b in pairwise(steps))
        return steps

    assert search(blobs([300] * 8)[0], 8)[-1].fraction < 0.2 < 0.9 < search(RANDOM[:2_400], 40)[-1].fraction
    # Before the iterations come the seeds, and the particles that they became.
    assert len(search(RANDOM[:200], 3, iterations=17)) == 2 + 17


@pytest.mark.parametrize("method", METHODS)
def test_closing_a_run_leaves_no_thread(method):
    task = run_method(RANDOM, 30, method, params_for(method, {"effort": "thorough"}), 0)
    before = set(threading.enumerate())
    next(step for step in task if isinstance(step, Iteration))
    task.close()
    assert set(threading.enumerate()) <= before


def test_the_mixture_finds_the_iris_species_and_is_no_worse_than_scikit_learn():
    iris = load_iris()
    for seed in range(10):
        fit = cluster(iris.data, 3, "mixture", seed=seed)
        assert sorted(fit.sizes) == [45, 50, 55] and fit.objective == pytest.approx(180.186, abs=0.01)
    wine = load_wine().data
    for ours, theirs in (("full", "full"), ("diagonal", "diag")):
        score = GaussianMixture(3, covariance_type=theirs, n_init=10, random_state=0).fit(wine).score(wine)
        assert -cluster(wine, 3, "mixture", covariance=ours).objective / len(wine) >= score - 1e-6


def test_fuzzy_c_means_reaches_the_known_minimum_on_iris():
    assert cluster(load_iris().data, 3, "fuzzy").objective == pytest.approx(60.5057, abs=1e-3)

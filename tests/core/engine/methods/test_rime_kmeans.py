"""The default method finds the optimum, and spends no longer on it than the table needs."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score
from support.engine import assert_exact, cloud, watch_method
from support.tables import blobs, sample_rows

from core import cluster

#: The proven least SSE for each K, on the raw columns.
#: Iris: Aloise, Hansen and Liberti (2012), as transcribed in github.com/deep-suman/mssc-bnb-solver. These are for
#: Fisher's own figures, which scikit-learn has. The UCI copy differs in two rows, and has other optima.
IRIS_OPTIMA = {2: 152.348, 3: 78.8514, 4: 57.2285, 5: 46.4462, 6: 39.04, 7: 34.2982, 8: 29.9889, 9: 27.7861, 10: 25.834}
#: Wine: SOS-SDP (Piccialli, Sudoso and Wiegele), recomputed from the partitions in
#: github.com/shudianzhao/GroundTruth_VS_OptimalCluster.
WINE_OPTIMA = {2: 4543749.61453, 3: 2370689.68678, 4: 1331903.06226, 5: 916379.18715}
#: The optima are given to about this share.
PRECISION = 1e-5


def test_scikit_learn_has_the_iris_for_which_the_optima_were_proven():
    iris = load_iris().data

    assert iris[34].tolist() == [4.9, 3.1, 1.5, 0.2]
    assert iris[37].tolist() == [4.9, 3.6, 1.4, 0.1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("k", IRIS_OPTIMA)
def test_the_proven_optima_of_iris_are_found(k, seed):
    assert cluster(load_iris().data, k, seed=seed).sse == pytest.approx(IRIS_OPTIMA[k], rel=PRECISION)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("k", WINE_OPTIMA)
def test_the_proven_optima_of_wine_are_found(k, seed):
    assert cluster(load_wine().data, k, seed=seed).sse == pytest.approx(WINE_OPTIMA[k], rel=PRECISION)


def records(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_proven_optima_of_other_public_data_are_found(reference):
    folder = reference / "benchmarks"

    for proven in records(folder / "certified.csv")[::4]:
        rows = records(folder / f"{proven['dataset']}.csv")
        points = [[float(cell) for name, cell in row.items() if name != "class"] for row in rows]

        fit = cluster(points, int(proven["k"]), effort="thorough")

        assert fit.sse == pytest.approx(float(proven["sse"]), rel=PRECISION), proven


@given(count=st.integers(3, 9), seed=st.integers(0, 10_000))
def test_it_finds_the_optimum_that_trying_every_partition_does(count, seed):
    points = cloud(count, 2, seed)
    every_labelling = np.indices((3,) * count).reshape(count, -1).T
    # Labellings × clusters × rows.
    is_member = every_labelling[:, None, :] == np.arange(3)[:, None]
    explained = ((is_member @ points) ** 2).sum(axis=2) / np.maximum(is_member.sum(axis=2), 1)
    least_sse = (points**2).sum() - explained.sum(axis=1).max()

    assert cluster(points, 3, seed=seed).sse == pytest.approx(least_sse, abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_groups_on_which_plain_kmeans_sticks(seed):
    rows = np.array(sample_rows("uneven")[1:])
    points = rows[:, :2].astype(float)
    true_groups = rows[:, 2]

    fit = cluster(points, 16, seed=seed)

    assert adjusted_rand_score(true_groups, fit.labels) > 0.99
    assert cluster(points, 16, "kmeans", seed=seed).sse > 1.5 * fit.sse


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1.0), (0.0, 1e-9), (0.0, 1e30)])
def test_offset_and_units_do_not_change_the_clusters(offset, unit):
    fit = cluster(load_iris().data * unit + offset, 3)

    assert fit.sse / unit**2 == pytest.approx(78.851441, rel=1e-6)


def test_one_cluster_is_centred_on_the_mean():
    assert cluster([1, 2, 9], 1).centres.item() == 4


def test_k_in_the_hundreds_gives_an_exact_fit():
    points = cloud(3_000, 4)

    assert_exact(points, cluster(points, 300, effort="quick"), 300)


def test_a_large_table_is_sampled_yet_exact_and_independent_of_threads():
    points = cloud(260_000, 3, seed=1)
    points[:30] += 900

    on_one = cluster(points, 6, threads=1)
    on_two = cluster(points, 6, threads=2)

    assert_exact(points, on_one, 6)
    assert np.array_equal(on_one.labels, on_two.labels)
    assert on_one.sizes[on_one.labels[0]] == 30


def test_rare_distinct_rows_of_a_large_table_are_not_lost_by_sampling():
    points = np.vstack([np.zeros((200_000, 4)), cloud(9, 4)])

    assert_exact(points, cluster(points, 8), 8)


@pytest.mark.parametrize(("count", "sampled"), [(10_000, False), (10_200, True)])
def test_iterations_say_whether_their_figures_are_from_a_sample_and_estimate_all_rows(count, sampled):
    run = watch_method(cloud(count, 2), 3, "rime", effort="quick")

    assert {iteration.sampled for iteration in run.search_iterations} == {sampled}
    assert run.search_iterations[-1].objective == pytest.approx(run.result.sse, rel=0.05)
    assert not run.iterations[-1].sampled


def test_an_easy_table_ends_early():
    points, _ = blobs(np.full(8, 300))

    assert watch_method(points, 8, "rime").search_iterations[-1].fraction < 0.2


def test_a_hard_table_gets_the_full_budget_and_its_best_never_worsens():
    iterations = watch_method(cloud(2_400, 4), 40, "rime").search_iterations

    objectives = [iteration.objective for iteration in iterations]
    assert iterations[-1].fraction > 0.9
    assert objectives == sorted(objectives, reverse=True)


def test_given_iterations_are_all_run():
    iterations = watch_method(cloud(200, 4), 3, "rime", iterations=17).search_iterations

    # Before the iterations come the seedings, and the particles that they became.
    assert len(iterations) == 2 + 17


@pytest.mark.parametrize(
    ("settings", "population"),
    [({"effort": "quick"}, 3), ({"effort": "standard"}, 8), ({"effort": "thorough"}, 20), ({"population": 5}, 5)],
)
def test_the_population_is_the_effort_s_unless_it_is_given(settings, population):
    iteration = watch_method(cloud(50, 2), 3, "rime", iterations=1, **settings).search_iterations[-1]

    assert 1 + len(iteration.particles) == population

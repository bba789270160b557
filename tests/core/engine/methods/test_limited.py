import itertools
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from support.engine import cloud, means_of, watch
from support.tables import blobs, distances

from core import UserError, cluster
from core.base.sizes import read_size
from core.base.tasks import finish
from core.engine.methods.catalogue import METHODS, params_for
from core.engine.methods.running import run_method
from core.engine.size_limits import SizeLimits

UNEVEN, _ = blobs([150, 30, 20])


def relabelled(points, fit):
    return finish(fit.assigner.label(np.asarray(points, float)))


@pytest.mark.parametrize(
    ("limits", "smallest", "largest"),
    [
        ({"min_size": 50}, 50, 100),
        ({"min_size": "25%"}, 50, 100),
        ({"max_size": 80}, 1, 80),
        ({"min_size": 60, "max_size": 70}, 60, 70),
        ({"equal_sizes": True}, 66, 67),
    ],
)
def test_the_sizes_are_kept_and_the_assigner_gives_the_same_labels(limits, smallest, largest):
    fit = cluster(UNEVEN, 3, **limits)

    assert smallest <= fit.sizes.min() <= fit.sizes.max() <= largest
    assert np.array_equal(relabelled(UNEVEN, fit), fit.labels)
    assert fit.sse == pytest.approx(((UNEVEN - means_of(UNEVEN, fit.labels)[fit.labels]) ** 2).sum())


@pytest.mark.parametrize("seed", range(6))
def test_it_finds_the_best_of_all_the_ways_to_divide_a_few_rows(seed):
    points = np.random.default_rng(seed).lognormal(size=(9, 2))
    labellings = np.array(list(itertools.product(range(3), repeat=9)))
    members = labellings[:, None, :] == np.arange(3)[:, None]
    members = members[(members.sum(axis=2) == 3).all(axis=1)]
    least = (points**2).sum() - ((members @ points) ** 2).sum(axis=(1, 2)).max() / 3

    assert cluster(points, 3, equal_sizes=True).sse == pytest.approx(least)


def test_no_other_equal_assignment_to_its_centres_is_better():
    points = cloud(400, 4)

    fit = cluster(points, 8, equal_sizes=True)

    costs = distances(points, fit.centres).repeat(50, axis=1)
    assert fit.sse == pytest.approx(costs[linear_sum_assignment(costs)].sum())


def test_limits_that_the_best_clusters_meet_anyway_change_nothing():
    assert np.array_equal(cluster(UNEVEN, 3, min_size=10).labels, cluster(UNEVEN, 3).labels)


def test_the_rows_of_a_grid_tie_everywhere_and_still_get_their_labels_again():
    points = np.array(list(itertools.product(range(9), range(9))), float)

    for k in range(2, 9):
        fit = cluster(points, k, equal_sizes=True)

        assert fit.parted == 0
        assert np.array_equal(relabelled(points, fit), fit.labels)


def test_identical_rows_are_parted_where_they_must_be_and_counted():
    points = np.repeat([[0.0], [1.0], [9.0]], [70, 20, 10], axis=0)

    fit = cluster(points, 2, equal_sizes=True)

    assert fit.sizes.tolist() == [50, 50]
    assert fit.parted == np.count_nonzero(relabelled(points, fit) != fit.labels) == 20


@pytest.mark.parametrize("seed", range(5))
def test_parted_rows_are_left_clear_of_the_border_so_that_rounding_cannot_move_them(seed):
    points = np.random.default_rng(seed).integers(0, 3, (300, 3)).astype(float)

    fit = cluster(points, 5, effort="quick", equal_sizes=True)

    costs = np.sort(distances(points, fit.assigner.centres) + fit.assigner.prices)
    assert fit.parted
    assert (costs[:, 1] - costs[:, 0]).min() > 1e-10


@settings(max_examples=40)
@given(st.integers(0, 10_000))
def test_totals_are_met_to_within_one_row_by_prices_that_need_no_amount(seed):
    rng = np.random.default_rng(seed)
    count, k = rng.integers(80, 300), rng.integers(2, 7)
    points = rng.lognormal(size=(count, rng.integers(1, 4)))
    amounts = rng.gamma(1.5, 100, count) * (rng.random(count) > 0.1)
    weights = rng.uniform(0.5, 2, count) if seed % 2 else np.ones(count)

    fit = cluster(points, k, effort="quick", equal_sizes=True, size_by=amounts, weights=weights)

    loads = amounts * weights
    assert np.abs(np.bincount(fit.labels, loads) - loads.sum() / k).max() <= loads.max()
    assert np.array_equal(relabelled(points, fit), fit.labels)


def test_a_cluster_may_have_only_rows_without_an_amount():
    fit = cluster([0, 1, 10, 11, 20, 21, 22, 23], 3, max_size="100%", size_by=[0, 0, 0, 0, 5, 5, 5, 5])
    parted = cluster([0, 1, 10, 11, 20, 21, 22, 23], 4, max_size="50%", size_by=[0, 0, 0, 0, 5, 5, 5, 5])

    assert sorted(fit.sizes) == [2, 2, 4]
    assert parted.sse == pytest.approx(2)


def test_the_centres_are_the_means_of_whole_rows_though_the_search_shares_some():
    points = cloud(40, 2)

    fit = cluster(points, 4, equal_sizes=True, size_by=np.random.default_rng(0).uniform(1, 9, 40))

    assert fit.centres == pytest.approx(means_of(points, fit.labels))
    assert fit.sse == pytest.approx(((points - fit.centres[fit.labels]) ** 2).sum())


def test_a_row_far_above_the_smallest_size_fills_only_one_cluster():
    amounts = [100, 4, 4, 4, 4, 4]

    fit = cluster([0, 1, 10, 11, 20, 21], 3, min_size=8, size_by=amounts)

    assert np.bincount(fit.labels, amounts).min() == 8


@pytest.mark.parametrize("factor", [1, 1e6])
def test_limits_see_the_weights_at_a_mean_of_one(factor):
    weights = np.where(UNEVEN[:, 0] < np.median(UNEVEN[:, 0]), 0.5, 1.5)

    fit = cluster(UNEVEN, 3, min_size=60, weights=weights * factor)

    assert np.bincount(fit.labels, weights).min() == pytest.approx(60, abs=1.5)
    assert np.array_equal(fit.labels, cluster(UNEVEN, 3, min_size=60, weights=weights).labels)


def test_a_large_table_is_searched_on_a_sample_in_little_memory_and_alike_on_any_threads():
    points = np.random.default_rng(0).lognormal(size=(30_000, 2))

    tracemalloc.start()
    fit = cluster(points, 100, effort="quick", equal_sizes=True, threads=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert set(fit.sizes) == {300}
    assert peak < len(points) * 100 * 8 / 2
    assert np.array_equal(relabelled(points, fit), fit.labels)
    assert np.array_equal(cluster(points, 100, effort="quick", equal_sizes=True, threads=3).labels, fit.labels)


def test_every_iteration_of_the_search_keeps_the_limits_and_the_sse_falls():
    points = cloud(600, 2)
    limits = SizeLimits(rows=600, equal=True)

    run = watch(run_method(points, 12, "rime", params_for("rime", {}), seed=0, limits=limits))

    first, *later = run.search_iterations
    assert first.objective > later[0].objective >= later[-1].objective == pytest.approx(run.result.sse, rel=1e-3)
    for iteration in later:
        assert np.abs(np.bincount(finish(iteration.assigner.label(points))) - 50).max() <= 6


def test_a_free_search_that_ends_outside_the_limits_is_not_shown():
    """A quick free search of these rows meets the limit, and a full one does not."""
    limits = SizeLimits(rows=300, smallest=read_size("24"))

    run = watch(run_method(cloud(300, 2), 8, "rime", params_for("rime", {}), seed=0, limits=limits))

    assert cluster(cloud(300, 2), 8).sse < 0.995 * run.result.sse
    assert min(iteration.objective for iteration in run.iterations) == pytest.approx(run.result.sse)


@pytest.mark.parametrize(
    ("k", "limits", "message"),
    [
        (3, {"min_size": 70}, "3 clusters of at least 70 rows need 210 rows, and there are 200 rows. Lower K to 2"),
        (3, {"max_size": "30%"}, "3 clusters of at most 60 rows hold 180 rows, and there are 200 rows. Raise K to 4"),
        (3, {"min_size": 60, "max_size": 50}, "The smallest size, 60 rows, is above the largest, 50 rows"),
        (3, {"min_size": 150, "size_by": [999, *[1] * 199]}, "need 450 .* counted so there are 349 .* Lower K to 2"),
        (3, {"min_size": 201}, "No cluster can have 201 rows"),
        (3, {"min_size": 0.05}, "0.05 is not a number of rows"),
        (3, {"min_size": -1}, "is not a size"),
        (2, {"equal_sizes": True, "size_by": [401, *[1] * 199]}, "One row alone counts for 401 .* at most 300"),
        (2, {"equal_sizes": True, "size_by": [0] * 200}, "no row has a number above 0"),
        (2, {"equal_sizes": True, "size_by": [1, -1] * 100}, r"size_by\[1\] is -1"),
        (2, {"size_by": [1] * 200}, "size_by needs"),
    ],
)
def test_impossible_limits_are_refused_with_the_arithmetic(k, limits, message):
    with pytest.raises(UserError, match=message):
        cluster(UNEVEN, k, **limits)


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if not method.run_within])
def test_a_method_that_cannot_keep_limits_says_so(method):
    with pytest.raises(UserError, match="cannot keep size limits"):
        cluster(UNEVEN, 3, method, min_size=50)

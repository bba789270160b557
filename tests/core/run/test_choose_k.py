"""Sweeping the Ks of a matrix: which are tried, how they are scored, and which is found."""

import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.mixture import GaussianMixture
from support.tables import blobs, distances, inspection_of, numbers, read, result_of, sample_rows
from support.toy_method import OPPOSITES

from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.methods.catalogue import METHODS
from core.prepare.inspection import inspect_table
from core.prepare.recipe import Search
from core.run import choose_k, sweep_sample
from core.run.choose_k import higher_k_may_be_better, sweep_k
from core.run.curves import Scores
from core.run.samples import SampleLimits
from core.run.sweep import Sweep, SweepUpdate


def sweep_of(points, method="rime", seed=0):
    search = Search(method=method, params=METHODS[method].params(), seed=seed)
    return finish(sweep_k(np.array(points, float), search))


def scores_at(sweep, k):
    (scores,) = [scores for scores in sweep.scores if scores.k == k]
    return scores


def ks_of(sweep):
    return [scores.k for scores in sweep.scores]


@pytest.fixture(scope="module")
def three_groups():
    points, _ = blobs([200, 120, 80])
    return points


@pytest.fixture(scope="module")
def sweep(three_groups):
    return sweep_of(three_groups)


@pytest.mark.parametrize("k", [2, 3, 9, 17])
def test_a_k_s_scores_are_scikit_learn_s_for_the_clusters_that_are_kept(three_groups, sweep, k):
    squared_distances = distances(three_groups, sweep.assigners[k].centres)
    labels = squared_distances.argmin(axis=1)

    scores = scores_at(sweep, k)

    assert scores.sse == pytest.approx(squared_distances.min(axis=1).sum())
    assert scores.silhouette == pytest.approx(metrics.silhouette_score(three_groups, labels))
    assert scores.calinski == pytest.approx(metrics.calinski_harabasz_score(three_groups, labels))
    assert scores.davies == pytest.approx(metrics.davies_bouldin_score(three_groups, labels))


def test_the_total_is_the_sse_of_one_cluster(three_groups, sweep):
    assert sweep.total == pytest.approx(((three_groups - three_groups.mean(axis=0)) ** 2).sum())


def test_real_groups_have_gaps_and_come_back_in_resamples_and_pieces_of_them_do_not(sweep):
    real = scores_at(sweep, 3)
    pieces = scores_at(sweep, 8)

    assert real.stability == 1
    assert real.crowding < 0.05
    assert 0.4 < pieces.stability < 0.85
    assert pieces.crowding > 0.6


def test_the_gap_statistic_holds_the_sse_against_that_of_evenly_spread_rows():
    points, groups = blobs([700, 700], 1)
    error = np.mean([points[groups == group].var() for group in (0, 1)])
    # Halving an even spread leaves a quarter of its variance.
    expected = math.log(points.var() / 4 / error)

    assert scores_at(sweep_of(points), 2).gap == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize("columns", [2, 60])
def test_noise_has_a_gap_statistic_near_zero_however_wide_it_is(columns):
    points = np.random.default_rng(0).random((500, columns))

    assert sweep_of(points).curve("gap") == pytest.approx(0, abs=0.15)


def test_a_mixture_s_bic_is_scikit_learn_s(three_groups):
    expected = GaussianMixture(3, random_state=0).fit(three_groups).bic(three_groups)

    sweep = sweep_of(three_groups, "mixture")

    assert scores_at(sweep, 3).bic == pytest.approx(expected, rel=1e-4)
    assert sweep.recommended == 3


def test_the_bic_of_a_sample_is_that_of_its_own_rows(three_groups, monkeypatch):
    monkeypatch.setattr(sweep_sample, "SAMPLE", SampleLimits(values=0, fewest_rows=20, most_rows=20))

    sampled = sweep_of(three_groups, "mixture")

    assert sampled.curve("bic") == pytest.approx(sweep_of(three_groups[::20], "mixture").curve("bic"))


def test_the_way_back_through_the_ks_lowers_some_sse_and_raises_none(three_groups):
    events = []

    finish(sweep_k(three_groups, Search()), events.append)

    curves = [event.sweep.curve("sse") for event in events if isinstance(event, SweepUpdate)]
    on_the_way_up, *_, final = [curve for curve in curves if len(curve) == 16]
    assert (final <= on_the_way_up).all()
    assert (final < on_the_way_up).any()


def test_a_resample_that_misses_a_tiny_cluster_does_not_count_against_it():
    assert scores_at(sweep_of([[0]] * 50 + [[100]]), 2).stability == 1


def test_methods_that_minimise_the_sse_all_get_the_same_sweep(three_groups, sweep):
    assert np.array_equal(sweep_of(three_groups, "kmeans").curve("sse"), sweep.curve("sse"))


def test_a_method_with_another_objective_is_run_itself_and_keeps_all_its_centres(monkeypatch):
    monkeypatch.setitem(METHODS, "opposites", OPPOSITES)
    points, _ = blobs([3] * 4)

    sweep = sweep_of(points, "opposites")

    assert np.bincount(sweep.assigners[2].clusters).tolist() == [2, 2]
    assert "bic" not in sweep.known_curves


def test_the_seed_decides_the_sweep_and_the_number_of_cores_does_not(three_groups, sweep, monkeypatch):
    monkeypatch.setattr(choose_k, "Workers", lambda: Workers(1))

    assert np.array_equal(sweep_of(three_groups).curve("stability"), sweep.curve("stability"))
    assert not np.array_equal(sweep_of(three_groups, seed=1).curve("stability"), sweep.curve("stability"))


def test_a_small_table_is_swept_in_full(sweep):
    assert sweep.sample is None
    assert sweep.silhouette_sample is None


def test_a_large_table_is_swept_on_a_sample_that_stands_for_all_its_rows():
    points, _ = blobs([20_000, 10_000])
    shuffled = np.random.default_rng(0).permutation(points)

    sweep = sweep_of(shuffled)

    assert sweep.sample == 10_000
    assert sweep.silhouette_sample == 1_500
    assert sweep.total == pytest.approx(points.var(axis=0).sum() * 30_000, rel=0.03)
    # Each row has a variance of 1 in each of two columns.
    assert scores_at(sweep, 2).sse == pytest.approx(2 * 30_000, rel=0.03)


def test_ks_from_2_to_17_are_tried_when_the_best_is_well_inside(sweep):
    assert ks_of(sweep) == list(range(2, 18))


@pytest.mark.parametrize(
    ("values", "ks"),
    [(range(14), [2, 3, 4]), ([1, 2, 3] * 20, [2, 3]), ([1, 2], [2]), ([7] * 20, [])],
    ids=["few rows", "few different rows", "two rows", "all alike"],
)
def test_no_k_is_tried_that_the_rows_are_too_few_for(values, ks):
    assert ks_of(sweep_of([[value] for value in values])) == ks


def test_the_range_is_extended_for_many_groups_and_the_bar_never_goes_back():
    points, _ = blobs([20] * 22, 3)
    events = []

    sweep = finish(sweep_k(points, Search()), events.append)

    assert ks_of(sweep) == list(range(2, 28))
    fractions = [event.fraction for event in events]
    assert fractions == sorted(fractions)
    *earlier, last = [event.sweep for event in events if isinstance(event, SweepUpdate)]
    assert ks_of(earlier[0]) == [2]
    assert not any(update.complete for update in earlier)
    assert last is sweep
    assert sweep.complete


@pytest.mark.parametrize(
    ("silhouettes", "gaps", "goes_on"),
    [
        ({8: 0.5}, {}, True),
        ({7: 0.5}, {}, False),
        ({2: 0.5, 9: 0.43}, {8: 0.15}, True),
        ({2: 0.5, 9: 0.42}, {8: 0.15}, False),
        ({2: 0.5, 9: 0.43}, {8: 0.14}, False),
        ({2: 0.5, 9: 0.43}, {7: 0.3, 8: 0.2}, False),
    ],
    ids=["best at the edge", "best inside", "rising", "poor silhouette", "gap like noise", "gap past its peak"],
)
def test_higher_ks_are_tried_while_the_best_is_at_the_edge_or_the_gap_statistic_rises(silhouettes, gaps, goes_on):
    scores = [
        Scores(k=k, sse=0.8**k, calinski=1, davies=1, crowding=1, silhouette=silhouettes.get(k, 0), gap=gaps.get(k, 0))
        for k in range(2, 11)
    ]
    up_to_10 = Sweep(scores=tuple(scores), assigners={}, total=0.8, sample=None, silhouette_sample=None)

    assert higher_k_may_be_better(up_to_10) == goes_on


@pytest.mark.parametrize(
    ("sizes", "columns"), [([900, 60], 2), ([500, 200, 80, 40, 300], 20), ([40, 400] * 4, 6), ([60, 120] * 11, 3)]
)
def test_auto_finds_separated_groups_of_uneven_size(sizes, columns):
    points, _ = blobs(sizes, columns)

    result = result_of(inspection_of(numbers(points)))

    assert sorted(result.sizes) == sorted(sizes)
    assert len(result.sweep.runners_up) == 2


def test_the_smallest_share_is_that_of_the_smallest_group(sweep):
    assert scores_at(sweep, 3).smallest == 80 / 400


def long_cloud():
    return np.random.default_rng(0).normal(size=(400, 3)) @ [[3, 3, 3], [0, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize("method", ["rime", "fuzzy", "mixture", "ward"])
def test_one_cloud_gets_usable_segments_and_the_same_ones_with_that_k_set_by_hand(method):
    inspection = inspection_of(numbers(long_cloud()))

    result = result_of(inspection, method=method)

    assert 3 <= result.sweep.recommended <= 8
    assert result.sizes.min() >= 0.03 * 400
    assert np.array_equal(result.labels, result_of(inspection, method=method, k=result.sweep.recommended).labels)


def test_by_the_best_score_one_cloud_is_halved():
    assert result_of(inspection_of(numbers(long_cloud())), auto_k="score").fit.k == 2


CODED = {
    "flags": lambda rng: rng.integers(0, 2, (500, 4)),
    "scales": lambda rng: rng.integers(1, 6, (500, 2)),
    "counts": lambda rng: rng.poisson(1.5, (500, 2)),
    "flags beside an amount": lambda rng: np.column_stack([rng.integers(0, 2, (500, 4)), rng.normal(size=500)]),
    "each question twice": lambda rng: np.tile(rng.integers(0, 2, (500, 4)), 2),
}


@pytest.mark.parametrize("kind", CODED)
def test_coded_answers_are_not_listed_as_clusters(kind):
    sweep = sweep_of(CODED[kind](np.random.default_rng(0)))

    assert 3 <= sweep.recommended <= 8
    assert ks_of(sweep)[-1] <= 17


def test_twelve_kinds_of_respondent_are_found_among_flags():
    rng = np.random.default_rng(0)
    kinds = rng.integers(0, 2, (12, 40)).repeat(40, axis=0)

    assert sweep_of(kinds ^ (rng.random(kinds.shape) < 0.05)).recommended == 12


def test_auto_finds_the_four_kinds_of_customer():
    assert result_of(inspection_of(sample_rows("customers"))).fit.k == 4


@pytest.mark.parametrize(("name", "k"), [("wine", 3), ("r15", 15), ("s1", 15), ("a1", 20)])
def test_auto_finds_k_on_public_sets(reference, name, k):
    inspection = finish(inspect_table(read(reference / "benchmarks" / f"{name}.csv")))

    assert result_of(inspection).fit.k == k

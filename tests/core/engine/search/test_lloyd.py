"""Lloyd's rounds, against scikit-learn and on cases worked by hand."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from support.engine import WAITING, assert_exact, cloud, column, fitted_on_one_thread, means_of, rows_of, watch

from core import UserError
from core.base.tasks import finish
from core.engine.search.lloyd import Lloyd

#: From centres at 0 and 2 the means go to 0 and 8, then to 1 and 11, and stay there.
TWO_PAIRS = column(0, 2, 10, 12)


def centres_by_round(run):
    return [iteration.assigner.centres.ravel().tolist() for iteration in run.iterations]


@pytest.mark.parametrize("rounds", [1, 30])
@pytest.mark.parametrize(("count", "columns", "k"), [(500, 2, 7), (100_000, 4, 20), (900, 60, 11)])
def test_rounds_agree_with_scikit_learn_s_from_the_same_start(count, columns, k, rounds, workers):
    points = cloud(count, columns, seed=k)
    theirs = fitted_on_one_thread(KMeans(k, init=points[:k], n_init=1, max_iter=rounds, tol=0), points)

    ours = finish(Lloyd(rows_of(points), points[:k], workers).run(rounds))

    assert np.array_equal(ours.labels, theirs.labels_)
    assert ours.sse == pytest.approx(theirs.inertia_, rel=1e-10)


def test_weighted_rounds_agree_with_scikit_learn_s(workers):
    points = cloud(500, 2)
    weights = np.arange(500) % 9 + 1
    theirs = fitted_on_one_thread(KMeans(5, init=points[:5], n_init=1, tol=0), points, sample_weight=weights)

    ours = finish(Lloyd(rows_of(points, weights), points[:5], workers).run(300))

    assert np.array_equal(ours.labels, theirs.labels_)
    assert ours.sse == pytest.approx(theirs.inertia_, rel=1e-10)


def test_each_round_shows_its_means_and_their_sse_until_nothing_moves(workers):
    run = watch(Lloyd(rows_of(TWO_PAIRS), column(0, 2), workers).run(100))

    assert centres_by_round(run) == [[0, 8], [1, 11], [1, 11]]
    assert [iteration.objective for iteration in run.iterations] == [36 + 4 + 16, 4, 4]


def test_a_run_ends_once_the_centres_move_little_enough(workers):
    # The first round moves them by 6 in all, and the second by 4.
    run = watch(Lloyd(rows_of(TWO_PAIRS), column(0, 2), workers).run(100, least_move=5))

    assert centres_by_round(run) == [[0, 8], [1, 11]]


def test_without_rounds_the_rows_are_only_labelled(workers):
    fit = finish(Lloyd(rows_of(TWO_PAIRS), column(0, 2), workers).run(0))

    assert fit.centres.ravel().tolist() == [0, 2]
    assert fit.labels.tolist() == [0, 1, 1, 1]
    assert fit.sse == 64 + 100


def test_an_empty_cluster_is_refilled_at_once(workers):
    run = watch(Lloyd(rows_of(TWO_PAIRS), column(0, 99), workers).run(100))

    assert centres_by_round(run)[0] == [4, 12]
    assert run.result.centres.ravel().tolist() == [1, 11]


def test_without_refilling_an_empty_cluster_keeps_its_centre_until_the_end(workers):
    points = column(0, 2, 10)

    run = watch(Lloyd(rows_of(points), column(0, 99), workers, refill=False).run(100))

    assert centres_by_round(run)[-1] == [4, 99]
    assert run.result.centres.ravel().tolist() == [4, 10]
    assert_exact(points, run.result, 2)


def test_a_centre_that_is_moved_onto_the_farthest_row_takes_its_neighbours_too(workers):
    fit = finish(Lloyd(rows_of(TWO_PAIRS), column(0, 99), workers).run(0))

    assert fit.centres.ravel().tolist() == [0, 12]
    assert fit.labels.tolist() == [0, 0, 1, 1]


def test_rows_that_differ_too_little_to_be_told_apart_are_refused(workers):
    points = column(0, 1e-200)

    with pytest.raises(UserError, match="differ too little to make 2 clusters"):
        finish(Lloyd(rows_of(points), points, workers).run(5))


def test_momentum_settles_evenly_spread_rows_in_fewer_rounds(workers):
    points = np.random.default_rng(0).random((20_000, 1))
    start = np.sort(points, axis=0)[:12]

    plain = watch(Lloyd(rows_of(points), start, workers).run(1_000))
    with_momentum = watch(Lloyd(rows_of(points), start, workers).run(1_000, momentum=True))

    assert len(with_momentum.iterations) < len(plain.iterations) / 2
    assert with_momentum.result.sse == pytest.approx(plain.result.sse, rel=0.01)
    assert with_momentum.result.centres == pytest.approx(means_of(points, with_momentum.result.labels), abs=1e-4)


def test_a_run_that_is_cut_short_ends_on_the_means_that_it_last_showed(workers):
    points = cloud(2_000, 2)

    run = watch(Lloyd(rows_of(points), points[:9], workers).run(4, momentum=True))

    assert np.array_equal(run.result.centres, run.iterations[-1].assigner.centres)
    assert_exact(points, run.result, 9)


def test_a_trial_nearly_reaches_the_sse_of_the_full_run(workers):
    points = cloud(2_000, 2)
    lloyd = Lloyd(rows_of(points), points[:9], workers)

    finish(lloyd.trial(to_beat=np.inf, waiting=WAITING))
    estimate = lloyd.estimated_sse

    assert estimate == pytest.approx(finish(lloyd.run(300)).sse, rel=1e-4)


def test_a_trial_that_cannot_win_ends_early(workers):
    points = cloud(2_000, 2)

    hopeful = watch(Lloyd(rows_of(points), points[:9], workers).trial(to_beat=np.inf, waiting=WAITING))
    hopeless = watch(Lloyd(rows_of(points), points[:9], workers).trial(to_beat=0.0, waiting=WAITING))

    assert len(hopeless.events) < len(hopeful.events) / 2

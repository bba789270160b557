"""Rounds of a soft method, against scikit-learn."""

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture
from support.engine import column, fitted_on_one_thread, rows_of, watch
from support.tables import blobs

from core.base.tasks import finish
from core.engine.kernels.components import Components
from core.engine.search.soft_rounds import refine_soft, variance_floor

POINTS, _ = blobs([300, 200, 100], apart=3)


def round_clusters_at(centres):
    k, columns = centres.shape
    return Components(centres.copy(), np.tile(np.eye(columns), (k, 1, 1)), np.full(k, 1 / k), fuzziness=0.0)


START = round_clusters_at(POINTS[[0, 300, 500]])


def scikit_learn_s(rounds):
    mixture = GaussianMixture(
        3,
        max_iter=rounds,
        tol=0,
        means_init=START.centres,
        weights_init=START.shares,
        precisions_init=START.covariances,
    )
    return fitted_on_one_thread(mixture, POINTS)


@pytest.mark.filterwarnings("ignore:.*did not converge")
def test_a_mixture_s_rounds_agree_with_scikit_learn_s_from_the_same_start(workers):
    theirs = scikit_learn_s(rounds=5)

    fit = finish(refine_soft(rows_of(POINTS), START, max_rounds=5, workers=workers))

    assert fit.centres == pytest.approx(theirs.means_)
    assert np.array(fit.assigner.covariances) == pytest.approx(theirs.covariances_, abs=1e-7)
    assert fit.memberships == pytest.approx(theirs.predict_proba(POINTS), abs=1e-6)
    assert fit.objective == pytest.approx(-theirs.score_samples(POINTS).sum())
    assert fit.sse == pytest.approx(((POINTS - theirs.means_[theirs.predict(POINTS)]) ** 2).sum())


@pytest.mark.filterwarnings("ignore:.*did not converge")
def test_the_rounds_end_by_themselves_close_to_the_optimum(workers):
    optimum = -scikit_learn_s(rounds=300).score_samples(POINTS).sum()

    run = watch(refine_soft(rows_of(POINTS), START, max_rounds=300, workers=workers))

    objectives = [iteration.objective for iteration in run.iterations]
    assert len(objectives) < 300
    assert objectives == sorted(objectives, reverse=True)
    assert run.result.objective == pytest.approx(optimum, abs=0.01)


def test_a_cluster_that_is_no_row_s_first_choice_is_dropped(workers):
    start = round_clusters_at(column(0, 500, 10))

    fit = finish(refine_soft(rows_of(column(0, 1, 10, 11)), start, max_rounds=0, workers=workers))

    assert fit.centres.ravel().tolist() == [0, 10]
    assert fit.labels.tolist() == [0, 0, 1, 1]
    assert fit.memberships.shape == (4, 2)


def test_the_variance_floor_is_lower_only_for_a_column_in_small_units():
    # The columns' variances are 100, 0.01 and 0.
    floor = variance_floor(rows_of([[-10, -0.1, 5], [10, 0.1, 5]]))

    assert floor == pytest.approx([1e-6, 1e-8, 1e-6], abs=0, rel=1e-9)

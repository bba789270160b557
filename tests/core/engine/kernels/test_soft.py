"""Expectation, maximisation and the descent that alternates them, against the textbook's formulas and scipy."""

from typing import NamedTuple

import numpy as np
import pytest
from scipy.special import logsumexp, softmax
from scipy.stats import multivariate_normal
from support.engine import cloud, column, means_of, rows_of
from support.tables import distances

from core.engine.assigners.soft import GaussianMixture
from core.engine.kernels.components import Components
from core.engine.kernels.expectation import expect, factorise
from core.engine.kernels.maximisation import maximise, moments_from_labels
from core.engine.kernels.soft_descent import descend_soft

COLUMNS = 6
POINTS = cloud(300, COLUMNS)
FLOOR = np.full(COLUMNS, 1e-6)

MIXTURES = ["full", "diagonal"]
KINDS = [*MIXTURES, "fuzzy, m=2", "fuzzy, m=1.5"]


def model_of(kind):
    rng = np.random.default_rng(1)
    centres = rng.normal(size=(3, COLUMNS))
    shares = np.array([0.5, 0.3, 0.2])
    if kind == "full":
        roots = rng.normal(size=(3, COLUMNS, COLUMNS))
        return Components(centres, roots @ roots.transpose(0, 2, 1) + np.eye(COLUMNS), shares, fuzziness=0.0)
    if kind == "diagonal":
        return Components(centres, rng.uniform(1, 2, (3, COLUMNS, 1)), shares, fuzziness=0.0)
    return Components(centres, np.empty((3, COLUMNS, 0)), shares, fuzziness=float(kind.removeprefix("fuzzy, m=")))


class Textbook(NamedTuple):
    memberships: np.ndarray
    #: With which each row counts in each cluster's mean.
    weights: np.ndarray
    objective: float


def textbook(model):
    if model.fuzziness:
        squared = distances(POINTS, model.centres)
        memberships = squared ** (-1 / (model.fuzziness - 1))
        memberships /= memberships.sum(axis=1, keepdims=True)
        weights = memberships**model.fuzziness
        return Textbook(memberships, weights, objective=(weights * squared).sum())
    normals = map(multivariate_normal, model.centres, GaussianMixture(model).covariances)
    logs = np.transpose([normal.logpdf(POINTS) for normal in normals]) + np.log(model.shares)
    memberships = softmax(logs, axis=1)
    return Textbook(memberships, memberships, objective=-logsumexp(logs, axis=1).sum())


class Expected(NamedTuple):
    memberships: np.ndarray
    moments: np.ndarray
    objective: float
    collapsed: bool


def expected_by_kernels(model, points=POINTS):
    k, columns, depth = model.covariances.shape
    whitening = np.empty_like(model.covariances)
    log_peaks = np.empty(k)
    moments = np.empty((k, columns + 1, depth + 1))
    memberships = np.empty((len(points), k), np.float32)
    collapsed = factorise(model, FLOOR, whitening=whitening, log_peaks=log_peaks)
    objective = expect(
        rows_of(points),
        model,
        whitening=whitening,
        log_peaks=log_peaks,
        first_row=0,
        end_row=len(points),
        moments=moments,
        memberships=memberships,
    )
    return Expected(memberships, moments, objective=objective, collapsed=collapsed)


def descend(model, least_gain, to_beat=np.inf):
    return descend_soft(rows_of(POINTS), model, variance_floor=FLOOR, least_gain=least_gain, to_beat=to_beat)


@pytest.mark.parametrize("kind", KINDS)
def test_memberships_and_the_objective_are_the_textbook_s(kind):
    model = model_of(kind)

    expected = expected_by_kernels(model)

    assert expected.memberships == pytest.approx(textbook(model).memberships, abs=1e-6)
    assert expected.objective == pytest.approx(textbook(model).objective)
    assert not expected.collapsed


@pytest.mark.parametrize("kind", KINDS)
def test_a_round_moves_each_centre_to_the_weighted_mean(kind):
    model = model_of(kind)
    weights = textbook(model).weights

    maximise(model, expected_by_kernels(model).moments, FLOOR)

    assert model.centres == pytest.approx(weights.T @ POINTS / weights.sum(axis=0)[:, None])


@pytest.mark.parametrize("kind", MIXTURES)
def test_a_round_gives_a_mixture_its_weighted_shares_and_covariances(kind):
    model = model_of(kind)
    weights = textbook(model).weights
    covariances = np.array([np.cov(POINTS.T, aweights=own, bias=True) + np.diag(FLOOR) for own in weights.T])
    if kind == "diagonal":
        covariances *= np.eye(COLUMNS)

    maximise(model, expected_by_kernels(model).moments, FLOOR)

    assert model.shares == pytest.approx(weights.mean(axis=0))
    assert np.array(GaussianMixture(model).covariances) == pytest.approx(covariances, abs=1e-7)


def test_a_row_on_a_fuzzy_centre_belongs_to_it_alone():
    model = Components(column(0, 3), np.empty((2, 1, 0)), np.full(2, 0.5), fuzziness=2.0)

    memberships = expected_by_kernels(model, column(0, 1)).memberships

    assert memberships == pytest.approx(np.array([[1, 0], [0.8, 0.2]]))


@pytest.mark.parametrize(("correlation", "collapsed"), [(0.999, False), (0.999_999, True)])
def test_a_cluster_has_collapsed_when_it_is_flat_in_any_direction(correlation, collapsed):
    covariances = np.array([[[1, correlation], [correlation, 1]]])
    model = Components(np.zeros((1, 2)), covariances, np.ones(1), fuzziness=0.0)

    assert expected_by_kernels(model, np.zeros((1, 2))).collapsed == collapsed


def test_hard_labels_give_each_cluster_the_mean_and_covariance_of_its_rows():
    model = model_of("full")
    labels = np.repeat(np.arange(3, dtype=np.int32), [150, 90, 60])
    moments = np.empty((3, COLUMNS + 1, COLUMNS + 1))

    moments_from_labels(rows_of(POINTS), model.centres, labels=labels, moments=moments)
    maximise(model, moments, FLOOR)

    assert model.centres == pytest.approx(means_of(POINTS, labels))
    assert model.shares == pytest.approx([0.5, 0.3, 0.2])
    assert model.covariances[2] == pytest.approx(np.cov(POINTS[240:].T, bias=True) + np.diag(FLOOR))


@pytest.mark.parametrize("kind", KINDS)
def test_a_descent_ends_once_a_round_gains_little_and_reports_the_model_that_it_leaves(kind):
    model = model_of(kind)

    objective, rounds, _ = descend(model, least_gain=0.01)

    assert rounds > 2
    assert objective == pytest.approx(textbook(model).objective)
    maximise(model, expected_by_kernels(model).moments, FLOOR)
    assert textbook(model).objective == pytest.approx(objective, abs=0.02)


def test_a_hopeless_descent_is_given_up_after_a_few_rounds():
    _, rounds_to_settle, _ = descend(model_of("full"), least_gain=0.01)

    _, rounds, _ = descend(model_of("full"), least_gain=0.01, to_beat=0.0)

    assert rounds == 4
    assert rounds_to_settle > 10


def test_clusters_that_are_taken_from_a_model_share_all_the_rows_between_them():
    model = model_of("full")

    taken = model.take(np.array([2, 1]))

    assert taken.shares == pytest.approx([0.4, 0.6])
    assert np.array_equal(taken.centres, model.centres[[2, 1]])
    assert np.array_equal(taken.covariances, model.covariances[[2, 1]])

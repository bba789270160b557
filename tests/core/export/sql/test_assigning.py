"""Each kind of assigner gives the same clusters in a database, ties included."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from support.models import model_from, rows_of
from support.querying import labels_in, our_labels, with_assigner, with_centres
from support.tables import numbers, table_of

from core.engine.assigners.soft import soft_assigner
from core.engine.kernels.components import Components


def fuzzy(centres, fuzziness=2.0):
    k, columns = centres.shape
    return soft_assigner(Components(centres, np.zeros((k, columns, 0)), np.full(k, 1 / k), fuzziness))


@pytest.mark.parametrize("clusters", [[0, 1, 2], [2, 1, 0], [1, 0, 1]])
def test_a_row_exactly_between_two_centres_goes_where_we_send_it(database, clusters):
    rows = rows_of(x=[0, 1, 2, 3, 4])
    model = with_centres(model_from(rows), [[0], [2], [4]], clusters)

    labels = labels_in(database, model, rows)

    assert labels == [clusters[centre] for centre in (0, 0, 1, 1, 2)]
    assert labels == our_labels(model, table_of(rows))


def check_rounded_ties(database, columns):
    # The centres hold the same values in other orders, so a row of equal values is equally far from all.
    rng = np.random.default_rng(0)
    values = rng.normal(size=columns)
    rows = numbers(np.outer(np.arange(-20, 21) / 10, np.ones(columns)))
    model = with_centres(model_from(rows, k=1), [rng.permutation(values) for _ in range(3)])
    ours = our_labels(model, table_of(rows))

    assert len(set(ours)) > 1
    assert labels_in(database, model, rows) == ours


def test_a_tie_that_only_rounding_breaks_is_broken_as_we_break_it(database):
    check_rounded_ties(database, columns=11)


def test_so_is_one_whose_sums_are_carried_from_stage_to_stage(start):
    check_rounded_ties(start("postgres"), columns=471)


def test_a_model_of_one_cluster_labels_every_row(database):
    rows = rows_of(x=[0, 1, 9])

    assert labels_in(database, model_from(rows, k=1), rows) == [0, 0, 0]


@pytest.mark.parametrize("fuzziness", [2.0, 1.05, 3.0])
def test_fuzzy_centres_that_have_all_but_met_tie_as_our_shares_do(database, fuzziness):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(200, 3)).round(3)
    centres = rng.normal(size=(4, 3)) * 3e-8 * (fuzziness - 1)
    model = with_assigner(model_from(numbers(points), k=1), fuzzy(centres, fuzziness))
    ours = our_labels(model, table_of(numbers(points)))
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)

    assert np.count_nonzero(nearest != ours) > 10
    assert labels_in(database, model, numbers(points)) == ours


def test_a_row_on_or_next_to_a_fuzzy_centre_does_not_fail_the_query(database):
    rows = rows_of(x=[0, 1e-40, 5, None], y=[0, 0, 0, 0])
    model = with_assigner(model_from(rows, k=1, blanks="drop"), fuzzy(np.array([[5.0, 0], [0, 1e-200]]), 1.05))

    assert labels_in(database, model, rows) == [1, 1, 0, -1]


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_a_mixture_s_shares_and_shapes_decide_the_rows_where_its_clusters_overlap(database, covariance):
    rng = np.random.default_rng(0)
    common = rng.multivariate_normal([0, 0], [[1, 0.2], [0.2, 1]], 900)
    rare = rng.multivariate_normal([3, -1.5], [[0.4, -0.2], [-0.2, 0.4]], 60)
    model = model_from(numbers(np.vstack([common, rare])), method="mixture", params={"covariance": covariance})
    new_points = rng.uniform([0, -3], [4, 1], (300, 2))

    labels = labels_in(database, model, numbers(new_points))

    mixture = model.assigner
    shapes = zip(mixture.centres, mixture.covariances, strict=True)
    densities = np.array([multivariate_normal(mean, shape).pdf(new_points) for mean, shape in shapes]).T
    likeliest = (densities * mixture.components.shares).argmax(axis=1)
    decided_by_shares = likeliest != densities.argmax(axis=1)
    assert decided_by_shares.sum() > 10
    assert labels == mixture.clusters[likeliest].tolist()

"""Principal coordinates, and structureless data that is like a table in all but its groups."""

import numpy as np
import pytest
from scipy.stats import kurtosis
from sklearn.decomposition import PCA
from support.tables import blobs

from core.run.principal import LARGEST_EXACT, principal_directions
from core.run.references import box_like, cloud_like, principal_coordinates, shuffled_like


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def coordinates():
    points, _ = blobs([1_500, 1_000, 500], 3)
    return principal_coordinates(points)


@pytest.mark.parametrize("columns", [6, LARGEST_EXACT + 10])
def test_principal_directions_are_scikit_learn_s(rng, columns):
    points = rng.normal(size=(300, columns))
    points[:, :2] *= [30, 10]
    expected = PCA(2, svd_solver="full").fit(points)

    lengths, directions = principal_directions(points - points.mean(axis=0), 2)

    assert lengths == pytest.approx(expected.singular_values_)
    assert np.abs(directions) == pytest.approx(np.abs(expected.components_), abs=1e-6)


def test_principal_coordinates_are_scikit_learn_s(rng):
    points = rng.normal(size=(200, 3)) @ [[9, 8, 1], [0, 2, 0], [0, 1, 1]] + 50

    assert np.abs(principal_coordinates(points)) == pytest.approx(np.abs(PCA().fit_transform(points)))


def test_directions_without_spread_are_left_out(rng):
    first, second = rng.normal(size=(2, 100))

    assert principal_coordinates(np.column_stack([first, second, first + second])).shape == (100, 2)


def test_rows_that_are_all_alike_keep_one_coordinate():
    assert principal_coordinates(np.ones((4, 3))).tolist() == [[0]] * 4


def test_a_wide_table_keeps_thirty_coordinates(rng):
    assert principal_coordinates(rng.normal(size=(100, 50))).shape == (100, 30)


@pytest.mark.parametrize("reference_like", [cloud_like, box_like])
def test_a_reference_has_exactly_the_table_s_spread_and_correlation(rng, coordinates, reference_like):
    reference = reference_like(coordinates, rng)

    assert np.cov(reference.T) == pytest.approx(np.cov(coordinates.T), abs=1e-9)


@pytest.mark.parametrize(("reference_like", "excess_kurtosis"), [(cloud_like, 0), (box_like, -1.2)])
def test_a_cloud_is_gaussian_and_a_box_is_even(rng, coordinates, reference_like, excess_kurtosis):
    assert kurtosis(reference_like(coordinates, rng)) == pytest.approx([excess_kurtosis] * 3, abs=0.25)


def test_shuffling_keeps_each_discrete_column_and_breaks_the_ties_between_them(rng):
    flag = np.arange(2_000) % 2
    # A flag, a category of two levels that says the same, and an amount that follows both.
    points = np.column_stack([flag, flag, 1 - flag, 10 * flag + rng.normal(size=2_000)])

    shuffled = shuffled_like(points, [slice(0, 1), slice(1, 3)], rng)

    assert np.array_equal(np.sort(shuffled[:, :3], axis=0), np.sort(points[:, :3], axis=0))
    assert (shuffled[:, 1] + shuffled[:, 2] == 1).all()
    assert np.corrcoef(shuffled[:, [0, 1, 3]].T) == pytest.approx(np.eye(3), abs=0.1)
    assert shuffled[:, 3].std() == pytest.approx(points[:, 3].std())

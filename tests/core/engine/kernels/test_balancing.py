import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linear_sum_assignment, linprog
from support.engine import cloud, rows_of
from support.tables import distances

from core.engine.kernels.limited_descent import Standing, limited_rounds
from core.engine.kernels.quotas import Quotas
from core.engine.passes.nearest import unassigned


def balanced(points, centres, quotas, prices=None):
    """Each row's load in each cluster, the prices, and the sums."""
    rows = rows_of(points)
    k = len(centres)
    prices = np.zeros(k) if prices is None else prices.copy()
    partition = unassigned(rows, k)
    sums = np.empty_like(partition.sums)
    shares, *_ = limited_rounds(rows, quotas, Standing(centres, centres.copy(), prices, partition, sums), 0, 0, np.inf)
    flows = np.eye(k)[partition.labels[: len(points)]] * quotas.loads[:, None]
    flows[shares.rows] = 0
    flows[shares.rows, shares.clusters] = shares.loads
    return flows, prices, sums


def least_cost(costs, quotas):
    """By scipy's linear programming."""
    count, k = costs.shape
    by_row = sparse.kron(sparse.eye(count), np.ones((1, k)))
    by_cluster = sparse.kron(np.ones((1, count)), sparse.eye(k))
    limits = np.repeat([quotas.high, -quotas.low], k)
    return linprog(costs.ravel(), sparse.vstack([by_cluster, -by_cluster]), limits, by_row, quotas.loads).fun


def random_case(seed):
    """Clouds, lattices full of ties, and long tails; whole, uneven and zero loads; prices that are far off."""
    rng = np.random.default_rng(seed)
    count, columns, k = rng.integers(12, 260), rng.integers(1, 6), rng.integers(2, 11)
    points = [
        rng.normal(size=(count, columns)),
        rng.integers(0, 3, (count, columns)),
        rng.lognormal(0, 2, (count, columns)),
    ]
    points = points[seed % 3].astype(float)
    centres = points[rng.choice(count, k)] + rng.normal(0, 0.3, (k, columns)) * (seed % 2)
    loads = [np.ones(count), rng.lognormal(0, 1, count), rng.integers(0, 4, count).astype(float)][seed // 3 % 3]
    even = loads.sum() / k
    low, high = [(even, even), (0.7 * even, 1.2 * even), (0, 1.1 * even), (0.9 * even, loads.sum())][seed // 9 % 4]
    if (loads == 1).all():
        low, high = np.floor(low), np.ceil(high)
    return points, centres, Quotas(loads, float(low), float(high)), rng.normal(0, 3, k) * (seed % 5 == 0)


@pytest.mark.parametrize("seed", range(72))
def test_the_assignment_is_the_optimum_of_the_linear_programme_and_every_row_is_where_it_costs_least(seed):
    points, centres, quotas, first_prices = random_case(seed)
    costs = distances(points, centres)

    flows, prices, _ = balanced(points, centres, quotas, first_prices)

    sizes = flows.sum(axis=0)
    assert flows.sum(axis=1) == pytest.approx(quotas.loads)
    assert ((quotas.low - 1e-6 <= sizes) & (sizes <= quotas.high + 1e-6)).all()
    assert (flows * costs).sum() == pytest.approx(least_cost(costs, quotas), rel=1e-7, abs=1e-9)
    excess = costs + prices - (costs + prices).min(axis=1, keepdims=True)
    assert excess[flows > 0].max() <= 1e-11 * costs.max()


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1e9, 1), (0, 1e-30), (0, 1e60)])
def test_equal_sizes_give_the_labels_of_the_hungarian_method_at_any_magnitude(offset, unit):
    points = cloud(600, 3) * unit + offset
    centres = points[:6].copy()
    _, seats = linear_sum_assignment(distances(points, centres).repeat(100, axis=1) / unit**2)

    flows, _, _ = balanced(points, centres, Quotas(np.ones(600), 100.0, 100.0))

    assert np.array_equal(flows, np.eye(6)[seats // 100])


def test_the_sums_count_a_shared_row_in_proportion():
    points = np.array([[0.0], [4.0], [10.0]])

    flows, _, sums = balanced(points, np.array([[0.0], [10.0]]), Quotas(np.array([1.0, 4, 2]), 3.5, 3.5))

    assert flows.tolist() == [[1, 0], [2.5, 1.5], [0, 2]]
    # They are about the middle row.
    assert sums.tolist() == [[-4, 1.625], [6, 1.375]]


def test_a_cluster_whose_centre_is_far_from_every_row_is_filled():
    points = cloud(20_000, 2)
    centres = np.array([[0.0, 0], [0.5, 0], [1e4, 0]])

    flows, _, _ = balanced(points, centres, Quotas(np.ones(20_000), 6_666.0, 6_667.0))

    assert sorted(flows.sum(axis=0)) == [6_666, 6_667, 6_667]
    assert points[flows[:, 2] > 0, 0].min() > points[flows[:, 1] > 0, 0].max()

"""Each kernel against a few lines of plain numpy."""

from itertools import combinations

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from support.tables import blobs, distances

from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.assigners.soft import GaussianMixture
from core.engine.kernels import lloyd, population, rime, sampling, scoring, seeding, soft
from core.engine.kernels.components import Components
from core.engine.kernels.rows import find_distinct, squared_error
from core.engine.passes.loading import load_rows


def rows_of(points, weights=None):
    return finish(load_rows(np.ascontiguousarray(points, float), Workers(1), weights))


def means(points, labels, weights=None):
    return np.array(
        [
            np.average(points[labels == j], 0, None if weights is None else weights[labels == j])
            for j in np.unique(labels)
        ]
    )


@pytest.fixture(params=[(37, 1, 2), (200, 3, 5), (333, 13, 9), (90, 70, 19)], ids=str)
def case(request):
    count, columns, k = request.param
    points = np.random.default_rng(count).normal(50, 3, (count, columns))
    return points, points[:k].copy(), rows_of(points)


def test_tiles_hold_the_rows_about_the_origin(case):
    points, _, rows = case
    unpacked = rows.tiles.transpose(0, 2, 1).reshape(-1, points.shape[1])
    assert np.array_equal(unpacked[: len(points)], (points - rows.origin).astype(np.float32))
    assert not unpacked[len(points) :].any()
    assert rows.total == pytest.approx(((points - rows.origin) ** 2).sum())


def test_measure_and_margins_find_the_two_nearest(case):
    points, centres, rows = case
    count, exact = len(points), distances(points, centres)
    labels, squared, nearest, ratios = np.empty(400, np.int32), *np.empty((3, 400), np.float32)
    scoring.measure(rows, centres, labels, squared, 0, len(rows.tiles))
    scoring.margins(rows, centres, np.arange(len(centres), dtype=np.int32), nearest, ratios, 0, len(rows.tiles))
    first, second = np.sqrt(np.sort(exact)[:, :2].T)
    assert np.array_equal(labels[:count], exact.argmin(axis=1))
    assert squared[:count] == pytest.approx(first**2, abs=1e-3)
    assert nearest[:count] == pytest.approx(first, abs=1e-4)
    assert ratios[:count] == pytest.approx(1 - first / second, abs=1e-4)


def test_bounded_sweeps_give_the_labels_and_means_of_plain_ones(case):
    points, centres, rows = case
    padded, (k, columns) = 16 * len(rows.tiles), centres.shape
    labels, slack = np.full(padded, -1, np.int32), np.zeros(padded, np.float32)
    changes, sums, last, drift = np.zeros((2, k, columns + 1)), np.zeros((k, columns + 1)), centres.copy(), np.inf
    for _ in range(8):
        lloyd.sweep_blocks(rows, centres, labels, slack, changes, drift, np.array([0, 1, len(rows.tiles)]))
        assert not lloyd.fold(changes, sums)
        exact = distances(points, centres)
        assert np.array_equal(labels[: len(points)], exact.argmin(axis=1))
        assert squared_error(rows, centres, labels, 0, len(rows.tiles)) == pytest.approx(exact.min(axis=1).sum())
        drift, gain, _ = lloyd.move_centres(rows, centres, last, sums, 0)
        assert centres == pytest.approx(means(points, exact.argmin(axis=1)))
        sse = ((points - centres[exact.argmin(axis=1)]) ** 2).sum()
        assert rows.total - lloyd.explained(sums) == pytest.approx(sse)
        assert gain == pytest.approx(exact.min(axis=1).sum() - sse, abs=1e-7)


def test_momentum_carries_a_centre_past_its_mean_only_while_it_keeps_direction():
    rows = rows_of([[0.0], [0.0], [0.0]])
    for earlier_mean, expected in ((1.0, 3 + (3 - 1) / 2), (5.0, 3.0)):
        centres = np.array([[2.0]])
        lloyd.move_centres(rows, centres, np.array([[earlier_mean]]), np.array([[9.0, 3.0]]), 2)
        assert centres[0, 0] == expected


def test_an_empty_cluster_gets_the_farthest_row():
    rows = rows_of([[0.0], [1.0], [9.0]])
    part = lloyd.Partition(np.zeros(16, np.int32), np.ones(16, np.float32), np.array([[7.0, 3.0], [0.0, 0.0]]))
    lloyd.fill_empty(rows, np.array([[2.0], [99.0]]), part)
    assert part.labels[:3].tolist() == [0, 0, 1]
    assert part.sums.tolist() == [[-1, 2], [8, 1]]


def test_distinct_rows_are_the_first_of_their_kind():
    points, found = rows_of([[1, 2], [1, 2], [1, 3], [0, 2], [1, 3]]).points, np.empty(5, np.int64)
    assert found[: find_distinct(points, found, 0, 0, 5)].tolist() == [0, 2, 3]


def test_seeding_draws_rows_in_proportion_to_their_weighted_error():
    rows, drawn = rows_of([[0.0], [1.0], [2.0], [3.0]], np.array([1.0, 4.0, 1.0, 1.0])), []
    stream = np.array([1], np.uint64)
    for _ in range(3_000):
        centres = np.zeros((2, 1))
        sse = seeding.add_centres(rows, centres, 1, False, 1.0, stream)
        drawn.append(int(centres[1, 0]))
    assert np.bincount(drawn) / 3_000 == pytest.approx(np.array([0, 4, 4, 9]) / 17, abs=0.03)
    assert sse == pytest.approx(rows.weights @ distances(rows.points, centres).min(axis=1))


def test_moves_end_where_no_single_row_could_lower_the_sse(case):
    points, centres, rows = case
    k = len(centres)
    parent, donor = (rime.start(rows, centres[:0], k, seed) for seed in (1, 2))
    children = [rime.soft_rime(rows, parent, 2, seed) for seed in range(9)] + [
        rime.hard_rime(rows, parent, donor.centres, 1)
    ]
    for particle in [parent, *(child for child in children if np.isfinite(child.objective))]:
        labels, exact = particle.labels[: len(points)], distances(points, particle.centres)
        sizes, own = np.bincount(labels), exact[np.arange(len(points)), labels]
        assert particle.centres == pytest.approx(means(points, labels))
        assert particle.objective == pytest.approx(own.sum())
        joining = np.where(labels[:, None] == np.arange(k), np.inf, exact * sizes / (sizes + 1)).min(axis=1)
        assert (joining >= own * sizes[labels] / np.maximum(sizes[labels] - 1, 1) - 1e-3).all()


def test_too_many_centres_are_merged_by_wards_criterion():
    points, groups = blobs([50, 5, 30, 8], apart=40)
    given, sizes = means(points, groups), np.bincount(groups)
    a, b = min(combinations(range(4), 2), key=lambda x: distances(given, given)[x] / (1 / sizes[list(x)]).sum())
    labels = rime.start(rows_of(points), given, 3, 0).labels[: len(points)]
    assert len(set(labels[np.isin(groups, [a, b])])) == 1 and len(set(labels)) == 3


def test_a_region_replaces_the_centres_nearest_to_it():
    centres, order = np.arange(10.0)[:, None], np.random.default_rng(0).permutation(10)
    for seed in range(20):
        source = rime.match_region(centres, centres[order] + 0.1, seed)
        replaced = np.flatnonzero(source >= 0)
        assert np.array_equal(order[source[replaced]], replaced) and (np.diff(replaced) == 1).all()
        assert 1 <= len(replaced) <= 7


def test_a_sample_is_unbiased_and_keeps_far_rows():
    labels, nearest = np.zeros(5_000, np.int32), np.random.default_rng(0).random(5_000).astype(np.float32)
    nearest[1234] = 1e4
    sizes, taken, weights = np.zeros(1), np.empty(900, np.int64), np.empty(900)
    assert sampling.tally(labels, nearest, sizes) == pytest.approx(nearest.sum(dtype=float)) and sizes[0] == 5_000
    count = sampling.draw_sample(labels, nearest, np.array([0.1]), 0.05, np.array([1], np.uint64), taken, weights)
    assert weights[:count] == pytest.approx(1 / np.minimum(0.1 + 0.05 * nearest[taken[:count]], 1))
    assert 1234 in taken[:count] and weights[:count].sum() == pytest.approx(5_000, rel=0.02)


def test_populations_are_evaluated_and_stepped(case):
    points, centres, rows = case
    candidates = np.array([centres, centres + 0.5, centres])
    candidates[2, 0] = 1e4
    errors, empties, moved = np.empty(3), np.empty(3, np.int64), candidates.copy()
    population.evaluate(rows, candidates, errors, empties)
    population.kmeans_step(rows, moved)
    for i, candidate in enumerate(candidates):
        exact = distances(points, candidate)
        used = np.unique(exact.argmin(axis=1))
        assert errors[i] == pytest.approx(exact.min(axis=1).sum(), rel=1e-5) and empties[i] == len(centres) - len(used)
        candidate[used] = means(points, exact.argmin(axis=1))
        assert moved[i] == pytest.approx(candidate)


@pytest.mark.parametrize(("depth", "fuzziness"), [(6, 0.0), (1, 0.0), (0, 2.0), (0, 1.5)])
def test_a_soft_round_is_textbook_em_or_fuzzy_c_means(depth, fuzziness):
    rng = np.random.default_rng(0)
    points, turn = rng.normal(size=(300, 6)), rng.normal(size=(3, 6, 6))
    covariances = turn @ turn.transpose(0, 2, 1) + np.eye(6) if depth == 6 else rng.uniform(1, 2, (3, 6, depth))
    model = Components(rng.normal(size=(3, 6)), covariances, np.array([0.5, 0.3, 0.2]), fuzziness)
    if fuzziness:
        shares = distances(points, model.centres) ** (-1 / (fuzziness - 1))
        shares /= shares.sum(axis=1, keepdims=True)
        weights = shares**fuzziness
        objective = (weights * distances(points, model.centres)).sum()
    else:
        logs = np.transpose(
            [
                multivariate_normal(model.centres[j], GaussianMixture(model).covariances[j]).logpdf(points)
                for j in range(3)
            ]
        )
        logs += np.log(model.shares)
        shares = weights = np.exp(logs - logsumexp(logs, axis=1, keepdims=True))
        objective = -logsumexp(logs, axis=1).sum()

    floor, factors, offsets = np.full(6, 1e-6), np.empty_like(covariances), np.empty(3)
    sums, out = np.empty((3, 7, depth + 1)), np.empty((300, 3), np.float32)
    assert not soft.factorise(model, floor, factors, offsets)
    assert soft.expect(rows_of(points), model, factors, offsets, 0, 300, sums, out) == pytest.approx(objective)
    assert out == pytest.approx(shares, abs=1e-6)
    soft.maximise(model, sums, floor)
    assert model.centres == pytest.approx(weights.T @ points / weights.sum(axis=0)[:, None])
    for j in range(3 if depth else 0):
        expected = np.cov(points.T, aweights=weights[:, j], bias=True) + np.diag(floor)
        assert GaussianMixture(model).covariances[j] == pytest.approx(
            expected if depth > 1 else np.diag(np.diag(expected)), abs=1e-7
        )

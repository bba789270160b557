"""The moves of the soft methods, and the mixtures that they refuse."""

import numpy as np
import pytest
from support.engine import cloud, column, rows_of

from core import UserError
from core.engine.search import soft_moves
from core.engine.search.soft_moves import SoftMoves

THREE_GROUPS = column(0, 100, 120).repeat(40, axis=0) + cloud(120, 1)
#: Two centres in the first group, and one for the other two.
STUCK = column(-1, 1, 110)
BEST = column(0, 100, 120)


def mixture_moves(points, k):
    return SoftMoves(rows_of(points), k, depth=1, fuzziness=0.0)


def fuzzy_moves(points, k):
    return SoftMoves(rows_of(points), k, depth=0, fuzziness=2.0)


def lowest(particles):
    return min(particles, key=lambda particle: particle.objective)


def test_a_mixture_starts_with_the_shares_and_variances_of_the_kmeans_clusters():
    points = column(-1, 1, -1, 1, 97, 103)

    model = mixture_moves(points, 2).start(None, 0).model

    order = model.centres.ravel().argsort()
    assert model.centres[order].ravel() == pytest.approx([0, 100])
    assert model.covariances[order].ravel() == pytest.approx([1, 9], abs=1e-5)
    assert model.shares[order] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("moves_for", [mixture_moves, fuzzy_moves])
def test_soft_rime_takes_a_spare_cluster_to_where_it_is_needed(moves_for):
    moves = moves_for(THREE_GROUPS, 3)
    parent = moves.start(STUCK, 0)

    best = lowest(moves.soft(parent, 1.0, seed) for seed in range(20))

    assert np.sort(best.centres, axis=0) == pytest.approx(BEST, abs=0.5)
    assert np.sort(parent.centres, axis=0) == pytest.approx(STUCK, abs=2)


def test_hard_rime_takes_the_donor_s_centres_with_their_shapes_and_shares(monkeypatch):
    monkeypatch.setattr(soft_moves, "match_region", lambda centres, donor, seed: np.array([-1, 1, 2]))
    monkeypatch.setattr(soft_moves, "descend_soft", lambda *model, **limits: (0.0, 1, False))
    moves = mixture_moves(THREE_GROUPS, 3)
    parent = moves.start(STUCK, 0)
    donor = moves.start(BEST, 0)
    shares = np.array([parent.model.shares[0], 1 / 3, 1 / 3])

    child = moves.hard(parent, donor, 0).model

    assert np.array_equal(child.centres, [parent.centres[0], *donor.centres[1:]])
    assert np.array_equal(child.covariances, [parent.model.covariances[0], *donor.model.covariances[1:]])
    assert child.shares == pytest.approx(shares / shares.sum())


def test_a_single_cluster_has_nowhere_to_move():
    moves = mixture_moves(THREE_GROUPS, 1)
    parent = moves.start(None, 0)

    assert moves.soft(parent, 1.0, 0).objective == parent.objective


@pytest.mark.parametrize(
    ("far_rows", "flaw"), [(np.full(10, 50), "collapsed"), ([50, 51], "undersized")], ids=["one value", "two rows"]
)
def test_a_move_is_refused_if_it_brings_a_flaw_that_the_parent_did_not_have(far_rows, flaw):
    moves = mixture_moves(np.vstack([cloud(100, 1), column(*far_rows)]), 2)
    flawed = moves.start(column(0, 50), 0)
    sound = flawed._replace(**{flaw: 0})

    assert getattr(flawed, flaw) == 1
    assert moves.hard(sound, flawed, 0).objective == np.inf
    assert moves.hard(flawed, flawed, 0).objective == pytest.approx(flawed.objective)


def test_mixtures_are_alike_within_a_likelihood_for_each_row():
    moves = mixture_moves(cloud(1_000, 1), 2)

    assert moves.alike(-5, -5.9)
    assert not moves.alike(-5, -6.1)


def test_fuzzy_solutions_are_alike_within_a_share_of_the_objective():
    moves = fuzzy_moves(cloud(1_000, 1), 2)

    assert moves.alike(100, 100.009)
    assert not moves.alike(100, 100.011)


def test_full_covariances_that_would_not_fit_in_memory_are_refused():
    rows = rows_of(np.zeros((1, 5_000)))

    with pytest.raises(UserError, match="of memory"):
        SoftMoves(rows, 10_000, depth=5_000, fuzziness=0.0)

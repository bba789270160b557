"""Sharing out a table of many blocks, against numpy."""

import numpy as np
import pytest
from support.engine import WAITING, cloud, column, rows_of
from support.tables import distances

from core import UserError
from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.kernels.components import Components
from core.engine.passes import expectation as expectation_pass
from core.engine.passes.expectation import expectation, memberships_of

POINTS = cloud(30_001, 3)
FUZZY = Components(cloud(4, 3, seed=1), np.empty((4, 3, 0)), np.full(4, 0.25), fuzziness=2.0)

NEARNESS = 1 / distances(POINTS, FUZZY.centres)
MEMBERSHIPS = NEARNESS / NEARNESS.sum(axis=1, keepdims=True)


def shared_out(points, model):
    with Workers(3) as workers:
        return finish(memberships_of(rows_of(points), model, workers, waiting=WAITING))


def test_every_row_gets_its_shares_and_the_cluster_of_the_largest():
    shared = shared_out(POINTS, FUZZY)

    assert np.allclose(shared.memberships, MEMBERSHIPS, atol=1e-6)
    assert np.array_equal(shared.labels, MEMBERSHIPS.argmax(axis=1))
    assert shared.objective == pytest.approx((MEMBERSHIPS**2 / NEARNESS).sum())


def test_the_moments_of_all_blocks_are_added_up():
    with Workers(3) as workers:
        expected = finish(expectation(rows_of(POINTS), FUZZY, np.ones(3), workers=workers, waiting=WAITING))

    cluster_weights = expected.moments[:, -1, -1]
    assert cluster_weights == pytest.approx((MEMBERSHIPS**2).sum(axis=0))


def test_labelling_adds_no_floor_to_a_mixture_s_variances():
    narrow = Components(column(0), np.full((1, 1, 1), 1e-20), np.ones(1), fuzziness=0.0)

    assert shared_out(column(0), narrow).objective == pytest.approx(np.log(2 * np.pi * 1e-20) / 2)


def test_memberships_that_would_not_fit_in_memory_are_refused(monkeypatch):
    monkeypatch.setattr(expectation_pass, "BYTES_PER_MEMBERSHIP", 2**40)

    with pytest.raises(UserError, match="of memory"):
        shared_out(POINTS, FUZZY)

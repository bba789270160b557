"""The cheap search behind the choice of K and the verdict."""

import numpy as np
import pytest
from support.tables import blobs

from core.base.workers import Workers
from core.run.quick_search import load_search_on_one_thread


@pytest.fixture
def workers():
    with Workers() as workers:
        yield workers


def sse_of(points, labels):
    return sum(((points[labels == label] - points[labels == label].mean(axis=0)) ** 2).sum() for label in set(labels))


@pytest.mark.parametrize("given", [None, 3, 7], ids=["afresh", "from fewer centres", "from more centres"])
def test_it_finds_separate_groups(workers, given):
    points, groups = blobs([41, 30, 20, 50, 10])
    search = load_search_on_one_thread(points, 5, halted_by=workers)
    start = None if given is None else points[:: len(points) // given][:given].copy()

    optimum = search.optimum(5, start=start, moves=4, seed=0)

    assert optimum.sse == pytest.approx(sse_of(points, groups))
    assert optimum.sse == pytest.approx(sse_of(points, optimum.labels))


def test_its_moves_mend_a_poor_start(workers):
    points = np.repeat([[0.0], [1.0], [100.0], [200.0]], 10, axis=0) + np.linspace(0, 0.1, 40)[:, None]
    search = load_search_on_one_thread(points, 3, halted_by=workers)
    poor = np.array([[0.0], [1.0], [150.0]])

    stuck = search.optimum(3, start=poor, moves=0, seed=0)
    mended = search.optimum(3, start=poor, moves=2, seed=0)

    assert stuck.sse == pytest.approx(20 * 50**2, rel=0.01)
    assert mended.sse == pytest.approx(20 * 0.5**2, rel=0.1)


def test_it_makes_no_more_clusters_than_there_are_different_rows(workers):
    search = load_search_on_one_thread(np.array([[0.0], [1.0], [5.0]] * 4), 8, halted_by=workers)

    optimum = search.optimum(8, start=None, moves=2, seed=0)

    assert sorted(optimum.centres.ravel()) == [0, 1, 5]


def test_its_kernels_are_told_to_halt_when_the_task_s_workers_are_left():
    with Workers() as workers:
        search = load_search_on_one_thread(np.eye(3), 2, halted_by=workers)
        assert not search.rows.halt[0]

    assert search.rows.halt[0]

"""Rounds of a soft method over a whole table, on all cores."""

from itertools import pairwise

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector, spaced
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.fit import Fit, Soft
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows, squared_error
from core.engine.kernels.soft import expect, factorise, maximise
from core.engine.passes.loading import block_edges
from core.engine.phases import FINAL_ROUNDS

_NO_MEMBERSHIPS: Singles = np.empty((0, 0), np.float32)


def copied(model: Soft) -> Soft:
    return Soft(model.centres.copy(), model.covariances.copy(), model.shares.copy(), model.fuzziness)


def variance_floor(rows: Rows) -> Vector:
    """What is added to every variance, so that no cluster collapses to a point: 1e-6, less in smaller units."""
    variance = rows.points[spaced(len(rows.points), 2_000)].var(axis=0)
    return 1e-6 * np.where(variance > 0, np.minimum(variance, 1), 1)


def row_cost(k: int, columns: int, depth: int) -> float:
    """Roughly the processor cycles that a round spends on a row."""
    return k * (25 + columns * (1.5 + depth / 10)) + 2 * columns * (4 + depth / 4) + 60


def _expect(
    rows: Rows, model: Soft, floor: Vector, out: Singles, workers: Workers, waiting: Progress
) -> Task[tuple[float, Matrix]]:
    k, columns, depth = model.covariances.shape
    factors, offsets = np.empty((k, columns, depth)), np.empty(k)
    yield from workers.collect(
        workers.start(k * columns * depth**2, factorise, model, floor, factors, offsets), waiting
    )
    cost = row_cost(k, columns, depth)
    edges = block_edges(len(rows.points), cost).tolist()

    def expect_block(block: tuple[int, int]) -> tuple[float, Matrix]:
        sums = np.empty((k, columns + 1, depth + 1))
        return expect(rows, model, factors, offsets, block[0], block[1], sums, out), sums

    parts = yield from workers.map(cost * edges[1], expect_block, pairwise(edges), waiting)
    return sum(objective for objective, _ in parts), np.sum([sums for _, sums in parts], axis=0)


def memberships_of(rows: Rows, model: Soft, workers: Workers) -> Task[tuple[Singles, Labels, float]]:
    """Each row's share in each cluster, the cluster of its largest share, and the objective."""
    check_memory(8 * len(rows.points) * len(model.centres))
    out = np.empty((len(rows.points), len(model.centres)), np.float32)
    # The covariances already hold their floor. New rows must not bring another.
    floor = np.full(len(rows.origin), 1e-300)
    objective, _ = yield from _expect(rows, model, floor, out, workers, Progress(FINAL_ROUNDS, 1.0))
    return out, out.argmax(axis=1).astype(np.int32), objective


def refine_soft(rows: Rows, start: Soft, max_rounds: int, workers: Workers) -> Task[Fit]:
    """Improve a model until it has settled. A cluster that is no row's first choice is dropped."""
    model, floor, count = copied(start), variance_floor(rows), len(rows.points)
    previous, waiting = np.inf, Progress(FINAL_ROUNDS, 0.0)
    for done in range(1, max_rounds + 1):
        objective, sums = yield from _expect(rows, model, floor, _NO_MEMBERSHIPS, workers, waiting)
        waiting = Progress(FINAL_ROUNDS, done / (done + 10))
        shown = copied(model)
        yield Progress(FINAL_ROUNDS, waiting.fraction, shown.centres, objective, soft=shown)
        if previous - objective <= (
            1e-8 * objective if model.fuzziness else min(1e-5 * count, max(1e-4, 1e-9 * count**2))
        ):
            break
        maximise(model, sums, floor)
        previous = objective
    while True:
        memberships, labels, objective = yield from memberships_of(rows, model, workers)
        used = np.flatnonzero(np.bincount(labels))
        if len(used) == len(model.centres):
            break
        model = model.take(used)
    sse = squared_error(rows, model.centres, labels, 0, -(-count // LANES))
    return Fit(model.centres, labels, sse, model, memberships, objective)

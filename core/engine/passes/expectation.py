"""Shares every row out among the clusters of a soft method."""

from itertools import pairwise

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.components import Components
from core.engine.kernels.rows import Rows
from core.engine.kernels.soft import expect, factorise
from core.engine.passes.loading import block_edges


def row_cost(k: int, columns: int, depth: int) -> float:
    """Roughly the processor cycles that a round spends on a row."""
    return k * (25 + columns * (1.5 + depth / 10)) + 2 * columns * (4 + depth / 4) + 60


def expectation(
    rows: Rows, model: Components, floor: Vector, out: Singles, workers: Workers, waiting: Progress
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


def memberships_of(
    rows: Rows, model: Components, workers: Workers, waiting: Progress
) -> Task[tuple[Singles, Labels, float]]:
    """Each row's share in each cluster, the cluster of its largest share, and the objective."""
    check_memory(8 * len(rows.points) * len(model.centres))
    out = np.empty((len(rows.points), len(model.centres)), np.float32)
    # The covariances already hold their floor. New rows must not bring another.
    floor = np.full(len(rows.origin), 1e-300)
    objective, _ = yield from expectation(rows, model, floor, out, workers, waiting)
    return out, out.argmax(axis=1).astype(np.int32), objective

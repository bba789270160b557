"""Shares every row out among the clusters of a soft method."""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.base.limits import check_memory
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.components import Components
from core.engine.kernels.expectation import expect, factorise
from core.engine.kernels.rows import Rows
from core.engine.passes.blocks import Span, cut_into_blocks

#: A membership is a float32, and numbering the clusters by size makes a copy of them all.
BYTES_PER_MEMBERSHIP = 8
#: Stands in for a variance floor where none is wanted. It only keeps logarithms finite.
NO_FLOOR = 1e-300

_NO_MEMBERSHIPS: Singles = np.empty((0, 0), np.float32)


class Expectation(NamedTuple):
    objective: float
    #: What `maximise` takes.
    moments: Matrix


class SoftLabels(NamedTuple):
    #: Each row's share in each cluster.
    memberships: Singles
    #: The cluster of each row's largest share.
    labels: Labels
    objective: float


def soft_row_cost(k: int, columns: int, depth: int) -> float:
    """Roughly the cycles that a round spends on a row. Like the figures of `kernels/work.py`, it affects results."""
    scoring_one_cluster = 25 + columns * (1.5 + depth / 10)
    adding_to_moments = columns * (4 + depth / 4)
    # Most of a row's shares are negligible.
    clusters_added_to = 2
    per_row = 60
    return k * scoring_one_cluster + clusters_added_to * adding_to_moments + per_row


def factorising_cost(k: int, columns: int, depth: int) -> int:
    """Roughly the cycles that a round spends on the covariances."""
    return k * columns * depth**2


def expectation(
    rows: Rows,
    model: Components,
    variance_floor: Vector,
    workers: Workers,
    waiting: Progress,
    memberships: Singles = _NO_MEMBERSHIPS,
) -> Task[Expectation]:
    """The first half of a soft round. If `memberships` is given, it receives each row's share in each cluster."""
    k, columns, depth = model.covariances.shape
    whitening = np.empty((k, columns, depth))
    log_peaks = np.empty(k)
    factorise_model = partial(factorise, model, variance_floor, whitening=whitening, log_peaks=log_peaks)
    yield from workers.collect(workers.start(factorising_cost(k, columns, depth), factorise_model), waiting)

    def expect_block(span: Span) -> Expectation:
        first_row, end_row = span
        moments = np.empty((k, columns + 1, depth + 1))
        objective = expect(
            rows,
            model,
            whitening=whitening,
            log_peaks=log_peaks,
            first_row=first_row,
            end_row=end_row,
            moments=moments,
            memberships=memberships,
        )
        return Expectation(objective, moments)

    blocks = cut_into_blocks(len(rows.points), soft_row_cost(k, columns, depth))
    parts = yield from workers.map(blocks.cost_each, expect_block, blocks.spans, waiting=waiting)
    return Expectation(
        objective=sum(part.objective for part in parts),
        moments=np.sum([part.moments for part in parts], axis=0),
    )


def memberships_of(rows: Rows, model: Components, workers: Workers, waiting: Progress) -> Task[SoftLabels]:
    count, columns = rows.points.shape
    k = len(model.centres)
    check_memory(BYTES_PER_MEMBERSHIP * count * k)
    memberships = np.empty((count, k), np.float32)
    # The covariances already hold their floor. New rows must not bring another.
    no_floor = np.full(columns, NO_FLOOR)
    expected = yield from expectation(rows, model, no_floor, workers=workers, waiting=waiting, memberships=memberships)
    labels = memberships.argmax(axis=1).astype(np.int32)
    return SoftLabels(memberships, labels, expected.objective)

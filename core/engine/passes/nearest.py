"""Holds every row against centres that stay where they are."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.assigning import assign_blocks
from core.engine.kernels.lanes import LANES
from core.engine.kernels.partition import Partition
from core.engine.kernels.rows import Rows
from core.engine.kernels.scoring import margins
from core.engine.kernels.work import tile_cost
from core.engine.passes.blocks import Span, aligned_singles, cut_into_blocks, padded_length


class Margins(NamedTuple):
    #: From each row to its nearest centre.
    distance: Vector
    #: 1 less the ratio of that distance to the distance to the next cluster: 0 on a border, and 1 at a centre.
    margin: Singles


def labelling_cost(k: int, columns: int) -> int:
    """Roughly the cycles that it takes to score a tile, and to note what was found for each of its rows."""
    per_row = 4
    return tile_cost(k, columns) + per_row * LANES


def unassigned(rows: Rows, k: int) -> Partition:
    """A partition in which no row is in a cluster yet. Kernels make theirs with `empty_partition`."""
    slack = aligned_singles(padded_length(rows))
    slack.fill(0)
    return Partition(labels=np.full(len(slack), -1, np.int32), slack=slack, sums=np.zeros((k, len(rows.origin) + 1)))


def nearest_centres(rows: Rows, centres: Matrix, workers: Workers, waiting: Progress) -> Task[Labels]:
    """Each row's nearest centre, exactly, by the kernel that Lloyd's rounds use. Of equally near ones, the first."""
    partition = unassigned(rows, len(centres))
    blocks = cut_into_blocks(len(rows.tiles), tile_cost(*centres.shape))

    def assign_block(span: Span) -> None:
        assign_blocks(
            rows,
            centres,
            labels=partition.labels,
            slack=partition.slack,
            # The kernel needs somewhere to sum the rows, though nothing here reads the sums.
            changes=np.zeros((1, *partition.sums.shape)),
            drift=np.inf,
            edges=np.array(span, np.int64),
        )

    yield from workers.map(blocks.cost_each, assign_block, blocks.spans, waiting=waiting)
    return partition.labels[: len(rows.points)]


def margins_of(rows: Rows, centres: Matrix, clusters: Labels, workers: Workers, waiting: Progress) -> Task[Margins]:
    """`clusters` holds the cluster of each centre."""
    distance = aligned_singles(padded_length(rows))
    margin = aligned_singles(padded_length(rows))
    blocks = cut_into_blocks(len(rows.tiles), tile_cost(*centres.shape))

    def measure_block(span: Span) -> None:
        first_tile, end_tile = span
        margins(rows, centres, clusters, distance=distance, margin=margin, first_tile=first_tile, end_tile=end_tile)

    yield from workers.map(blocks.cost_each, measure_block, blocks.spans, waiting=waiting)
    count = len(rows.points)
    # The kernel's distances are scaled to fit a float32, which the true ones may not.
    return Margins(distance=distance[:count] / np.float64(rows.scale), margin=margin[:count])

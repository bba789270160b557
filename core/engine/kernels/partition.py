"""Which rows belong to which cluster, with running sums from which the means follow without another pass."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix, Singles
from core.engine.kernels.compiler import helper, inlined, lean_kernel
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows, squared_distance, weight_of

#: A cluster that weighs less than this is empty. Every row weighs at least 1, but rounding in the running sums can
#: leave a little more or less than 0 behind.
EMPTY_BELOW = 0.5


class Partition(NamedTuple):
    """Labels and slack are padded to fill the last tile."""

    #: -1 for a row that is in no cluster yet, and for the padding.
    labels: Labels
    #: How far centres may still move before the row must be scored again (Hamerly's two bounds, as one value).
    slack: Singles
    #: For each cluster, the weighted sum of its rows about the origin. In one more column, the cluster's weight.
    sums: Matrix


@helper
def empty_partition(rows: Rows, k: int) -> Partition:
    """No row is in a cluster yet."""
    padded = len(rows.tiles) * LANES
    labels = np.empty(padded, np.int32)
    slack = np.empty(padded, np.float32)
    sums = np.empty((k, len(rows.origin) + 1))
    labels.fill(-1)
    slack.fill(0)
    sums.fill(0)
    return Partition(labels, slack, sums)


@inlined
def relabel(rows: Rows, partition: Partition, row: int, new_cluster: int) -> None:
    """Move a row to another cluster, and its values to that cluster's sums."""
    old_cluster = partition.labels[row]
    partition.labels[row] = new_cluster
    values = rows.points[row]
    weight = weight_of(rows, row)
    columns = len(rows.origin)
    gaining = partition.sums[new_cluster]
    for column in range(columns):
        gaining[column] += weight * (values[column] - rows.origin[column])
    gaining[columns] += weight
    if old_cluster >= 0:
        losing = partition.sums[old_cluster]
        for column in range(columns):
            losing[column] -= weight * (values[column] - rows.origin[column])
        losing[columns] -= weight


@lean_kernel
def add_changes(changes: Matrix, sums: Matrix) -> bool:
    """Add each changes[block] to the sums, in order, and clear it. Returns whether a cluster is now empty."""
    k, width = sums.shape
    any_empty = False
    for cluster in range(k):
        for block in range(len(changes)):
            for column in range(width):
                sums[cluster, column] += changes[block, cluster, column]
                changes[block, cluster, column] = 0.0
        any_empty |= sums[cluster, width - 1] < EMPTY_BELOW
    return any_empty


@lean_kernel
def fill_empty(rows: Rows, centres: Matrix, partition: Partition) -> None:
    """Give each empty cluster the row that is farthest from its own centre, of those that are not alone."""
    k, columns = centres.shape
    sums = partition.sums
    for cluster in range(k):
        if sums[cluster, columns] > EMPTY_BELOW or rows.halt[0]:
            continue
        farthest_row = -1
        farthest = -1.0
        for row in range(len(rows.points)):
            own = partition.labels[row]
            weight_left = sums[own, columns] - weight_of(rows, row)
            if weight_left > EMPTY_BELOW:
                squared = squared_distance(rows.points, row, centres, own)
                if squared > farthest:
                    farthest_row = row
                    farthest = squared
        if farthest_row >= 0:
            # Clear what rounding has left behind.
            for column in range(columns + 1):
                sums[cluster, column] = 0.0
            relabel(rows, partition, farthest_row, cluster)
            partition.slack[farthest_row] = 0.0


@lean_kernel
def explained_squares(sums: Matrix) -> float:
    """`Rows.total` less the SSE of the partition about its means. The more that is explained, the lower the SSE."""
    columns = sums.shape[1] - 1
    total = 0.0
    for cluster in range(len(sums)):
        weight = sums[cluster, columns]
        if weight > EMPTY_BELOW:
            squared = 0.0
            for column in range(columns):
                squared += sums[cluster, column] * sums[cluster, column]
            total += squared / weight
    return total

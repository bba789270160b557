"""Takes centres away by merging the pairs of clusters that are cheapest to merge."""

import numpy as np

from core.base.arrays import Matrix
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.partition import EMPTY_BELOW, Partition
from core.engine.kernels.random_stream import Stream, uniform
from core.engine.kernels.rows import Rows, copy_rows, squared_distance

#: Above this noise, merging a new cluster costs so many times more. Such a move nearly always takes an old centre
#: away, which explores further and fails more often.
PROTECTING_NOISE = 0.7
NEW_CLUSTER_PENALTY = 10.0


@inlined
def _merging_cost(centres: Matrix, sums: Matrix, a: int, b: int) -> float:
    """By how much the SSE rises if two clusters become one (Ward's criterion)."""
    columns = centres.shape[1]
    weight_a = sums[a, columns]
    weight_b = sums[b, columns]
    if min(weight_a, weight_b) > EMPTY_BELOW:
        return squared_distance(centres, a, centres, b) * weight_a * weight_b / (weight_a + weight_b)
    return 0.0


@helper
def merge_down(rows: Rows, centres: Matrix, partition: Partition, k: int, noise: float, stream: Stream) -> None:
    """Merge until k clusters are left, in the first k places. Centres must be their clusters' means.

    Each cluster's costs are raised by a random share of up to `noise`. Without that, the cheapest merge is
    too often the one that undoes the last split. High noise also protects the new clusters, those past k.
    """
    count, columns = centres.shape
    if count == k:
        return
    sums = partition.sums
    # Only costs[a, b] with b < a are used, so a cluster is always merged into an earlier one.
    costs = np.empty((count, count))
    # A cluster that is still there is its own owner.
    owner = np.empty(count, np.int64)
    cost_factor = np.empty(count)
    for a in range(count):
        owner[a] = a
        cost_factor[a] = 1 + noise * uniform(stream)
        if a >= k and noise > PROTECTING_NOISE:
            cost_factor[a] *= NEW_CLUSTER_PENALTY
        for b in range(a):
            costs[a, b] = _merging_cost(centres, sums, a, b) * cost_factor[a] * cost_factor[b]

    for _ in range(count - k):
        # Find the cheapest pair.
        removed = kept = 0
        cheapest = np.inf
        for a in range(count):
            if owner[a] == a:
                for b in range(a):
                    if costs[a, b] <= cheapest and owner[b] == b:
                        removed = a
                        kept = b
                        cheapest = costs[a, b]
        # Merge it, and price the merged cluster anew.
        for column in range(columns + 1):
            sums[kept, column] += sums[removed, column]
        if sums[kept, columns] > EMPTY_BELOW:
            for column in range(columns):
                centres[kept, column] = rows.origin[column] + sums[kept, column] / sums[kept, columns]
        for a in range(count):
            if owner[a] == removed:
                owner[a] = kept
            cost = _merging_cost(centres, sums, a, kept) * cost_factor[a] * cost_factor[kept]
            costs[max(a, kept), min(a, kept)] = cost

    # Close the gaps, turning each owner into its new place. An owner comes first, so its place is known in time.
    placed = 0
    for a in range(count):
        if owner[a] == a:
            copy_rows(centres[a:], centres[placed:], as_int64(1))
            copy_rows(sums[a:], sums[placed:], as_int64(1))
            owner[a] = placed
            placed += 1
        else:
            owner[a] = owner[owner[a]]
    for row in range(len(rows.points)):
        partition.labels[row] = owner[partition.labels[row]]

"""Takes centres away by merging the pairs of clusters that are cheapest to merge."""

import numpy as np

from core.base.arrays import Matrix
from core.engine.kernels.chance import Stream, uniform
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.descent import copy_rows
from core.engine.kernels.lloyd import Partition
from core.engine.kernels.rows import Rows, distance


@inlined
def _cost(centres: Matrix, sums: Matrix, a: int, b: int) -> float:
    """By how much the SSE rises if two clusters become one (Ward's criterion)."""
    wa, wb = sums[a, centres.shape[1]], sums[b, centres.shape[1]]
    return distance(centres, a, centres, b) * wa * wb / (wa + wb) if min(wa, wb) > 0.5 else 0.0


@helper
def merge_down(rows: Rows, centres: Matrix, part: Partition, k: int, noise: float, stream: Stream) -> None:
    """Merge until k clusters are left, in the first k places. Centres must be their clusters' means.

    Each cluster's costs are raised by a random share of up to `noise`. Without that, the cheapest merge is
    too often the one that undoes the last split. High noise also shelters the newest clusters, those past k.
    """
    count, columns = centres.shape
    if count == k:
        return
    sums = part.sums
    costs, home, bias = np.empty((count, count)), np.empty(count, np.int64), np.empty(count)
    shelter = 10.0 if noise > 0.7 else 1.0
    for a in range(count):
        home[a], bias[a] = a, (1 + noise * uniform(stream)) * (shelter if a >= k else 1.0)
        for b in range(a):
            costs[a, b] = _cost(centres, sums, a, b) * bias[a] * bias[b]
    for _ in range(count - k):
        gone, kept, lowest = 0, 0, np.inf
        for a in range(count):
            if home[a] == a:
                for b in range(a):
                    if costs[a, b] <= lowest and home[b] == b:
                        gone, kept, lowest = a, b, costs[a, b]
        for c in range(columns + 1):
            sums[kept, c] += sums[gone, c]
        if sums[kept, columns] > 0.5:
            for c in range(columns):
                centres[kept, c] = rows.origin[c] + sums[kept, c] / sums[kept, columns]
        for a in range(count):
            if home[a] == gone:
                home[a] = kept
            costs[max(a, kept), min(a, kept)] = _cost(centres, sums, a, kept) * bias[a] * bias[kept]
    placed = 0
    for a in range(count):
        if home[a] == a:
            copy_rows(centres[a:], centres[placed:], as_int64(1))
            copy_rows(sums[a:], sums[placed:], as_int64(1))
            home[a] = placed
            placed += 1
        else:
            # A cluster is always merged into an earlier one, whose new place is known by now.
            home[a] = home[home[a]]
    for row in range(len(rows.points)):
        part.labels[row] = home[part.labels[row]]

"""Takes one candidate down to a local optimum on one thread, or gives it up when it cannot win."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.hartigan import hartigan_pass
from core.engine.kernels.lloyd import Partition, explained, fill_empty, move_centres, scratch_for, sweep
from core.engine.kernels.rows import Rows, squared_error

#: A descent ends when a round lowers the SSE by less than this share.
SETTLED = 3e-6
#: A candidate is given up when this many more rounds like the last would not catch up with its parent.
PATIENCE = 10
#: Hartigan's moves are used below this many rows per cluster.
SMALL_CLUSTERS = 500


class Particle(NamedTuple):
    centres: Matrix
    labels: Labels
    sums: Matrix
    #: The SSE. Infinite for a candidate that was given up.
    objective: float
    work: int


@inlined
def copy_rows(source: Matrix, target: Matrix, count: int) -> None:
    """A slice assignment that takes a fraction of the time to compile."""
    for j in range(count):
        for c in range(source.shape[1]):
            target[j, c] = source[j, c]


@helper
def descend(
    rows: Rows, centres: Matrix, part: Partition, rounds: int, enough: float, needed: float
) -> tuple[bool, int]:
    """Lloyd rounds with momentum, until one gains no more than `enough`. Centres end as their clusters' means.

    Returns whether the partition explains as much as is `needed`, or may yet, and the work done.
    """
    k, columns = centres.shape
    scratch, means = scratch_for(k, columns), np.empty((k, columns))
    copy_rows(centres, means, k)
    drift, streak, work, hopeful = np.inf, as_int64(0), 0, True
    for done in range(rounds):
        work += sweep(rows, centres, part, drift, as_int64(0), len(rows.tiles), scratch) + 8 * centres.size
        fill_empty(rows, centres, part)
        drift, gain, streak = move_centres(rows, centres, means, part.sums, streak)
        hopeful = explained(part.sums) + PATIENCE * gain >= needed
        if gain <= enough or rows.halt[0] or (done > 1 and not hopeful):
            break
    copy_rows(means, centres, k)
    return hopeful, work


@helper
def settle(rows: Rows, centres: Matrix, part: Partition, sse: float, to_beat: float, work: int) -> Particle:
    """Descend from about `sse` to a local optimum, unless it will not explain more than `to_beat`."""
    k, columns = centres.shape
    per_cluster = len(rows.points) / k
    polish = not len(rows.weights) and per_cluster < SMALL_CLUSTERS
    # Leave room for what Hartigan's moves usually add, and for rounding in `explained`.
    margin = (0.05 * sse / per_cluster if polish else 0.0) + 1e-13 * rows.total
    hopeful, spent = descend(rows, centres, part, as_int64(300), sse * SETTLED, to_beat - margin)
    work += spent
    if not hopeful or rows.halt[0]:
        return Particle(centres, part.labels, part.sums, np.inf, work)
    if polish:
        scratch = scratch_for(k, columns)
        for _ in range(50):
            moved, spent = hartigan_pass(rows, centres, part, scratch)
            work += spent
            if not moved or rows.halt[0]:
                break
    exact = squared_error(rows, centres, part.labels, as_int64(0), len(rows.tiles))
    return Particle(centres, part.labels, part.sums, exact, work + rows.points.size + 4 * len(rows.points))

"""Takes one candidate down to a local optimum on one thread, or gives it up when it cannot win."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Labels, Matrix
from core.engine.kernels.assigning import assign_tiles, scratch_for
from core.engine.kernels.compiler import as_int64, helper
from core.engine.kernels.hartigan import hartigan_pass
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import Partition, explained_squares, fill_empty
from core.engine.kernels.rows import Rows, copy_rows, squared_error
from core.engine.kernels.scoring import room_for_centres
from core.engine.kernels.work import moving_cost, squared_error_cost

#: A descent ends when a round lowers the SSE by less than this share. A lower one tells close optima apart better,
#: and leaves less of the budget for other candidates.
SETTLED_GAIN = 3e-6
#: A candidate is given up when this many more rounds like the last would not catch up with its parent. More waste
#: work on losers, and fewer lose candidates that start slowly.
CATCH_UP_ROUNDS = 10
#: None is given up in its first rounds, whose gains say little about the later ones.
GRACE_ROUNDS = 2
#: These bound the work of a candidate that is slow to settle.
MOST_ROUNDS = 300
MOST_HARTIGAN_PASSES = 50

#: Hartigan's moves are used below this many rows per cluster. In larger ones, one row hardly moves a centre.
SMALL_CLUSTER_ROWS = 500
#: What those moves usually gain, as a share of the SSE divided by the rows per cluster. A candidate that trails by
#: less is kept, so a higher figure polishes more losers.
USUAL_HARTIGAN_GAIN = 0.05
#: What rounding can do to `explained_squares`, as a share of `Rows.total`.
EXPLAINED_ROUNDING = 1e-13


class Particle(NamedTuple):
    """One candidate of the RIME search."""

    centres: Matrix
    #: The labels and sums of its `Partition`.
    labels: Labels
    sums: Matrix
    #: The SSE. Infinite for a candidate that was given up.
    objective: float
    #: What it took to find.
    work: int


@helper
def lloyd_rounds(
    rows: Rows, centres: Matrix, partition: Partition, most_rounds: int, least_gain: float, to_explain: float
) -> tuple[bool, int]:
    """Lloyd rounds with momentum, until one gains no more than `least_gain`. Centres end as their clusters' means.

    Returns whether the partition's `explained_squares` have reached `to_explain` or may yet, and the work done.
    """
    k, columns = centres.shape
    scratch = scratch_for(k, columns)
    means = np.empty((k, columns))
    copy_rows(centres, means, k)
    drift = np.inf
    streak = as_int64(0)
    work = 0
    hopeful = True
    for rounds_done in range(most_rounds):
        work += assign_tiles(rows, centres, partition, drift, as_int64(0), len(rows.tiles), scratch)
        fill_empty(rows, centres, partition)
        drift, gain, streak = move_centres(rows, centres, means, partition.sums, streak)
        work += moving_cost(centres.size)
        hopeful = explained_squares(partition.sums) + CATCH_UP_ROUNDS * gain >= to_explain
        if gain <= least_gain or rows.halt[0]:
            break
        if rounds_done >= GRACE_ROUNDS and not hopeful:
            break
    copy_rows(means, centres, k)
    return hopeful, work


@helper
def descend(
    rows: Rows, centres: Matrix, partition: Partition, rough_sse: float, explained_to_beat: float, work: int
) -> Particle:
    """Descend to a local optimum, unless its `explained_squares` will fall short of `explained_to_beat`.

    `rough_sse` sets the scale of the tolerances, and `work` is what the candidate has cost so far.
    """
    k, columns = centres.shape
    rows_per_cluster = len(rows.points) / k
    use_hartigan = not rows.is_sample and rows_per_cluster < SMALL_CLUSTER_ROWS
    hartigan_gain = USUAL_HARTIGAN_GAIN * rough_sse / rows_per_cluster if use_hartigan else 0.0
    to_explain = explained_to_beat - (hartigan_gain + EXPLAINED_ROUNDING * rows.total)
    least_gain = rough_sse * SETTLED_GAIN
    hopeful, rounds_work = lloyd_rounds(rows, centres, partition, as_int64(MOST_ROUNDS), least_gain, to_explain)
    work += rounds_work
    if not hopeful or rows.halt[0]:
        return Particle(centres, partition.labels, partition.sums, np.inf, work)

    if use_hartigan:
        packed = room_for_centres(k, columns)
        for _ in range(MOST_HARTIGAN_PASSES):
            moved, pass_work = hartigan_pass(rows, centres, partition, packed)
            work += pass_work
            if not moved or rows.halt[0]:
                break
    sse = squared_error(rows, centres, partition.labels, as_int64(0), len(rows.tiles))
    work += squared_error_cost(len(rows.points), columns)
    return Particle(centres, partition.labels, partition.sums, sse, work)

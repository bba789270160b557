"""Lloyd's rounds under size limits: give the rows out as cheaply as the limits allow, and move the centres."""

from typing import NamedTuple

from core.base.arrays import Matrix, Vector
from core.engine.kernels.balancing import Shares, balance
from core.engine.kernels.compiler import inlined, kernel
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import EMPTY_BELOW, Partition, explained_squares, fill_empty
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows, copy_rows
from core.engine.kernels.work import moving_cost

#: A descent ends when a round lowers the SSE by less than this share.
SETTLED_GAIN = 1e-5
#: It is given up when this many more rounds like the last would not catch up, but not in its first rounds.
CATCH_UP_ROUNDS = 10
GRACE_ROUNDS = 3
#: After a round that lowers the SSE by this share, half of the prices is kept. Prices that suited centres far from
#: the new ones are worse than none.
FADING_GAIN = 0.05


class Standing(NamedTuple):
    """What the rounds change."""

    #: With momentum, the centres run ahead of the means.
    centres: Matrix
    means: Matrix
    prices: Vector
    partition: Partition
    #: As the partition's, but a shared row counts in proportion.
    sums: Matrix


@inlined
def _refill(rows: Rows, standing: Standing) -> None:
    sums = standing.partition.sums
    for cluster in range(len(sums)):
        if sums[cluster, -1] < EMPTY_BELOW:
            fill_empty(rows, standing.centres, standing.partition)
            copy_rows(sums, standing.sums, len(sums))
            return


@kernel
def limited_rounds(
    rows: Rows, quotas: Quotas, standing: Standing, streak: int, most_rounds: int, to_beat: float
) -> tuple[Shares, float, float, int, int]:
    """With no rounds, the rows are only given out.

    Returns the shared rows, the SSE about the means, by how much the last round lowered it, the next streak for
    `move_centres`, and the work done.
    """
    centres, means, prices, partition, sums = standing
    sse = gain = 0.0
    work = 0
    done = 0
    while True:
        shares, balancing_work = balance(rows, quotas, centres, prices, partition, sums)
        work += balancing_work + moving_cost(centres.size)
        if not most_rounds:
            break
        if not quotas.low:
            # Only a smallest size keeps every cluster filled.
            _refill(rows, standing)
        _, gain, streak = move_centres(rows, centres, means, sums, streak)
        sse = max(rows.total - explained_squares(sums), 0.0)
        if gain > 0:
            for cluster in range(len(prices)):
                prices[cluster] *= 1 - gain / (gain + FADING_GAIN * sse)
        done += 1
        is_hopeless = done >= GRACE_ROUNDS and sse - CATCH_UP_ROUNDS * gain > to_beat
        if done == most_rounds or gain <= SETTLED_GAIN * sse or is_hopeless or rows.halt[0]:
            break
    return shares, sse, gain, streak, work

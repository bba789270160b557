"""Lloyd's rounds under size limits: give the rows out as cheaply as the limits allow, and move the centres."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Labels, Matrix, Vector
from core.engine.kernels.balancing import Shares, balance
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import explained_squares
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows
from core.engine.passes.nearest import unassigned

#: The work that a round costs outside the kernels.
ROUND_OVERHEAD = 60_000
#: A descent ends when a round lowers the SSE by less than this share.
SETTLED_GAIN = 1e-5
#: It is given up when this many more rounds like the last would not catch up, but not in its first rounds.
CATCH_UP_ROUNDS = 10
GRACE_ROUNDS = 3
#: After a round that lowers the SSE by this share, half of the prices is kept.
FADING_GAIN = 0.05
#: This bounds the work of one that is slow to settle. Sizes by an amount may never settle to the last row.
MOST_ROUNDS = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Solution:
    """One particle of the search."""

    centres: Matrix
    prices: Vector
    labels: Labels
    #: The SSE, in which a shared row counts in proportion. Infinite for a candidate that was given up.
    objective: float
    work: int


class Rounds:
    """Centres and their prices, and the partition that follows them. Its calls run on whichever thread makes them."""

    def __init__(self, rows: Rows, quotas: Quotas, centres: Matrix, prices: Vector | None = None) -> None:
        self._rows = rows
        self._quotas = quotas
        #: With momentum, the centres run ahead of the means.
        self._centres = np.array(centres, np.float64, order="C")
        self._streak = 0
        self._partition = unassigned(rows, len(centres))
        self._sums = np.empty_like(self._partition.sums)
        self.means = self._centres.copy()
        self.prices = np.zeros(len(centres)) if prices is None else prices.copy()
        #: About the means, and by how much moving the centres there lowered it.
        self.sse = math.inf
        self.gain = math.inf
        self.work = 0

    @property
    def labels(self) -> Labels:
        return self._partition.labels[: len(self._rows.points)]

    def step(self) -> None:
        """One round, with momentum."""
        self.assign_to(self._centres)
        _, self.gain, self._streak = move_centres(self._rows, self._centres, self.means, self._sums, self._streak)
        self.sse = max(self._rows.total - explained_squares(self._sums), 0.0)
        if self.gain:
            # Prices that suited centres far from these are worse than none.
            self.prices *= 1 - self.gain / (self.gain + FADING_GAIN * self.sse)

    def assign_to(self, centres: Matrix) -> Shares:
        """Find the labels and the prices that go with these centres."""
        shares, work = balance(self._rows, self._quotas, centres, self.prices, self._partition, self._sums)
        self.work += work + ROUND_OVERHEAD
        return shares

    def descend(self, to_beat: float = math.inf) -> Solution:
        """Down to a local optimum, unless that plainly will not be below `to_beat`."""
        is_hopeful = True
        for done in range(1, MOST_ROUNDS + 1):
            self.step()
            is_hopeful = self.sse - CATCH_UP_ROUNDS * self.gain <= to_beat
            if self.gain <= SETTLED_GAIN * self.sse or self._rows.halt[0]:
                break
            if done >= GRACE_ROUNDS and not is_hopeful:
                break
        return Solution(
            centres=self.means.copy(),
            prices=self.prices.copy(),
            labels=self.labels.copy(),
            objective=self.sse if is_hopeful else math.inf,
            work=self.work,
        )

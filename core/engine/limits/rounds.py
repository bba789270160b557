"""One set of centres with their prices, on its way down to a local optimum under size limits."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Labels, Matrix, Vector
from core.engine.kernels.balancing import Shares
from core.engine.kernels.limited_descent import CATCH_UP_ROUNDS, Standing, limited_rounds
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows
from core.engine.passes.nearest import unassigned

#: The work that a call costs outside the kernel, with the move that led to it.
CALL_OVERHEAD = 300_000
#: This bounds the work of a descent that is slow to settle. Sizes by an amount may never settle to the last row.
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
    """Its calls run on whichever thread makes them."""

    def __init__(self, rows: Rows, quotas: Quotas, centres: Matrix, prices: Vector | None = None) -> None:
        self._rows = rows
        self._quotas = quotas
        self._streak = 0
        self.means = np.array(centres, np.float64, order="C")
        self.prices = np.zeros(len(centres)) if prices is None else prices.copy()
        partition = unassigned(rows, len(centres))
        self._standing = Standing(self.means.copy(), self.means, self.prices, partition, np.empty_like(partition.sums))
        #: About the means, and by how much moving the centres there lowered it.
        self.sse = math.inf
        self.gain = math.inf
        self._work = 0

    @property
    def labels(self) -> Labels:
        """A shared row has that of its largest part."""
        return self._standing.partition.labels[: len(self._rows.points)]

    def step(self, most_rounds: int = 1, to_beat: float = math.inf) -> None:
        _, self.sse, self.gain, self._streak, work = limited_rounds(
            self._rows, self._quotas, self._standing, self._streak, most_rounds, to_beat
        )
        self._work += work + CALL_OVERHEAD

    def assign_to(self, centres: Matrix) -> Shares:
        """Find the labels and the prices that go with these centres."""
        self._standing.centres[:] = centres
        shares, *_ = limited_rounds(self._rows, self._quotas, self._standing, 0, 0, math.inf)
        return shares

    def descend(self, to_beat: float = math.inf) -> Solution:
        """Down to a local optimum, unless that plainly will not be below `to_beat`."""
        self.step(MOST_ROUNDS, to_beat)
        is_hopeful = self.sse - CATCH_UP_ROUNDS * self.gain <= to_beat
        return Solution(
            centres=self.means.copy(),
            prices=self.prices.copy(),
            labels=self.labels.copy(),
            objective=self.sse if is_hopeful else math.inf,
            work=self._work,
        )

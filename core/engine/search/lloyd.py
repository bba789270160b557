"""Lloyd's rounds over a whole table, on all cores."""

from itertools import pairwise

import numpy as np

from core.base.arrays import Matrix
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.iteration import REFINING, Iteration
from core.engine.kernels.descent import PATIENCE, SETTLED
from core.engine.kernels.lanes import LANES
from core.engine.kernels.lloyd import Partition, explained, fill_empty, fold, move_centres, sweep_blocks, tile_cost
from core.engine.kernels.rows import Rows, squared_error
from core.engine.passes.loading import aligned, block_edges


class Lloyd:
    """Centres and the partition that follows them."""

    def __init__(
        self, rows: Rows, centres: Matrix, workers: Workers, refill: bool = True, phase: Text = REFINING
    ) -> None:
        """Without `refill`, an empty cluster keeps its centre until the very end."""
        k, columns = centres.shape
        padded = len(rows.tiles) * LANES
        self._rows, self._workers, self._refill = rows, workers, refill
        self.centres = np.array(centres, np.float64, order="C")
        self._means = self.centres.copy()
        self._part = Partition(np.full(padded, -1, np.int32), aligned(padded), np.zeros((k, columns + 1)))
        self._part.slack.fill(0)
        cost = tile_cost(k, columns) + 4 * LANES
        self._edges = block_edges(len(rows.tiles), cost)
        self._changes = np.zeros((len(self._edges) - 1, k, columns + 1))
        self._full_sweep = self._last_sweep = cost * len(rows.tiles)
        self._phase = phase
        self._drift = np.inf
        self._streak = 0
        self._work = 0
        self._step = Progress(phase, 0.0)
        self._swept = self._has_empty = False
        #: The SSE of the partition about its means, and what the last round gained.
        self.estimate = self.gain = np.inf

    def round(self, momentum: bool = False) -> Task[None]:
        """Assign the rows, then move the centres."""
        yield from self._assign()
        if self._has_empty and self._refill:
            yield from self._fill_empty()
        streak = self._streak if momentum else 0
        sums = self._part.sums
        self._drift, self.gain, self._streak = move_centres(self._rows, self.centres, self._means, sums, streak)
        self._swept = self._drift == 0 and not self._has_empty
        self.estimate = max(self._rows.total - explained(sums), 0.0)

    def race(self, to_beat: float, waiting: Progress) -> Task[None]:
        """Run rounds until the SSE has nearly settled, or plainly will not get below `to_beat`."""
        self._step = waiting
        for done in range(300):
            yield from self.round(momentum=True)
            yield waiting
            if self.gain <= SETTLED / 3 * self.estimate or (
                done and self.estimate - 2 * PATIENCE * self.gain > to_beat
            ):
                return

    def run(self, max_rounds: int, momentum: bool = False, least_move: float = 0.0) -> Task[Fit]:
        """Run rounds until no row changes cluster, or the centres move no more than `least_move`.

        With momentum, a table that is still creeping after the work of thirty full sweeps is left once a round
        gains less than a ten-millionth.
        """
        for done in range(1, max_rounds + 1):
            yield from self.round(momentum)
            self._step = Progress(self._phase, max(done / max_rounds, done / (done + 20)))
            yield Iteration(
                self._phase, self._step.fraction, assigner=NearestCentre(self._means.copy()), objective=self.estimate
            )
            creeping = momentum and self._work > 30 * self._full_sweep and self.gain < 1e-7 * self.estimate
            if self._drift <= least_move or creeping:
                break
        if not np.array_equal(self.centres, self._means):
            self._place(self._means)
        return (yield from self.fit())

    def fit(self) -> Task[Fit]:
        """The centres as they stand, each row's nearest, and the exact SSE. An empty cluster's centre is moved."""
        rows, labels = self._rows, self._part.labels
        for _ in range(len(self.centres) + 10):
            yield from self._assign()
            if not self._has_empty:
                break
            empty = self._part.sums[:, -1] < 0.5
            yield from self._fill_empty()
            moved = self.centres.copy()
            for row in np.flatnonzero(empty[labels[: len(rows.points)]]):
                moved[labels[row]] = rows.points[row]
            self._place(moved)
        else:
            raise UserError(Text("The rows differ too little to make {k} clusters. Lower K.", k=len(self.centres)))
        blocks = list(pairwise(self._edges.tolist()))
        errors = yield from self._workers.map(
            2 * rows.points.size / len(blocks),
            lambda block: squared_error(rows, self.centres, labels, *block),
            blocks,
            self._step,
        )
        return Fit(labels[: len(rows.points)], NearestCentre(self.centres.copy()), sse=sum(errors))

    def _place(self, centres: Matrix) -> None:
        self._drift += 2 * float(np.linalg.norm(centres - self.centres, axis=1).max())
        self.centres = centres.copy()
        self._swept = False

    def _assign(self) -> Task[None]:
        if self._swept:
            return
        blocks, labels, slack = len(self._changes), self._part.labels, self._part.slack
        # How blocks are dealt out to threads may vary: each keeps its own changes, which are added in order.
        shares = min(blocks, max(self._workers.threads if self._last_sweep > 1e6 else 1, int(self._full_sweep // 1e8)))

        def sweep_share(share: int) -> int:
            first, last = share * blocks // shares, (share + 1) * blocks // shares
            changes, edges = self._changes[first:last], self._edges[first : last + 1]
            return sweep_blocks(self._rows, self.centres, labels, slack, changes, self._drift, edges)

        work = yield from self._workers.map(self._last_sweep / shares, sweep_share, range(shares), self._step)
        self._last_sweep = sum(work)
        self._work += self._last_sweep
        self._has_empty = fold(self._changes, self._part.sums)
        self._drift, self._swept = 0.0, True

    def _fill_empty(self) -> Task[None]:
        cost = 20 * self._rows.points.size
        started = self._workers.start(cost, fill_empty, self._rows, self.centres, self._part)
        yield from self._workers.collect(started, self._step)

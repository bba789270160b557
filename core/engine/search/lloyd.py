"""Lloyd's rounds over every row of a table, on all cores."""

import numpy as np

from core.base.arrays import Matrix
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.iteration import REFINING, Iteration
from core.engine.kernels.assigning import assign_blocks
from core.engine.kernels.descent import CATCH_UP_ROUNDS, SETTLED_GAIN
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import EMPTY_BELOW, add_changes, explained_squares, fill_empty
from core.engine.kernels.rows import Rows, squared_error
from core.engine.passes.blocks import CYCLES_WORTH_SHARING, LONGEST_BLOCK_CYCLES, Span, cut_into_blocks, even_spans
from core.engine.passes.nearest import labelling_cost, unassigned

#: A trial ranks solutions that a sample could not tell apart, so it settles further and gives up later than a
#: candidate of the search does. That takes more rounds on all rows, and picks the wrong one less often.
TRIAL_SETTLED_GAIN = SETTLED_GAIN / 3
TRIAL_CATCH_UP_ROUNDS = 2 * CATCH_UP_ROUNDS
MOST_TRIAL_ROUNDS = 300

#: Evenly spread rows can go on changing cluster for hundreds of rounds. After the work of scoring every row this many
#: times, a run with momentum ends once a round gains less than this share of the SSE.
SLOW_RUN_PASSES = 30
SLOW_RUN_GAIN = 1e-7

#: How many rounds a run will take is not known, so progress passes a half at this round and slows from there.
HALFWAY_ROUND = 20
#: Filling one empty cluster can empty another. After K tries and this many more, the rows are too alike.
SPARE_FILLING_TRIES = 10

#: Cycles for each value of the table. They decide only whether a call gets a thread.
SSE_CYCLES = 2
FILLING_CYCLES = 20


class Lloyd:
    """Centres, and the partition of the rows that follows them from round to round."""

    def __init__(
        self, rows: Rows, centres: Matrix, workers: Workers, refill: bool = True, phase: Text = REFINING
    ) -> None:
        """Without `refill`, an empty cluster keeps its centre until the very end."""
        k, columns = centres.shape
        self._rows = rows
        self._workers = workers
        self._refill = refill
        self._phase = phase
        self._waiting = Progress(phase, 0.0)

        #: With momentum, the centres run ahead of the means.
        self._centres = np.array(centres, np.float64, order="C")
        self._means = self._centres.copy()
        self._streak = 0
        self._partition = unassigned(rows, k)
        self._has_empty = False
        #: Whether the partition is that of the centres as they stand, and if not, how much slack they have used up.
        self._is_assigned = False
        self._drift = np.inf

        cost = labelling_cost(k, columns)
        self._blocks = cut_into_blocks(len(rows.tiles), cost)
        self._edges = self._blocks.edges
        #: Each block notes how it changes the sums, and these are added in order, whichever thread took the block.
        self._changes = np.zeros((len(self._blocks.spans), k, columns + 1))
        self._full_pass_work = cost * len(rows.tiles)
        self._last_pass_work = self._full_pass_work
        self._total_work = 0

        #: The SSE of the partition about its means. It comes from the running sums, so it has fewer exact digits.
        self.estimated_sse = np.inf
        #: By how much the last round lowered it.
        self._gain = np.inf

    def run(self, max_rounds: int, momentum: bool = False, least_move: float = 0.0) -> Task[Fit]:
        """Run rounds until no row changes cluster, or the centres move no more than `least_move`."""
        for done in range(1, max_rounds + 1):
            yield from self._round(momentum)
            fraction = max(done / max_rounds, done / (done + HALFWAY_ROUND))
            self._waiting = Progress(self._phase, fraction)
            # A copy each round: the window may still be drawing the last one.
            assigner = NearestCentre(self._means.copy())
            yield Iteration(self._phase, fraction, assigner=assigner, objective=self.estimated_sse)
            if self._drift <= least_move or (momentum and self._is_slow()):
                break
        if not np.array_equal(self._centres, self._means):
            self._place_centres(self._means)
        yield from self._assign_leaving_none_empty()
        sse = yield from self._exact_sse()
        labels = self._partition.labels[: len(self._rows.points)]
        return Fit(labels, NearestCentre(self._centres.copy()), sse=sse)

    def trial(self, to_beat: float, waiting: Progress) -> Task[None]:
        """Run rounds until `estimated_sse` has nearly settled, or plainly will not get below `to_beat`."""
        self._waiting = waiting
        for rounds_before in range(MOST_TRIAL_ROUNDS):
            yield from self._round(momentum=True)
            yield waiting
            settled = self._gain <= TRIAL_SETTLED_GAIN * self.estimated_sse
            hopeless = rounds_before > 0 and self.estimated_sse - TRIAL_CATCH_UP_ROUNDS * self._gain > to_beat
            if settled or hopeless:
                return

    def _round(self, momentum: bool) -> Task[None]:
        """Assign the rows, then move the centres."""
        yield from self._assign()
        if self._has_empty and self._refill:
            yield from self._fill_empty()
        sums = self._partition.sums
        self._drift, self._gain, self._streak = move_centres(
            self._rows, self._centres, means=self._means, sums=sums, streak=self._streak if momentum else 0
        )
        self._is_assigned = self._drift == 0 and not self._has_empty
        self.estimated_sse = max(self._rows.total - explained_squares(sums), 0.0)

    def _is_slow(self) -> bool:
        has_run_long = self._total_work > SLOW_RUN_PASSES * self._full_pass_work
        return has_run_long and self._gain < SLOW_RUN_GAIN * self.estimated_sse

    def _assign(self) -> Task[None]:
        if self._is_assigned:
            return

        def assign_share(blocks: Span) -> int:
            first, end = blocks
            return assign_blocks(
                self._rows,
                self._centres,
                labels=self._partition.labels,
                slack=self._partition.slack,
                changes=self._changes[first:end],
                drift=self._drift,
                edges=self._edges[first : end + 1],
            )

        shares = self._share_out_blocks()
        cost = self._last_pass_work / len(shares)
        work_by_share = yield from self._workers.map(cost, assign_share, shares, waiting=self._waiting)
        self._last_pass_work = sum(work_by_share)
        self._total_work += self._last_pass_work
        self._has_empty = add_changes(self._changes, self._partition.sums)
        self._drift = 0.0
        self._is_assigned = True

    def _share_out_blocks(self) -> list[Span]:
        """The blocks that each call takes. Late rounds score few rows, and are then not worth several threads."""
        blocks = len(self._changes)
        for_the_cores = self._workers.threads if self._last_pass_work > CYCLES_WORTH_SHARING else 1
        for_stopping = int(self._full_pass_work // LONGEST_BLOCK_CYCLES)
        return even_spans(blocks, min(blocks, max(for_the_cores, for_stopping)))

    def _fill_empty(self) -> Task[None]:
        def fill() -> None:
            fill_empty(self._rows, self._centres, self._partition)

        started = self._workers.start(FILLING_CYCLES * self._rows.points.size, fill)
        yield from self._workers.collect(started, self._waiting)

    def _assign_leaving_none_empty(self) -> Task[None]:
        """Give each row its nearest centre. A centre that gets no row is moved onto the farthest one."""
        k = len(self._centres)
        points = self._rows.points
        labels = self._partition.labels[: len(points)]
        for _ in range(k + SPARE_FILLING_TRIES):
            yield from self._assign()
            if not self._has_empty:
                return
            was_empty = self._partition.sums[:, -1] < EMPTY_BELOW
            yield from self._fill_empty()
            centres = self._centres.copy()
            for row in np.flatnonzero(was_empty[labels]):
                centres[labels[row]] = points[row]
            self._place_centres(centres)
        raise UserError(Text("The rows differ too little to make {k} clusters. Lower K.", k=k))

    def _place_centres(self, centres: Matrix) -> None:
        longest_move = float(np.linalg.norm(centres - self._centres, axis=1).max())
        # A row's own centre may have left by that much, and another may have neared it by as much.
        self._drift += 2 * longest_move
        self._centres = centres.copy()
        self._is_assigned = False

    def _exact_sse(self) -> Task[float]:
        def block_sse(span: Span) -> float:
            return squared_error(self._rows, self._centres, self._partition.labels, *span)

        spans = self._blocks.spans
        cost = SSE_CYCLES * self._rows.points.size / len(spans)
        errors = yield from self._workers.map(cost, block_sse, spans, waiting=self._waiting)
        return sum(errors)

"""Follows what a run yields, so as to replay it, and to keep its best so far if it is stopped."""

from dataclasses import replace

from core.base.tasks import Progress, Task
from core.engine.assigners.assigner import Assigner
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import Recipe
from core.prepare.transform import MatrixReady, Prepared
from core.run.limits import limits_for
from core.run.result import Result
from core.run.sweep import Sweep, SweepUpdate
from core.table.table import Table

#: A longer run is thinned out evenly to this many frames, which replay in twenty seconds.
MOST_FRAMES = 600
#: With many or long centres, fewer frames and particles are kept, so that a trace holds about this many values.
MOST_VALUES = 4_000_000
#: However large the centres are, this many frames may stay.
FEWEST_FRAMES = 20


class Recorder:
    def __init__(self, table: Table, recipe: Recipe) -> None:
        self.table = table
        self.recipe = recipe
        self.prepared: Prepared | None = None
        self.sweep: Sweep | None = None
        #: Iterations at even intervals, and always the latest.
        self.frames: list[Iteration] = []
        self._best_of_sweep: Assigner | None = None
        self._seen = 0
        self._interval = 1
        #: Whether the last frame is kept only for being the latest.
        self._last_is_temporary = False

    def note(self, event: Progress) -> Progress:
        """Returns the event, so that it can be passed to `relay`."""
        if isinstance(event, MatrixReady):
            self.prepared = event.prepared
        elif isinstance(event, SweepUpdate):
            self.sweep = event.sweep
            self._best_of_sweep = event.best or event.sweep.assigners.get(event.sweep.recommended)
        elif isinstance(event, Iteration):
            self._add_frame(event)
        return event

    @property
    def best(self) -> Assigner | None:
        """The best clusters so far, if there are any."""
        if self.frames:
            return self.frames[-1].assigner
        return self._best_of_sweep

    @property
    def trace(self) -> tuple[Iteration, ...]:
        """The frames that lower an objective, and so can be plotted and replayed. Joining pieces lowers none."""
        return () if METHODS[self.recipe.search.method].joins_pieces else tuple(self.frames)

    def result(self, fit: Fit, *, stopped: bool = False, refitted: bool = False) -> Result:
        assert self.prepared
        if not refitted:
            fit = fit.largest_first(self.prepared.weights)
        return Result(
            table=self.table,
            recipe=self.recipe,
            prepared=self.prepared,
            fit=fit,
            trace=self.trace,
            sweep=self.sweep,
            stopped=stopped,
            refitted=refitted,
        )

    def keep_best(self) -> Task[Result]:
        """Label every row by the best clusters so far. There must be some."""
        from core.engine.methods.running import refine

        assert self.prepared
        assert self.best
        limits = limits_for(self.recipe, self.prepared)
        fit = yield from refine(self.prepared.points, self.best, 0, weights=self.prepared.weights, limits=limits)
        return self.result(fit, stopped=True)

    def _add_frame(self, iteration: Iteration) -> None:
        values_in_one = iteration.assigner.centres.size
        most_particles = MOST_VALUES // MOST_FRAMES // values_in_one
        most_frames = min(MOST_FRAMES, max(FEWEST_FRAMES, MOST_VALUES // values_in_one))
        if self._last_is_temporary:
            self.frames.pop()
        self.frames.append(replace(iteration, particles=iteration.particles[:most_particles], number=self._seen))
        self._last_is_temporary = self._seen % self._interval > 0
        self._seen += 1
        if len(self.frames) > most_frames:
            self.frames[:-1] = self.frames[:-1:2]
            self._interval *= 2

"""Runs one method on one matrix with many seeds, and records how each run went."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.analysis.truth import agreement_under
from core.base.arrays import Labels, Vector
from core.base.tasks import Progress, Task, finish
from core.base.weights import fair_sample
from core.base.workers import Workers
from core.engine.choice import Choice
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import Recipe
from core.prepare.transform import Prepared
from core.run.limits import limits_for
from core.run.samples import size_if_sampled
from core.run.scores import silhouettes
from core.table.table import Table

#: Objectives this close, as a share, are the same solution.
SAME_SOLUTION = 1e-6
#: The time that a silhouette takes grows with the square of its rows, and every trial has one.
SILHOUETTE_SAMPLE = 2_000
#: This many trials' silhouettes share one pass over the distances. More would take more memory.
TRIALS_IN_A_BATCH = 20
#: Enough rows to call a method's kernels, and few enough to take no time.
WARM_UP_ROWS = 20
#: A cost in processor cycles that is high enough for a call always to get a thread.
LONG_CALL = 1e9
#: Seeds count on from the recipe's, and start again at 0 where that setting's range ends.
SEED_COUNT = 2**31


@dataclass(frozen=True, eq=False, kw_only=True)
class Trial:
    #: Running this recipe repeats the trial exactly.
    recipe: Recipe
    #: From `auto`, the method that it took.
    choice: Choice | None = None
    sse: float
    seconds: float
    #: The best objective after each iteration, and how many seconds into the run that was. The last is the final one.
    curve: Vector
    times: Vector
    #: Only where there are true labels.
    accuracy: float | None
    #: Of the rows that the silhouette is taken from.
    sample_labels: Labels
    #: None until all the method's trials have ended, and for a single cluster.
    silhouette: float | None = None

    @property
    def iterations(self) -> int:
        """How many it took to reach the final solution."""
        final = self.curve[-1]
        has_arrived = self.curve <= final + SAME_SOLUTION * abs(final)
        return int(has_arrived.argmax()) + 1


class TrialRunner:
    """Each trial has one core, so that its time does not depend on how many there are."""

    def __init__(self, table: Table, prepared: Prepared, *, k: int, workers: Workers) -> None:
        self._table = table
        self._prepared = prepared
        self._k = k
        self._workers = workers
        self._silhouette_rows = fair_sample(len(prepared.rows), SILHOUETTE_SAMPLE, prepared.weights)

    @property
    def silhouette_sample(self) -> int | None:
        return size_if_sampled(len(self._silhouette_rows), len(self._prepared.rows))

    def warm_up(self, method: str, waiting: Progress) -> Task[None]:
        """Loading a method's kernels must not be charged to its first trials."""
        from core.engine.methods.running import run_method

        few = self._prepared.points[:WARM_UP_ROWS]
        fitting = run_method(few, 1, method=method, params=METHODS[method].params(), seed=0, threads=1)
        started = self._workers.start(LONG_CALL, finish, fitting, self._workers.check_halt)
        yield from self._workers.collect(started, waiting)

    def start(self, recipe: Recipe, runs: int) -> list[Callable[[Progress], Task[Trial]]]:
        """Begin a trial for each seed from the recipe's on. Each of the functions waits for one, in that order."""
        waits: list[Callable[[Progress], Task[Trial]]] = []
        for run in range(runs):
            seeded = recipe.with_settings(seed=(recipe.search.seed + run) % SEED_COUNT)
            started = self._workers.start(LONG_CALL, self._run, seeded)
            waits.append(partial(self._workers.collect, started))
        return waits

    def with_silhouettes(self, trials: Sequence[Trial], waiting: Progress) -> Task[list[Trial]]:
        if self._k == 1:
            return list(trials)
        points = self._prepared.points[self._silhouette_rows]
        scored = []
        for first in range(0, len(trials), TRIALS_IN_A_BATCH):
            batch = trials[first : first + TRIALS_IN_A_BATCH]
            row_silhouettes = yield from silhouettes(points, [trial.sample_labels for trial in batch], waiting)
            for trial, values in zip(batch, row_silhouettes, strict=True):
                scored.append(replace(trial, silhouette=float(values.mean())))
        return scored

    def _run(self, recipe: Recipe) -> Trial:
        from core.engine.methods.running import run_method

        search = recipe.search
        fitting = run_method(
            self._prepared.points,
            self._k,
            method=search.method,
            params=search.params,
            seed=search.seed,
            threads=1,
            weights=self._prepared.weights,
            limits=limits_for(recipe, self._prepared),
        )
        convergence = _Convergence(self._workers)
        fit = finish(fitting, convergence.watch)
        convergence.add(fit.sse if fit.objective is None else fit.objective)
        return Trial(
            recipe=recipe,
            choice=fit.choice,
            sse=fit.sse,
            seconds=convergence.times[-1],
            curve=np.array(convergence.objectives),
            times=np.array(convergence.times),
            accuracy=self._accuracy(fit, recipe),
            sample_labels=fit.labels[self._silhouette_rows],
        )

    def _accuracy(self, fit: Fit, recipe: Recipe) -> float | None:
        if not recipe.truth:
            return None
        return agreement_under(recipe, self._table, rows=self._prepared.rows, fit=fit).accuracy


class _Convergence:
    """The objectives of a run inside one of the workers, and the seconds from now at which it reached each."""

    def __init__(self, workers: Workers) -> None:
        self.objectives: list[float] = []
        self.times: list[float] = []
        self._workers = workers
        self._start = time.perf_counter()

    def watch(self, event: Progress) -> None:
        self._workers.check_halt(event)
        if isinstance(event, Iteration):
            self.add(event.objective)

    def add(self, objective: float) -> None:
        self.objectives.append(objective)
        self.times.append(time.perf_counter() - self._start)

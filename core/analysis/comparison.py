"""Many runs of several methods on one matrix, and what can be concluded from them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.truth import agreement_of
from core.base.arrays import Labels, Vector, spaced
from core.base.errors import UserError
from core.base.params import Params, param
from core.base.tasks import Progress, Task, finish
from core.base.text import Text
from core.base.workers import Workers
from core.engine.iteration import Iteration
from core.engine.methods.catalogue import METHODS, method_named
from core.engine.methods.warming import wait_for_kernels
from core.prepare.recipe import Recipe
from core.run.result import Result
from core.run.running import prepared_for
from core.run.scores import silhouettes
from core.table.table import Table

COMPARING = Text("Comparing methods")
DEFAULT_METHODS = ("rime", "rime-classic", "rime-2023", "ga", "kmeans", "kmeans++")
SILHOUETTE_SAMPLE = 2_000
#: SSEs this close, as a share, are the same solution.
SAME = 1e-6


@dataclass(frozen=True)
class CompareParams(Params):
    runs: int = param(
        20, Text("Runs"), help=Text("How often each method is run, each time with the next seed."), low=1, high=1_000
    )


@dataclass(frozen=True, eq=False)
class Trial:
    #: Running this recipe repeats the trial exactly.
    recipe: Recipe
    sse: float
    seconds: float
    #: The best objective after each iteration, and when that was.
    curve: Vector
    times: Vector
    accuracy: float | None
    sample_labels: Labels
    silhouette: float | None = None

    @property
    def iterations(self) -> int:
        """How many it took to come within a millionth of the final objective."""
        return int((self.curve <= self.curve[-1] + SAME * abs(self.curve[-1])).argmax()) + 1


@dataclass(frozen=True, eq=False)
class Comparison:
    recipe: Recipe
    trials: dict[str, list[Trial]]
    runs: int
    silhouette_sample: int | None
    complete: bool = False

    @property
    def ranked(self) -> list[str]:
        """The methods that minimise the SSE and have runs, from the lowest mean."""
        methods = [name for name, trials in self.trials.items() if trials and METHODS[name].minimises_sse]
        return sorted(methods, key=lambda name: self._levels(name).mean())

    @property
    def order(self) -> list[str]:
        """The ranked methods, and then the others that have runs."""
        return [
            *self.ranked,
            *(name for name, trials in self.trials.items() if trials and not METHODS[name].minimises_sse),
        ]

    @property
    def best_sse(self) -> float:
        return min(
            (trial.sse for name, trials in self.trials.items() for trial in trials if METHODS[name].minimises_sse),
            default=0.0,
        )

    def _levels(self, method: str) -> Vector:
        """The SSEs in steps above the best, so that rounding noise does not rank one solution against itself."""
        sse = np.array([trial.sse for trial in self.trials[method]])
        return np.floor((sse - self.best_sse) / (SAME * self.best_sse or 1e-300))

    def applies_to(self, recipe: Recipe) -> bool:
        """Whether a recipe has the same matrix and K, whatever its method and seed."""
        same_k = recipe.search.k in (None, self.recipe.search.k)
        return same_k and replace(recipe, search=self.recipe.search) == self.recipe

    def reached_best(self, method: str) -> int:
        return int((self._levels(method) == 0).sum())

    def conclusions(self) -> dict[str, Text]:
        """Each method against the best, by the Mann-Whitney rank test at 5%, with Holm's correction."""
        from scipy.stats import mannwhitneyu

        found = {
            name: Text("Another objective: not ranked by SSE")
            for name in self.trials
            if not METHODS[name].minimises_sse
        }
        if not self.ranked:
            return found
        best, *others = self.ranked
        found[best] = Text("Lowest mean SSE")
        tests = {name: mannwhitneyu(self._levels(name), self._levels(best)) for name in others}
        chances, corrected = {name: float(np.nan_to_num(test.pvalue, nan=1)) for name, test in tests.items()}, 0.0
        for place, name in enumerate(sorted(others, key=lambda name: chances[name])):
            corrected = min(1.0, max(corrected, chances[name] * (len(others) - place)))
            values = {"best": METHODS[best].label, "p": "p < 0.001" if corrected < 0.001 else f"p = {corrected:.2g}"}
            worse = tests[name].statistic > len(self.trials[name]) * len(self.trials[best]) / 2
            if min(len(self.trials[name]), len(self.trials[best])) < 5:
                found[name] = Text("Too few runs to tell")
            elif corrected >= 0.05:
                found[name] = Text("No difference on this table ({p})", **values)
            else:
                found[name] = (
                    Text("Worse than {best} ({p})") if worse else Text("Usually better than {best} ({p})")
                ).filled(**values)
        return found


@dataclass(frozen=True, eq=False)
class ComparisonUpdate(Progress):
    """The runs that have ended so far."""

    comparison: Comparison


def compare_methods(
    table: Table, recipe: Recipe, methods: Sequence[str], runs: int, earlier: Result | None = None
) -> Task[Comparison]:
    """Each run has one core. The recipe's own method keeps its settings, and the others have their defaults."""
    CompareParams(runs)
    k, methods = recipe.search.k, list(dict.fromkeys(methods))
    if k is None or not methods:
        raise UserError(Text("Choose a number of clusters and at least one method to compare."))
    for name in methods:
        method_named(name)
    prepared = yield from prepared_for(table, recipe.preparation, earlier)
    yield from wait_for_kernels(*methods)
    from core.engine.methods.running import run_method

    points, sample = prepared.points, spaced(len(prepared.points), SILHOUETTE_SAMPLE)
    trials: dict[str, list[Trial]] = {name: [] for name in methods}
    comparison = Comparison(recipe, trials, runs, len(sample) if len(sample) < len(points) else None)

    def snapshot() -> Comparison:
        return replace(comparison, trials={name: list(done) for name, done in trials.items()})

    with Workers() as workers:

        def warm_up(name: str) -> None:
            """Loading a method's kernels must not be charged to its first runs."""
            finish(run_method(points[:20], 1, name, METHODS[name].params(), 0, threads=1), workers.check_halt)

        def trial(own: Recipe) -> Trial:
            curve, times, start = [], [], time.perf_counter()

            def note(step: Progress) -> None:
                workers.check_halt(step)
                if isinstance(step, Iteration):
                    curve.append(step.objective)
                    times.append(time.perf_counter() - start)

            fit = finish(run_method(points, k, own.search.method, own.search.params, own.search.seed, threads=1), note)
            curve.append(fit.sse if fit.objective is None else fit.objective)
            times.append(time.perf_counter() - start)
            accuracy = (
                agreement_of(table.named[own.truth], prepared.rows, fit.labels, fit.k).accuracy if own.truth else None
            )
            return Trial(own, fit.sse, times[-1], np.array(curve), np.array(times), accuracy, fit.labels[sample])

        for place, name in enumerate(methods):
            own = recipe if name == recipe.search.method else recipe.with_method(name)
            waiting = Progress(COMPARING, place / len(methods))
            yield from workers.collect(workers.start(1e9, warm_up, name), waiting)
            seeds = [(recipe.search.seed + run) % 2**31 for run in range(runs)]
            for started in [workers.start(1e9, trial, own.with_settings(seed=seed)) for seed in seeds]:
                trials[name].append((yield from workers.collect(started, waiting)))
                waiting = Progress(COMPARING, (place + len(trials[name]) / runs) / len(methods))
                yield ComparisonUpdate(COMPARING, waiting.fraction, snapshot())
            for first in range(0, runs if k > 1 else 0, 20):
                batch = trials[name][first : first + 20]
                found = yield from silhouettes(points[sample], [each.sample_labels for each in batch], waiting)
                trials[name][first : first + 20] = [
                    replace(a, silhouette=float(b.mean())) for a, b in zip(batch, found, strict=True)
                ]
    return replace(comparison, complete=True)

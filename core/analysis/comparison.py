"""Many runs of several methods on one matrix. `trials` makes the runs, and `conclusions` tests the differences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.conclusions import conclusions_from
from core.analysis.trials import SAME_SOLUTION, Trial, TrialRunner
from core.base.arrays import Vector
from core.base.errors import UserError
from core.base.params import Params, param
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.methods.catalogue import METHODS
from core.engine.methods.warming import wait_for_kernels
from core.prepare.recipe import Recipe
from core.run.limits import checked_limits
from core.run.result import Result
from core.run.running import prepared_for
from core.table.table import Table

COMPARING = Text("Comparing methods")
DEFAULT_METHODS = ("rime", "rime-classic", "rime-2023", "ga", "kmeans", "kmeans++")
#: Stands in for the tolerance about a best SSE of 0, which cannot be divided by.
TINY_TOLERANCE = 1e-300


def default_methods(recipe: Recipe) -> list[str]:
    return [method for method in DEFAULT_METHODS if not recipe.against(method)]


def is_ranked(method: str) -> bool:
    """Auto is no rival of the method that it takes: seed for seed, their runs are the same."""
    return METHODS[method].minimises_sse and not METHODS[method].chooses


@dataclass(frozen=True)
class CompareParams(Params):
    runs: int = param(
        20, Text("Runs"), help=Text("How often each method is run, each time with the next seed."), low=1, high=1_000
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    recipe: Recipe
    #: By method, in the order of their seeds. A method whose turn has not come has none.
    trials: dict[str, list[Trial]]
    #: How many trials each method has once the comparison is complete.
    runs: int
    #: How many rows the silhouettes were taken from, if fewer than were clustered.
    silhouette_sample: int | None
    complete: bool = False

    @property
    def ranked(self) -> list[str]:
        """The methods that minimise the SSE and have runs, from the lowest mean."""
        return sorted(self._methods_with_runs(ranked=True), key=lambda method: self._excess(method).mean())

    @property
    def order(self) -> list[str]:
        """The ranked methods, and then the others that have runs."""
        return [*self.ranked, *self._methods_with_runs(ranked=False)]

    @property
    def best_sse(self) -> float:
        """Of the ranked methods, or 0 if there are none."""
        methods = self._methods_with_runs(ranked=True)
        return min((trial.sse for method in methods for trial in self.trials[method]), default=0.0)

    def applies_to(self, recipe: Recipe) -> bool:
        """Whether a recipe has the same matrix, K and limits, whatever its method and seed."""
        same_k = recipe.search.k in (None, self.recipe.search.k)
        same_limits = recipe.search.limits == self.recipe.search.limits
        return same_k and same_limits and replace(recipe, search=self.recipe.search) == self.recipe

    def reached_best(self, method: str) -> int:
        """How many of its runs found the best solution that any run did."""
        return int((self._excess(method) == 0).sum())

    def conclusions(self) -> dict[str, Text]:
        """By method, how it compares with the best."""
        conclusions = {method: self._why_unranked(method) for method in self.trials if not is_ranked(method)}
        return conclusions | conclusions_from({method: self._excess(method) for method in self.ranked})

    def _why_unranked(self, method: str) -> Text:
        if METHODS[method].chooses:
            taken = [trial.choice.method for trial in self.trials[method] if trial.choice]
            return Text("Kept RIME-Kmeans in {n} of {runs}: not ranked", n=taken.count("rime"), runs=len(taken))
        if METHODS[method].joins_pieces:
            return Text("Does not seek the lowest SSE: not ranked")
        return Text("Another objective: not ranked by SSE")

    def _methods_with_runs(self, ranked: bool) -> list[str]:
        with_runs = [method for method, trials in self.trials.items() if trials]
        return [method for method in with_runs if is_ranked(method) == ranked]

    def _excess(self, method: str) -> Vector:
        """By how many full tolerances each SSE is above the best, so that rounding does not rank equal solutions."""
        sse = np.array([trial.sse for trial in self.trials[method]])
        best = self.best_sse
        tolerance = SAME_SOLUTION * best or TINY_TOLERANCE
        return np.floor((sse - best) / tolerance)


@dataclass(frozen=True, eq=False)
class ComparisonUpdate(Progress):
    """The runs that have ended so far."""

    comparison: Comparison


def compare_methods(
    table: Table, recipe: Recipe, methods: Sequence[str], runs: int, earlier: Result | None = None
) -> Task[Comparison]:
    """The recipe's own method keeps its settings, and the others have their defaults.

    An `earlier` result lends its matrix, if that was prepared in the same way.
    """
    CompareParams(runs)  # Refuses a number that is out of range.
    methods = list(dict.fromkeys(methods))
    if recipe.search.k is None or not methods:
        raise UserError(Text("Choose a number of clusters and at least one method to compare."))
    for method in methods:
        if reason := recipe.against(method):
            raise UserError(reason)

    prepared = yield from prepared_for(table, recipe.preparation, earlier)
    checked_limits(recipe, prepared)
    yield from wait_for_kernels(*methods, *recipe.search.kernels)
    with Workers() as workers:
        runner = TrialRunner(table, prepared, k=recipe.search.k, workers=workers)
        comparison = Comparison(
            recipe=recipe,
            trials={method: [] for method in methods},
            runs=runs,
            silhouette_sample=runner.silhouette_sample,
        )
        for method in methods:
            comparison = yield from _with_method_run(comparison, method, runner)
    return replace(comparison, complete=True)


def _with_method_run(comparison: Comparison, method: str, runner: TrialRunner) -> Task[Comparison]:
    """Add one method's trials, showing each as it ends."""
    recipe = comparison.recipe
    if method != recipe.search.method:
        recipe = recipe.with_method(method)
    yield from runner.warm_up(method, _progress_of(comparison))
    for wait_for_trial in runner.start(recipe, comparison.runs):
        trial = yield from wait_for_trial(_progress_of(comparison))
        comparison = _with_trials(comparison, method, [*comparison.trials[method], trial])
        yield ComparisonUpdate(COMPARING, _progress_of(comparison).fraction, comparison)
    scored = yield from runner.with_silhouettes(comparison.trials[method], _progress_of(comparison))
    return _with_trials(comparison, method, scored)


def _with_trials(comparison: Comparison, method: str, trials: list[Trial]) -> Comparison:
    # A new one each time: the window may still be drawing the last.
    return replace(comparison, trials={**comparison.trials, method: trials})


def _progress_of(comparison: Comparison) -> Progress:
    methods_done = sum(len(trials) / comparison.runs for trials in comparison.trials.values())
    return Progress(COMPARING, methods_done / len(comparison.trials))

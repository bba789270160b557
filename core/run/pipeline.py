"""A table and a recipe in, a `Result` out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from core.base.arrays import Matrix
from core.base.errors import UserError
from core.base.tasks import Progress, Task, portion, relay
from core.base.text import Text
from core.engine.fit import Fit, Soft
from core.engine.methods.warming import wait_for_kernels
from core.model.model import Model
from core.prepare.recipe import Recipe
from core.prepare.transform import PREPARING, Prepared, Transform, prepare
from core.run.result import Result
from core.run.sweep import Sweep
from core.table.table import Table

#: A longer run is thinned out evenly to this many frames, and to about this many values in all.
MOST_FRAMES = 600
MOST_VALUES = 4_000_000


@dataclass
class Recorder:
    """Follows a run's steps. If the run is stopped, this has what it takes to keep the best so far."""

    table: Table
    recipe: Recipe
    prepared: Prepared | None = None
    sweep: Sweep | None = None
    frames: list[Progress] = field(default_factory=list)
    _seen: int = 0
    _stride: int = 1
    _last_is_spare: bool = False

    def note(self, step: Progress) -> Progress:
        if isinstance(step.partial, Prepared):
            self.prepared = step.partial
        elif isinstance(step.partial, Sweep):
            self.sweep = step.partial
        if step.centres is not None:
            if self._last_is_spare:
                self.frames.pop()
            shown = step.particles[: MOST_VALUES // MOST_FRAMES // step.centres.size]
            self.frames.append(replace(step, particles=shown, iteration=self._seen))
            self._last_is_spare = self._seen % self._stride > 0
            self._seen += 1
            if len(self.frames) > min(MOST_FRAMES, max(20, MOST_VALUES // step.centres.size)):
                self.frames[:-1], self._stride = self.frames[:-1:2], 2 * self._stride
        return step

    @property
    def best(self) -> Matrix | Soft | None:
        if self.frames:
            return self.frames[-1].soft or self.frames[-1].centres
        return self.sweep.centres.get(self.sweep.recommended) if self.sweep else None

    def result(self, fit: Fit, stopped: bool = False, refitted: bool = False) -> Result:
        assert self.prepared
        transform, rows, points = self.prepared.transform, self.prepared.rows, self.prepared.points
        fit, trace = fit if refitted else fit.largest_first(), tuple(self.frames)
        return Result(self.table, self.recipe, transform, rows, fit, points, trace, self.sweep, stopped, refitted)

    def keep_best(self) -> Task[Result]:
        """Label every row by the best centres so far. There must be some."""
        from core.engine.methods.running import refine

        assert self.prepared and self.best is not None
        return self.result((yield from refine(self.prepared.points, self.best, 0)), stopped=True)


def run_recipe(table: Table, recipe: Recipe, earlier: Result | None = None) -> Task[Result]:
    """An `earlier` result lends its matrix and its comparison of Ks, if they still apply."""
    recorder = Recorder(table, recipe)
    return relay(_run(recorder, earlier), recorder.note)


def _run(recorder: Recorder, earlier: Result | None) -> Task[Result]:
    table, recipe = recorder.table, recorder.recipe
    prepared = yield from prepared_for(table, recipe, earlier)
    yield replace(PREPARING, partial=prepared)
    yield from wait_for_kernels(recipe.method)
    from core.engine.methods.running import run_method
    from core.run.choose_k import sweep_k

    start = 0.0
    same_search = earlier and earlier.table is table and replace(earlier.recipe, k=recipe.k) == recipe
    if earlier and same_search and earlier.sweep and earlier.sweep.complete:
        yield replace(PREPARING, partial=earlier.sweep)
    elif recipe.k is None:
        start = 0.5
        yield from portion(sweep_k(prepared.points, recipe), 0, start)
    k = recipe.k or (recorder.sweep.recommended if recorder.sweep else 1)
    fit = yield from portion(run_method(prepared.points, k, recipe.method, recipe.params, recipe.seed), start, 1)
    return recorder.result(fit)


def prepared_for(table: Table, recipe: Recipe, earlier: Result | None) -> Task[Prepared]:
    def preparation(of: Recipe) -> tuple[object, ...]:
        return [(name, of.columns[name]) for name in of.names("use")], of.scale, of.blanks, of.excluded

    if (
        earlier
        and earlier.table is table
        and not earlier.refitted
        and np.size(earlier.points)
        and preparation(earlier.recipe) == preparation(recipe)
    ):
        return Prepared(earlier.transform, earlier.rows, earlier.points)
    return (yield from prepare(table, recipe))


def refit_recipe(default: Recipe, model: Model, matches: Mapping[str, str]) -> Recipe:
    """A model's recipe for another table. `matches` is that table's name for each of the model's columns."""
    aside = [name for name in default.names("use") if name not in matches.values()]
    used = {new: model.recipe.columns[old] for old, new in matches.items()}
    columns = {**default.with_columns(aside, role="describe").columns, **used}
    truth = default.truth if default.truth not in used else None
    return replace(model.recipe, columns=columns, truth=truth, k=len(model.centres))


def refit(table: Table, recipe: Recipe, model: Model, matches: Mapping[str, str]) -> Task[Result]:
    """Plain rounds on another table, from a model's centres and in its preparation. Clusters keep their numbers."""
    from core.engine.methods.running import refine

    recorder = Recorder(table, recipe)
    transform = Transform(tuple(replace(x, name=matches[x.name]) for x in model.transform.features))
    rows = (yield from prepare(table, recipe)).rows
    recorder.prepared = Prepared(transform, rows, (yield from transform.apply(table, rows)))
    yield replace(PREPARING, partial=recorder.prepared)
    fit = yield from relay(refine(recorder.prepared.points, model.shape, 300), recorder.note)
    if fit.k < len(model.centres):
        raise UserError(
            Text("One of the clusters has no rows in this table, so it cannot be refitted: press Run instead.")
        )
    return recorder.result(fit, refitted=True)

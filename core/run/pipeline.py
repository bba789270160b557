"""A table and a recipe in, a `Result` out."""

from dataclasses import replace

from core.base.tasks import Task, portion, relay
from core.engine.methods.warming import wait_for_kernels
from core.prepare.recipe import Recipe
from core.prepare.transform import PREPARING, MatrixReady, Prepared, prepare
from core.run.recorder import Recorder
from core.run.result import Result
from core.run.sweep import SweepUpdate
from core.table.table import Table


def run_recipe(table: Table, recipe: Recipe, earlier: Result | None = None) -> Task[Result]:
    """An `earlier` result lends its matrix and its comparison of Ks, if they still apply."""
    recorder = Recorder(table, recipe)
    return relay(_run(recorder, earlier), recorder.note)


def _run(recorder: Recorder, earlier: Result | None) -> Task[Result]:
    table, recipe = recorder.table, recorder.recipe
    prepared = yield from prepared_for(table, recipe, earlier)
    yield MatrixReady(PREPARING.phase, 0.0, prepared)
    yield from wait_for_kernels(recipe.method)
    from core.engine.methods.running import run_method
    from core.run.choose_k import sweep_k

    start = 0.0
    same_search = earlier and earlier.table is table and replace(earlier.recipe, k=recipe.k) == recipe
    if earlier and same_search and earlier.sweep and earlier.sweep.complete:
        yield SweepUpdate(PREPARING.phase, 0.0, earlier.sweep)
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
        and earlier.prepared.has_matrix
        and preparation(earlier.recipe) == preparation(recipe)
    ):
        return earlier.prepared
    return (yield from prepare(table, recipe))

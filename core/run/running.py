"""A table and a recipe in, a `Result` out."""

from core.base.errors import UserError
from core.base.tasks import Task, relay
from core.engine.methods.warming import wait_for_kernels
from core.engine.tree import Tree
from core.prepare.preparing import prepare
from core.prepare.recipe import Preparation, Recipe, Search
from core.prepare.transform import PREPARING, MatrixReady, Prepared
from core.run.limits import checked_limits
from core.run.recorder import Recorder
from core.run.result import Result
from core.run.sweep import Sweep
from core.table.table import Table


def run_recipe(table: Table, recipe: Recipe, earlier: Result | None = None) -> Task[Result]:
    """An `earlier` result lends its matrix, tree and sweep of Ks, where the parts that made them are the same."""
    recorder = Recorder(table, recipe)
    return relay(_run(recorder, earlier), recorder.note)


def prepared_for(table: Table, preparation: Preparation, earlier: Result | None) -> Task[Prepared]:
    if earlier and _is_prepared_by(earlier, table, preparation) and earlier.prepared.has_matrix:
        return earlier.prepared
    return (yield from prepare(table, preparation))


def _run(recorder: Recorder, earlier: Result | None) -> Task[Result]:
    table = recorder.table
    preparation = recorder.recipe.preparation
    search = recorder.recipe.search

    if reason := recorder.recipe.against(search.method):
        raise UserError(reason)
    prepared = yield from prepared_for(table, preparation, earlier)
    limits = checked_limits(recorder.recipe, prepared)
    yield MatrixReady(PREPARING.phase, 0.0, prepared)

    yield from wait_for_kernels(*search.kernels)
    from core.run.searching import find_fit

    sweep = None
    tree = None
    if earlier and _is_prepared_by(earlier, table, preparation):
        sweep = _finished_sweep(earlier, search)
        tree = _reusable_tree(earlier, search)
    fit = yield from find_fit(prepared, search, sweep=sweep, tree=tree, limits=limits)
    return recorder.result(fit)


def _is_prepared_by(result: Result, table: Table, preparation: Preparation) -> bool:
    # A refitted result is scaled as another table was, whatever its recipe would make of this one.
    return result.table is table and result.recipe.preparation == preparation and not result.refitted


def _finished_sweep(result: Result, search: Search) -> Sweep | None:
    if result.sweep and result.sweep.complete and result.recipe.search.on_auto == search.on_auto:
        return result.sweep
    return None


def _reusable_tree(result: Result, search: Search) -> Tree | None:
    return result.fit.tree if result.recipe.search.on_auto == search.on_auto else None

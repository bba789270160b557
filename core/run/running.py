"""A table and a recipe in, a `Result` out."""

from dataclasses import replace

from core.base.tasks import Task, portion, relay
from core.engine.choice import Choice
from core.engine.methods.catalogue import METHODS
from core.engine.methods.warming import wait_for_kernels
from core.engine.tree import Tree
from core.prepare.preparing import prepare
from core.prepare.recipe import Preparation, Recipe, Search
from core.prepare.transform import PREPARING, MatrixReady, Prepared
from core.run.coded import discrete_spans
from core.run.recorder import Recorder
from core.run.result import Result
from core.run.sweep import Sweep, SweepUpdate
from core.table.table import Table

#: Choosing K takes about this share of a run's time.
SWEEP_SHARE = 0.5
#: And building a tree about this share.
TREE_SHARE = 0.3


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

    prepared = yield from prepared_for(table, preparation, earlier)
    yield MatrixReady(PREPARING.phase, 0.0, prepared)

    yield from wait_for_kernels(search.method)
    from core.engine.methods.running import cut, run_method, tree_of
    from core.run.choose_k import sweep_k
    from core.run.surfacing import on_the_surface, only_place

    sweep = None
    tree = None
    if earlier and _is_prepared_by(earlier, table, preparation):
        sweep = _finished_sweep(earlier, search)
        tree = _reusable_tree(earlier, search)
    # Towns lie in chains along coasts and roads, which as clusters would be of no use to whoever wants areas.
    wants_areas = search.method == "auto" and only_place(prepared.transform) is not None
    if wants_areas:
        search = replace(search, method="rime")
    done = 0.0
    if METHODS[search.method].builds_tree and not tree:
        tree = yield from portion(tree_of(prepared.points, search.seed), 0, TREE_SHARE)
        done = TREE_SHARE
    if sweep:
        yield SweepUpdate(PREPARING.phase, done, sweep)
    elif search.k is None:
        sweeping = sweep_k(prepared.points, search, discrete_spans(prepared.transform), tree=tree)
        sweep = yield from portion(sweeping, done, done + SWEEP_SHARE)
        done += SWEEP_SHARE

    k = search.k
    if k is None:
        assert sweep
        k = sweep.recommended
    if tree:
        fitting = cut(prepared.points, tree, k)
    else:
        fitting = run_method(prepared.points, k, method=search.method, params=search.params, seed=search.seed)
    fit = yield from portion(fitting, done, 1)
    fit = yield from on_the_surface(fit, prepared)
    return recorder.result(replace(fit, choice=Choice("places")) if wants_areas else fit)


def _is_prepared_by(result: Result, table: Table, preparation: Preparation) -> bool:
    # A refitted result is scaled as another table was, whatever its recipe would make of this one.
    return result.table is table and result.recipe.preparation == preparation and not result.refitted


def _finished_sweep(result: Result, search: Search) -> Sweep | None:
    if result.sweep and result.sweep.complete and result.recipe.search.on_auto == search.on_auto:
        return result.sweep
    return None


def _reusable_tree(result: Result, search: Search) -> Tree | None:
    return result.fit.tree if result.recipe.search.on_auto == search.on_auto else None

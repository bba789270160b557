"""Finding clusters, from the table to their explanation."""

from collections.abc import Sequence
from contextlib import closing

from core.analysis.comparison import Comparison, compare_methods
from core.analysis.projection import Projection, ProjectionReady, projection_of
from core.base.tasks import Task
from core.jobs.explaining import Explanation, explain, with_projection
from core.model.history import Named
from core.prepare.recipe import Recipe
from core.prepare.transform import MatrixReady
from core.run.recorder import Recorder
from core.run.result import Result
from core.run.running import run_recipe
from core.table.table import Table


def find_clusters(
    table: Table, recipe: Recipe, *, earlier: Explanation | None = None, names_from: Sequence[Named] = ()
) -> Task[Explanation]:
    """Whatever still applies of an `earlier` run is reused. For `names_from`, see `explain`."""
    result = yield from run_recipe(table, recipe, earlier.result if earlier else None)
    return (yield from explain(result, names_from=names_from))


def keep_best(stopped: Recorder, *, names_from: Sequence[Named] = ()) -> Task[Explanation]:
    """The best clusters that a run had found when it was stopped. There must be some."""
    result = yield from stopped.keep_best()
    return (yield from explain(result, names_from=names_from))


def on_the_map(job: Task[Explanation], known: Projection | None = None) -> Task[Explanation]:
    """Any job that finds clusters, for a caller that draws it. A `ProjectionReady` follows its `MatrixReady`."""
    with closing(job):
        while True:
            try:
                event = next(job)
            except StopIteration as done:
                explanation: Explanation = done.value
                break
            yield event
            if isinstance(event, MatrixReady):
                known = yield from projection_of(event.prepared, known)
                yield ProjectionReady(event.phase, event.fraction, known)
    return (yield from with_projection(explanation, known))


def compare(
    table: Table, recipe: Recipe, *, methods: Sequence[str], runs: int, shown: Result | None = None
) -> Task[Comparison]:
    """With K on Auto, the methods are compared at the K of the result that is `shown`."""
    if recipe.search.k is None and shown:
        recipe = recipe.with_settings(k=shown.fit.k)
    return compare_methods(table, recipe, methods=methods, runs=runs, earlier=shown)

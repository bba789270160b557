"""Using a model on another table: labelling its rows, or letting the centres settle on them."""

from core.base.tasks import Task
from core.export.labelled import Labelled, label_table
from core.jobs.explaining import Explanation, explain
from core.model.apply import Applied
from core.model.refit import refit
from core.prepare.recipe import Recipe


def labelled_rows(applied: Applied) -> Labelled:
    return label_table(table=applied.table, rows=applied.rows, assignment=applied.assignment, names=applied.model.names)


def refit_clusters(applied: Applied, recipe: Recipe) -> Task[Explanation]:
    """`recipe` is from `refit_recipe`. Every cluster keeps its number and its name."""
    result = yield from refit(applied.table, recipe, applied.model, applied.matches)
    return (yield from explain(result, typed=dict(enumerate(applied.model.names))))

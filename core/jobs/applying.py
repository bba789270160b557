"""Using a model on another table: labelling its rows, or letting the centres settle on them."""

from dataclasses import dataclass

from core.base.tasks import Task
from core.export.labelled import Labelled, label_table
from core.jobs.explaining import Explanation, explain, with_projection
from core.model.apply import Applied
from core.model.refit import refit, refit_recipe
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.leaving_out import IS_A_DROPOUT


@dataclass(frozen=True, eq=False)
class Refitted:
    """A table and the clusters that have settled on it, ready to be shown."""

    inspection: Inspection
    explanation: Explanation


def labelled_rows(applied: Applied) -> Labelled:
    return label_table(
        table=applied.table,
        rows=applied.rows,
        assignment=applied.assignment,
        names=applied.model.names,
        used=applied.matches.values(),
        left_out={IS_A_DROPOUT: applied.dropouts},
    )


def refit_clusters(applied: Applied) -> Task[Refitted]:
    """Every cluster keeps its number and its name."""
    inspection = yield from inspect_table(applied.table)
    recipe = refit_recipe(inspection.recipe, applied.model, applied.matches)
    result = yield from refit(applied.table, recipe, applied.model, applied.matches)
    explanation = yield from explain(result, typed=dict(enumerate(applied.model.names)))
    return Refitted(inspection, (yield from with_projection(explanation)))

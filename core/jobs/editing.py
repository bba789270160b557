"""Merging or splitting the clusters on screen, which makes a result like any other."""

from dataclasses import replace

from core.base.tasks import Task
from core.jobs.explaining import Explanation, explain
from core.model.editing import Edit


def edit_clusters(explanation: Explanation, edit: Edit) -> Task[Explanation]:
    """The rows stay where they were on the map."""
    result = yield from edit.edited(explanation.result)
    edited = yield from explain(result, typed={})
    named = edited.with_names_of(edit.carried(explanation.model, edited.model))
    return replace(named, projection=explanation.projection)

"""Using a model on another table: labelling its rows, or letting the centres settle on them."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from core.base.names import unused_name
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.export.labelled import Labelled, label_table
from core.jobs.explaining import Explanation, explain, with_projection
from core.model.apply import Applied
from core.model.refit import refit, refit_recipe
from core.prepare.inspection import Inspection, inspect_table
from core.steps.inputs import numbers_of
from core.steps.stepped_table import SteppedTable
from core.table.dates import day_number
from core.table.table import Table


@dataclass(frozen=True, eq=False)
class Refitted:
    """A table and the clusters that have settled on it, ready to be shown."""

    inspection: Inspection
    explanation: Explanation


def labelled_rows(applied: Applied) -> Labelled:
    """Under the names that the columns have in the table that was given."""
    used = list(applied.matches.values())
    if isinstance(applied.table, SteppedTable):
        used += applied.table.plan.inputs
    return label_table(
        table=under_own_names(applied),
        rows=applied.rows,
        assignment=applied.assignment,
        names=applied.model.names,
        used=[applied.own_names.get(name, name) for name in used],
        left_out=applied.left_out,
    )


def under_own_names(applied: Applied) -> Table:
    table = applied.table
    if not isinstance(table, SteppedTable):
        return table
    taken = set(table.made)
    columns = []
    for column in table.columns:
        name = column.name if column.name in table.made else unused_name(applied.own_names[column.name], taken)
        columns.append(column if name == column.name else replace(column, name=name))
    return replace(table, columns=tuple(columns), source=applied.lines.source, lines=applied.lines)


def as_of_in_force(table: SteppedTable) -> date | None:
    """The date of its steps, unless that has lapsed because the lines are later ones."""
    as_of = table.plan.stepping.as_of
    if as_of and all(counted.day == day_number(as_of) for counted in table.counted_to):
        return as_of
    return None


def refit_clusters(applied: Applied) -> Task[Refitted]:
    """Every cluster keeps its number, its name and its colour, and the steps stay."""
    table = _as_a_document_s(applied)
    inspection = yield from inspect_table(table)
    recipe = refit_recipe(inspection.recipe, applied.model, applied.matches, applied.counts.columns)
    result = yield from refit(table, recipe, applied.model, applied.matches)
    explanation = yield from explain(result, typed=dict(enumerate(applied.model.names)))
    explanation = explanation.with_names_of(replace(explanation.model, palette=applied.model.palette))
    return Refitted(inspection, (yield from with_projection(explanation)))


def _as_a_document_s(applied: Applied) -> Table:
    """The steps' formulas know the first log's names, so the lines keep those."""
    table = applied.table
    if not isinstance(table, SteppedTable):
        return table
    renamed = [
        Notice(Text("“{own}” is called “{name}” here, as it is in the steps.", own=own, name=name))
        for name, own in applied.own_names.items()
        if own != name
    ]
    plan = table.plan
    as_of = plan.stepping.as_of
    if as_of and not as_of_in_force(table):
        # It has lapsed, and must not come back with the next change of the steps.
        plan = replace(plan, stepping=replace(plan.stepping, as_of=None), as_of_lapses_after=None)
    elif as_of and plan.as_of_lapses_after is None:
        # It was given for this table, and is not to hold for next month's.
        plan = replace(plan, as_of_lapses_after=_latest_day(table, day_number(as_of)))
    return replace(table, plan=plan, notices=(*table.notices, *renamed))


def _latest_day(table: SteppedTable, earliest: float) -> float:
    """Of the dates that days were counted from, as far as the lines have them."""
    columns = [table.lines.named[name] for name, _ in table.counted_to if name in table.plan.inputs]
    days = (numbers_of(column, table.plan.inputs[column.name]) for column in columns if column.kind == "date")
    return max([earliest, *(float(np.fmax.reduce(each)) for each in days)])

"""Labels another table with a saved model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.engine.assigners.assigner import Assignment
from core.engine.methods.warming import wait_for_kernels
from core.model.differences import blank_notices, column_notices, far_row_notices, shares_notice
from core.model.matching import Match, match_columns, matrix_of
from core.model.model import Model
from core.table.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Applied:
    """A table that a model has labelled."""

    table: Table
    model: Model
    #: The table's name for each of the model's columns.
    matches: Mapping[str, str]
    #: The source rows that got a label, in order. The assignment follows these.
    rows: Indices
    assignment: Assignment
    sizes: Indices
    #: About reading the table, and about how it differs from the one that was clustered.
    notices: list[Notice]


def apply_model(model: Model, table: Table, mapping: Mapping[str, str] | None = None) -> Task[Applied]:
    """For `mapping`, see `match_columns`."""
    matches = yield from match_columns(model, table, mapping)
    rows = _rows_to_label(model, table, matches)
    points = yield from matrix_of(model, matches, rows)
    yield from wait_for_kernels(model.recipe.search.method)
    assignment = yield from model.assigner.assign(points)
    sizes = np.bincount(assignment.labels, minlength=model.k)

    notices = [*table.notices, *blank_notices(model, matches)]
    notices += yield from column_notices(model, matches)
    notices += yield from far_row_notices(model, matches, rows=rows, distance=assignment.distance)
    notices.append(shares_notice(model, sizes))
    return Applied(
        table=table,
        model=model,
        matches={match.feature.name: match.column.name for match in matches},
        rows=rows,
        assignment=assignment,
        sizes=sizes,
        notices=notices,
    )


def _rows_to_label(model: Model, table: Table, matches: Sequence[Match]) -> Indices:
    if model.fills_blanks:
        return np.arange(table.rows)
    has_a_blank = np.any([match.blank for match in matches], axis=0)
    if has_a_blank.all():
        raise UserError(Text("Every row has a blank, and these clusters leave such rows out."))
    return np.flatnonzero(~has_a_blank)

"""Labels another table with a saved model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.base.arrays import Indices
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.engine.assigners.assigner import Assignment
from core.engine.methods.warming import wait_for_kernels
from core.model.counting import Counts, count_clusters
from core.model.differences import blank_notices, column_notices, far_row_notices
from core.model.matching import Match, found_names, match_table, matrix_of
from core.model.missing_places import MissingPlaces
from core.model.model import Model
from core.model.renamed_columns import maybe_renamed, with_renamed_joined
from core.model.step_columns import needed_columns
from core.prepare.inspection import inspect_table
from core.prepare.leaving_out import HAS_NO_PLACE, IS_A_DROPOUT, IS_AN_AGGREGATE, dropouts_among
from core.prepare.meaning_advice import dropout_notices
from core.steps.describing import TAKING
from core.table.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Applied:
    """A table that a model has labelled."""

    #: With its columns as the model reads them. If steps made it, they have the names that the steps know.
    table: Table
    #: What was given, under its own names. It is `table`, unless steps were taken.
    lines: Table
    #: Where steps were taken: the name in `lines` of each of the columns that they got.
    own_names: Mapping[str, str]
    model: Model
    #: The table's name for each of the model's columns.
    matches: Mapping[str, str]
    #: The source rows that got a label, in order. The assignment follows these.
    rows: Indices
    #: Those of the others that are left out for another reason than a blank, by that reason.
    left_out: Mapping[Text, Indices]
    assignment: Assignment
    counts: Counts
    #: About reading the table, and about how it differs from the one that was clustered.
    notices: list[Notice]
    #: The model's columns that some of a stack's files lack, and may have under another name.
    maybe_renamed: list[str] = field(default_factory=list)

    @property
    def sizes(self) -> Indices:
        return self.counts.rows


def apply_model(
    model: Model, table: Table, mapping: Mapping[str, str] | None = None, *, latest_period: bool = False
) -> Task[Applied]:
    """The model's steps are taken first.

    For `mapping`, see `match_table`. For `latest_period`, see `on_latest_period`.
    """
    mapping = mapping or {}
    table = with_renamed_joined(table, mapping)
    if model.replay is None:
        applied = yield from _label(model, table, mapping)
    else:
        applied = yield from _label_after_steps(model, table, mapping, latest_period=latest_period)
    needed = found_names(_needed_names(model), table, mapping)
    doubtful = maybe_renamed(table, needed.values())
    return replace(applied, maybe_renamed=[name for name, own_name in needed.items() if own_name in doubtful])


def _needed_names(model: Model) -> list[str]:
    used = list(model.transform.named)
    return needed_columns(model.replay.plan, used) if model.replay else used


def _label_after_steps(model: Model, table: Table, mapping: Mapping[str, str], *, latest_period: bool) -> Task[Applied]:
    yield Progress(TAKING, 0.0)
    from core.model.replaying import is_made_already, made_already_notice, replay_steps

    if is_made_already(model, table, mapping):
        applied = yield from _label(model, table, mapping)
        return replace(applied, notices=[made_already_notice(model), *applied.notices])
    replayed = yield from replay_steps(model, table, mapping, latest_period=latest_period)
    explained = replayed.table.made if replayed.period_notices else ()
    applied = yield from _label(model, replayed.table, None, explained=explained)
    notices = [*replayed.filter_notices, *replayed.period_notices, *applied.notices]
    return replace(applied, lines=replayed.lines, own_names=replayed.own_names, notices=notices)


def _label(
    model: Model, table: Table, mapping: Mapping[str, str] | None, explained: Collection[str] = ()
) -> Task[Applied]:
    """Nothing is said of how the `explained` amounts have drifted: a guess at other units would hide the cause."""
    model, table, matches = yield from match_table(model, table, mapping)
    dropouts = _dropouts(model, table, matches)
    aggregates = yield from _aggregates(model, table)
    missing_places = MissingPlaces(model, matches)
    left_out = {IS_A_DROPOUT: dropouts, IS_AN_AGGREGATE: aggregates, HAS_NO_PLACE: missing_places.left_out}
    rows = _rows_to_label(model, matches, left_out)
    points = yield from matrix_of(model, matches, rows)
    yield from wait_for_kernels(*model.recipe.search.kernels)
    assignment = yield from model.assign(points, [match.values for match in matches], rows)
    counts = count_clusters(model, table, mapping or {}, rows=rows, labels=assignment.labels)

    plain = missing_places.other_matches
    notices = [*table.notices, *_dropout_notices(model, dropouts), *blank_notices(model, plain, dropouts)]
    notices += [*missing_places.notices, *_aggregate_notices(aggregates)]
    unexplained = [each for each in plain if each.column.name not in explained or each.column.kind != "number"]
    notices += yield from column_notices(model, unexplained)
    notices += yield from far_row_notices(model, matches, rows=rows, distance=assignment.distance)
    notices += counts.notices
    return Applied(
        table=table,
        lines=table,
        own_names={},
        model=model,
        matches={match.feature.name: match.column.name for match in matches},
        rows=rows,
        left_out=left_out,
        assignment=assignment,
        counts=counts,
        notices=notices,
    )


def _dropouts(model: Model, table: Table, matches: Sequence[Match]) -> Indices:
    questions = set(model.questions)
    blanks = (np.flatnonzero(match.blank) for match in matches if match.feature.name in questions)
    return dropouts_among(blanks, table.rows)


def _dropout_notices(model: Model, dropouts: Indices) -> list[Notice]:
    """Without the fix, since a model's recipe is not changed."""
    return [replace(notice, fix=None) for notice in dropout_notices(dropouts, model.recipe)]


def _aggregates(model: Model, table: Table) -> Task[Indices]:
    """Those that a run on this table would leave out."""
    if not model.leaves_out_aggregates:
        return np.empty(0, np.intp)
    inspection = yield from inspect_table(table)
    return np.array(inspection.recipe.preparation.aggregates, np.intp)


def _aggregate_notices(aggregates: Indices) -> list[Notice]:
    if not len(aggregates):
        return []
    text = plural(
        "{n:,} row stands for a group of the others, and is left out as it was when the clusters were made.",
        "{n:,} rows stand for groups of the others, and are left out as they were when the clusters were made.",
        len(aggregates),
    )
    return [Notice(text)]


def _rows_to_label(model: Model, matches: Sequence[Match], left_out: Mapping[Text, Indices]) -> Indices:
    is_kept = np.ones(len(matches[0].values), bool)
    is_kept[left_out[IS_A_DROPOUT]] = False
    if not is_kept.any():
        raise UserError(
            Text("Every row has more than half of the questions unanswered, and these clusters leave such rows out.")
        )
    for rows in left_out.values():
        is_kept[rows] = False
    if not model.fills_blanks:
        is_kept &= ~np.any([match.blank for match in matches], axis=0)
    if not is_kept.any():
        raise UserError(Text("Every row has a blank, and these clusters leave such rows out."))
    return np.flatnonzero(is_kept)

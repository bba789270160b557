"""Earlier runs: which are kept, and carrying names over from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, spaced
from core.base.errors import UserError
from core.base.overlaps import contingency, jaccard
from core.base.tasks import Task
from core.model.common_rows import counterparts
from core.model.matching import match_columns, matrix_of
from core.model.model import Model
from core.run.result import Result
from core.steps.stepped_table import NOWHERE, row_keys_of

#: The history keeps this many of the latest runs. Each costs a label for every row, in memory and in a project.
MOST_RUNS = 20
#: A group has survived if it shares more than this Jaccard overlap with a new cluster. Above a half, only one can.
SAME_GROUP = 0.6
#: Overlaps are measured on this many rows. More would delay every result, and barely change them.
OVERLAP_SAMPLE = 20_000
#: Where an earlier run on another table clustered more than this share of a new run's rows, those rows say which of
#: its groups have survived. With fewer they are too small a part to go by, and its model labels the new rows.
ENOUGH_COMMON_ROWS = 0.5


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    """A run as the history and a project keep it: its result, without the matrix, and the model with its names."""

    result: Result
    model: Model


#: What names are carried from. A run also knows its rows, which may be in the next table under other columns.
Named = Model | HistoryEntry


def runs_to_keep(runs: Sequence[HistoryEntry]) -> tuple[HistoryEntry, ...]:
    """The latest, and any earlier one that has a name which would otherwise be lost. Both are oldest first."""
    kept = list(runs[-MOST_RUNS:])
    for run in reversed(runs[:-MOST_RUNS]):
        if not _all_names_live_on(run, kept):
            kept.insert(0, run)
    return tuple(kept)


def _all_names_live_on(run: HistoryEntry, later_runs: Sequence[HistoryEntry]) -> bool:
    """Whether each name that was typed is on the same group in some later run."""
    unmatched = dict(run.model.typed)
    for later in later_runs:
        cluster_named = {name: cluster for cluster, name in later.model.typed.items()}
        namesakes = {cluster: cluster_named[name] for cluster, name in unmatched.items() if name in cluster_named}
        if not namesakes:
            continue
        overlaps = _overlaps(run.result, later.result)
        for cluster, namesake in namesakes.items():
            if overlaps[cluster, namesake] > SAME_GROUP:
                del unmatched[cluster]
    return not unmatched


def _overlaps(before: Result, after: Result) -> Matrix:
    """The Jaccard overlap of each pair of clusters, among the rows that the first run clustered."""
    sample = before.rows[spaced(len(before.rows), OVERLAP_SAMPLE)]
    return jaccard(_moves(before.labels[sample], _labels_in(after, of=before, rows=sample), before, after))


def carried_names(result: Result, earlier: Sequence[Named]) -> Task[dict[int, str]]:
    """The names that the user gave to groups that have survived, by new cluster.

    `earlier` is newest first. The newest model that has a group decides, so a name that was cleared stays cleared.
    """
    models = [model_in(named) for named in earlier]
    names: dict[int, str] = {}
    decided: set[int] = set()
    for place, model in enumerate(models):
        if not any(older.typed for older in models[place:]):
            break
        survivors = yield from _surviving_groups(result, earlier[place])
        for cluster, former in survivors.items():
            name = model.typed.get(former)
            if cluster not in decided and name is not None and name not in names.values():
                names[cluster] = name
        decided.update(survivors)
    return names


def model_in(named: Named) -> Model:
    return named.model if isinstance(named, HistoryEntry) else named


def _surviving_groups(result: Result, earlier: Named) -> Task[dict[int, int]]:
    """For each of the result's clusters that is one of the earlier groups, that group's number."""
    sample = spaced(len(result.rows), OVERLAP_SAMPLE)
    former_labels = yield from _former_labels(result, result.rows[sample], earlier)
    is_known = former_labels >= 0
    shared = contingency(
        result.fit.labels[sample][is_known], former_labels[is_known], result.fit.k, model_in(earlier).k
    )
    return dict(np.argwhere(jaccard(shared) > SAME_GROUP).tolist())


def _former_labels(result: Result, rows: Indices, earlier: Named) -> Task[Labels]:
    """The earlier group of each of these source rows, or -1 where that cannot be told.

    Mostly the model labels them, so that neither their order nor the numbering of the clusters matters. But other
    steps may have taken its columns away, or changed what they count, and left the rows the same customers.
    """
    unknown = np.full(len(rows), -1, np.int32)
    if isinstance(earlier, HistoryEntry) and earlier.result.table is not result.table:
        if set(row_keys_of(earlier.result.table)) != set(row_keys_of(result.table)):
            # A customer's Sales are not a line's Sales.
            return unknown
        labels = _labels_in(earlier.result, of=result, rows=rows)
        if np.mean(labels >= 0) > ENOUGH_COMMON_ROWS:
            return labels
    model = model_in(earlier)
    try:
        matches = yield from match_columns(model, result.table)
        points = yield from matrix_of(model, matches, rows)
    except UserError:
        # The model was made from another kind of table.
        return unknown
    return (yield from model.assigner.label(points))


def _labels_in(result: Result, *, of: Result, rows: Indices) -> Labels:
    """The clusters that a result gives to these source rows `of` another."""
    if result.table is of.table:
        return result.labels[rows]
    return _labels_at(result, counterparts(of.table, within=result.table)[rows])


def _labels_at(result: Result, rows: Indices) -> Labels:
    return np.where(rows == NOWHERE, -1, result.labels[rows])


def _moves(origins: Labels, destinations: Labels, before: Result, after: Result) -> Indices:
    """The rows that were left out make one more cluster, which comes last."""
    origins = np.where(origins < 0, before.fit.k, origins)
    destinations = np.where(destinations < 0, after.fit.k, destinations)
    return contingency(origins, destinations, before.fit.k + 1, after.fit.k + 1)

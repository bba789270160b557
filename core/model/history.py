"""Earlier runs: carrying names over from them, and seeing how rows moved between two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, spaced
from core.base.errors import UserError
from core.base.tasks import Task
from core.model.matching import match_columns, matrix_of
from core.model.model import Model
from core.run.result import Result
from core.run.scores import contingency, jaccard

#: The history keeps this many of the latest runs. Each costs a label for every row, in memory and in a project.
MOST_RUNS = 20
#: A group has survived if it shares more than this Jaccard overlap with a new cluster. Above a half, only one can.
SAME_GROUP = 0.6
#: Overlaps are measured on this many rows. More would delay every result, and barely change them.
OVERLAP_SAMPLE = 20_000

_ALL_ROWS = slice(None)


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    """A run as the history and a project keep it: its result, without the matrix, and the model with its names."""

    result: Result
    model: Model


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
    """The Jaccard overlap of each pair of clusters, from two runs on one table."""
    sample = before.rows[spaced(len(before.rows), OVERLAP_SAMPLE)]
    return jaccard(moves_between(before, after, rows=sample))


def carried_names(result: Result, earlier: Sequence[Model]) -> Task[dict[int, str]]:
    """The names that the user gave to groups that have survived, by new cluster.

    `earlier` is newest first. The newest model that has a group decides, so a name that was cleared stays cleared.
    """
    names: dict[int, str] = {}
    decided: set[int] = set()
    for place, model in enumerate(earlier):
        if not any(older.typed for older in earlier[place:]):
            break
        survivors = yield from _surviving_groups(result, model)
        for cluster, former in survivors.items():
            name = model.typed.get(former)
            if cluster not in decided and name is not None and name not in names.values():
                names[cluster] = name
        decided.update(survivors)
    return names


def _surviving_groups(result: Result, model: Model) -> Task[dict[int, int]]:
    """For each of the result's clusters that is one of the model's groups, the model's number for it.

    The model labels the new rows, so that neither their order nor the numbering of the clusters matters.
    """
    sample = spaced(len(result.rows), OVERLAP_SAMPLE)
    try:
        matches = yield from match_columns(model, result.table)
        points = yield from matrix_of(model, matches, result.rows[sample])
    except UserError:
        # The model was made from another kind of table.
        return {}
    former_labels = yield from model.assigner.label(points)
    shared = contingency(result.fit.labels[sample], former_labels, result.fit.k, model.k)
    return dict(np.argwhere(jaccard(shared) > SAME_GROUP).tolist())


def moves_between(before: Result, after: Result, rows: Indices | slice = _ALL_ROWS) -> Indices:
    """How many of these source rows went from each cluster to each. A last row and column count those left out."""
    return contingency(_left_out_last(before, rows), _left_out_last(after, rows), before.fit.k + 1, after.fit.k + 1)


def _left_out_last(result: Result, rows: Indices | slice) -> Labels:
    """Each of these source rows' cluster, where the rows that were left out make one more."""
    labels = result.labels[rows]
    return np.where(labels < 0, result.fit.k, labels)

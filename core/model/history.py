"""Earlier runs: carrying names over from them, and seeing how rows moved between two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, spaced
from core.base.errors import UserError
from core.base.tasks import Task
from core.model.matching import match_columns, matrix_of
from core.model.model import Model
from core.run.result import Result
from core.run.scores import contingency, jaccard

#: The history keeps this many runs. Each costs a label for every row, in memory and in a project.
MOST_RUNS = 20
#: A group has survived if it shares more than this Jaccard overlap with a new cluster. Above a half, only one can.
SAME_GROUP = 0.6
#: Overlaps are measured on this many rows. More would delay every result, and barely change them.
OVERLAP_SAMPLE = 20_000


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    """A run as the history and a project keep it: its result, without the matrix, and the model with its names."""

    result: Result
    model: Model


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


def moves_between(before: Result, after: Result) -> Indices:
    """How many rows went from each cluster to each. A last row and column count those that were left out."""
    return contingency(_left_out_last(before), _left_out_last(after), before.fit.k + 1, after.fit.k + 1)


def _left_out_last(result: Result) -> Labels:
    """Each source row's cluster, where the rows that were left out make one more."""
    return np.where(result.labels < 0, result.fit.k, result.labels)

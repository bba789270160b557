"""Earlier runs: carrying names over from them, and seeing how rows moved between two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import spaced
from core.base.errors import UserError
from core.base.tasks import Task
from core.model.apply import matrix_for
from core.model.model import Model
from core.run.result import Result
from core.run.scores import contingency, jaccard

MOST_RUNS = 20
#: A group has survived if it shares more than this Jaccard overlap with a new cluster. Above a half, only one can.
SAME_GROUP = 0.6


@dataclass(frozen=True, eq=False)
class HistoryEntry:
    """A run as the history and a project keep it: its result, without the matrix, and the model with its names."""

    result: Result
    model: Model


def carried_names(result: Result, earlier: Sequence[Model]) -> Task[dict[int, str]]:
    """The names that the user gave to groups that have survived. `earlier` is newest first, and the newest decides.

    An old model labels the new rows, so that neither their order nor the numbering of the clusters matters.
    """

    names: dict[int, str] = {}
    decided: set[int] = set()
    taken = spaced(len(result.rows), 20_000)
    for place, model in enumerate(earlier):
        if not any(older.typed for older in earlier[place:]):
            break
        try:
            points = yield from matrix_for(model, result.table, result.rows[taken])
        except UserError:
            continue  # It was made from another kind of table.
        old = yield from model.assigner.label(points)
        overlap = jaccard(contingency(result.fit.labels[taken], old, result.fit.k, model.k))
        for new, former in np.argwhere(overlap > SAME_GROUP).tolist():
            if new not in decided and model.typed.get(former) not in (None, *names.values()):
                names[new] = model.typed[former]
            decided.add(new)
    return names


def moves_between(before: Result, after: Result) -> np.ndarray:
    """How many rows went from each cluster to each. A last row and column count those that were left out."""
    a, b = before.fit.k + 1, after.fit.k + 1
    return contingency(before.labels % a, after.labels % b, a, b)

"""A row whose blanks were estimated lies where it was expected, and so looks surer of its cluster than it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Singles
from core.base.tasks import Task
from core.engine.assigners.assigner import LABELLING, Assigner, Assignment
from core.prepare.transform import Transform
from core.run.result import Result

#: A row of which less than this share is known is borderline. It is a little under a half, so that chance does not
#: decide for a row that has half of its cells.
LEAST_KNOWN = 0.45


def known_shares(transform: Transform, sources: Sequence[np.ndarray], assigner: Assigner) -> Task[Singles]:
    """For each source row, the share of its cells that are present, or of what tells the centres apart if less."""
    blank_cells = np.zeros(len(sources[0]), np.float32)
    if assigner.k == 1:
        # Whatever a blank stands for, there is no other cluster for its row.
        return np.ones_like(blank_cells)
    differences = assigner.centres.var(axis=0)
    blank_differences = np.zeros_like(blank_cells)
    for name, is_unknown in transform.unknown(dict(zip(transform.named, sources, strict=True))).items():
        if is_unknown.any():
            blank_cells += is_unknown * np.float32(1 / len(sources))
            share = differences[transform.spans[name]].sum() / (differences.sum() or 1)
            blank_differences += is_unknown * np.float32(share)
        yield LABELLING
    return np.maximum(1 - np.maximum(blank_cells, blank_differences), 0)


def known_shares_of(result: Result) -> Task[Singles | None]:
    """For each row of the matrix. None if nothing was estimated."""
    transform = result.transform
    if transform.estimator is None:
        return None
    sources = yield from transform.sources([result.table.named[name] for name in transform.named])
    known = yield from known_shares(transform, sources, result.fit.assigner)
    return known[result.rows]


def with_doubt(assignment: Assignment, known: Singles) -> Assignment:
    """Confidence shrinks to the share that is `known` of each row, and memberships as far towards equal ones."""
    if known.min(initial=1) == 1:
        return assignment
    borderline = assignment.borderline | (known < LEAST_KNOWN)
    if assignment.memberships is None:
        return replace(assignment, confidence=assignment.confidence * known, borderline=borderline)
    equal_parts = (1 - known) / assignment.memberships.shape[1]
    return replace(
        assignment,
        memberships=assignment.memberships * known[:, None] + equal_parts[:, None],
        confidence=assignment.confidence * known + equal_parts,
        borderline=borderline,
    )

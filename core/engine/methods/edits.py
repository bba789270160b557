"""Fits whose clusters were merged or split by hand."""

import numpy as np

from core.base.arrays import Labels, Matrix, Vector
from core.base.errors import UserError
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.weights import relative_weights, unit_of, weights_at
from core.base.workers import Workers
from core.engine.assigners.edited import Edited, rows_handed_to
from core.engine.fit import Fit
from core.engine.iteration import REFINING
from core.engine.methods.running import refine
from core.engine.passes.loading import load_rows
from core.engine.search.pieces import fit_about_means
from core.engine.size_limits import SizeLimits

EDITING = Progress(Text("Editing the clusters"), 0.0)


def edited_fit(assigner: Edited, labels: Labels, points: Matrix, weights: Vector | None) -> Task[Fit]:
    with Workers() as workers:
        rows = yield from quietly(load_rows(points, workers, relative_weights(weights)), EDITING)
        fit = yield from fit_about_means(assigner, labels, rows, workers, EDITING)
    return Fit(labels, assigner, sse=fit.sse * unit_of(rows.weights, weights), means=fit.means)


def refine_edited(
    points: Matrix, start: Edited, max_rounds: int, *, weights: Vector | None, limits: SizeLimits | None
) -> Task[Fit]:
    """Each division settles on its own rows, and the edits stay. The limits are those of the first."""
    outcomes = np.zeros(len(points), np.int32)
    assigners = []
    for place, division in enumerate(start.divisions):
        rows = rows_handed_to(place, outcomes)
        if len(rows) < division.assigner.k:
            raise lost_cluster()
        own_limits = None if place else limits
        refining = refine(
            points[rows], division.assigner, max_rounds, weights=weights_at(weights, rows), limits=own_limits
        )
        fit = yield from quietly(refining, Progress(REFINING, place / len(start.divisions)))
        if fit.k < division.assigner.k:
            raise lost_cluster()
        outcomes[rows] = division.outcomes[fit.labels]
        assigners.append(fit.assigner)
    return (yield from edited_fit(start.with_assigners(assigners), outcomes, points, weights))


def lost_cluster() -> UserError:
    return UserError(
        Text("One of the clusters has no rows in this table, so it cannot be refitted: open it and press Run.")
    )

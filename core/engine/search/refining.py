"""Plain rounds from an assigner that exists already, with no search."""

from dataclasses import replace

import numpy as np

from core.base.tasks import Progress, Task, relay
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import SoftAssigner
from core.engine.fit import Fit
from core.engine.iteration import REFINING, Iteration
from core.engine.kernels.rows import Rows
from core.engine.passes.nearest import nearest_centres
from core.engine.search.lloyd import Lloyd
from core.engine.search.pieces import fit_by, means_by
from core.engine.search.soft_rounds import refine_soft

_WAITING = Progress(REFINING, 0.0)


def refine_assigner(rows: Rows, start: Assigner, max_rounds: int, workers: Workers) -> Task[Fit]:
    """Let the centres settle on the rows. Each stays in its cluster. With no rounds, it only labels the rows."""
    if isinstance(start, SoftAssigner):
        return (yield from refine_soft(rows, start.components_by_cluster, max_rounds=max_rounds, workers=workers))
    if not start.has_pieces:
        return (yield from _settled_centres(rows, start, max_rounds, workers))
    pieces = NearestCentre(start.centres, start.clusters)
    if max_rounds:
        pieces = yield from _moved_to_their_rows(pieces, rows, workers)
    return (yield from fit_by(pieces, rows, workers, _WAITING))


def _settled_centres(rows: Rows, start: Assigner, max_rounds: int, workers: Workers) -> Task[Fit]:
    lloyd = Lloyd(rows, start.centres, workers)
    if np.array_equal(start.clusters, np.arange(len(start.centres))):
        # Lloyd's own numbering is right, which spares a pass over the labels.
        return (yield from lloyd.run(max_rounds))

    def in_their_clusters(moved: Assigner) -> NearestCentre:
        return NearestCentre(moved.centres, start.clusters)

    def regrouped(event: Progress) -> Progress:
        if isinstance(event, Iteration):
            return replace(event, assigner=in_their_clusters(event.assigner))
        return event

    by_centre = yield from relay(lloyd.run(max_rounds), regrouped)
    return Fit(start.clusters.take(by_centre.labels), in_their_clusters(by_centre.assigner), sse=by_centre.sse)


def _moved_to_their_rows(pieces: NearestCentre, rows: Rows, workers: Workers) -> Task[NearestCentre]:
    """Each piece goes once to the mean of its rows. One without rows is dropped, and so is a cluster without any.

    Further rounds would spread the pieces evenly over the rows, and each would take its cluster's number with it,
    over a border or into another shape.
    """
    count = len(pieces.centres)
    nearest = yield from nearest_centres(rows, pieces.centres, workers, _WAITING)
    means = yield from means_by(nearest, count, rows, workers, _WAITING)
    has_rows = np.bincount(nearest, minlength=count) > 0
    _, clusters = np.unique(pieces.clusters[has_rows], return_inverse=True)
    return NearestCentre(means[has_rows], clusters)

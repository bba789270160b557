"""Plain rounds from an assigner that exists already, with no search."""

from dataclasses import replace

import numpy as np

from core.base.tasks import Progress, Task, relay
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import SoftAssigner
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.kernels.rows import Rows
from core.engine.search.lloyd import Lloyd
from core.engine.search.soft_rounds import refine_soft


def refine_assigner(rows: Rows, start: Assigner, max_rounds: int, workers: Workers) -> Task[Fit]:
    """Let the centres settle on the rows. Each stays in its cluster. With no rounds, it only labels the rows."""
    if isinstance(start, SoftAssigner):
        return (yield from refine_soft(rows, start.components_by_cluster, max_rounds=max_rounds, workers=workers))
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

"""Places rows in clusters that are already fitted, and says how sure each placing is."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.base.arrays import Labels, Mask, Matrix, Singles
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.workers import Workers
from core.engine.fit import Fit, Soft
from core.engine.kernels.lanes import LANES
from core.engine.kernels.lloyd import tile_cost
from core.engine.kernels.scoring import margins
from core.engine.passes.loading import aligned, block_edges, load_rows
from core.engine.search.lloyd import Lloyd
from core.engine.search.soft_rounds import memberships_of

PLACING = Progress(Text("Labelling the rows"), 0.0)
#: A row is borderline when its next cluster is less than this share farther off, or this much less likely.
BORDER = 0.1


@dataclass(frozen=True, eq=False)
class Placing:
    labels: Labels
    #: From 0 on the border to 1 at the centre: 1 less the ratio of the distances to the two nearest centres.
    #: For a soft method, the row's share in its cluster.
    confidence: Singles
    borderline: Mask
    #: The distance to the nearest centre.
    distance: Singles
    memberships: Singles | None


def labels_for(points: Matrix, model: Matrix | Soft, threads: int | None = None) -> Task[Labels]:
    """Each row's cluster. A cluster may get no rows."""
    with Workers(threads) as workers:
        rows = yield from quietly(load_rows(points, workers), PLACING)
        if isinstance(model, Soft):
            return (yield from quietly(memberships_of(rows, model, workers), PLACING))[1]
        return (yield from quietly(Lloyd(rows, model, workers).nearest(), PLACING))


def place(points: Matrix, model: Matrix | Soft | Fit) -> Task[Placing]:
    """Label the rows by a model. A `Fit` brings its own labels."""
    centres = model.centres if isinstance(model, Soft | Fit) else model
    with Workers() as workers:
        rows = yield from quietly(load_rows(points, workers), PLACING)
        if isinstance(model, Fit):
            memberships, labels = model.memberships, model.labels
        elif isinstance(model, Soft):
            memberships, labels, _ = yield from quietly(memberships_of(rows, model, workers), PLACING)
        else:
            memberships, labels = None, (yield from quietly(Lloyd(rows, model, workers).nearest(), PLACING))
        distance, confidence = aligned(len(rows.tiles) * LANES), aligned(len(rows.tiles) * LANES)
        cost = tile_cost(*centres.shape)
        edges = block_edges(len(rows.tiles), cost).tolist()
        yield from workers.map(
            cost * edges[1],
            lambda block: margins(rows, centres, distance, confidence, *block),
            pairwise(edges),
            PLACING,
        )
    distance, confidence = distance[: len(points)] / np.float32(rows.scale), confidence[: len(points)]
    if memberships is None:
        return Placing(labels, confidence, confidence < BORDER, distance, None)
    confidence = memberships[np.arange(len(labels)), labels]
    rivals = (memberships > (confidence - np.float32(2 * BORDER) * confidence)[:, None]).sum(axis=1)
    return Placing(labels, confidence, rivals > 1, distance, memberships)

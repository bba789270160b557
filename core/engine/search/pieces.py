"""Clusters of any shape, kept as small round pieces. A row goes to the cluster of the nearest piece."""

import numpy as np

from core.base.arrays import Labels, Matrix
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows, add_to_sums, squared_error
from core.engine.passes.nearest import nearest_centres

#: More would follow a border more closely. Each costs Apply and the SQL query as much as a cluster of K-means does.
MOST_PIECES = 200
#: Roughly the processor cycles for each value of a pass that sums the rows, or their errors.
CYCLES_TO_SUM = 3


def fit_by(pieces: NearestCentre, rows: Rows, workers: Workers, waiting: Progress) -> Task[Fit]:
    """Label the rows. The SSE is about each cluster's mean, so that it compares with that of K-means."""
    nearest = yield from nearest_centres(rows, pieces.centres, workers, waiting)
    return (yield from fit_about_means(pieces, pieces.clusters.take(nearest), rows, workers, waiting))


def fit_about_means(assigner: Assigner, labels: Labels, rows: Rows, workers: Workers, waiting: Progress) -> Task[Fit]:
    means = yield from means_by(labels, assigner.k, rows, workers, waiting)
    started = workers.start(CYCLES_TO_SUM * rows.points.size, squared_error, rows, means, labels, 0, len(rows.tiles))
    sse = yield from workers.collect(started, waiting)
    return Fit(labels, assigner, sse=sse, means=means)


def means_by(labels: Labels, count: int, rows: Rows, workers: Workers, waiting: Progress) -> Task[Matrix]:
    """The mean of the rows that have each of so many labels."""
    sums = np.zeros((count, len(rows.origin) + 1))
    started = workers.start(CYCLES_TO_SUM * rows.points.size, add_to_sums, rows, labels, sums)
    yield from workers.collect(started, waiting)
    return rows.origin + sums[:, :-1] / np.maximum(sums[:, -1:], 1)

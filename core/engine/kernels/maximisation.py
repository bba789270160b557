"""The second half of a soft round: the best clusters for the shares that the rows have in them.

The rows are summed into moments, an array of clusters × (columns + 1) × (depth + 1). All are weighted by the rows'
shares, and taken about the cluster's centre:

- moments[cluster, :columns, :depth] are the second moments, laid out like the covariance. Of a full one, only the
  lower triangle is filled.
- moments[cluster, :columns, depth] are the first moments.
- moments[cluster, columns, depth] is the weight.
"""

import numpy as np

from core.base.arrays import Labels, Matrix, Vector
from core.engine.kernels.compiler import inlined, kernel, lean_kernel
from core.engine.kernels.components import Components
from core.engine.kernels.rows import Rows

#: The share of a cluster that has no rows, so that its logarithm stays finite.
LEAST_SHARE = 1e-300


@inlined
def add_to_moments(values: Vector, centre: Vector, weight: float, offsets: Vector, moments: Matrix) -> None:
    """Add one row to the moments of one cluster. `offsets` is working space."""
    columns = len(centre)
    depth = moments.shape[1] - 1
    moments[columns, depth] += weight
    for column in range(columns):
        offsets[column] = values[column] - centre[column]
        moments[column, depth] += weight * offsets[column]
    if depth == 1:
        for column in range(columns):
            moments[column, 0] += weight * offsets[column] ** 2
    elif depth:
        for column in range(columns):
            second_moments = moments[column]
            weighted_offset = weight * offsets[column]
            for other in range(column + 1):
                second_moments[other] += weighted_offset * offsets[other]


@kernel
def moments_from_labels(rows: Rows, centres: Matrix, labels: Labels, moments: Matrix) -> None:
    """Fill the moments from a hard partition, in which each row belongs to one cluster alone."""
    offsets = np.empty(centres.shape[1])
    moments.fill(0)
    for row in range(len(rows.points)):
        cluster = labels[row]
        add_to_moments(rows.points[row], centres[cluster], 1.0, offsets, moments[cluster])


@lean_kernel
def maximise(model: Components, moments: Matrix, variance_floor: Vector) -> None:
    """Set the model to the best one for these moments. The floor is added to each variance."""
    k, columns, depth = model.covariances.shape
    total_weight = 0.0
    for cluster in range(k):
        total_weight += moments[cluster, columns, depth]
    for cluster in range(k):
        weight = moments[cluster, columns, depth]
        model.shares[cluster] = max(weight / total_weight, LEAST_SHARE)
        if weight <= 0:
            continue
        for column in range(columns):
            shift = moments[cluster, column, depth] / weight
            model.centres[cluster, column] += shift
            if not depth:
                continue
            diagonal = column if depth > 1 else 0
            for other in range(diagonal):
                covariance = moments[cluster, column, other] / weight - shift * moments[cluster, other, depth] / weight
                model.covariances[cluster, column, other] = covariance
                model.covariances[cluster, other, column] = covariance
            variance = moments[cluster, column, diagonal] / weight - shift * shift
            model.covariances[cluster, column, diagonal] = max(variance, 0.0) + variance_floor[column]

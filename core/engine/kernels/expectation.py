"""The first half of a soft round: each row's share in each cluster, of a Gaussian mixture or of fuzzy c-means."""

import math

import numpy as np

from core.base.arrays import Matrix, Singles, Vector
from core.engine.kernels.compiler import inlined, kernel
from core.engine.kernels.components import Components
from core.engine.kernels.maximisation import add_to_moments
from core.engine.kernels.rows import Rows

#: Rows scored at once, laid out by column so that the loops over them vectorise. More would need more of the cache.
BATCH_ROWS = 128
#: A smaller share of a row is left out of a cluster's moments. That saves most of the work where clusters lie apart.
NEGLIGIBLE_SHARE = 1e-9
#: A cluster whose log density is this far below the highest gets no share, which saves an exponential.
NEGLIGIBLE_LOG_RATIO = -25

#: A cluster has collapsed when, in some direction, its variance is under this many times the floor. A higher figure
#: would also refuse clusters that are merely tight.
COLLAPSED_FLOORS = 20
#: What the earlier columns leave of a column's variance counts as at least this share of it. Less is only rounding.
LEAST_VARIANCE_LEFT = 1e-15


@kernel
def factorise(model: Components, variance_floor: Vector, whitening: Matrix, log_peaks: Vector) -> bool:
    """Prepare a model for `expect`. Returns whether some cluster has collapsed.

    Writes the inverse of each covariance's Cholesky factor into `whitening`, which has the covariances' shape.
    `log_peaks` receives the log of each cluster's share times its density at its own centre.
    """
    k, columns, depth = model.covariances.shape
    collapsed = False
    cholesky = np.empty((columns, depth))
    for cluster in range(k):
        log_peaks[cluster] = math.log(model.shares[cluster]) - columns / 2 * math.log(2 * math.pi)
        if not depth:
            continue
        for i in range(columns):
            # Line i of the factor. A diagonal covariance has only the one entry, in place 0.
            diagonal = i if depth > 1 else 0
            for j in range(diagonal):
                entry = model.covariances[cluster, i, j]
                for earlier in range(j):
                    entry -= cholesky[i, earlier] * cholesky[j, earlier]
                cholesky[i, j] = entry / cholesky[j, j]
            variance = model.covariances[cluster, i, diagonal]
            variance_left = variance
            for earlier in range(diagonal):
                variance_left -= cholesky[i, earlier] ** 2
            collapsed |= variance_left < COLLAPSED_FLOORS * variance_floor[i]
            deviation = math.sqrt(max(variance_left, variance_floor[i], LEAST_VARIANCE_LEFT * variance))
            cholesky[i, diagonal] = deviation
            log_peaks[cluster] -= math.log(deviation)

            # Line i of its inverse, by forward substitution.
            whitening[cluster, i, diagonal] = 1 / deviation
            for j in range(diagonal):
                entry = 0.0
                for between in range(j, i):
                    entry -= cholesky[i, between] * whitening[cluster, between, j]
                whitening[cluster, i, j] = entry / deviation
    return collapsed


@inlined
def _mahalanobis(
    batch: Matrix, centre: Vector, whitening: Matrix, offsets: Matrix, whitened: Vector, squared: Vector
) -> None:
    """Write the squared distances from a batch of rows to one centre, in the metric of its covariance.

    `offsets` and `whitened` are working space. The length of `whitened` is the number of rows in the batch.
    """
    columns, depth = whitening.shape
    count = len(whitened)
    for row in range(len(squared)):
        squared[row] = 0.0
    for column in range(columns):
        values = batch[column]
        own_offsets = offsets[column]
        middle = centre[column]
        diagonal = column if depth > 1 else 0
        own_factor = whitening[column, diagonal] if depth else 1.0
        for row in range(count):
            own_offsets[row] = values[row] - middle
            whitened[row] = own_factor * own_offsets[row]
        # Add the earlier columns' parts. Four at a time read and write `whitened` a quarter as often.
        for four_columns in range(diagonal // 4):
            other = 4 * four_columns
            f0 = whitening[column, other]
            f1 = whitening[column, other + 1]
            f2 = whitening[column, other + 2]
            f3 = whitening[column, other + 3]
            x0, x1, x2, x3 = offsets[other], offsets[other + 1], offsets[other + 2], offsets[other + 3]
            for row in range(count):
                whitened[row] += (f0 * x0[row] + f1 * x1[row]) + (f2 * x2[row] + f3 * x3[row])
        for other in range(diagonal // 4 * 4, diagonal):
            factor = whitening[column, other]
            other_offsets = offsets[other]
            for row in range(count):
                whitened[row] += factor * other_offsets[row]
        for row in range(count):
            squared[row] += whitened[row] * whitened[row]


@inlined
def _share_out(squared: Matrix, row: int, log_peaks: Vector, fuzziness: float, shares: Vector) -> float:
    """Write a row's share in each cluster, from squared[cluster, row]. Returns its part of the objective.

    Shares are first taken relative to the largest, so that none overflows.
    """
    k = len(shares)
    total = 0.0
    if fuzziness:
        nearest = np.inf
        for cluster in range(k):
            nearest = min(nearest, squared[cluster, row])
        # The usual fuzziness of 2 needs no power, which is slow.
        for cluster in range(k):
            ratio = nearest / squared[cluster, row] if squared[cluster, row] > 0 else 1.0
            shares[cluster] = ratio if fuzziness == 2 else ratio ** (1 / (fuzziness - 1))
            total += shares[cluster]
        objective = nearest / total if fuzziness == 2 else nearest * total ** (1 - fuzziness)
    else:
        highest = -np.inf
        for cluster in range(k):
            shares[cluster] = log_peaks[cluster] - squared[cluster, row] / 2
            highest = max(highest, shares[cluster])
        for cluster in range(k):
            log_ratio = shares[cluster] - highest
            shares[cluster] = math.exp(log_ratio) if log_ratio > NEGLIGIBLE_LOG_RATIO else 0.0
            total += shares[cluster]
        objective = -highest - math.log(total)
    for cluster in range(k):
        shares[cluster] *= 1 / total
    return objective


@kernel
def expect(
    rows: Rows,
    model: Components,
    whitening: Matrix,
    log_peaks: Vector,
    first_row: int,
    end_row: int,
    moments: Matrix,
    memberships: Singles,
) -> float:
    """The objective over a range of rows. Fills `moments` for `maximise`, and `memberships` unless that is empty."""
    k, columns = model.centres.shape
    batch = np.empty((columns, BATCH_ROWS))
    batch_offsets = np.empty((columns, BATCH_ROWS))
    squared = np.empty((k, BATCH_ROWS))
    whitened = np.empty(BATCH_ROWS)
    shares = np.empty(k)
    row_offsets = np.empty(columns)
    batch.fill(0)
    moments.fill(0)
    objective = 0.0
    for start in range(first_row, end_row, BATCH_ROWS):
        count = min(BATCH_ROWS, end_row - start)
        for place in range(count):
            for column in range(columns):
                batch[column, place] = rows.points[start + place, column]
        for cluster in range(k):
            centre = model.centres[cluster]
            _mahalanobis(batch, centre, whitening[cluster], batch_offsets, whitened[:count], squared[cluster])
        for place in range(count):
            row = start + place
            objective += _share_out(squared, place, log_peaks, model.fuzziness, shares)
            for cluster in range(k):
                weight = shares[cluster]
                if len(memberships):
                    memberships[row, cluster] = weight
                if model.fuzziness:
                    weight = weight * weight if model.fuzziness == 2 else weight**model.fuzziness
                if weight > NEGLIGIBLE_SHARE:
                    add_to_moments(rows.points[row], model.centres[cluster], weight, row_offsets, moments[cluster])
        if rows.halt[0]:
            break
    return objective

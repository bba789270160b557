"""The few directions in which amounts vary together within their groups: whoever earns more also spends more."""

import math
from typing import NamedTuple

import numpy as np

from core.base.arrays import Matrix, Vector
from core.prepare.estimates.estimator import MOST_TELLING, factor_scores

#: Each factor takes three more stages in SQL.
MOST_FACTORS = 3
#: A factor's variance is this many times the most that chance gives to any direction of unrelated columns.
LEAD_OVER_CHANCE = 1.1
#: At least this share of a column's variance is taken to be its own.
LEAST_OWN_VARIANCE = 0.01
#: Two columns are taken to be unrelated unless this many rows have both.
FEWEST_PAIRS = 10


class Factors(NamedTuple):
    #: Factors × columns, as in `Estimator`.
    readings: Matrix
    loadings: Matrix
    #: For each column, the deviation that the factors leave.
    deviations: Vector


def fit_factors(residuals: Matrix, present: Matrix) -> Factors:
    """Probabilistic principal components (Tipping and Bishop, 1999). Both matrices are 0 where there is no amount."""
    counts = np.maximum(present.sum(axis=0), 1)
    deviations = np.sqrt((residuals**2).sum(axis=0) / counts)
    read = np.flatnonzero(deviations > 0)[:MOST_TELLING]
    directions, own_variance = _directions(residuals[:, read] / deviations[read], present[:, read])
    readings = np.zeros((len(directions), len(deviations)))
    loadings = np.zeros_like(readings)
    readings[:, read] = directions / own_variance / deviations[read]
    loadings[:, read] = directions * deviations[read]

    # The columns of a wide table that are not read still follow the factors.
    scores = factor_scores(residuals, present, readings, loadings)
    slopes = scores.T @ residuals / np.maximum(scores.T**2 @ present, 1)
    is_unread = ~np.isin(np.arange(len(deviations)), read)
    loadings[:, is_unread] = slopes[:, is_unread]
    left = deviations**2 - scores.var(axis=0) @ loadings**2
    return Factors(readings, loadings, np.sqrt(np.maximum(left, LEAST_OWN_VARIANCE * deviations**2)))


def _directions(standardised: Matrix, present: Matrix) -> tuple[Matrix, float]:
    """Each is as long as its factor's deviation. Also returns the variance that is a column's own."""
    columns = standardised.shape[1]
    pairs = present.T @ present
    correlations = np.where(pairs >= FEWEST_PAIRS, standardised.T @ standardised / np.maximum(pairs, 1), 0)
    np.fill_diagonal(correlations, 1)
    if columns < 2:
        return np.empty((0, columns)), 1.0
    variances, vectors = np.linalg.eigh(correlations)
    # The upper edge of the Marchenko-Pastur law.
    by_chance = (1 + math.sqrt(columns / max(pairs.mean(), 1))) ** 2
    count = min(int((variances > LEAD_OVER_CHANCE * by_chance).sum()), MOST_FACTORS, columns // 2)
    own_variance = max(float(variances[: columns - count].mean()), LEAST_OWN_VARIANCE)
    lengths = np.sqrt(variances[::-1][:count] - own_variance)
    return lengths[:, None] * vectors.T[::-1][:count], own_variance

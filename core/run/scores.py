"""Scores of a partition that need no true labels, and the overlap of two partitions.

scikit-learn's scores work out the distances anew for each partition. A sweep scores many partitions of the same rows,
so here they share them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Labels, Mask, Matrix, Vector
from core.base.tasks import Progress, Task

#: Distances are taken about the median of this many rows, so that a large offset costs them no digits.
ROWS_FOR_ORIGIN = 101
#: The distances from this many rows to all others are in memory at a time.
ROWS_IN_A_STRIP = 200


def cluster_means(points: Matrix, labels: Labels, k: int, weights: Vector | None = None) -> Matrix:
    """A cluster without rows gets zeros. No weight is below 1."""
    members = labels == np.arange(k)[:, None]
    if weights is not None:
        members = members * weights
    return members @ points / np.maximum(members.sum(axis=1), 1)[:, None]


def silhouettes(points: Matrix, partitions: Sequence[Labels], waiting: Progress) -> Task[list[Vector]]:
    """Each row's silhouette (Rousseeuw, 1987) in each partition."""
    memberships = [labels[:, None] == np.arange(labels.max() + 1) for labels in partitions]
    totals = yield from _total_distances(points, np.concatenate(memberships, axis=1, dtype=float), waiting)
    ends = np.cumsum([is_member.shape[1] for is_member in memberships])
    totals_by_partition = np.split(totals, ends[:-1], axis=1)
    return [_silhouette(*partition) for partition in zip(memberships, totals_by_partition, strict=True)]


def _total_distances(points: Matrix, is_member: Matrix, waiting: Progress) -> Task[Matrix]:
    """Rows × clusters, as `is_member` is: the sum of the row's distances to the cluster's rows."""
    centred = points - np.median(points[:ROWS_FOR_ORIGIN], axis=0)
    squared_norms = np.einsum("ij,ij->i", centred, centred)
    totals = np.empty(is_member.shape)
    for first in range(0, len(points), ROWS_IN_A_STRIP):
        strip = slice(first, first + ROWS_IN_A_STRIP)
        # |a - b|² = |a|² - 2a·b + |b|², in place. Rounding may leave it a little off zero.
        squared = centred[strip] @ centred.T
        squared *= -2
        squared += squared_norms
        squared += squared_norms[strip, None]
        np.fill_diagonal(squared[:, strip], 0)
        np.maximum(squared, 0, out=squared)
        totals[strip] = np.sqrt(squared, out=squared) @ is_member
        yield waiting
    return totals


def _silhouette(is_member: Mask, total_distances: Matrix) -> Vector:
    """0 for a row that is alone in its cluster, or has no other cluster to be held against."""
    sizes = is_member.sum(axis=0)
    own_size = is_member @ sizes
    to_own = total_distances[is_member] / np.maximum(own_size - 1, 1)
    mean_distances = total_distances / np.maximum(sizes, 1)
    to_next = np.where(is_member | (sizes == 0), np.inf, mean_distances).min(axis=1)
    larger = np.maximum(to_own, to_next)
    defined = (own_size > 1) & np.isfinite(to_next) & (larger > 0)
    return np.divide(to_next - to_own, larger, out=np.zeros(len(is_member)), where=defined)


@dataclass(frozen=True)
class SpreadScores:
    #: About the clusters' means.
    sse: float
    calinski_harabasz: float
    davies_bouldin: float


def spread_scores(points: Matrix, labels: Labels, k: int, weights: Vector | None = None) -> SpreadScores:
    """The scores that follow from each row's distance to its cluster's mean."""
    means = cluster_means(points, labels, k, weights)
    cases = np.ones(len(labels)) if weights is None else weights
    sizes = np.bincount(labels, weights=cases, minlength=k)
    offsets = points - means[labels]
    squared_distances = np.einsum("ij,ij->i", offsets, offsets)
    sse = float((cases * squared_distances).sum())
    radii = np.bincount(labels, weights=cases * np.sqrt(squared_distances), minlength=k) / np.maximum(sizes, 1)
    # A soft method may leave a cluster without rows.
    has_rows = sizes > 0
    return SpreadScores(
        sse=sse,
        calinski_harabasz=_calinski_harabasz(means[has_rows], sizes[has_rows], sse, rows=len(labels)),
        davies_bouldin=_davies_bouldin(means[has_rows], radii[has_rows]),
    )


def _calinski_harabasz(means: Matrix, sizes: np.ndarray, sse: float, rows: int) -> float:
    """The variance between the clusters over that within them."""
    k = len(means)
    if not sse or k == 1:
        return math.nan
    overall_mean = sizes @ means / sizes.sum()
    between = sizes @ ((means - overall_mean) ** 2).sum(axis=1)
    return float(between / sse * (rows - k) / (k - 1))


def _davies_bouldin(means: Matrix, radii: Vector) -> float:
    """The mean, over the clusters, of the worst ratio of two radii to the distance between them."""
    apart = np.array([np.linalg.norm(means - mean, axis=1) for mean in means])
    ratios = (radii + radii[:, None]) / np.where(apart > 0, apart, np.inf)
    return float(ratios.max(axis=1).mean())


def gap_statistic(error: float, reference_errors: Sequence[float]) -> float:
    """How much lower a clustering's error is than that of structureless data, as a logarithm. NaN if either is 0.

    Tibshirani, Walther and Hastie (2001) take the mean of the references' logarithms. This takes the logarithm of
    their mean, which is nearly the same, and is still defined if one of them is 0.
    """
    expected = np.mean(reference_errors)
    if expected > 0 and error > 0:
        return math.log(expected / error)
    return math.nan


def bic(negative_log_likelihood: float, free_parameters: int, rows: int) -> float:
    """The Bayesian information criterion (Schwarz, 1978). Lower is better."""
    return 2 * negative_log_likelihood + free_parameters * math.log(rows)

"""Scores of a partition that need no true labels.

scikit-learn's work out the distances anew for each partition. A sweep scores many partitions of the same rows,
so here they share them.
"""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.tasks import Progress, Task


def cluster_means(points: Matrix, labels: Labels, k: int) -> Matrix:
    members = labels == np.arange(k)[:, None]
    return members @ points / np.maximum(members.sum(axis=1), 1)[:, None]


def silhouettes(points: Matrix, partitions: Sequence[Labels], waiting: Progress) -> Task[list[Vector]]:
    """Each row's silhouette in each partition. Only a strip of the distances is in memory at a time."""
    centred = points - np.median(points[:101], axis=0)
    norms = np.einsum("ij,ij->i", centred, centred)
    members = [labels[:, None] == np.arange(labels.max() + 1) for labels in partitions]
    stacked = np.concatenate(members, axis=1, dtype=float)
    totals = np.empty(stacked.shape)
    for first in range(0, len(points), 200):
        strip = slice(first, first + 200)
        squared = centred[strip] @ centred.T
        squared *= -2
        squared += norms
        squared += norms[strip, None]
        np.fill_diagonal(squared[:, strip], 0)
        totals[strip] = np.sqrt(np.maximum(squared, 0, out=squared), out=squared) @ stacked
        yield waiting
    found, start = [], 0
    for member in members:
        sizes, sums = member.sum(axis=0), totals[:, start : start + member.shape[1]]
        start += member.shape[1]
        own_size = member @ sizes
        inside = sums[member] / np.maximum(own_size - 1, 1)
        outside = np.where(member | (sizes == 0), np.inf, sums / np.maximum(sizes, 1)).min(axis=1)
        defined = (own_size > 1) & np.isfinite(outside) & (np.maximum(inside, outside) > 0)
        found.append(np.divide(outside - inside, np.maximum(inside, outside), out=np.zeros(len(points)), where=defined))
    return found


def spread_scores(points: Matrix, labels: Labels, k: int) -> tuple[float, float, float]:
    """The SSE about the clusters' means, and the Calinski-Harabasz and Davies-Bouldin scores."""
    means, sizes = cluster_means(points, labels, k), np.bincount(labels, minlength=k)
    offsets = points - means[labels]
    squared = np.einsum("ij,ij->i", offsets, offsets)
    within, between = squared.sum(), sizes @ ((means - sizes @ means / len(points)) ** 2).sum(axis=1)
    radii = np.bincount(labels, np.sqrt(squared), k) / np.maximum(sizes, 1)
    apart = np.array([np.linalg.norm(means - mean, axis=1) for mean in means])
    overlap = (radii + radii[:, None]) / np.where(apart > 0, apart, np.inf)
    variance_ratio = between / within * (len(points) - k) / (k - 1) if within and k > 1 else np.nan
    return float(within), float(variance_ratio), float(overlap.max(axis=1).mean())


def contingency(a: Indices, b: Indices, rows: int, columns: int, weights: Vector | None = None) -> np.ndarray:
    """How many rows have each pair of labels."""
    return np.bincount(a.astype(np.int64) * columns + b, weights, rows * columns).reshape(rows, columns)


def jaccard(shared: np.ndarray) -> Matrix:
    """For each pair of clusters in a contingency table, their common rows as a share of all their rows."""
    return shared / np.maximum(shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared, 1e-300)


def borders(points: Matrix, labels: Labels, k: int) -> Vector:
    """For each cluster, how crowded its most crowded border is: near 0 for a gap, and 1 or more for none.

    A cluster and a neighbour are projected on the line through their means. The thinnest stretch between them
    is held against the thinner of the two middles.
    """
    means, crowding = cluster_means(points, labels, k), np.zeros(k)
    groups = [points[labels == j] for j in range(k)]
    present = np.flatnonzero([len(group) for group in groups])
    pairs = set()
    for a in present:
        nearest = present[np.argsort(((means[present] - means[a]) ** 2).sum(axis=1))[1:4]]
        pairs |= {(min(a, b), max(a, b)) for b in nearest}
    for a, b in pairs:
        line = means[b] - means[a]
        along = np.sort(np.concatenate([groups[a] @ line, groups[b] @ line]) - means[a] @ line) / (line @ line or 1)
        marks = np.linspace(0, 1, 11)
        counts = np.searchsorted(along, marks + 0.15) - np.searchsorted(along, marks - 0.15)
        ratio = (counts[2:9].min() + 0.5) / (min(counts[:3].max(), counts[8:].max()) + 0.5)
        crowding[[a, b]] = np.maximum(crowding[[a, b]], ratio)
    return crowding

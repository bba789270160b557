"""How far the clusters of one labelling are those of another."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Matrix, Vector

#: A cluster's card calls it stable from this mean overlap with its best match in resamples, by Hennig's rule of thumb.
STABLE = 0.75
#: A choice that rests on fewer resamples than a card does asks for some to spare.
CLEARLY_STABLE = 0.8


@dataclass(frozen=True, eq=False)
class Overlaps:
    #: Resamples × clusters: the Jaccard overlap with the best match. NaN if none of the cluster's rows was drawn.
    jaccard: Matrix

    @property
    def mean(self) -> float:
        return float(np.nanmean(self.jaccard, axis=1).mean())

    @property
    def least(self) -> float:
        """The mean of the cluster that comes back least well."""
        was_drawn = ~np.isnan(self.jaccard).all(axis=0)
        return float(np.nanmean(self.jaccard[:, was_drawn], axis=0).min())


def contingency(first: Indices, second: Indices, rows: int, columns: int, weights: Vector | None = None) -> np.ndarray:
    """How often each pair of labels occurs, with a row for each `first` label and a column for each `second`."""
    cells = first.astype(np.int64) * columns + second
    return np.bincount(cells, weights=weights, minlength=rows * columns).reshape(rows, columns)


def jaccard(shared: np.ndarray) -> Matrix:
    """For each pair of clusters in a contingency table, their common rows as a share of all their rows."""
    in_either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return shared / np.where(in_either > 0, in_either, 1)


def best_overlaps(shared: np.ndarray) -> Vector:
    """For each row of a contingency table, its Jaccard overlap with its best match. NaN for an empty one."""
    return np.where(shared.any(axis=1), jaccard(shared).max(axis=1), np.nan)

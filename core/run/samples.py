"""Figures that would take long on a large table come from a sample of its rows, and say so."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.weights import fair_sample


@dataclass(frozen=True, kw_only=True)
class SampleLimits:
    """Time goes with the number of values, so a wide table gives fewer rows than a narrow one."""

    values: int
    fewest_rows: int
    most_rows: int

    def size_for(self, points: Matrix) -> int:
        return max(self.fewest_rows, min(self.most_rows, self.values // points.shape[1]))

    def rows_of(self, points: Matrix, weights: Vector | None = None) -> Indices:
        """A fair sample of a prepared matrix, whose rows are shuffled."""
        return fair_sample(len(points), self.size_for(points), weights)


def size_if_sampled(taken: int, total: int) -> int | None:
    """What a `sample` field holds: how many rows a figure came from, or None if that was all of them."""
    return taken if taken < total else None


def rows_by_cluster(labels: Labels, sizes: Indices) -> list[Indices]:
    """Each cluster's rows, in order, to take some from each."""
    # numpy sorts 16-bit integers in linear time, and every cluster's number fits in one.
    order = np.argsort(labels.astype(np.int16), kind="stable")
    return np.split(order, np.cumsum(sizes)[:-1])

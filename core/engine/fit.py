"""What a method returns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Singles, Vector


class Soft(NamedTuple):
    """The model of a method that gives each row a share in every cluster."""

    centres: Matrix
    #: One for each cluster: columns × columns (full), columns × 1 (diagonal) or, for fuzzy c-means, columns × 0.
    covariances: Matrix
    shares: Vector
    #: Fuzzy c-means' exponent m, or 0 for a mixture.
    fuzziness: float

    def take(self, clusters: Indices) -> "Soft":
        shares = self.shares[clusters]
        return Soft(self.centres[clusters], self.covariances[clusters], shares / shares.sum(), self.fuzziness)

    def covariance(self, cluster: int) -> Matrix:
        """A mixture component's covariance as a square matrix."""
        stored = self.covariances[cluster]
        return stored if stored.shape[1] > 1 else np.diag(stored[:, 0])


@dataclass(frozen=True, eq=False)
class Fit:
    centres: Matrix
    #: Each row's cluster, counted from 0.
    labels: Labels
    #: The sum, over all rows, of the squared distance to the row's centre.
    sse: float
    #: For the soft methods: the model, each row's share in each cluster, and what was minimised.
    soft: Soft | None = None
    memberships: Singles | None = None
    objective: float | None = None

    @property
    def k(self) -> int:
        return len(self.centres)

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.labels, minlength=self.k)

    def largest_first(self) -> "Fit":
        """The same clusters, numbered by size. Equal sizes are ordered by their centres, not by chance."""
        order = np.lexsort((*self.centres.T[::-1], -self.sizes))
        labels = np.argsort(order).astype(np.int32)[self.labels]
        if self.soft is None or self.memberships is None:
            return Fit(self.centres[order], labels, self.sse)
        soft, memberships = self.soft.take(order), self.memberships[:, order]
        return Fit(self.centres[order], labels, self.sse, soft, memberships, self.objective)

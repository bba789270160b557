"""What a method returns."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Indices, Labels, Matrix


@dataclass(frozen=True, eq=False)
class Fit:
    centres: Matrix
    #: Each row's cluster, counted from 0.
    labels: Labels
    #: The sum, over all rows, of the squared distance to the row's centre.
    sse: float

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.labels, minlength=len(self.centres))

    def largest_first(self) -> "Fit":
        """The same clusters, numbered by size. Equal sizes are ordered by their centres, not by chance."""
        order = np.lexsort((*self.centres.T[::-1], -self.sizes))
        return Fit(self.centres[order], np.argsort(order).astype(np.int32)[self.labels], self.sse)

"""What a method returns."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Singles, Vector
from core.base.tasks import Task
from core.base.weights import relative_weights
from core.engine.assigners.assigner import Assigner, Assignment, Decision
from core.engine.choice import Choice
from core.engine.tree import Tree


@dataclass(frozen=True, eq=False)
class Fit:
    """The labels of a matrix's rows, and the assigner that gives them those labels and labels any others."""

    #: Each row's cluster, counted from 0.
    labels: Labels
    assigner: Assigner
    #: The sum of the rows' squared distances to their centres. A cluster of several centres counts as its mean.
    sse: float
    #: From a soft method, each row's share in each cluster.
    memberships: Singles | None = None
    #: What the method minimised, where that is not the SSE.
    objective: float | None = None
    #: Each cluster's mean, where the assigner's centres are not those.
    means: Matrix | None = None
    #: From `auto`, the method that it took.
    choice: Choice | None = None
    #: From `ward`, the tree that these clusters are a cut of.
    tree: Tree | None = None
    #: Under size limits, how many rows were parted from identical ones. The assigner gives them their twins' cluster.
    parted: int = 0
    #: Under size limits, the SSE of the best clusters without them, where that has been worked out.
    free_sse: float | None = None

    @property
    def k(self) -> int:
        return self.assigner.k

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.labels, minlength=self.k)

    @property
    def centres(self) -> Matrix:
        """One for each cluster, for scripts. To label rows, use the assigner."""
        return self.assigner.cluster_centres if self.means is None else self.means

    def assignment(self, points: Matrix) -> Task[Assignment]:
        """How sure each label is. `points` are those that were fitted."""
        return self.assigner.assign(points, known=Decision(self.labels, self.memberships))

    def largest_first(self, weights: Vector | None = None) -> "Fit":
        """The same clusters, numbered by size. Equal sizes are ordered by their centres, not by chance."""
        sizes = np.bincount(self.labels, weights=relative_weights(weights), minlength=self.k)
        order = np.lexsort((*self.centres.T[::-1], -sizes))
        new_numbers = np.argsort(order).astype(np.int32)
        return replace(
            self,
            labels=new_numbers[self.labels],
            assigner=self.assigner.renumbered(order),
            means=None if self.means is None else self.means[order],
            memberships=None if self.memberships is None else self.memberships[:, order],
        )

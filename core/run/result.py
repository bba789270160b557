"""A finished run. Every view and export reads this, and none refits."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Matrix
from core.base.tasks import Progress, Task
from core.engine.fit import Fit
from core.prepare.recipe import Recipe
from core.prepare.transform import Transform
from core.run.sweep import Sweep
from core.table.table import Table


@dataclass(frozen=True, eq=False)
class Result:
    table: Table
    recipe: Recipe
    transform: Transform
    #: The source row of each label. They are in a shuffled order, so any even spacing of them is a fair sample.
    rows: Indices
    fit: Fit
    #: The prepared matrix. It is empty after `without_matrix`.
    points: Matrix = field(default_factory=lambda: np.empty((0, 0)))
    #: The iterations, for replaying.
    trace: tuple[Progress, ...] = ()
    sweep: Sweep | None = None
    stopped: bool = False
    #: Whether it was refined from another table's centres, in that table's preparation and numbering.
    refitted: bool = False

    @cached_property
    def sizes(self) -> Indices:
        return self.fit.sizes

    @cached_property
    def labels(self) -> Labels:
        """Each source row's cluster, or -1 if it was left out."""
        return by_source_row(self.fit.labels, self.rows, self.table.rows, -1)

    def without_matrix(self) -> "Result":
        """Without the matrix, which is large and can be made again."""
        return replace(self, points=np.empty((0, 0)))

    def with_matrix(self) -> Task["Result"]:
        if len(self.points):
            return self
        return replace(self, points=(yield from self.transform.apply(self.table, self.rows)))


def by_source_row(values: np.ndarray, rows: Indices, count: int, absent: float) -> np.ndarray:
    """Values that follow `rows`, put in the order of the source."""
    ordered = np.full((count, *values.shape[1:]), absent, values.dtype)
    ordered[rows] = values
    return ordered

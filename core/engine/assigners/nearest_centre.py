"""A row goes to the cluster of its nearest centre."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from core.base.arrays import Indices, checked
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.assigners.assigner import LABELLING, Assigner, Decision, SavedForm, checked_clusters

if TYPE_CHECKING:
    from core.base.sql_nodes import Node
    from core.engine.assigners.sql import Stages
    from core.engine.kernels.rows import Rows


class NearestCentre(Assigner):
    """Confidence is 1 less the ratio of the distances to the two nearest clusters: 0 on a border, 1 at a centre."""

    kind = "nearest-centre"

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        centres = checked(saved["centres"], np.float64, shape=(None, columns))
        return cls(centres, checked_clusters(saved, len(centres)))

    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        from core.engine.assigners.sql import lowest, squared_distances

        distances = yield from squared_distances(self.centres, inputs, stages)
        return lowest(distances, (self.clusters + 1).tolist(), stages)

    def _with_clusters(self, clusters: Indices) -> Self:
        return type(self)(self.centres, clusters)

    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]:
        from core.engine.passes.nearest import nearest_centres

        nearest = yield from nearest_centres(rows, self.centres, workers, waiting=LABELLING)
        return Decision(self.clusters.take(nearest))

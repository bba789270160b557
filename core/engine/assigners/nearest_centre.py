"""A row goes to the cluster of its nearest centre."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from core.base.arrays import Indices, Labels, Mask, Matrix, Singles, checked
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.assigners.assigner import LABELLING, Assigner, Decision, SavedForm
from core.engine.assigners.sql import squared_distance

if TYPE_CHECKING:
    from core.engine.kernels.rows import Rows

#: A row is borderline when its own cluster is nearer than the next by less than this share.
BORDERLINE_MARGIN = 0.1


class NearestCentre(Assigner):
    """Confidence is 1 less the ratio of the distances to the two nearest clusters: 0 on a border, 1 at a centre."""

    kind = "nearest-centre"

    def __init__(self, centres: Matrix, clusters: Indices | None = None) -> None:
        """Without `clusters`, each centre is a cluster of its own."""
        self._centres = np.ascontiguousarray(centres, np.float64)
        if clusters is None:
            clusters = np.arange(len(centres))
        self._clusters = np.ascontiguousarray(clusters, np.int32)

    @property
    def centres(self) -> Matrix:
        return self._centres

    @property
    def clusters(self) -> Labels:
        return self._clusters

    def renumbered(self, order: Indices) -> Self:
        # The centres keep their order, because it decides where a row goes that is equally near to two.
        return type(self)(self.centres, np.argsort(order)[self.clusters])

    def saved_form(self) -> SavedForm:
        return {"centres": self.centres, "clusters": self.clusters}

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        centres = checked(saved["centres"], np.float64, None, columns)
        clusters = checked(saved["clusters"], np.int64, len(centres))
        if clusters.min() != 0 or clusters.max() != len(np.unique(clusters)) - 1:
            raise ValueError("Expected a centre for every cluster")
        return cls(centres, clusters)

    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]:
        from core.engine.passes.nearest import nearest_centres

        nearest = yield from nearest_centres(rows, self.centres, workers, waiting=LABELLING)
        return Decision(self.clusters.take(nearest))

    def _confidence(self, decision: Decision, margin: Singles) -> tuple[Singles, Mask]:
        return margin, margin < BORDERLINE_MARGIN

    def _sql_score(self, centre: int, inputs: Sequence[str]) -> str:
        return squared_distance(self.centres[centre], inputs)

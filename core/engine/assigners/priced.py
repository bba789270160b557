"""A row goes where its squared distance to the centre, plus that centre's price, is least.

A cluster that too many rows would choose is dear, and one that too few would is cheap. That is how size limits are met.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Singles, Vector, checked
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.assigners.assigner import LABELLING, Assigner, Decision, SavedForm, checked_clusters

if TYPE_CHECKING:
    from core.base.sql_nodes import Node
    from core.engine.assigners.sql import Stages
    from core.engine.kernels.rows import Rows
    from core.engine.passes.priced import Cheapest


class PricedCentres(Assigner):
    """Confidence is that of `NearestCentre`, if the next cluster were as much farther as it is dearer."""

    kind = "priced-centres"

    def __init__(self, centres: Matrix, prices: Vector, clusters: Indices | None = None) -> None:
        super().__init__(centres, clusters)
        self.prices: Vector = np.array(prices, np.float64)

    def saved_form(self) -> SavedForm:
        return {**super().saved_form(), "prices": self.prices}

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        centres = checked(saved["centres"], np.float64, shape=(None, columns))
        prices = checked(saved["prices"], np.float64, shape=(len(centres),))
        return cls(centres, prices, checked_clusters(saved, len(centres)))

    def divided(self, unit: float) -> Self:
        return type(self)(self.centres / unit, self.prices / unit**2, self.clusters)

    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        from core.engine.assigners.sql import lowest, squared_distances, with_prices

        distances = yield from squared_distances(self.centres, inputs, stages)
        return lowest(with_prices(distances, self.prices, stages), (self.clusters + 1).tolist(), stages)

    def _with_clusters(self, clusters: Indices) -> Self:
        return type(self)(self.centres, self.prices, clusters)

    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]:
        cheapest = yield from self._cheapest(rows, self.clusters, workers)
        return Decision(self.clusters.take(cheapest.centres))

    def _margins(self, rows: "Rows", groups: Labels, workers: Workers) -> Task[tuple[Vector, Singles]]:
        cheapest = yield from self._cheapest(rows, groups, workers)
        return cheapest.distance, cheapest.margin

    def _cheapest(self, rows: "Rows", groups: Labels, workers: Workers) -> Task["Cheapest"]:
        from core.engine.passes.priced import cheapest_centres

        return cheapest_centres(
            rows.points, self.centres, self.prices, clusters=groups, workers=workers, waiting=LABELLING
        )

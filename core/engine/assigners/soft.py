"""A row has a share in every cluster, and goes to the one in which that is largest."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Singles, checked
from core.base.tasks import Task
from core.base.workers import Workers
from core.engine.assigners.assigner import LABELLING, Assigner, Decision, SavedForm, checked_clusters
from core.engine.kernels.components import Components

if TYPE_CHECKING:
    from core.base.sql_nodes import Node
    from core.engine.assigners.sql import Stages
    from core.engine.kernels.rows import Rows

#: A row is borderline when its share in another cluster falls short of that in its own by less than this share.
BORDERLINE_SHORTFALL = 0.2


class SoftAssigner(Assigner):
    """Each cluster has one centre. Confidence is the row's share in its own cluster."""

    def __init__(self, components: Components, clusters: Indices | None = None) -> None:
        super().__init__(components.centres, clusters)
        if self.k != len(self.centres):
            raise ValueError("Expected one centre for each cluster")
        #: In the order of the centres.
        self.components = components

    @property
    def components_by_cluster(self) -> Components:
        return self.components.take(np.argsort(self.clusters))

    @property
    def row_cost(self) -> float:
        # A full covariance multiplies the row by a triangular matrix.
        return super().row_cost * self.centres.shape[1] / 2

    def _with_clusters(self, clusters: Indices) -> Self:
        return type(self)(self.components, clusters)

    def _decide(self, rows: "Rows", workers: Workers) -> Task[Decision]:
        from core.engine.passes.expectation import memberships_of

        by_centre, likeliest, _ = yield from memberships_of(rows, self.components, workers, waiting=LABELLING)
        return Decision(self.clusters.take(likeliest), memberships=by_centre.take(np.argsort(self.clusters), axis=1))

    def _confidence(self, decision: Decision, margin: Singles) -> tuple[Singles, Mask]:
        assert decision.memberships is not None
        own = decision.memberships[np.arange(len(decision.labels)), decision.labels]
        nearly_as_large = own - np.float32(BORDERLINE_SHORTFALL) * own
        contenders = (decision.memberships > nearly_as_large[:, None]).sum(axis=1)
        return own, contenders > 1


class FuzzyCentres(SoftAssigner):
    """A row's shares fall with its distances, so the largest is that of the nearest centre."""

    kind = "fuzzy"

    def saved_form(self) -> SavedForm:
        return {**super().saved_form(), "fuzziness": np.array(self.components.fuzziness)}

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        centres = checked(saved["centres"], np.float64, shape=(None, columns))
        fuzziness = float(checked(saved["fuzziness"], np.float64, shape=()))
        k = len(centres)
        clusters = checked_clusters(saved, k)
        if fuzziness <= 1:
            raise ValueError("Expected a fuzziness above 1")
        # Fuzzy c-means has no use for covariances or for the clusters' shares.
        no_covariances = np.zeros((k, columns, 0))
        components = Components(centres, covariances=no_covariances, shares=np.full(k, 1 / k), fuzziness=fuzziness)
        return cls(components, clusters)

    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        from core.engine.assigners.sql import largest_share, squared_distances

        distances = yield from squared_distances(self.centres, inputs, stages)
        numbers = (self.clusters + 1).tolist()
        return largest_share(distances, fuzziness=self.components.fuzziness, numbers=numbers, stages=stages)


class GaussianMixture(SoftAssigner):
    """A row's share in a cluster is the probability that it came from that one."""

    kind = "mixture"

    @property
    def covariances(self) -> Sequence[Matrix]:
        return [self._covariance(centre) for centre in range(len(self.centres))]

    @property
    def free_parameters(self) -> int:
        k, columns, depth = self.components.covariances.shape
        in_a_covariance = columns * (depth + 1) // 2
        # The shares add up to 1, so the last of them is not free.
        return k * (columns + in_a_covariance) + k - 1

    def saved_form(self) -> SavedForm:
        return {**super().saved_form(), "covariances": self.components.covariances, "shares": self.components.shares}

    @classmethod
    def from_saved_form(cls, saved: SavedForm, columns: int) -> Self:
        centres = checked(saved["centres"], np.float64, shape=(None, columns))
        covariances = checked(saved["covariances"], np.float64, shape=(len(centres), columns, None))
        shares = checked(saved["shares"], np.float64, shape=(len(centres),))
        if covariances.shape[2] not in (1, columns):
            raise ValueError("Expected full or diagonal covariances")
        components = Components(centres, covariances=covariances, shares=shares, fuzziness=0.0)
        return cls(components, checked_clusters(saved, len(centres)))

    def divided(self, unit: float) -> Self:
        arrays = {"centres": self.centres / unit, "covariances": self.components.covariances / unit**2}
        return self.from_saved_form({**self.saved_form(), **arrays}, columns=self.centres.shape[1])

    @property
    def sql_terms(self) -> int:
        k, columns, depth = self.components.covariances.shape
        return k * columns * (depth + 1) // 2

    def sql_form(self, inputs: Sequence["Node"], stages: "Stages") -> Task["Node"]:
        """A score is minus twice the log of a cluster's share times its density, less what all have in common."""
        from core.engine.assigners.sql import lowest, whitened_distances

        covariances = self.components.covariances
        if covariances.shape[2] == 1:
            whitening = 1 / np.sqrt(covariances)
            diagonals = whitening[:, :, 0]
        else:
            whitening = np.tril(np.linalg.inv(np.linalg.cholesky(covariances)))
            diagonals = np.diagonal(whitening, axis1=1, axis2=2)
        starts = -2 * (np.log(diagonals).sum(axis=1) + np.log(self.components.shares))
        scores = yield from whitened_distances(self.centres, whitening, starts=starts, inputs=inputs, stages=stages)
        return lowest(scores, (self.clusters + 1).tolist(), stages)

    def _covariance(self, centre: int) -> Matrix:
        stored = self.components.covariances[centre]
        return stored if stored.shape[1] > 1 else np.diag(stored[:, 0])


def soft_assigner(components: Components) -> SoftAssigner:
    return FuzzyCentres(components) if components.fuzziness else GaussianMixture(components)

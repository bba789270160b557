"""The clusters of a soft method, in the form that kernels take. This file does not load numba."""

from typing import NamedTuple

from core.base.arrays import Indices, Matrix, Vector


class Components(NamedTuple):
    centres: Matrix
    #: Clusters × columns × depth. The depth says which kind they are: as many as the columns for full covariances,
    #: 1 for diagonal ones, and 0 for fuzzy c-means, which has none.
    covariances: Matrix
    #: Each cluster's share of the rows.
    shares: Vector
    #: Fuzzy c-means' exponent m, or 0 for a mixture.
    fuzziness: float

    def take(self, clusters: Indices) -> "Components":
        """These clusters alone, in this order, with shares that add up to 1 again."""
        shares = self.shares[clusters]
        return Components(
            centres=self.centres[clusters],
            covariances=self.covariances[clusters],
            shares=shares / shares.sum(),
            fuzziness=self.fuzziness,
        )

    def copy(self) -> "Components":
        return Components(
            centres=self.centres.copy(),
            covariances=self.covariances.copy(),
            shares=self.shares.copy(),
            fuzziness=self.fuzziness,
        )

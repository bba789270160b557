"""The clusters of a soft method, in the form that kernels take. This file does not load numba."""

from typing import NamedTuple

from core.base.arrays import Indices, Matrix, Vector


class Components(NamedTuple):
    centres: Matrix
    #: One for each cluster: columns × columns (full), columns × 1 (diagonal) or, for fuzzy c-means, columns × 0.
    covariances: Matrix
    shares: Vector
    #: Fuzzy c-means' exponent m, or 0 for a mixture.
    fuzziness: float

    def take(self, clusters: Indices) -> "Components":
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

"""The rows on which a range of Ks is tried, and how they stand for the table."""

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.weights import fair_sample, relative_weights, weighted_sample
from core.engine.kernels.quotas import Quotas
from core.engine.size_limits import SizeLimits
from core.run.samples import SampleLimits

#: The rows that are clustered. More would show smaller groups, and take longer.
SAMPLE = SampleLimits(values=1_000_000, fewest_rows=3_000, most_rows=10_000)
#: Of those, the rows for the silhouette, whose time grows with their square, the gap statistic and stability.
SUBSAMPLE_ROWS = 1_500


class SweepSample:
    def __init__(self, points: Matrix, case_weights: Vector | None) -> None:
        drawn = weighted_sample(len(points), SAMPLE.size_for(points), relative_weights(case_weights))
        self.table_rows = len(points)
        self._table_cases = len(points) if case_weights is None else float(case_weights.sum())
        #: Their places in the table's matrix.
        self.rows = drawn.rows
        self.points = points[drawn.rows]
        self.weights = relative_weights(drawn.weights)
        self._cases = len(drawn.rows) if self.weights is None else float(self.weights.sum())

        #: Figures that take no weights come from these of the sample's rows: the borders, and the slower ones.
        self.fair_rows = fair_sample(len(self.points), len(self.points), self.weights)
        self.fair = self.points[self.fair_rows]
        self.few_rows = fair_sample(len(self.points), SUBSAMPLE_ROWS, self.weights)
        self.few = self.points[self.few_rows]

    @property
    def total_sse(self) -> float:
        """The table's, about its mean."""
        mean = np.average(self.points, axis=0, weights=self.weights)
        variances = np.average((self.points - mean) ** 2, axis=0, weights=self.weights)
        return float(variances.sum() * self._table_cases)

    def for_the_table(self, sse: float) -> float:
        return sse * self._table_cases / self._cases

    def smallest_share(self, labels: Labels, k: int) -> float:
        return float(np.bincount(labels, weights=self.weights, minlength=k).min() / self._cases)

    def quotas(self, limits: SizeLimits, k: int, fair_rows: Indices | None = None) -> Quotas:
        """For the sample, or for some of its rows that were drawn by their weights, and so count alike."""
        if fair_rows is None:
            return limits.quotas_for(self.rows, self.weights, k)
        return limits.quotas_for(self.rows[fair_rows], None, k)

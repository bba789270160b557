"""The columns of a matrix that hold coded answers: flags, categories, scales and small counts.

Their rows lie in layers whatever they mean, so the space between two layers is no sign of groups.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector, spaced
from core.prepare.transform import Transform
from core.run.scores import cluster_means

#: An amount lies in layers too if it has at most this many values, with at least so many rows to each on average.
MOST_LAYERS = 30
FEWEST_ROWS_TO_A_LAYER = 4
#: Enough rows to show that, and few enough to sort for every column.
ROWS_TO_SEE_LAYERS = 1_000
#: A table is one of coded answers if they make up more than this share of its variance.
MOSTLY = 0.5


@dataclass(frozen=True, eq=False)
class CodedColumns:
    #: Where each lies in the matrix. A category is several columns there.
    spans: Sequence[slice]
    #: For each, how far a row moves along a column of the matrix when its answer changes to the next.
    steps: Vector

    def largest_step_along(self, line: Vector) -> float:
        """The most that one changed answer adds to a row's product with the line."""
        if not self.spans:
            return 0.0
        weights = line[self._columns]
        heaviest = np.maximum.reduceat(weights, self._starts)
        lightest = np.minimum.reduceat(weights, self._starts)
        # A row that changes its category leaves one of the columns and enters another.
        changes = np.where(self._widths > 1, heaviest - lightest, np.abs(heaviest))
        return float((self.steps * changes).max())

    def part_of(self, points: Matrix) -> Matrix | None:
        """The coded columns of these rows, or None if it is mostly amounts that tell the rows apart."""
        variances = points.var(axis=0)
        if variances[self._columns].sum() <= MOSTLY * variances.sum():
            return None
        return points[:, self._columns]

    @cached_property
    def _columns(self) -> Indices:
        return np.array([column for span in self.spans for column in range(span.start, span.stop)], np.intp)

    @cached_property
    def _widths(self) -> Indices:
        return np.array([span.stop - span.start for span in self.spans])

    @cached_property
    def _starts(self) -> Indices:
        """Of each span, among the `_columns`."""
        return np.cumsum(self._widths) - self._widths


def discrete_spans(transform: Transform) -> list[slice]:
    """Where the columns lie that the preparation knows to have few values."""
    return [transform.spans[feature.name] for feature in transform.features if feature.discrete]


def coded_columns(points: Matrix, discrete: Sequence[slice]) -> CodedColumns:
    """Those that are known to be `discrete`, and any other whose rows share a few values."""
    seen = points[spaced(len(points), ROWS_TO_SEE_LAYERS)]
    is_known = np.zeros(points.shape[1], bool)
    for span in discrete:
        is_known[span] = True
    most_layers = min(MOST_LAYERS, len(seen) // FEWEST_ROWS_TO_A_LAYER)
    others = np.flatnonzero(~is_known).tolist()
    layered = [slice(column, column + 1) for column in others if len(np.unique(seen[:, column])) <= most_layers]
    spans = [*discrete, *layered]
    return CodedColumns(spans, steps=np.array([_step(seen[:, span]) for span in spans]))


def variety_within(answers: Matrix | None, labels: Labels, k: int) -> float:
    """The share of the answers' variance that is left within the clusters. It is 0 if each has one combination."""
    if answers is None:
        return math.nan
    centred = answers - answers.mean(axis=0)
    between = np.bincount(labels, minlength=k) @ (cluster_means(centred, labels, k) ** 2).sum(axis=1)
    return float(1 - between / np.vdot(centred, centred))


def _step(block: Matrix) -> float:
    """How far the typical row is from the nearest other answer."""
    if block.shape[1] > 1:
        return float(np.ptp(block, axis=0).max())
    values, places = np.unique(block[:, 0], return_inverse=True)
    if len(values) == 1:
        return 0.0
    spaces = np.diff(values, prepend=-np.inf, append=np.inf)
    to_nearest = np.minimum(spaces[:-1], spaces[1:])
    return float(np.median(to_nearest[places]))

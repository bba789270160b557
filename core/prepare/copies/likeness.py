"""How closely columns agree: over all rows, and among rows that are of one group.

Agreement is the larger of two correlations, without its sign: that of the ranks, which any monotone copy keeps, and
that of the values, which a noisy copy of a long tail keeps. A row counts for a pair of columns if it has both.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Matrix, Singles, Vector, spaced

#: In fewer rows, a close correlation comes by chance.
FEWEST_ROWS = 10
#: One value in this many at each end is pulled in, so that a shared outlier does not decide.
WILD_ONE_IN = 50
#: A sum of squares below this, for each row, is rounding error.
NO_VARIANCE = 1e-10

#: Gaps are looked for in histograms of so many bars: few show a wide one among few rows, and many a narrow one.
BAR_COUNTS = (8, 16, 32)
#: Rows lie at most this share as thickly in a gap as on both its sides, and so many standard errors less.
GAP_THICKNESS = 0.5
GAP_STANDARD_ERRORS = 3
#: So many rows are held against their nearest neighbours.
NEIGHBOURED_ROWS = 400


def unit_ranks(values: Vector) -> Singles:
    """Ranks about their mean, scaled so that the product of two columns' is their correlation. A blank is 0."""
    ordered = np.sort(values)
    blank = np.isnan(values)
    # Tied values share the middle of their ranks.
    doubled = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    centred = np.where(blank, 0, doubled - np.count_nonzero(~blank)).astype(np.float32)
    centred /= np.linalg.norm(centred) or 1
    return centred


def _unit_values(values: Vector) -> Singles:
    """As `unit_ranks`, of the values themselves."""
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        return np.zeros(len(values), np.float32)
    wild = min(1 + len(ordered) // WILD_ONE_IN, (len(ordered) - 1) // 2)
    low, high = ordered[wild], ordered[-1 - wild]
    tamed = np.clip(values, low, high) / (max(abs(low), abs(high)) or 1)
    centred = np.nan_to_num(tamed - np.nanmean(tamed)) * (high > low)
    return np.asarray(centred / (np.linalg.norm(centred) or 1), np.float32)


@dataclass(frozen=True, eq=False)
class Likeness:
    #: Columns × rows, with NaN for blanks.
    sample: Matrix

    @cached_property
    def _present(self) -> Singles:
        return (~np.isnan(self.sample)).astype(np.float32)

    @cached_property
    def _views(self) -> tuple[Singles, Singles]:
        """The values, and the ranks."""
        return np.array(list(map(_unit_values, self.sample))), np.array(list(map(unit_ranks, self.sample)))

    @cached_property
    def overall(self) -> Singles:
        """Columns × columns."""
        if self._present.all():
            of_values, of_ranks = (np.abs(view @ view.T) for view in self._views)
            return np.maximum(of_values, of_ranks) * (self.sample.shape[1] >= FEWEST_ROWS)
        of_values, of_ranks = (_correlations(view, self._present) for view in self._views)
        return np.asarray(np.fmax(np.fmax(of_values, of_ranks), 0))

    def between_gaps(self, columns: Indices) -> Singles:
        """These columns' agreements with each other, within the groups that gaps along all of them set apart."""
        present = self._present[columns]
        values, ranks = (view[columns] for view in self._views)
        signs = np.sign(ranks @ ranks[0])
        rows = np.flatnonzero(present.any(axis=0))
        along = (signs @ values[:, rows]) / present[:, rows].sum(axis=0)
        residuals = [np.zeros_like(values), np.zeros_like(ranks)]
        for group in _groups_between_gaps(along, np.argsort(along, kind="stable")):
            members = rows[group]
            counts = np.maximum(present[:, members].sum(axis=1, keepdims=True), 1)
            for residual, view in zip(residuals, (values, ranks), strict=True):
                residual[:, members] = view[:, members] - view[:, members].sum(axis=1, keepdims=True) / counts
        return _agreements(residuals, present)

    def among_neighbours(self, columns: Indices, others: Indices) -> Singles:
        """Each column's agreement with the first, on how rows differ from those that are nearest in `others`."""
        rows = spaced(self.sample.shape[1], NEIGHBOURED_ROWS)
        values = self._views[0][others]
        has_value = self._present[others]
        squares = values**2
        sums = squares[:, rows].T @ has_value + has_value[:, rows].T @ squares - 2 * values[:, rows].T @ values
        # A cell that either row lacks counts as it would between any two rows.
        lacking = len(others) - has_value[:, rows].T @ has_value
        distances = sums + lacking * 2 / self.sample.shape[1]
        # Of rows that are equally near, each takes the next. Otherwise all would take the first.
        distances[np.arange(self.sample.shape[1]) <= rows[:, None]] += np.float32(NO_VARIANCE**0.5 / len(rows))
        distances[np.arange(len(rows)), rows] = np.inf
        neighbours = distances.argmin(axis=1)
        present = self._present[columns]
        differences = [view[columns][:, rows] - view[columns][:, neighbours] for view in self._views]
        return np.asarray(_agreements(differences, present[:, rows] * present[:, neighbours])[0])


def _correlations(view: Singles, present: Singles) -> Singles:
    """Columns × columns, without signs. NaN where too few rows have both, or neither varies in them."""
    view = view * present
    counts = present @ present.T
    sums = view @ present.T
    with np.errstate(divide="ignore", invalid="ignore"):
        squares = view**2 @ present.T - sums**2 / counts
        products = view @ view.T - sums * sums.T / counts
    least = NO_VARIANCE * counts
    is_known = (counts >= FEWEST_ROWS) & (np.maximum(squares, squares.T) > least)
    scales = np.sqrt(np.maximum(squares, least) * np.maximum(squares.T, least))
    return np.where(is_known, np.abs(products) / np.where(is_known, scales, 1), np.nan)


def _agreements(views: list[Singles], present: Singles) -> Singles:
    """1 where nothing is left that could disagree."""
    of_values, of_ranks = (_correlations(view, present) for view in views)
    return np.nan_to_num(np.fmax(of_values, of_ranks), nan=1)


def _groups_between_gaps(values: Singles, order: Indices) -> list[Indices]:
    """`order` has the places of some of the values, from the lowest."""
    groups = []
    waiting = [order]
    while waiting:
        places = waiting.pop()
        if below := _rows_below_a_gap(values[places].astype(float)):
            waiting += [places[:below], places[below:]]
        else:
            groups.append(places)
    return groups


def _rows_below_a_gap(ordered: Vector) -> int:
    """For the plainest gap among these values. 0 if there is none."""
    depth, below = max(_plainest_gap(ordered, bars) for bars in BAR_COUNTS)
    return below if depth >= GAP_STANDARD_ERRORS else 0


def _plainest_gap(ordered: Vector, bars: int) -> tuple[float, int]:
    """Its depth in standard errors, and the rows below it."""
    edges = np.searchsorted(ordered, np.linspace(ordered[0], ordered[-1], bars + 1))
    edges[-1] = len(ordered)
    # About each inner edge.
    counts = edges[2:] - edges[:-2]
    sides = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    depths = (counts <= GAP_THICKNESS * sides) * (sides - counts) / np.sqrt(np.maximum(sides + counts, 1))
    return float(depths.max()), int(edges[1 + depths.argmax()])

"""Fits a mixture to the cells that are present, with as many prototypes as the rows bear out.

Within a prototype the columns are independent: an amount is Gaussian, with the same variance in all prototypes, and a
flag or a category has a share for each level. So a blank simply drops out of its row's likelihood. The fit starts from
too many prototypes, so that every group has one, and merges them pair by pair. The lowest BIC wins.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector
from core.base.tasks import Progress, Task

#: More prototypes follow more groups, but take longer to fit, and each lengthens the SQL.
MOST_PROTOTYPES = 24
#: The fit starts with at most one prototype for this many rows.
ROWS_FOR_A_PROTOTYPE = 4
#: Rounds of expectation and maximisation: from the seeds, after each merger, and for the mixture that won.
FIRST_ROUNDS = 10
ROUNDS_AFTER_MERGING = 2
LAST_ROUNDS = 10
#: Each seed is the best of this many rows that lie far from the earlier seeds.
SEED_CANDIDATES = 4
#: Each share of a level is drawn towards the table's by this many rows, so that none is 0.
LEVEL_PRIOR_ROWS = 1.0
#: Keeps a logarithm or a quotient finite.
TINY = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class Cells:
    """A sample of the matrix. Amounts are standardised, and flags and levels are 0 or 1."""

    #: 0 for a blank.
    values: Matrix
    #: 1 for a cell that is present, and otherwise 0.
    present: Matrix
    #: For each column.
    is_flag: Mask
    is_level: Mask
    #: How much its likelihood counts, up to 1. Ten copies of a column are not ten pieces of evidence.
    weights: Vector
    #: The least variance that an amount may have within a prototype.
    floors: Vector

    @cached_property
    def is_amount(self) -> Mask:
        return ~(self.is_flag | self.is_level)

    @cached_property
    def counts(self) -> Vector:
        return np.maximum(self.present.sum(axis=0), TINY)

    @cached_property
    def means(self) -> Vector:
        return np.asarray(self.values.sum(axis=0) / self.counts)

    @cached_property
    def squares(self) -> Vector:
        return np.asarray((self.values**2).sum(axis=0))


@dataclass(frozen=True, eq=False, kw_only=True)
class Mixture:
    cells: Cells
    #: Of the rows, for each prototype.
    shares: Vector
    #: Prototypes × columns.
    means: Matrix
    #: For each column. They are 1 but for amounts.
    variances: Vector

    @cached_property
    def terms(self) -> tuple[Matrix, Matrix]:
        """The slopes and offsets of a cell's cost, which is -2 log likelihood but for what all prototypes share."""
        cells = self.cells
        slopes = -2 * self.means / self.variances
        offsets = self.means**2 / self.variances
        chances = np.clip(self.means[:, ~cells.is_amount], TINY, 1 - TINY)
        # A category's other levels have columns of their own, and a flag's other value has not.
        costs_of_zero = -2 * np.log1p(-chances) * cells.is_flag[~cells.is_amount]
        offsets[:, ~cells.is_amount] = costs_of_zero
        slopes[:, ~cells.is_amount] = -2 * np.log(chances) - costs_of_zero
        return slopes * cells.weights, offsets * cells.weights

    @cached_property
    def prices(self) -> Vector:
        return -2 * np.log(np.maximum(self.shares, TINY))

    @cached_property
    def costs(self) -> Matrix:
        """Prototypes × rows."""
        slopes, offsets = self.terms
        return self.prices[:, None] + slopes @ self.cells.values.T + offsets @ self.cells.present.T

    @cached_property
    def labels(self) -> Indices:
        """Each row's cheapest prototype."""
        return np.asarray(self.costs.argmin(axis=0))

    @cached_property
    def _likelihoods(self) -> Matrix:
        """Relative to that of each row's cheapest prototype."""
        return np.asarray(np.exp(np.maximum((self.costs.min(axis=0) - self.costs) / 2, math.log(TINY))))

    @property
    def memberships(self) -> Matrix:
        """Prototypes × rows."""
        return np.asarray(self._likelihoods / self._likelihoods.sum(axis=0))

    @property
    def bic(self) -> float:
        cells = self.cells
        own_costs = self.costs.min(axis=0) - 2 * np.log(self._likelihoods.sum(axis=0))
        shared_costs = cells.squares / self.variances + cells.counts * np.log(self.variances)
        parameters = len(self.shares) * (1 + cells.weights.sum())
        penalty = parameters * math.log(len(cells.values))
        return float(own_costs.sum() + shared_costs @ (cells.weights * cells.is_amount) + penalty)


def fit_mixture(cells: Cells, waiting: Progress) -> Task[Mixture]:
    count = min(MOST_PROTOTYPES, max(2, len(cells.values) // ROWS_FOR_A_PROTOTYPE))
    mixture = yield from _improved(mixture_of(cells, _seeded_memberships(cells, count)), FIRST_ROUNDS, waiting)
    best = mixture
    while len(mixture.shares) > 1:
        mixture = yield from _improved(_merged(mixture), ROUNDS_AFTER_MERGING, waiting)
        if mixture.bic <= best.bic:
            best = mixture
    return (yield from _improved(best, LAST_ROUNDS, waiting))


def mixture_of(cells: Cells, memberships: Matrix) -> Mixture:
    """The likeliest, given each row's share in each prototype."""
    sums = memberships @ cells.values
    counts = memberships @ cells.present
    prior_rows = np.where(cells.is_amount, TINY, LEVEL_PRIOR_ROWS)
    means = (sums + prior_rows * cells.means) / (counts + prior_rows)
    within = (cells.squares - (means * sums).sum(axis=0)) / cells.counts
    return Mixture(
        cells=cells,
        shares=memberships.mean(axis=1),
        means=means,
        variances=np.where(cells.is_amount, np.maximum(within, cells.floors), 1.0),
    )


def _improved(mixture: Mixture, rounds: int, waiting: Progress) -> Task[Mixture]:
    for _ in range(rounds):
        mixture = mixture_of(mixture.cells, mixture.memberships)
        yield waiting
    return mixture


def _merged(mixture: Mixture) -> Mixture:
    """With the two prototypes as one that lose least by it, as Ward measures that."""
    shares = mixture.shares
    scaled = mixture.means * np.sqrt(mixture.cells.weights / mixture.variances)
    distances = np.array([((scaled - one) ** 2).sum(axis=1) for one in scaled])
    losses = distances * np.outer(shares, shares) / np.add.outer(shares, shares)
    np.fill_diagonal(losses, np.inf)
    pair = list(np.unravel_index(losses.argmin(), losses.shape))
    joint_mean = np.average(mixture.means[pair], axis=0, weights=shares[pair])
    return replace(
        mixture,
        shares=np.append(np.delete(shares, pair), shares[pair].sum()),
        means=np.vstack([np.delete(mixture.means, pair, axis=0), joint_mean]),
    )


def _seeded_memberships(cells: Cells, count: int) -> Matrix:
    """Each row is with the nearest of so many seeds, which greedy k-means++ picks. A seed's blanks are the means."""
    rng = np.random.default_rng(0)
    own_squares = cells.values**2 @ cells.weights

    def distances_to(rows: np.ndarray) -> Matrix:
        seeds = np.where(cells.present[rows], cells.values[rows], cells.means)
        weighted = seeds * cells.weights
        return np.maximum(own_squares - 2 * weighted @ cells.values.T + (weighted * seeds) @ cells.present.T, TINY)

    distances = list(distances_to(cells.present.sum(axis=1).argmax(keepdims=True)))
    nearest = distances[0]
    while len(distances) < count:
        candidates = distances_to(rng.choice(len(nearest), SEED_CANDIDATES, p=nearest / nearest.sum()))
        distances.append(candidates[np.minimum(candidates, nearest).sum(axis=1).argmin()])
        nearest = np.minimum(nearest, distances[-1])
    return (np.argmin(distances, axis=0) == np.arange(count)[:, None]).astype(float)

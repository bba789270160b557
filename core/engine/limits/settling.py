"""The last rounds on all the rows, and prices that give those rows their labels again."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.errors import UserError
from core.base.overlaps import contingency
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.priced import PricedCentres
from core.engine.fit import Fit
from core.engine.iteration import REFINING, Iteration
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows, squared_error
from core.engine.kernels.work import balancing_cost
from core.engine.limits.rounds import Rounds
from core.engine.limits.unsharing import unshared
from core.engine.passes.priced import Cheapest, cheapest_centres, least_move_costs
from core.engine.search.pieces import fit_about_means
from core.engine.size_limits import nearly_meets

#: The rounds end once one lowers the SSE by less than this share. In a table of more rows than this, the share grows
#: with them, since such rows go on changing cluster for hundreds of rounds.
SETTLED_GAIN = 1e-7
FULLY_SETTLED_ROWS = 20_000
MOST_ROUNDS = 200
#: How many rounds it will take is not known, so progress passes a half at this round and slows from there.
HALFWAY_ROUND = 15

#: No price is moved by more than this share of a row's mean error, in clearing the borders.
LARGEST_SHIFT = 1e-3
#: Rows that differ may tie where the centres are symmetric, as on a grid. Moving those by this share of a typical
#: distance ends that.
NUDGE = 1e-6
#: A row with a smaller margin than this may lie on a border.
TIED_MARGIN = 1e-6

#: So many values are worked through between two chances to stop.
VALUES_BETWEEN_PAUSES = 10_000_000

_WAITING = Progress(REFINING, 1.0)


def refine_within(rows: Rows, start: Assigner, quotas: Quotas, *, max_rounds: int, workers: Workers) -> Task[Fit]:
    """From an assigner that has one centre for each cluster. The clusters keep their numbers."""
    by_cluster = np.argsort(start.clusters)
    prices = start.prices[by_cluster] if isinstance(start, PricedCentres) else None
    return settle(Rounds(rows, quotas, start.centres[by_cluster], prices), rows, quotas, workers, max_rounds)


def settle(rounds: Rounds, rows: Rows, quotas: Quotas, workers: Workers, most_rounds: int = MOST_ROUNDS) -> Task[Fit]:
    """`rounds` are of these rows and quotas."""
    cost = balancing_cost(len(rows.tiles), *rounds.means.shape)
    waiting = Progress(REFINING, 0.0)
    settled_gain = SETTLED_GAIN * max(1, len(rows.points) / FULLY_SETTLED_ROWS)
    for done in range(1, most_rounds + 1):
        yield from workers.collect(workers.start(cost, rounds.step), waiting)
        waiting = Progress(REFINING, done / (done + HALFWAY_ROUND))
        assigner = PricedCentres(rounds.means.copy(), rounds.prices)
        yield Iteration(REFINING, waiting.fraction, assigner=assigner, objective=rounds.sse)
        if rounds.gain <= settled_gain * rounds.sse:
            break

    fit = yield from _fit_to(rounds.means.copy(), rounds, rows, quotas, workers)
    if fit.parted:
        typical_distance = (fit.sse / _weight(rows)) ** 0.5
        nudges = NUDGE * typical_distance * np.random.default_rng(0).standard_normal(rounds.means.shape)
        nudged = yield from _fit_to(rounds.means + nudges, rounds, rows, quotas, workers)
        fit = min(fit, nudged, key=lambda each: each.parted)
    if not fit.sizes.all() or not nearly_meets(quotas, fit.labels, fit.k):
        raise UserError(Text("Too few rows make up the sizes for {k} clusters within these limits. Lower K.", k=fit.k))
    return fit


def _fit_to(centres: Matrix, rounds: Rounds, rows: Rows, quotas: Quotas, workers: Workers) -> Task[Fit]:
    cost = balancing_cost(len(rows.tiles), *centres.shape)
    shares = yield from workers.collect(workers.start(cost, rounds.assign_to, centres), _WAITING)
    labels = unshared(rounds.labels, shares, quotas.loads)
    error = squared_error(rows, centres, labels, 0, len(rows.tiles)) / _weight(rows)
    largest_shift = LARGEST_SHIFT * (error or float(centres.var(axis=0).sum()))

    def priced_for(wanted: Labels) -> Task[tuple[PricedCentres, Cheapest]]:
        costs = yield from least_move_costs(
            rows.points, centres, wanted, loads=quotas.loads, workers=workers, waiting=_WAITING
        )
        prices = yield from _clear_of_rows(rounds.prices, costs, largest_shift)
        assigner = PricedCentres(centres, prices)
        cheapest = yield from cheapest_centres(
            rows.points, centres, prices, clusters=assigner.clusters, workers=workers, waiting=_WAITING
        )
        return assigner, cheapest

    # A row without a load changes no size, and simply goes by the prices.
    has_load = quotas.loads > 0
    assigner, cheapest = yield from priced_for(labels)
    if (has_load & (labels != cheapest.centres)).any():
        on_a_border = np.flatnonzero(has_load & (cheapest.margin < TIED_MARGIN))
        assigner, cheapest = yield from priced_for(_with_twins_together(labels, rows.points, on_a_border))
    labels = np.where(has_load, labels, cheapest.centres)
    fit = yield from fit_about_means(assigner, labels, rows, workers, _WAITING)
    return replace(fit, parted=int(np.count_nonzero(labels != cheapest.centres)))


def _with_twins_together(labels: Labels, points: Matrix, rows: Indices) -> Labels:
    """Identical ones among these rows get the label that most of them have.

    No prices can part them, and left on a border they would go wherever rounding sent them.
    """
    together = labels.copy()
    if len(rows):
        _, twins = np.unique(points[rows], axis=0, return_inverse=True)
        counts = contingency(twins, labels[rows], rows=twins.max() + 1, columns=labels.max() + 1)
        together[rows] = counts.argmax(axis=1)[twins]
    return together


def _clear_of_rows(prices: Vector, costs: Matrix, largest_shift: float) -> Task[Vector]:
    """Prices that give the same labels, and leave no row on a border unless every such prices do.

    The shortest ways from any one cluster are a valid change of the prices, and one that makes every move into that
    cluster dearer if it can be. So the mean of all those changes does it for every move.
    """
    lengths = np.clip(costs + (prices - prices[:, None]), 0, largest_shift)
    np.fill_diagonal(lengths, 0)
    # Floyd and Warshall's algorithm.
    for middle in range(len(prices)):
        np.minimum(lengths, lengths[:, middle, None] + lengths[middle], out=lengths)
        if middle * lengths.size // VALUES_BETWEEN_PAUSES < (middle + 1) * lengths.size // VALUES_BETWEEN_PAUSES:
            yield _WAITING
    shifts = lengths.mean(axis=0)
    return np.asarray(prices - (shifts - shifts.mean()))


def _weight(rows: Rows) -> float:
    return float(rows.weights.sum()) or len(rows.points)

"""A cheap search for a low SSE, for the choice of K and the verdict, which each need hundreds of clusterings."""

from dataclasses import dataclass, replace

from numpy.random import Generator

from core.base.arrays import Labels, Matrix, Vector
from core.base.tasks import Task, finish
from core.base.workers import Workers
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows
from core.engine.limits.rounds import Rounds
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.kmeans_moves import KMeansMoves, most_growth

#: Seeds are drawn below this, which leaves room to count on from one within 64 bits.
SEED_LIMIT = 2**60
#: Soft rime's β, at which a move adds as many centres as it may.
FULL_STRENGTH = 1.0


@dataclass(frozen=True, eq=False)
class Optimum:
    centres: Matrix
    labels: Labels
    sse: float


@dataclass(frozen=True, eq=False)
class QuickSearch:
    """Rows that are ready to be clustered many times. Any number of threads may search them at once."""

    rows: Rows
    #: How many different rows there are, counted only as far as the highest K has use for.
    distinct: int

    def optimum(self, k: int, *, start: Matrix | None, moves: int, seed: int) -> Optimum:
        """One particle and a few soft-rime moves. It has fewer than k clusters if there are fewer different rows.

        `start` may hold more or fewer centres than k. Without it, the search starts afresh.
        """
        k = min(k, self.distinct)
        space = KMeansMoves(self.rows, k, self.distinct)
        best = space.start(start, seed)
        if 1 < k < self.distinct:
            for move in range(moves):
                moved = space.soft(best, FULL_STRENGTH, seed + 1 + move)
                if moved.objective < best.objective:
                    best = moved
        # A kernel's labels are padded to the end of the last tile.
        labels = best.labels[: len(self.rows.points)]
        return Optimum(centres=best.centres, labels=labels, sse=best.objective)

    def optimum_within(self, k: int, quotas: Quotas, seed: int) -> Optimum:
        """A free optimum, taken down again under the quotas. There must be k different rows."""
        free = self.optimum(k, start=None, moves=1, seed=seed)
        best = Rounds(self.rows, quotas, free.centres).descend()
        return Optimum(centres=best.centres, labels=best.labels, sse=best.objective)


def load_search(points: Matrix, highest_k: int, workers: Workers, weights: Vector | None = None) -> Task[QuickSearch]:
    rows = yield from load_rows(points, workers, weights)
    # A move adds centres before it drops others, and each needs a row of its own.
    distinct = yield from distinct_rows(rows, highest_k + most_growth(highest_k))
    return QuickSearch(rows, len(distinct))


def load_search_on_one_thread(points: Matrix, highest_k: int, halted_by: Workers) -> QuickSearch:
    """For few rows, or inside a worker, which must not wait for its own pool. Leaving `halted_by` ends its searches."""
    with Workers(1) as one_thread:
        search = finish(load_search(points, highest_k, one_thread))
    return replace(search, rows=search.rows._replace(halt=halted_by.halt))


def draw_seed(rng: Generator) -> int:
    return int(rng.integers(SEED_LIMIT))

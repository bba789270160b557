"""Tries a range of Ks, each starting from its neighbours' solutions, and scores them."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.base.arrays import Labels, Matrix, spaced
from core.base.tasks import Progress, Task, finish, quietly
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import with_effort
from core.engine.passes.loading import distinct_rows, load_rows
from core.prepare.recipe import Search
from core.run.references import box_like, principal_coordinates, quick_optimum
from core.run.scores import borders, contingency, jaccard, silhouettes, spread_scores
from core.run.sweep import Scores, Sweep, SweepUpdate

CHOOSING = Text("Choosing K")
FIRST_RANGE, EXTENSION, HIGHEST = 15, 10, 65
#: Rows that are clustered, and rows for the silhouette, the gap statistic and stability.
SAMPLE, SMALL_SAMPLE = 10_000, 1_500
RESAMPLES, REFERENCES = 6, 2


def sweep_k(points: Matrix, search: Search) -> Task[Sweep]:
    with Workers() as workers:
        return (yield from _Sweeper(points, search, workers).run())


class _Chain:
    """Optima of one set of rows for rising K, each grown from the last."""

    def __init__(self, points: Matrix, workers: Workers, rng: Generator) -> None:
        self.rows = finish(load_rows(points, Workers(1)))._replace(halt=workers.halt)
        self.distinct = len(finish(distinct_rows(self.rows, HIGHEST + 10)))
        self._seed = int(rng.integers(2**60))
        self._centres: Matrix | None = None

    def next(self, k: int, moves: int) -> tuple[Matrix, Labels, float]:
        found = quick_optimum(
            self.rows, min(k, self.distinct), self.distinct, self._centres, moves, self._seed + 100 * k
        )
        self._centres = found.centres
        return found.centres, found.labels[: len(self.rows.points)], found.objective


class _Sweeper:
    def __init__(self, points: Matrix, search: Search, workers: Workers) -> None:
        self._search, self._workers, self._count = search, workers, len(points)
        self._rng = np.random.default_rng(search.seed)
        self._points = points[spaced(len(points), max(3_000, min(SAMPLE, 1_000_000 // points.shape[1])))]
        self._few = spaced(len(self._points), SMALL_SAMPLE)
        self._total = float(self._points.var(axis=0).sum() * self._count)
        self._scores: dict[int, Scores] = {}
        self._assigners: dict[int, NearestCentre] = {}
        self._labels: dict[int, Labels] = {}
        self._waiting = Progress(CHOOSING, 0.0)

    def run(self) -> Task[Sweep]:
        rows = yield from quietly(load_rows(self._points, self._workers), self._waiting)
        self._distinct = len((yield from quietly(distinct_rows(rows, HIGHEST + 10), self._waiting)))
        highest = min(HIGHEST, self._distinct, max(2, len(self._points) // 3))
        few = self._points[self._few]
        self._drawn = [self._rng.integers(len(few), size=len(few)) for _ in range(RESAMPLES)]
        self._resamples = [_Chain(few[drawn], self._workers, self._rng) for drawn in self._drawn]
        turned = yield from self._workers.collect(
            self._workers.start(200 * few.size, principal_coordinates, few), self._waiting
        )
        self._unturned = max(0.0, float(few.var(axis=0).sum() - turned.var(axis=0).sum()))
        self._references = [_Chain(box_like(turned, self._rng), self._workers, self._rng) for _ in range(REFERENCES)]

        done, end = 1, min(highest, FIRST_RANGE + 2)
        while done < end:
            yield from self._add(rows, range(done + 1, end + 1))
            done = end
            if self._promising_edge():
                end = min(highest, end + EXTENSION)
        sweep = self._sweep(complete=True)
        yield SweepUpdate(CHOOSING, 1.0, sweep)
        return sweep

    def _promising_edge(self) -> bool:
        """Whether the best is at the edge, or the clusters are still getting tighter than noise would."""
        sweep = self._sweep()
        silhouette, gap = sweep.curve("silhouette"), np.nan_to_num(sweep.curve("gap"))
        rising = gap[-3:].max() >= max(gap.max(), 0.15) and silhouette[-3:].max() >= 0.85 * silhouette.max()
        return bool(rising) or sweep.recommended >= sweep.scores[-1].k - 2

    def _sweep(self, complete: bool = False) -> Sweep:
        sample, few = (size if size < self._count else None for size in (len(self._points), len(self._few)))
        return Sweep(tuple(self._scores.values()), dict(self._assigners), self._total, sample, few, complete)

    def _show(self, progress: float) -> Progress:
        self._waiting = Progress(CHOOSING, max(progress, self._waiting.fraction))
        return SweepUpdate(CHOOSING, self._waiting.fraction, self._sweep())

    def _add(self, rows: Rows, ks: range) -> Task[None]:
        cost = 30.0 * self._points.size * ks[-1]
        if not METHODS[self._search.method].minimises_sse:
            for k in ks:
                yield from self._add_by_own_method(rows, k)
                yield self._show(0.7 * k / ks[-1])
        else:
            best: dict[int, tuple[float, Matrix, Labels]] = {}
            for k in ks:
                # One particle grows from the K below and one starts afresh.
                below = self._assigners.get(k - 1)
                starts = [(k, below.centres if below else None, 4), (k, None, 4)]
                yield from self._try(rows, starts, best, cost)
                yield self._show(0.5 * k / ks[-1])
            yield from self._try(rows, [(k, self._assigners[k + 1].centres, 1) for k in ks[:-1]], best, cost)
            yield self._show(0.7)

        few = self._points[self._few]
        partitions = [self._labels[k][self._few] for k in ks]
        found = yield from silhouettes(few, partitions, self._waiting)
        for k, values in zip(ks, found, strict=True):
            self._scores[k] = replace(self._scores[k], silhouette=float(values.mean()))
        yield self._show(0.8)

        chains = [*self._resamples, *self._references]
        runs = yield from self._workers.map(cost, lambda chain: [chain.next(k, 2) for k in ks], chains, self._waiting)
        for i, (k, labels) in enumerate(zip(ks, partitions, strict=True)):
            overlaps = []
            for drawn, run in zip(self._drawn, runs, strict=False):
                shared = contingency(labels[drawn], run[i][1], k, k)
                overlaps.append(jaccard(shared).max(axis=1)[shared.any(axis=1)].mean())
            noise = np.mean([run[i][2] / len(few) + self._unturned for run in runs[RESAMPLES:]])
            own = spread_scores(few, labels, k)[0] / len(few)
            gap = math.log(noise / own) if noise > 0 and own > 0 else math.nan
            self._scores[k] = replace(self._scores[k], stability=float(np.mean(overlaps)), gap=gap)
        yield self._show(0.95)

    def _try(
        self,
        rows: Rows,
        starts: list[tuple[int, Matrix | None, int]],
        best: dict[int, tuple[float, Matrix, Labels]],
        cost: float,
    ) -> Task[None]:
        seeds = self._rng.integers(2**60, size=len(starts)).tolist()

        def optimum(i: int) -> tuple[float, Matrix, Labels]:
            k, given, moves = starts[i]
            found = quick_optimum(rows, k, self._distinct, given, moves, seeds[i])
            return found.objective, found.centres, found.labels[: len(self._points)]

        improved = set()
        for (k, _, _), found in zip(
            starts, (yield from self._workers.map(cost, optimum, range(len(starts)), self._waiting)), strict=True
        ):
            if k not in best or found[0] < best[k][0] * (1 - 1e-4):
                best[k] = found
                improved.add(k)
        for k in sorted(improved):
            self._record(k, NearestCentre(best[k][1]), best[k][2])
            yield self._waiting

    def _add_by_own_method(self, rows: Rows, k: int) -> Task[None]:
        params = with_effort(self._search.params, "quick")
        task = METHODS[self._search.method].run(rows, k, params, self._rng, self._workers)
        fit: Fit = yield from quietly(task, self._waiting)
        # Only the centres are kept: a mixture's covariances at every K would outweigh the table.
        self._record(k, NearestCentre(fit.assigner.centres, fit.assigner.clusters), fit.labels)
        free = fit.assigner.free_parameters
        if free is not None and fit.objective is not None:
            self._scores[k] = replace(self._scores[k], bic=2 * fit.objective + free * math.log(len(fit.labels)))

    def _record(self, k: int, assigner: NearestCentre, labels: Labels) -> None:
        sse, calinski, davies = spread_scores(self._points, labels, k)
        crowding = float(borders(self._points, labels, k).max())
        self._assigners[k] = assigner
        self._labels[k] = labels
        self._scores[k] = Scores(k, sse * self._count / len(labels), calinski, davies, crowding)

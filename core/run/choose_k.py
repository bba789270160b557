"""Tries a range of Ks, each starting from its neighbours' solutions, and scores them.

benchmarks/judgement.py measures how long this takes, and how often it finds the true K.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.base.overlaps import CLEARLY_STABLE
from core.base.params import Params
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.methods.catalogue import METHODS
from core.engine.methods.method import Method, with_effort
from core.engine.methods.resampling import Resampler
from core.engine.size_limits import SizeLimits
from core.engine.tree import Tree
from core.prepare.recipe import Search
from core.run.baselines import Baselines, draw_baselines
from core.run.borders import DIP_CROWDING, fair_borders, plain_borders
from core.run.coded import coded_columns, variety_within
from core.run.curves import Scores
from core.run.quick_search import Optimum, QuickSearch, draw_seed, load_search
from core.run.recommending import LEAST_VARIETY, MOST_SEGMENTS, SMALLEST_SEGMENT, by_score
from core.run.samples import SampleLimits, size_if_sampled
from core.run.scores import bic, cluster_means, silhouettes, spread_scores
from core.run.sweep import Sweep, SweepUpdate
from core.run.sweep_sample import SUBSAMPLE_ROWS, SweepSample

CHOOSING = Text("Choosing K")

#: Ks up to this are always candidates. Most tables need no more, and each takes longer than the last.
USUAL_HIGHEST_K = 15
#: A K's bend is known only once this many more have been scored.
KS_TO_SEE_A_BEND = 2
#: While the highest Ks look promising, this many more are scored at a time, up to the highest of all.
EXTENSION = 10
HIGHEST_K = 65
#: Where size limits call for more clusters than usual, this many more than that are tried.
MORE_THAN_NEEDED = 4
#: No K is tried that leaves fewer rows than this to a cluster, on average.
FEWEST_ROWS_TO_A_CLUSTER = 3
#: Scores are still rising if the last few Ks hold the best gap statistic, that is more than noise would reach, and
#: their silhouette is at least this share of the best. Looser limits find more large Ks, but spend time on noise.
LAST_FEW = 3
NOTABLE_GAP_STATISTIC = 0.15
NEAR_BEST_SILHOUETTE = 0.85

#: Soft-rime moves for each start on the way up through the Ks, and on the way back, which only mends a poor optimum.
MOVES_UP = 4
MOVES_DOWN = 1
#: Under size limits, each K gets so many starts of its own.
STARTS_WITHIN_LIMITS = 2
#: An optimum takes the place of another only if its SSE is lower by this share, since it must then be scored again.
WORTHWHILE_GAIN = 1e-4
#: Roughly the processor cycles of one search, for each value and cluster.
CYCLES_TO_SEARCH = 30.0
#: A method that the quick search cannot stand in for is run on this many resamples. More would slow its sweep.
OWN_RESAMPLES = 3
#: Before it says that no K is stable, a sweep resamples the best few that came near as the clusters' cards would.
SECOND_LOOKS = 2
WORTH_A_SECOND_LOOK = 0.65
SECOND_LOOK_RESAMPLES = 8
SECOND_LOOK_SAMPLE = SampleLimits(values=300_000, fewest_rows=SUBSAMPLE_ROWS, most_rows=3_000)

#: How far the progress bar is after each stage.
SEARCHED_UP = 0.5
CLUSTERED = 0.7
SILHOUETTES_KNOWN = 0.8
BASELINES_KNOWN = 0.95


def sweep_k(
    points: Matrix,
    search: Search,
    discrete: Sequence[slice] = (),
    tree: Tree | None = None,
    *,
    weights: Vector | None = None,
    limits: SizeLimits | None = None,
) -> Task[Sweep]:
    """Yields a `SweepUpdate` whenever there are more scores to show.

    `discrete` says where the flags and categories lie in the matrix. With the rows' `tree`, it scores its cuts.
    """
    with Workers() as workers:
        return (
            yield from _Sweeper(
                points, search, workers, discrete=discrete, tree=tree, weights=weights, limits=limits
            ).run()
        )


def ks_within(limits: SizeLimits) -> range:
    """The Ks that are worth trying. Where the limits call for many clusters, more are seldom wanted."""
    possible = limits.possible_ks()
    fewest = max(possible.start, min(2, possible[-1]))
    if fewest > HIGHEST_K - MORE_THAN_NEEDED:
        return range(fewest, fewest + 1)
    most = max(USUAL_HIGHEST_K + KS_TO_SEE_A_BEND, fewest + MORE_THAN_NEEDED)
    most = min(most, possible[-1], max(fewest, limits.rows // FEWEST_ROWS_TO_A_CLUSTER))
    return range(fewest, most + 1)


def higher_k_may_be_better(sweep: Sweep) -> bool:
    """Whether the best is at the edge, or the clusters are still getting tighter than noise would."""
    last = sweep.scores[-1]
    # Coded answers score better and better until each combination has a cluster.
    if sweep.auto_k == "segments" and not math.isnan(last.variety):
        has_dips = sweep.curve("crowding")[-LAST_FEW:].min() <= DIP_CROWDING
        if not has_dips or last.variety < LEAST_VARIETY:
            return False
    if max(sweep.recommended, by_score(sweep).ranking[0]) >= last.k - KS_TO_SEE_A_BEND:
        return True
    gap = np.nan_to_num(sweep.curve("gap"))
    silhouette = sweep.curve("silhouette")
    gap_is_rising = gap[-LAST_FEW:].max() >= max(gap.max(), NOTABLE_GAP_STATISTIC)
    silhouette_holds = silhouette[-LAST_FEW:].max() >= NEAR_BEST_SILHOUETTE * silhouette.max()
    return bool(gap_is_rising and silhouette_holds)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Attempt:
    """One search for the lowest SSE."""

    k: int
    #: The centres of a neighbouring K, or None to start afresh.
    start: Matrix | None
    moves: int
    seed: int


class _Sweeper:
    """The state of one sweep."""

    def __init__(
        self,
        points: Matrix,
        search: Search,
        workers: Workers,
        *,
        discrete: Sequence[slice],
        tree: Tree | None,
        weights: Vector | None,
        limits: SizeLimits | None,
    ) -> None:
        self._limits = limits
        self._tree = tree
        self._auto_k = search.auto_k
        # Shapes are counted by their valleys. The scores are those of round clusters, whichever method may follow.
        scored = Search(method="rime") if METHODS[search.method].surveys else search
        self._method = METHODS[scored.method]
        self._params = with_effort(scored.params, "quick")
        self._rng = np.random.default_rng(search.seed)
        self._workers = workers
        self._waiting = Progress(CHOOSING, 0.0)

        self._sample = SweepSample(points, weights)
        self._total = self._sample.total_sse
        self._coded = coded_columns(self._sample.points, discrete)
        self._answers = self._coded.part_of(self._sample.few)

        # All by K. The labels are the sample's.
        self._optima: dict[int, Optimum] = {}
        self._assigners: dict[int, NearestCentre] = {}
        self._labels: dict[int, Labels] = {}
        self._scores: dict[int, Scores] = {}
        #: A method's own clusters, at the Ks that may yet be recommended.
        self._own_assigners: dict[int, Assigner] = {}

    def run(self) -> Task[Sweep]:
        search = yield from quietly(
            load_search(self._sample.points, HIGHEST_K, self._workers, self._sample.weights), self._waiting
        )
        baselines = yield from draw_baselines(
            self._sample.few, highest_k=HIGHEST_K, rng=self._rng, workers=self._workers, waiting=self._waiting
        )
        highest = min(HIGHEST_K, search.distinct, max(2, len(self._sample.points) // FEWEST_ROWS_TO_A_CLUSTER))
        if self._tree:
            highest = min(highest, self._tree.most_clusters)
        ks = range(2, min(highest, USUAL_HIGHEST_K + KS_TO_SEE_A_BEND) + 1)
        if self._limits:
            worth_trying = ks_within(self._limits)
            ks = range(worth_trying.start, min(worth_trying.stop, search.distinct + 1))
        while ks:
            yield from self._add(ks, search, baselines)
            if self._limits or not higher_k_may_be_better(self._sweep()):
                break
            ks = range(ks[-1] + 1, min(highest, ks[-1] + EXTENSION) + 1)
        if self._scores and self._sweep().recommends_segments and not self._limits:
            yield from self._check_stability()
        sweep = replace(self._sweep(), complete=True)
        yield SweepUpdate(CHOOSING, 1.0, sweep, best=self._own_assigners.get(sweep.recommended))
        return sweep

    def _add(self, ks: range, search: QuickSearch, baselines: Baselines) -> Task[None]:
        """Cluster the sample at each of these Ks, and work out all their scores."""
        cost = CYCLES_TO_SEARCH * self._sample.points.size * ks[-1]
        if self._tree:
            yield from self._cluster_by_cutting(ks, self._tree)
        elif self._limits:
            yield from self._cluster_within(self._limits, ks, search, cost)
        elif self._method.minimises_sse:
            yield from self._cluster_by_quick_search(ks, search, cost)
        else:
            yield from self._cluster_by_own_method(ks, search)

        partitions = {k: self._labels[k][self._sample.few_rows] for k in ks}
        row_silhouettes = yield from silhouettes(self._sample.few, list(partitions.values()), self._waiting)
        for k, values in zip(ks, row_silhouettes, strict=True):
            self._scores[k] = replace(self._scores[k], silhouette=float(values.mean()))
        yield self._update(SILHOUETTES_KNOWN)

        against_baselines = yield from baselines.score(partitions, cost, self._waiting)
        for k, scores in against_baselines.items():
            overlaps = scores.overlaps
            self._scores[k] = replace(
                self._scores[k], stability=overlaps.mean, least_stability=overlaps.least, gap=scores.gap
            )
        if self._limits:
            # The baselines' resamples are clustered freely.
            yield from self._resample(ks, self._method, self._params, self._sample.few_rows, OWN_RESAMPLES)
        yield self._update(BASELINES_KNOWN)

    def _check_stability(self) -> Task[None]:
        """The baselines say whether a quick search of few rows finds the clusters again, which may be too harsh."""
        sweep = self._sweep()
        if not self._method.minimises_sse:
            ks = [k for k in self._scores if k <= MOST_SEGMENTS and sweep.at(k).smallest >= SMALLEST_SEGMENT]
            yield from self._resample(ks, self._method, self._params, self._sample.few_rows, OWN_RESAMPLES)
            return
        if sweep.at(sweep.recommended).least_stability >= CLEARLY_STABLE:
            return
        ks = [k for k in sweep.ranking[:SECOND_LOOKS] if sweep.at(k).least_stability >= WORTH_A_SECOND_LOOK]
        rime = METHODS["rime"]
        rows = SECOND_LOOK_SAMPLE.rows_of(self._sample.points, self._sample.weights)
        yield from self._resample(ks, rime, with_effort(rime.params(), "quick"), rows, SECOND_LOOK_RESAMPLES)

    def _resample(self, ks: Sequence[int], method: Method, params: Params, rows: Indices, times: int) -> Task[None]:
        """Work out the least stability of these Ks anew, from these of the sample's rows."""
        points = self._sample.points[rows]
        for k in ks:
            labels = self._labels[k][rows]
            resampler = Resampler(
                points=points,
                labels=labels,
                quotas=self._sample.quotas(self._limits, k, rows) if self._limits else None,
                k=k,
                method=method,
                params=params,
                workers=self._workers,
            )
            overlaps = yield from resampler.overlaps(times, self._rng, self._waiting)
            self._scores[k] = replace(self._scores[k], least_stability=overlaps.least)
            if self._limits:
                self._scores[k] = replace(self._scores[k], stability=overlaps.mean)

    def _cluster_within(self, limits: SizeLimits, ks: range, search: QuickSearch, cost: float) -> Task[None]:
        for k in ks:
            quotas = self._sample.quotas(limits, k)
            seeds = [draw_seed(self._rng) for _ in range(STARTS_WITHIN_LIMITS)]
            optima = yield from self._workers.map(cost, partial(search.optimum_within, k, quotas), seeds, self._waiting)
            best = min(optima, key=lambda optimum: optimum.sse)
            self._record(k, NearestCentre(best.centres), best.labels)
            yield self._update(CLUSTERED * (ks.index(k) + 1) / len(ks))

    def _cluster_by_quick_search(self, ks: range, search: QuickSearch, cost: float) -> Task[None]:
        """All methods that minimise the SSE look for the same clusters, so the quickest search stands in for them."""
        for k in ks:
            below = self._optima[k - 1].centres if k - 1 in self._optima else None
            grown = self._attempt(k, start=below, moves=MOVES_UP)
            fresh = self._attempt(k, start=None, moves=MOVES_UP)
            yield from self._keep_best_of([grown, fresh], search, cost)
            yield self._update(SEARCHED_UP * k / ks[-1])
        shrunk = [self._attempt(k, start=self._optima[k + 1].centres, moves=MOVES_DOWN) for k in ks[:-1]]
        yield from self._keep_best_of(shrunk, search, cost)
        yield self._update(CLUSTERED)

    def _attempt(self, k: int, start: Matrix | None, moves: int) -> _Attempt:
        return _Attempt(k=k, start=start, moves=moves, seed=draw_seed(self._rng))

    def _keep_best_of(self, attempts: Sequence[_Attempt], search: QuickSearch, cost: float) -> Task[None]:
        """Make the attempts side by side, and record those that improve on their K."""

        def make(attempt: _Attempt) -> Optimum:
            return search.optimum(attempt.k, start=attempt.start, moves=attempt.moves, seed=attempt.seed)

        optima = yield from self._workers.map(cost, make, attempts, self._waiting)
        improved = set()
        for attempt, optimum in zip(attempts, optima, strict=True):
            best = self._optima.get(attempt.k)
            if best is None or optimum.sse < best.sse * (1 - WORTHWHILE_GAIN):
                self._optima[attempt.k] = optimum
                improved.add(attempt.k)
        for k in sorted(improved):
            self._record(k, NearestCentre(self._optima[k].centres), self._optima[k].labels)
            yield self._waiting

    def _cluster_by_cutting(self, ks: range, tree: Tree) -> Task[None]:
        """A run that is stopped keeps only the clusters' means, since fitting their borders at every K is slow."""
        leaves = tree.leaves[self._sample.rows]
        for k in ks:
            labels = tree.cut(k).take(leaves)
            self._record(k, NearestCentre(cluster_means(self._sample.points, labels, k)), labels)
            yield self._update(CLUSTERED * k / ks[-1])

    def _cluster_by_own_method(self, ks: range, search: QuickSearch) -> Task[None]:
        for k in ks:
            fitting = self._method.run(search.rows, k, self._params, self._rng, self._workers)
            fit = yield from quietly(fitting, self._waiting)
            # Only the centres are kept: a mixture's covariances at every K would outweigh the table.
            self._record(k, NearestCentre(fit.assigner.centres, fit.assigner.clusters), fit.labels)
            self._own_assigners[k] = fit.assigner
            free_parameters = fit.assigner.free_parameters
            if free_parameters is not None and fit.objective is not None:
                criterion = bic(fit.objective, free_parameters, rows=len(fit.labels))
                self._scores[k] = replace(self._scores[k], bic=criterion)
            self._forget_own_assigners(below=k - KS_TO_SEE_A_BEND)
            yield self._update(CLUSTERED * k / ks[-1])

    def _forget_own_assigners(self, below: int) -> None:
        """Those of segments and of the best K so far stay."""
        recommended = self._sweep().recommended
        for k in range(MOST_SEGMENTS + 1, below):
            if k != recommended:
                self._own_assigners.pop(k, None)

    def _record(self, k: int, assigner: NearestCentre, labels: Labels) -> None:
        """Keep these clusters of the sample as K's, with the scores that are quick to work out."""
        spread = spread_scores(self._sample.points, labels, k, self._sample.weights)
        if self._auto_k == "segments":
            borders = fair_borders(self._sample.fair, labels[self._sample.fair_rows], k, self._coded)
        else:
            borders = plain_borders(self._sample.fair, labels[self._sample.fair_rows], k)
        self._assigners[k] = assigner
        self._labels[k] = labels
        self._scores[k] = Scores(
            k=k,
            sse=self._sample.for_the_table(spread.sse),
            calinski=spread.calinski_harabasz,
            davies=spread.davies_bouldin,
            crowding=borders.worst_crowding,
            certainty=borders.least_certainty,
            smallest=self._sample.smallest_share(labels, k),
            variety=variety_within(self._answers, labels[self._sample.few_rows], k),
        )

    def _sweep(self) -> Sweep:
        return Sweep(
            scores=tuple(self._scores.values()),
            assigners=dict(self._assigners),
            total=self._total,
            sample=size_if_sampled(len(self._sample.points), self._sample.table_rows),
            silhouette_sample=size_if_sampled(len(self._sample.few), self._sample.table_rows),
            auto_k=self._auto_k,
        )

    def _update(self, fraction: float) -> SweepUpdate:
        # The bar does not go back when the range of Ks is extended.
        self._waiting = Progress(CHOOSING, max(fraction, self._waiting.fraction))
        sweep = self._sweep()
        return SweepUpdate(CHOOSING, self._waiting.fraction, sweep, best=self._own_assigners.get(sweep.recommended))

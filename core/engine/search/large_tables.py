"""The K-means search of a table too large to search in full.

It searches a sample. Solutions that the sample cannot tell apart are refined on larger samples, and those that are
left are tried on all rows.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Matrix
from core.base.tasks import Progress, Task, portion
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.descent import Particle
from core.engine.kernels.rows import Rows
from core.engine.passes.loading import load_rows
from core.engine.search.kmeans_moves import KMeansMoves
from core.engine.search.lloyd import Lloyd
from core.engine.search.rime import SEED_BITS, Candidate, Plan, search
from core.engine.search.sampling import sampler_for

#: A sample is worth drawing only from a table of more than this many times its rows.
LEAST_TABLE_TO_SAMPLE = 2
#: Each sample has this many times the rows of the one before. Faster growth draws fewer samples, and takes more
#: solutions into a large one.
SAMPLE_GROWTH = 8
MOST_SAMPLES = 3

#: The rough centres, which only guide the sampling, come from this many random rows, and so many for each cluster.
ROUGH_ROWS = 500
ROUGH_ROWS_PER_CLUSTER = 20

#: Small gains on a sample are noise, so the search's patience is divided by this.
PATIENCE_DIVISOR = 3
#: Two particles are one solution when this share of each cluster's rows stay together. A lower share leaves fewer
#: finalists to try, and can drop the one that would have won.
SAME_CLUSTER_SHARE = 0.9

#: The trials' share of the progress on all rows. The winner's last rounds have the rest.
TRIALS_PROGRESS = 0.5
MOST_FINAL_ROUNDS = 500


class Labelled(Candidate, Protocol):
    @property
    def labels(self) -> Labels: ...


P = TypeVar("P", bound=Labelled)


def search_samples(
    rows: Rows,
    k: int,
    *,
    distinct: Indices,
    first_size: int,
    population: int,
    plan: Plan,
    rng: Generator,
    workers: Workers,
) -> Task[list[Particle]]:
    """The solutions that samples cannot tell apart, best first.

    `distinct` are more than k rows that all differ, and `plan` is for a table of `first_size` rows.
    """
    waiting = Progress(SEARCHING, 0.0)
    rough = yield from rough_centres(rows, k, distinct, rng=rng, workers=workers)
    sampler = yield from sampler_for(rows, rough, always_taken=distinct, workers=workers, waiting=waiting)

    plan = replace(plan, least_work=0, patience=plan.patience // PATIENCE_DIVISOR)
    starts: Sequence[Matrix | None] = [None for _ in range(population)]
    sizes = sample_sizes(first_size, len(rows.points))
    for level, size in enumerate(sizes):
        start, end = level / len(sizes), (level + 1) / len(sizes)
        sample = yield from sampler.draw(size, rng, Progress(SEARCHING, start))
        moves = KMeansMoves(sample, k, len(distinct))
        particles = yield from portion(search(moves, starts, plan, rng=rng, workers=workers), start, end)
        finalists = contenders(particles, size)
        if len(finalists) == 1:
            break
        # The larger samples only refine these.
        starts = [particle.centres for particle in finalists]
        plan = replace(plan, iterations=0)
    return finalists


def refine_best(rows: Rows, finalists: Sequence[Particle], workers: Workers) -> Task[Fit]:
    """Try the finalists on all rows, one after another. The winner runs to the end."""
    winner = Lloyd(rows, finalists[0].centres, workers)
    if len(finalists) > 1:
        yield from winner.trial(to_beat=math.inf, waiting=Progress(SEARCHING, 0.0))
    for place, finalist in enumerate(finalists[1:], 1):
        rival = Lloyd(rows, finalist.centres, workers)
        waiting = Progress(SEARCHING, TRIALS_PROGRESS * place / len(finalists))
        yield from rival.trial(to_beat=winner.estimated_sse, waiting=waiting)
        if rival.estimated_sse < winner.estimated_sse:
            winner = rival
    return (yield from portion(winner.run(MOST_FINAL_ROUNDS, momentum=True), TRIALS_PROGRESS, 1))


def sample_sizes(first_size: int, count: int) -> list[int]:
    """The sizes of the samples that may be drawn from a table of `count` rows."""
    larger = (first_size * SAMPLE_GROWTH**level for level in range(1, MOST_SAMPLES))
    return [first_size, *(size for size in larger if size <= count / LEAST_TABLE_TO_SAMPLE)]


def contenders(best_first: Sequence[P], sample_size: int) -> list[P]:
    """The different solutions that a sample of this size cannot show to be worse than the best."""
    sampling_error = 1 / math.sqrt(sample_size)
    highest_objective = best_first[0].objective * (1 + sampling_error)
    kept: list[P] = []
    for particle in best_first:
        if particle.objective <= highest_objective and not any(_same_solution(particle, other) for other in kept):
            kept.append(particle)
    return kept


def _same_solution(a: Labelled, b: Labelled) -> bool:
    """Whether nearly every sampled row of each of a's clusters is in one and the same cluster of b."""
    k = len(a.centres)
    is_row = a.labels >= 0
    pairs_of_clusters = a.labels[is_row] * k + b.labels[is_row]
    rows_in_both = np.bincount(pairs_of_clusters, minlength=k * k).reshape(k, k)
    return bool((rows_in_both.max(axis=1) >= SAME_CLUSTER_SHARE * rows_in_both.sum(axis=1)).all())


def rough_centres(rows: Rows, k: int, distinct: Indices, rng: Generator, workers: Workers) -> Task[Matrix]:
    """One local optimum of a few random rows."""
    drawn = rng.integers(len(rows.points), size=max(ROUGH_ROWS, ROUGH_ROWS_PER_CLUSTER * k))
    taken = np.concatenate([distinct, drawn])
    few_rows = yield from load_rows(rows.points[taken], workers, rows.weights[taken] if len(rows.weights) else None)
    particle = yield from free_optimum(few_rows, k, rng, workers)
    return particle.centres


def free_optimum(rows: Rows, k: int, rng: Generator, workers: Workers) -> Task[Particle]:
    """One local optimum, with no search."""
    moves = KMeansMoves(rows, k, distinct=k)
    seed = int(rng.integers(2**SEED_BITS))
    started = workers.start(moves.cost, partial(moves.start, None, seed))
    return (yield from workers.collect(started, Progress(SEARCHING, 0.0)))

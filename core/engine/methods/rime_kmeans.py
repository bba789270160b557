"""RIME-Kmeans, the default method: a RIME search for the centres, then K-means on every row.

It departs from the published rules so that moves fit clustering; docs/methods.md says how and what each is worth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix
from core.base.tasks import Progress, Task, portion
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.descent import Particle
from core.engine.kernels.rows import Rows
from core.engine.methods.settings import RimeParams
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.kmeans_moves import KMeansMoves, most_growth
from core.engine.search.lloyd import Lloyd
from core.engine.search.rime import Plan, search
from core.engine.search.sampling import Sampler


@dataclass(frozen=True)
class Effort:
    population: int
    #: The budget, in units of about what ten runs of plain K-means cost scikit-learn.
    work: float
    patience: int
    quorum: float
    #: Rows in the first sample of a large table: at least this many, and this many for each cluster.
    sample: int
    per_cluster: int
    #: Tables up to this size are searched whole. Past it the first sample shrinks towards its least size.
    whole: int
    #: The most solutions that are tried on all rows.
    finalists: int


EFFORTS = {
    "quick": Effort(
        population=3, work=0.1, patience=1, quorum=1.0, sample=2_000, per_cluster=150, whole=8_000, finalists=2
    ),
    "standard": Effort(
        population=8, work=5, patience=7, quorum=0.75, sample=4_000, per_cluster=300, whole=60_000, finalists=8
    ),
    "thorough": Effort(
        population=20, work=50, patience=30, quorum=0.9, sample=30_000, per_cluster=1_500, whole=100_000, finalists=20
    ),
}

#: Each sample of a large table has this many times the rows of the one before.
GROWTH = 8


def plan_for(params: RimeParams, count: int, k: int, columns: int) -> Plan:
    """The budget for searching `count` rows. It counts work rather than time, so that results repeat anywhere."""
    effort = EFFORTS[params.effort]
    unit = 3e7 + 60.0 * count * k * (columns + 20)
    # Past a third of a second the unit grows more slowly, so that K in the hundreds stays usable.
    work = effort.work * min(unit, math.sqrt(unit * 1e9))
    if params.iterations is None:
        return Plan(math.inf, work, work / 10, effort.patience, effort.quorum, params.decay, params.puncture)
    return Plan(params.iterations, math.inf, math.inf, 0, 1.0, params.decay, params.puncture)


def rime_kmeans(rows: Rows, k: int, params: RimeParams, rng: Generator, workers: Workers) -> Task[Fit]:
    effort = EFFORTS[params.effort]
    count, columns = rows.points.shape
    distinct = yield from distinct_rows(rows, k + most_growth(k))
    if k in (1, len(distinct)):
        return (yield from Lloyd(rows, rows.points[distinct[:k]], workers).run(2 if k == 1 else 0))
    beginnings = [None] * (params.population or effort.population)
    size = max(effort.sample, effort.per_cluster * k, effort.whole**3 // count**2)
    if count <= 2 * size:
        moves = KMeansMoves(rows, k, len(distinct))
        task = search(moves, beginnings, plan_for(params, count, k, columns), rng, workers)
        finalists = (yield from portion(task, 0, 0.95))[:1]
        return (yield from portion(Lloyd(rows, finalists[0].centres, workers).run(300), 0.95, 1))
    task = _search_samples(rows, k, size, distinct, beginnings, params, rng, workers)
    finalists = yield from portion(task, 0, 0.7)
    return (yield from portion(_refine_best(rows, finalists[: effort.finalists], workers), 0.7, 1))


def _search_samples(
    rows: Rows,
    k: int,
    size: int,
    distinct: Indices,
    starts: Sequence[Matrix | None],
    params: RimeParams,
    rng: Generator,
    workers: Workers,
) -> Task[list[Particle]]:
    """Search a sample, then larger ones for as long as a sample cannot tell the best solutions apart."""
    count, columns = rows.points.shape
    waiting = Progress(SEARCHING, 0.0)
    few = rows.points[np.concatenate([distinct, rng.integers(count, size=max(500, 20 * k))])]
    rough = KMeansMoves((yield from load_rows(few, workers)), k, len(distinct))
    started = workers.start(rough.cost, rough.start, None, int(rng.integers(2**62)))
    centres = (yield from workers.collect(started, waiting)).centres
    sampler = Sampler(rows, distinct, workers)
    yield from sampler.measure_rows(centres, waiting)

    plan = plan_for(params, size, k, columns)
    # Small gains on a sample are noise, so waiting long for one is not worth it.
    plan = replace(plan, least_work=0, patience=plan.patience // 3)
    levels = [size * GROWTH**level for level in range(3) if level == 0 or size * GROWTH**level <= count / 2]
    for level, size in enumerate(levels):
        marks = level / len(levels), (level + 1) / len(levels)
        sample = yield from sampler.draw(size, rng, Progress(SEARCHING, marks[0]))
        population = yield from portion(
            search(KMeansMoves(sample, k, len(distinct)), starts, plan, rng, workers), *marks
        )
        contenders = _contenders(population, size)
        if len(contenders) == 1:
            break
        starts = [particle.centres for particle in contenders]
        plan = replace(plan, iterations=0)
    return contenders


def _contenders(population: list[Particle], size: int) -> list[Particle]:
    """The different solutions that a sample of this size cannot show to be worse than the best."""
    kept: list[Particle] = []
    for particle in population:
        close = particle.objective <= population[0].objective * (1 + 1 / math.sqrt(size))
        if close and not any(_same_solution(particle, other) for other in kept):
            kept.append(particle)
    return kept


def _same_solution(a: Particle, b: Particle) -> bool:
    """Whether nearly every sampled row of each of a's clusters is in one and the same cluster of b."""
    k = len(a.centres)
    real = a.labels >= 0
    shared = np.bincount(a.labels[real] * k + b.labels[real], minlength=k * k).reshape(k, k)
    return bool((shared.max(axis=1) >= 0.9 * shared.sum(axis=1)).all())


def _refine_best(rows: Rows, finalists: list[Particle], workers: Workers) -> Task[Fit]:
    """Race the finalists on all rows, one after another. The winner runs to the end."""
    winner = Lloyd(rows, finalists[0].centres, workers)
    if len(finalists) > 1:
        yield from winner.race(math.inf, Progress(SEARCHING, 0.0))
        for place, finalist in enumerate(finalists[1:], 1):
            rival = Lloyd(rows, finalist.centres, workers)
            yield from rival.race(winner.estimate, Progress(SEARCHING, 0.5 * place / len(finalists)))
            winner = min(winner, rival, key=lambda run: run.estimate)
    return (yield from portion(winner.run(500, momentum=True), 0.5, 1))

"""RIME-Kmeans under size limits: the same search, in which every particle keeps them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from numpy.random import Generator

from core.base.arrays import Matrix
from core.base.tasks import Progress, Task, portion, relay
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows
from core.engine.limits.moves import LimitedMoves, descent_cost
from core.engine.limits.rounds import Rounds, Solution
from core.engine.limits.settling import settle
from core.engine.methods.efforts import EFFORTS, affordable, plan_for
from core.engine.methods.rime_kmeans import rime_kmeans
from core.engine.methods.settings import RimeParams
from core.engine.passes.loading import distinct_rows
from core.engine.search.large_tables import (
    LEAST_TABLE_TO_SAMPLE,
    SAMPLE_GROWTH,
    contenders,
    free_optimum,
    rough_centres,
)
from core.engine.search.rime import search
from core.engine.search.sampling import sampler_for
from core.engine.size_limits import for_sample, meets

#: How a search under limits differs from a free one of the same effort. Its rounds cost ten times as much, so it makes
#: do with less. These trade time against SSE, and benchmarks/sized.py measures both.
POPULATION_SHARE = 0.6
FINALISTS_SHARE = 0.35
PATIENCE_DIVISOR = 3
#: Its sample has this share of the rows for each cluster.
SAMPLE_SHARE = 0.5
#: A unit of its budget is this many cycles for each row that is searched and each cluster. Small clusters have
#: many more local optima, so each counts as so many rows more.
UNIT_CYCLES = 400
UNIT_ROWS_FOR_A_CLUSTER = 25

#: The search's share of the progress bar. The last rounds have the rest.
SEARCH_PROGRESS = 0.8


class _Problem(NamedTuple):
    rows: Rows
    quotas: Quotas


def rime_within(rows: Rows, k: int, quotas: Quotas, params: RimeParams, rng: Generator, workers: Workers) -> Task[Fit]:
    """Where the clusters that RIME-Kmeans finds without limits meet them, those are the fit."""
    (own_rng,) = rng.spawn(1)
    effort = EFFORTS[params.effort]
    sample_size = max(effort.sample_rows, round(SAMPLE_SHARE * effort.sample_rows_per_cluster * k))
    searched, searched_quotas = yield from _sampled(rows, k, quotas, size=sample_size, rng=own_rng, workers=workers)

    free = yield from free_optimum(searched, k, own_rng, workers)
    if meets(searched_quotas, free.labels[: len(searched.points)], k):
        # Its iterations do not keep the limits, and so are shown only if its clusters do.
        events: list[Progress] = []
        fit = yield from _held_back(rime_kmeans(rows, k, params, rng, workers), events)
        if meets(quotas, fit.labels, k):
            yield from events
            return fit
        first_start = fit.centres
    else:
        first_start = free.centres

    full_unit = UNIT_CYCLES * (len(searched.points) + UNIT_ROWS_FOR_A_CLUSTER * k) * k
    unit = affordable(full_unit)
    # Each particle takes a whole descent to start, so a budget that was cut is spent on fewer.
    population = params.population or max(2, math.ceil(POPULATION_SHARE * effort.population * unit / full_unit))
    starts: list[Matrix | None] = [first_start, *(None for _ in range(population - 1))]
    plan = plan_for(params, budget_unit=unit)
    plan = replace(plan, patience=plan.patience // PATIENCE_DIVISOR, least_work=0)
    searching = search(LimitedMoves(searched, searched_quotas, k), starts, plan, rng=own_rng, workers=workers)
    particles = yield from portion(searching, 0, SEARCH_PROGRESS)
    finalists = contenders(particles, sample_size)[: math.ceil(FINALISTS_SHARE * effort.finalists)]
    best = finalists[0]
    if searched is not rows:
        larger = yield from _sampled(rows, k, quotas, size=SAMPLE_GROWTH * sample_size, rng=own_rng, workers=workers)
        if len(finalists) > 1 or larger.rows is not rows:
            best = yield from _best_of(finalists, larger, workers)
    settling = settle(Rounds(rows, quotas, best.centres, best.prices), rows, quotas, workers)
    return (yield from portion(settling, SEARCH_PROGRESS, 1))


def _held_back(task: Task[Fit], events: list[Progress]) -> Task[Fit]:
    def keep(event: Progress) -> Progress:
        events.append(event)
        return Progress(SEARCHING, 0.0)

    return relay(task, keep)


def _sampled(rows: Rows, k: int, quotas: Quotas, *, size: int, rng: Generator, workers: Workers) -> Task[_Problem]:
    """The table itself, unless it is far larger than such a sample."""
    if len(rows.points) <= LEAST_TABLE_TO_SAMPLE * size:
        return _Problem(rows, quotas)
    waiting = Progress(SEARCHING, 0.0)
    distinct = yield from distinct_rows(rows, k)
    rough = yield from rough_centres(rows, k, distinct, rng=rng, workers=workers)
    sampler = yield from sampler_for(rows, rough, always_taken=distinct, workers=workers, waiting=waiting)
    taken, sample = yield from sampler.draw_with_places(size, rng, waiting)
    stands_for = sample.weights / rows.weights[taken] if len(rows.weights) else sample.weights
    return _Problem(sample, for_sample(quotas, quotas.loads[taken] * stands_for))


def _best_of(finalists: Sequence[Solution], problem: _Problem, workers: Workers) -> Task[Solution]:
    """Of solutions that a smaller sample could not tell apart."""
    cost = descent_cost(problem.rows, len(finalists[0].centres))
    refined: list[Solution] = []
    for finalist in finalists:
        rounds = Rounds(*problem, finalist.centres, finalist.prices)
        to_beat = min((solution.objective for solution in refined), default=math.inf)
        started = workers.start(cost, rounds.descend, to_beat)
        refined.append((yield from workers.collect(started, Progress(SEARCHING, SEARCH_PROGRESS))))
    return min(refined, key=lambda solution: solution.objective)

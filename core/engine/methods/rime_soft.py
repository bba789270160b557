"""Fuzzy c-means and Gaussian mixtures, found by the default method's RIME search with other moves."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.base.tasks import Progress, Task, portion, relay
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.iteration import SEARCHING, Iteration
from core.engine.kernels.rows import Rows
from core.engine.methods.efforts import EFFORTS, plan_for
from core.engine.methods.settings import FuzzyParams, MixtureParams
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.large_tables import LEAST_TABLE_TO_SAMPLE
from core.engine.search.rime import Plan, search
from core.engine.search.soft_moves import SoftMoves
from core.engine.search.soft_rounds import refine_soft

#: How a soft search differs from a K-means search of the same effort. Like those of `efforts.py`, these figures trade
#: time against the chance of missing the best answer.
#: Its one sample is uniform, and has this many times the rows.
SAMPLE_FACTOR = 3
#: It has this many times the particles, and its patience is divided by this.
POPULATION_FACTOR = 1.25
PATIENCE_DIVISOR = 2
#: A unit of its budget is this many cycles, and this many rounds.
UNIT_FIXED_CYCLES = 4e6
UNIT_ROUNDS = 80

#: The search's share of the progress bar. The final rounds have the rest.
SEARCH_PROGRESS = 0.8
MOST_FINAL_ROUNDS = 300

SoftParams = FuzzyParams | MixtureParams


def rime_soft(rows: Rows, k: int, params: SoftParams, rng: Generator, workers: Workers) -> Task[Fit]:
    effort = EFFORTS[params.effort]
    sample_size = SAMPLE_FACTOR * effort.least_sample(k)
    searched = rows
    if len(rows.points) > LEAST_TABLE_TO_SAMPLE * sample_size:
        searched = yield from _uniform_sample(rows, k, sample_size, rng=rng, workers=workers)
    rows_per_searched_row = len(rows.points) / len(searched.points)

    def for_all_rows(event: Progress) -> Progress:
        if searched is rows or not isinstance(event, Iteration) or event.mean is None:
            return event
        objective = event.objective * rows_per_searched_row
        return replace(event, objective=objective, mean=event.mean * rows_per_searched_row, sampled=True)

    moves = _moves_for(params, searched, k)
    yield Progress(SEARCHING, 0.0)
    population = params.population or int(POPULATION_FACTOR * effort.population)
    starts = [None for _ in range(population)]
    searching = search(moves, starts, _plan(params, moves), rng=rng, workers=workers)
    particles = yield from relay(portion(searching, 0, SEARCH_PROGRESS), for_all_rows)
    refining = refine_soft(rows, particles[0].model, max_rounds=MOST_FINAL_ROUNDS, workers=workers)
    return (yield from portion(refining, SEARCH_PROGRESS, 1))


def _uniform_sample(rows: Rows, k: int, size: int, rng: Generator, workers: Workers) -> Task[Rows]:
    """About `size` rows, of which at least k differ."""
    drawn = rng.choice(len(rows.points), size, replace=False)
    distinct = yield from distinct_rows(rows, k)
    return (yield from load_rows(rows.points[np.union1d(drawn, distinct)], workers))


def _moves_for(params: SoftParams, rows: Rows, k: int) -> SoftMoves:
    if isinstance(params, FuzzyParams):
        return SoftMoves(rows, k, depth=0, fuzziness=params.fuzziness)
    depth = len(rows.origin) if params.covariance == "full" else 1
    return SoftMoves(rows, k, depth=depth, fuzziness=0.0)


def _plan(params: SoftParams, moves: SoftMoves) -> Plan:
    plan = plan_for(params, budget_unit=UNIT_FIXED_CYCLES + UNIT_ROUNDS * moves.round_cost)
    return replace(plan, patience=plan.patience // PATIENCE_DIVISOR)

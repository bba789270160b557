"""RIME-Kmeans, the default method: a RIME search for the centres, then K-means on every row.

It departs from the published rules so that moves fit clustering; docs/methods.md says how and what each is worth.
"""

from numpy.random import Generator

from core.base.tasks import Task, portion
from core.base.workers import Workers
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.efforts import EFFORTS, kmeans_budget_unit, plan_for
from core.engine.methods.settings import RimeParams
from core.engine.passes.loading import distinct_rows
from core.engine.search.kmeans_moves import KMeansMoves, most_growth
from core.engine.search.large_tables import LEAST_TABLE_TO_SAMPLE, refine_best, search_samples
from core.engine.search.lloyd import Lloyd
from core.engine.search.rime import search

#: The search's share of the progress bar. After a search of samples, more is left to do on all rows.
SEARCH_PROGRESS = 0.95
SAMPLE_SEARCH_PROGRESS = 0.7
#: The best particle has nearly settled already, so this is only a bound.
MOST_FINAL_ROUNDS = 300


def rime_kmeans(rows: Rows, k: int, params: RimeParams, rng: Generator, workers: Workers) -> Task[Fit]:
    # Soft rime needs a distinct row for each centre that it adds.
    distinct = yield from distinct_rows(rows, k + most_growth(k))
    if k == 1:
        # One round finds the mean, and the second reports that it stays.
        return (yield from Lloyd(rows, rows.points[distinct[:1]], workers).run(max_rounds=2))
    if k == len(distinct):
        # Each distinct row is a cluster.
        return (yield from Lloyd(rows, rows.points[distinct], workers).run(max_rounds=0))

    count, columns = rows.points.shape
    effort = EFFORTS[params.effort]
    population = params.population or effort.population
    sample_size = effort.first_sample(count, k)
    if rows.is_sample or count <= LEAST_TABLE_TO_SAMPLE * sample_size:
        searching = search(
            KMeansMoves(rows, k, len(distinct)),
            starts=[None for _ in range(population)],
            plan=plan_for(params, kmeans_budget_unit(count, k, columns)),
            rng=rng,
            workers=workers,
        )
        best = (yield from portion(searching, 0, SEARCH_PROGRESS))[0]
        refining = Lloyd(rows, best.centres, workers).run(MOST_FINAL_ROUNDS)
        return (yield from portion(refining, SEARCH_PROGRESS, 1))

    searching = search_samples(
        rows,
        k,
        distinct=distinct,
        first_size=sample_size,
        population=population,
        plan=plan_for(params, kmeans_budget_unit(sample_size, k, columns)),
        rng=rng,
        workers=workers,
    )
    finalists = yield from portion(searching, 0, SAMPLE_SEARCH_PROGRESS)
    refining = refine_best(rows, finalists[: effort.finalists], workers)
    return (yield from portion(refining, SAMPLE_SEARCH_PROGRESS, 1))

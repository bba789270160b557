"""Runs a method on a matrix. Input is checked here, once, and the methods trust it."""

from numbers import Integral
from typing import Any

import numpy as np

from core.base.arrays import Matrix
from core.base.errors import UserError
from core.base.params import Params
from core.base.tasks import Task, finish
from core.base.text import Text, plural
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import SoftAssigner
from core.engine.fit import Fit
from core.engine.kernels.rows import Rows
from core.engine.methods.catalogue import method_named, params_for
from core.engine.methods.settings import KMeansParams
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.refining import refine_assigner


def cluster(
    points: Any,
    k: int,
    method: str = "rime",
    effort: str = "standard",
    seed: int = 0,
    threads: int | None = None,
    start: Any = None,
    **settings: Any,
) -> Fit:
    """Cluster the rows of `points`, as they are given, into k clusters.

    `settings` are the method's own, such as `population` or `max_rounds`. With `method="kmeans"`, `start` gives
    the centres to begin from. The result does not depend on `threads`, which is all cores by default.
    Bad input raises `UserError`, a `ValueError`.
    """
    params = params_for(method, {"effort": effort, **settings})
    matrix = _as_matrix(points, "points")
    for name, value, low in (("k", k, 1), ("seed", seed, 0), ("threads", 1 if threads is None else threads, 1)):
        if not isinstance(value, Integral) or value < low:
            raise UserError(Text("{name} must be a whole number, {low} or more.", name=name, low=low))
    if start is None:
        return finish(run_method(matrix, int(k), method, params, int(seed), threads))
    centres = _as_matrix(start, "start")
    if not isinstance(params, KMeansParams):
        raise UserError(Text("A start can only be given to the method “kmeans”."))
    if centres.shape != (k, matrix.shape[1]) or not np.isfinite(centres).all():
        raise UserError(Text("start must hold {k} rows of {n} finite numbers.", k=k, n=matrix.shape[1]))
    return finish(refine(matrix, NearestCentre(centres), params.max_rounds, threads))


def _as_matrix(values: Any, name: str) -> Matrix:
    problem = UserError(Text("{name} must be a table of numbers, with at least one row and one column.", name=name))
    try:
        if np.iscomplexobj(values):
            raise TypeError
        matrix = np.ascontiguousarray(np.ma.filled(np.asanyarray(values, np.float64), np.nan))
    except (TypeError, ValueError):
        raise problem from None
    if matrix.ndim > 2 or not matrix.size:
        raise problem
    return matrix.reshape(len(matrix), -1)


def run_method(points: Matrix, k: int, method: str, params: Params, seed: int, threads: int | None = None) -> Task[Fit]:
    with Workers(threads) as workers:
        rows = yield from _checked_rows(points, k, workers)
        return (yield from method_named(method).run(rows, k, params, np.random.default_rng(seed), workers))


def refine(points: Matrix, start: Assigner, max_rounds: int, threads: int | None = None) -> Task[Fit]:
    """Plain rounds from an assigner's centres. With no rounds, it only labels the rows."""
    with Workers(threads) as workers:
        # A soft cluster that is left without rows is dropped, where any other centre needs a row of its own.
        fewest_distinct = 1 if isinstance(start, SoftAssigner) else len(start.centres)
        rows = yield from _checked_rows(points, fewest_distinct, workers)
        return (yield from refine_assigner(rows, start, max_rounds, workers))


def _checked_rows(points: Matrix, k: int, workers: Workers) -> Task[Rows]:
    rows = yield from load_rows(points, workers)
    distinct = len((yield from distinct_rows(rows, min(k, len(points)))))
    if distinct < k:
        raise UserError(
            plural(
                "There is only {n:,} distinct row, too few for {k:,} clusters. Lower K or use more columns.",
                "There are only {n:,} distinct rows, too few for {k:,} clusters. Lower K or use more columns.",
                distinct,
                k=k,
            )
        )
    return rows

"""Runs a method on a matrix. Its values are checked here, once, and the methods trust them."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.base.arrays import Matrix, Vector
from core.base.errors import UserError
from core.base.params import Params
from core.base.tasks import Progress, Task, relay
from core.base.text import plural
from core.base.weights import relative_weights, unit_of
from core.base.workers import Workers
from core.engine.assigners.assigner import Assigner
from core.engine.assigners.soft import SoftAssigner
from core.engine.choice import Choice
from core.engine.fit import Fit
from core.engine.iteration import Iteration
from core.engine.kernels.rows import Rows, squared_error
from core.engine.limits.settling import refine_within
from core.engine.methods.auto import auto_in
from core.engine.methods.catalogue import check_abilities, method_named
from core.engine.methods.shapes import shapes_in
from core.engine.passes.loading import distinct_rows, load_rows
from core.engine.search.cutting import cut_tree
from core.engine.search.refining import refine_assigner
from core.engine.search.ward_tree import build_tree
from core.engine.shapes.survey import Survey, survey_of
from core.engine.size_limits import SizeLimits
from core.engine.tree import Tree


def run_method(
    points: Matrix,
    k: int,
    method: str,
    params: Params,
    seed: int,
    threads: int | None = None,
    *,
    weights: Vector | None = None,
    limits: SizeLimits | None = None,
) -> Task[Fit]:
    """Run the method of this name, with its own `params`. The result does not depend on `threads`."""
    check_abilities(method, weights=weights is not None, limits=limits is not None)
    chosen = method_named(method)
    choice = None
    if chosen.chooses and (limits or weights is not None):
        choice = Choice("limits" if limits else "weights")
        chosen = method_named(choice.method)
    quotas = limits.quotas(k) if limits else None
    rng = np.random.default_rng(seed)
    with Workers(threads) as workers:
        rows = yield from _checked_rows(points, k, workers, weights)
        fitting = chosen.fit(rows, k, params, rng, workers, quotas)
        fit = yield from _in_own_weights(fitting, rows, weights)
    return replace(fit, choice=choice) if choice else fit


def tree_of(points: Matrix, seed: int) -> Task[Tree]:
    """The tree that `ward` cuts with this seed, for any K that a recipe allows."""
    with Workers() as workers:
        rows = yield from load_rows(points, workers)
        return (yield from build_tree(rows, k=1, rng=np.random.default_rng(seed), workers=workers))


def cut(points: Matrix, tree: Tree, k: int) -> Task[Fit]:
    """What `ward` gives, where the tree of these rows is at hand."""
    with Workers() as workers:
        rows = yield from _checked_rows(points, k, workers)
        return (yield from cut_tree(tree, k, rows, workers))


def survey_for(points: Matrix, seed: int) -> Task[Survey | None]:
    """The survey that `auto` and `shapes` make with this seed."""
    with Workers() as workers:
        return (yield from survey_of(points, np.random.default_rng(seed), workers))


def run_surveyed(points: Matrix, survey: Survey, k: int, *, method: str, params: Any, seed: int) -> Task[Fit]:
    """What `run_method` gives for a method that `surveys`, where the survey of these rows is at hand."""
    run = auto_in if method_named(method).chooses else shapes_in
    with Workers() as workers:
        rows = yield from _checked_rows(points, k, workers)
        return (yield from run(survey, rows, k, params, np.random.default_rng(seed), workers))


def refine(
    points: Matrix,
    start: Assigner,
    max_rounds: int,
    threads: int | None = None,
    *,
    weights: Vector | None = None,
    limits: SizeLimits | None = None,
) -> Task[Fit]:
    """Plain rounds from an assigner's centres. With no rounds, it only labels the rows, but within the limits."""
    with Workers(threads) as workers:
        # A soft cluster or a piece that is left without rows is dropped. Any other centre needs a row of its own.
        fewest_distinct = 1 if isinstance(start, SoftAssigner) or start.has_pieces else len(start.centres)
        rows = yield from _checked_rows(points, fewest_distinct, workers, weights)
        if limits:
            refining = refine_within(rows, start, limits.quotas(start.k), max_rounds=max_rounds, workers=workers)
        else:
            refining = refine_assigner(rows, start, max_rounds=max_rounds, workers=workers)
        return (yield from _in_own_weights(refining, rows, weights))


def _in_own_weights(fitting: Task[Fit], rows: Rows, weights: Vector | None) -> Task[Fit]:
    """The rows have relative weights. Every SSE that comes out is the sum by those that were given."""
    if weights is None:
        return (yield from fitting)
    unit = unit_of(rows.weights, weights)

    def rescaled(event: Progress) -> Progress:
        if not isinstance(event, Iteration):
            return event
        return replace(event, objective=event.objective * unit, mean=event.mean and event.mean * unit)

    fit = yield from relay(fitting, rescaled)
    weighted = rows._replace(weights=np.array(weights))
    return replace(fit, sse=squared_error(weighted, fit.centres, fit.labels, 0, len(rows.tiles)))


def _checked_rows(points: Matrix, k: int, workers: Workers, weights: Vector | None = None) -> Task[Rows]:
    """Rows that are all finite, and of which at least k differ."""
    rows = yield from load_rows(points, workers, relative_weights(weights))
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

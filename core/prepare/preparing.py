"""Fits a table's transform, and makes its matrix."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Indices, Mask, by_source_row
from core.base.errors import UserError
from core.base.tasks import Task
from core.base.text import Text
from core.base.weights import relative_weights
from core.base.workers import CYCLES_WORTH_A_THREAD, Workers
from core.prepare.case_weights import case_weights, size_amounts, weightless_rows
from core.prepare.estimating import with_estimator
from core.prepare.features import Feature, fit_amount, fit_category
from core.prepare.joints.kinds import fit_joints
from core.prepare.leaving_out import IS_A_DROPOUT, left_out
from core.prepare.recipe import Preparation
from core.prepare.roles.stepped import columns_of_origin
from core.prepare.row_order import shuffled_by_value, shuffling_cost
from core.prepare.transform import PREPARING, Prepared, Transform
from core.prepare.values import blank_used_rows, is_amount
from core.table.table import Column, Table

#: Roughly the processor cycles that fitting a column takes for each row. Most go to sorting it.
CYCLES_TO_FIT = 80


def prepare(table: Table, preparation: Preparation, given: Transform | None = None) -> Task[Prepared]:
    """A `given` transform, which is another table's, makes the values. The rows and their order are the same."""
    columns = [table.named[name] for name in preparation.columns]
    if not columns:
        raise UserError(Text("No column is set to Use: choose at least one column of numbers or categories."))
    is_kept = yield from _kept_rows(table, columns, preparation)
    is_weightless = weightless_rows(table, preparation, is_kept)
    kept = np.flatnonzero(is_kept & ~is_weightless)
    transform, sources, rows = yield from _fit_and_order(table, preparation, kept)
    if given:
        transform = given
        sources = yield from given.sources([table.named[name] for name in given.named])

    weights = case_weights(table, preparation, rows)
    amounts = size_amounts(table, preparation, rows)
    transform = yield from with_estimator(transform, preparation, sources, rows, weights)
    points = yield from transform.matrix(sources, rows)
    return Prepared(transform, rows, points, weights=weights, amounts=amounts, weightless=np.flatnonzero(is_weightless))


def _fit_and_order(
    table: Table, preparation: Preparation, kept: Indices
) -> Task[tuple[Transform, list[np.ndarray], Indices]]:
    """The transform, the values that its features are made from, and the kept rows in the matrix's order."""
    columns = [table.named[name] for name in preparation.columns]
    weights = relative_weights(case_weights(table, preparation, kept))
    # A slice spares every column a copy.
    fitted_rows = slice(None) if len(kept) == table.rows else kept

    measures = columns_of_origin(table, "measure")
    counts_blanks = preparation.blanks == "fill"
    joints = fit_joints(table, preparation, fitted_rows, weights)
    joined = {name for joint in joints for name in joint.names}

    def fit(column: Column) -> Feature:
        choice = replace(preparation.columns[column.name], weight=preparation.weights[column.name])
        if not is_amount(column, choice):
            return fit_category(column, fitted_rows, choice, counts_blanks=counts_blanks, weights=weights)
        limit = preparation.limit_of(choice)
        is_net = column.name in measures
        scale = "none" if column.name in joined else preparation.column_scale
        return fit_amount(
            column,
            fitted_rows,
            scale=scale,
            choice=choice,
            limit=limit,
            is_net=is_net,
            counts_blanks=counts_blanks,
            weights=weights,
        )

    with Workers() as workers:
        cost = CYCLES_WORTH_A_THREAD + CYCLES_TO_FIT * len(kept)
        features = yield from workers.map(cost, fit, columns, waiting=PREPARING)
        transform = Transform(tuple(features), joints)
        sources = yield from transform.sources(columns)
        # Rows that differ only in their weights must not stay in the file's order either.
        keys = sources if weights is None else [*sources, by_source_row(weights, kept, table.rows, absent=0)]
        shuffling = workers.start(shuffling_cost(keys, kept), shuffled_by_value, keys, kept)
        rows = yield from workers.collect(shuffling, PREPARING)
    return transform, sources, rows


def _kept_rows(table: Table, columns: Sequence[Column], preparation: Preparation) -> Task[Mask]:
    kept = np.ones(table.rows, bool)
    reasons = left_out(table, preparation)
    for rows in reasons.values():
        kept[np.asarray(rows, int)] = False
    if len(reasons[IS_A_DROPOUT]) == table.rows:
        raise UserError(Text("Every row has more than half of the questions unanswered: use fewer columns."))
    if not kept.any():
        raise UserError(Text("Every row is hidden or left out, so none is left to cluster."))
    if preparation.blanks == "drop":
        for column in columns:
            kept &= ~blank_used_rows(column, preparation)
            yield PREPARING
    if not kept.any():
        raise UserError(Text("Every row has a blank, so none is left: fill the blanks, or use fewer columns."))
    return kept

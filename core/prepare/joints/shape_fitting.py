"""Fits a `Shape` to each series of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.base.errors import UserError
from core.base.text import Text
from core.prepare.joints.joint import Joint
from core.prepare.joints.shape import Shape, departures_of
from core.prepare.recipe import Preparation
from core.prepare.series.finding import find_series, is_plain_number
from core.prepare.series.runs import FEWEST_PERIODS
from core.prepare.values import amounts_under
from core.table.table import Table

#: A row of counts is thin below this mean, at which most of its periods are zero, unless it adds up to this total.
_THIN_LEVEL = 0.5
_ENOUGH_COUNTED = 20
#: Blanks are filled by what is usual, which is found from the filled rows. So many rounds settle both.
_ROUNDS_WITH_BLANKS = 4
#: No period is taken to be usually lower than this, or one value in it would set its row's level sky-high.
_LEAST_USUAL = 0.02
#: Where all rows are flat to within this share, what little they differ by is not enlarged further.
_LEAST_SWING = 0.01
#: The fitted figures keep this many decimals. Then neither the order of the rows nor any one row shows in them.
_USUAL_DECIMALS = 2
_SWING_DECIMALS = 3
#: Rows are taken in blocks of about this many values, which bounds the memory.
_VALUES_IN_A_BLOCK = 400_000


def fit_shapes(table: Table, preparation: Preparation, rows: Indices | slice, weights: Vector | None) -> list[Joint]:
    if preparation.scale != "shape":
        return []
    taken = np.arange(table.rows)[rows]
    cases = np.ones(len(taken)) if weights is None else weights
    shapes: list[Joint] = []
    for names in _columns_of_each_series(table, preparation):
        columns = [amounts_under(table.named[name], preparation.columns[name]) for name in names]
        shapes.append(_fit(names, columns, taken, cases))
    return shapes


def _columns_of_each_series(table: Table, preparation: Preparation) -> list[tuple[str, ...]]:
    """Where no names say so, the user has: the used numbers are one series, in the table's order."""
    if found := find_series(table, preparation.columns):
        return [series.columns for series in found]
    numbers = tuple(name for name, choice in preparation.columns.items() if is_plain_number(table.named[name], choice))
    if len(numbers) < FEWEST_PERIODS:
        raise UserError(
            Text(
                "Grouping by shape needs at least three number columns that are periods, such as weeks or months: "
                "use more columns, or choose another scaling."
            )
        )
    return [numbers]


def _fit(names: tuple[str, ...], columns: Sequence[Vector], rows: Indices, cases: Vector) -> Shape:
    has_blanks = False
    are_counts = True
    for block, _ in _blocks(columns, rows, cases):
        is_blank = np.isnan(block)
        has_blanks = has_blanks or bool(is_blank.any())
        are_counts = are_counts and bool((is_blank | (block == np.abs(np.rint(block)))).all())
    thin_level = min(_THIN_LEVEL, _ENOUGH_COUNTED / len(names)) if are_counts else 0.0

    shape = Shape(names=names, usual=(1.0,) * len(names), thin_level=thin_level, swing=1.0)
    for _ in range(_ROUNDS_WITH_BLANKS if has_blanks else 1):
        shape = replace(shape, usual=_usual(shape, columns, rows, cases))
    return replace(shape, swing=_swing(shape, columns, rows, cases))


def _usual(shape: Shape, columns: Sequence[Vector], rows: Indices, cases: Vector) -> tuple[float, ...]:
    totals = np.zeros(len(columns))
    weights = np.zeros(len(columns))
    for block, own_cases in _blocks(columns, rows, cases):
        multiples, fullness = shape.levelled(block)
        counted = ~np.isnan(block) * (fullness * own_cases)[:, None]
        totals += (np.abs(multiples) * counted).sum(axis=0)
        weights += counted.sum(axis=0)
    usual = np.divide(totals, weights, out=np.ones(len(columns)), where=weights > 0)
    return tuple(np.maximum(usual / usual.mean(), _LEAST_USUAL).round(_USUAL_DECIMALS).tolist())


def _swing(shape: Shape, columns: Sequence[Vector], rows: Indices, cases: Vector) -> float:
    totals = np.zeros(len(columns))
    squares = np.zeros(len(columns))
    for block, own_cases in _blocks(columns, rows, cases):
        departures = departures_of(shape.levelled(block))
        totals += own_cases @ departures
        squares += own_cases @ (departures * departures)
    variance = float(np.mean(squares / cases.sum() - (totals / cases.sum()) ** 2))
    return round(max(variance, _LEAST_SWING**2) ** 0.5, _SWING_DECIMALS)


def _blocks(columns: Sequence[Vector], rows: Indices, cases: Vector) -> Iterator[tuple[Matrix, Vector]]:
    """Each is rows × periods, and comes with those rows' case weights."""
    block_rows = 1 + _VALUES_IN_A_BLOCK // len(columns)
    for first in range(0, len(rows), block_rows):
        taken = rows[first : first + block_rows]
        yield np.array([column.take(taken) for column in columns]).T, cases[first : first + block_rows]

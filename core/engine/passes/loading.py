"""Turns a matrix into the `Rows` that kernels work on, and finds those that differ."""

import math

import numpy as np

from core.base.arrays import Indices, Matrix, Vector, spaced
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows, find_distinct, pack_tiles
from core.engine.passes.blocks import Span, aligned_singles, cut_into_blocks

STARTING = Progress(Text("Starting"), 0.0)

#: The origin is the median of this many rows. It need only lie amid the rows, so more would be wasted.
ORIGIN_ROWS = 63
#: A larger sum of squares is refused, because the sums that methods take could overflow float64.
LARGEST_TOTAL = 1e290
#: Tiles are rescaled, which takes a second pass, only when the squares come near the ends of float32's range.
LARGEST_UNSCALED_TOTAL = 1e30
SMALLEST_UNSCALED_SQUARE = 1e-12

#: Packing costs this many cycles for each value, and a row itself counts as so many values more.
PACKING_CYCLES = 3
PACKING_EXTRA_VALUES = 2
#: About how many values are compared, in looking for distinct rows, between two chances to stop.
COMPARISONS_BETWEEN_PAUSES = 20_000_000


def load_rows(points: Matrix, workers: Workers, weights: Vector | None = None, is_sample: bool = False) -> Task[Rows]:
    """Pack a C-ordered float64 matrix. This is the one pass that sees every value, so it also checks them.

    No weight may be below 1, as none of `relative_weights` is.
    """
    count, columns = points.shape
    # Read-only and writable arrays would each compile a copy of every kernel.
    points = points.view()
    points.flags.writeable = False
    rows = Rows(
        points=points,
        weights=np.empty(0) if weights is None else weights,
        is_sample=is_sample,
        tiles=aligned_singles(math.ceil(count / LANES), columns, LANES),
        origin=_rough_median(points),
        scale=1.0,
        total=0.0,
        halt=workers.halt,
    )
    total = yield from _fill_tiles(rows, workers)
    # Written so that a total of NaN is refused too.
    if not total < LARGEST_TOTAL:
        raise _bad_value(points)
    if total > LARGEST_UNSCALED_TOTAL or 0 < total < SMALLEST_UNSCALED_SQUARE * count:
        rows = rows._replace(scale=_scale_for(total / count))
        yield from _fill_tiles(rows, workers)
    return rows._replace(total=total)


def distinct_rows(rows: Rows, most: int) -> Task[Indices]:
    """The first rows that all differ from each other: `most` of them, or as many as there are."""
    count, columns = rows.points.shape
    distinct = np.empty(most, np.int64)
    found = 0
    rows_at_once = 1 + COMPARISONS_BETWEEN_PAUSES // (most + columns)
    for first_row in range(0, count, rows_at_once):
        if first_row:
            yield STARTING
        end_row = min(first_row + rows_at_once, count)
        found = find_distinct(rows.points, distinct, count=found, first_row=first_row, end_row=end_row)
        if found == most:
            break
    return distinct[:found]


def _rough_median(points: Matrix) -> Vector:
    some_rows = points[spaced(len(points), ORIGIN_ROWS)]
    return np.sort(some_rows, axis=0)[len(some_rows) // 2].copy()


def _scale_for(mean_square: float) -> float:
    """The power of two that brings the mean square near to 1. Multiplying by it rounds nothing."""
    _, exponent = math.frexp(mean_square)
    return 2.0 ** -(exponent // 2)


def _fill_tiles(rows: Rows, workers: Workers) -> Task[float]:
    """Returns the weighted sum of squares about the origin."""
    cost = PACKING_CYCLES * LANES * (len(rows.origin) + PACKING_EXTRA_VALUES)
    blocks = cut_into_blocks(len(rows.tiles), cost)
    origin = rows.origin[None]

    def pack_block(span: Span) -> float:
        return pack_tiles(rows, origin, *span)

    totals = yield from workers.map(blocks.cost_each, pack_block, blocks.spans, waiting=STARTING)
    return sum(totals)


def _bad_value(points: Matrix) -> UserError:
    is_bad = ~np.isfinite(points)
    if not is_bad.any():
        return UserError(Text("The values are too large to square. Scale them to below 1e140."))
    row, column = divmod(int(is_bad.argmax()), points.shape[1])
    return UserError(
        Text(
            "points[{row}, {column}] is {value}. Fill in or remove values that are missing or infinite.",
            row=row,
            column=column,
            value=points[row, column],
        )
    )

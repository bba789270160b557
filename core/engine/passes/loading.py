"""Turns a matrix into the `Rows` that kernels work on, and splits those into blocks for the cores."""

import math
from itertools import pairwise

import numpy as np

from core.base.arrays import Indices, Matrix, Singles, Vector, spaced
from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows, find_distinct, pack

STARTING = Progress(Text("Starting"), 0.0)


def aligned(*shape: int) -> Singles:
    """An uninitialised float32 array that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    raw = np.empty(size + LANES, np.float32)
    skip = -raw.__array_interface__["data"][0] % 64 // 4
    return raw[skip : skip + size].reshape(shape)


def block_edges(tiles: int, cycles_per_tile: float) -> Indices:
    """Cut the tiles into blocks. The cuts depend on the work alone, so sums come out the same on any machine."""
    cycles = tiles * cycles_per_tile
    count = min(tiles, int(max(min(cycles // 1e6 * 2, 16), cycles // 1e8, 1)))
    return np.arange(count + 1) * tiles // count


def load_rows(points: Matrix, workers: Workers, weights: Vector | None = None) -> Task[Rows]:
    """Pack a C-ordered float64 matrix. This is the one pass that sees every value, so it also checks them."""
    count, columns = points.shape
    # Read-only and writable arrays would each compile a copy of every kernel.
    points = points.view()
    points.flags.writeable = False
    few = points[spaced(count, 63)]
    origin = np.sort(few, axis=0)[len(few) // 2].copy()
    tiles = aligned(-(-count // LANES), columns, LANES)
    rows = Rows(points, np.empty(0) if weights is None else weights, tiles, origin, 1.0, 0.0, workers.halt)
    total = yield from _pack(rows, workers)
    if not total < 1e290:
        raise _bad_value(points)
    if total > 1e30 or 0 < total < 1e-12 * count:
        rows = rows._replace(scale=2.0 ** -(math.frexp(total / count)[1] // 2))
        yield from _pack(rows, workers)
    return rows._replace(total=total)


def _pack(rows: Rows, workers: Workers) -> Task[float]:
    cost = 3 * LANES * (len(rows.origin) + 2)
    blocks = list(pairwise(block_edges(len(rows.tiles), cost).tolist()))
    origin = rows.origin[None]
    totals = yield from workers.map(cost * blocks[0][1], lambda block: pack(rows, origin, *block), blocks, STARTING)
    return sum(totals)


def _bad_value(points: Matrix) -> UserError:
    bad = ~np.isfinite(points)
    if not bad.any():
        return UserError(Text("The values are too large to square. Scale them to below 1e140."))
    row, column = divmod(int(bad.argmax()), points.shape[1])
    return UserError(
        Text(
            "points[{row}, {column}] is {value}. Fill in or remove values that are missing or infinite.",
            row=row,
            column=column,
            value=points[row, column],
        )
    )


def distinct_rows(rows: Rows, most: int) -> Task[Indices]:
    """The first rows that all differ from each other: `most` of them, or as many as there are."""
    found, count = np.empty(most, np.int64), 0
    chunk = 1 + 20_000_000 // (most + len(rows.origin))
    for first in range(0, len(rows.points), chunk):
        if first:
            yield STARTING
        count = find_distinct(rows.points, found, count, first, min(first + chunk, len(rows.points)))
        if count == most:
            break
    return found[:count]

"""The rows as kernels see them: exact values, and a float32 copy in tiles of sixteen for fast scoring."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.arrays import Indices, Labels, Matrix, Singles, Vector
from core.engine.kernels.compiler import inlined, lean_kernel
from core.engine.kernels.lanes import LANES


class Rows(NamedTuple):
    points: Matrix
    #: How many rows of the table each row stands for, at least 1. Empty when each stands for itself.
    weights: Vector
    #: tiles[t, column, lane] is (points[t * LANES + lane, column] - origin[column]) * scale.
    tiles: Singles
    origin: Vector
    scale: float
    #: The weighted sum of squares about the origin.
    total: float
    #: Set to 1 from another thread to make long kernels return early, with a useless answer.
    halt: NDArray[np.uint8]


@inlined
def weight_of(rows: Rows, row: int) -> float:
    return rows.weights[row] if len(rows.weights) else 1.0


@inlined
def distance(a: Matrix, i: int, b: Matrix, j: int) -> float:
    """The exact squared distance from a[i] to b[j], summed in a fixed order in four independent chains."""
    columns = a.shape[1]
    s0 = s1 = s2 = s3 = 0.0
    x, y = a[i], b[j]
    for quad in range(columns // 4):
        c = np.uint64(4 * quad)
        d0, d1 = x[c] - y[c], x[c + np.uint64(1)] - y[c + np.uint64(1)]
        d2, d3 = x[c + np.uint64(2)] - y[c + np.uint64(2)], x[c + np.uint64(3)] - y[c + np.uint64(3)]
        s0, s1, s2, s3 = s0 + d0 * d0, s1 + d1 * d1, s2 + d2 * d2, s3 + d3 * d3
    for rest in range(columns % 4):
        d0 = x[np.uint64(columns - 1 - rest)] - y[np.uint64(columns - 1 - rest)]
        s0 += d0 * d0
    return (s0 + s1) + (s2 + s3)


@inlined
def pack_row(rows: Rows, row: int, tiles: Singles, tile: int, lane: int) -> None:
    source, target = rows.points[row], tiles[tile]
    for column in range(len(source)):
        target[column, np.uint64(lane)] = (source[column] - rows.origin[column]) * rows.scale


@lean_kernel
def pack(rows: Rows, origin: Matrix, first: int, last: int) -> float:
    """Fill a range of tiles, and return its rows' sum of squares about origin[0]. Spare lanes hold zero."""
    total = 0.0
    for row in range(first * LANES, last * LANES):
        if row < len(rows.points):
            pack_row(rows, row, rows.tiles, row // LANES, row % LANES)
            total += weight_of(rows, row) * distance(rows.points, row, origin, 0)
        else:
            for column in range(rows.tiles.shape[1]):
                rows.tiles[row // LANES, column, row % LANES] = 0.0
    return total


@lean_kernel
def find_distinct(points: Matrix, found: Indices, count: int, first: int, last: int) -> int:
    """Add rows of a range that differ from those in found[:count], until it is full. Returns the new count."""
    for row in range(first, last):
        if count == len(found):
            break
        for known in range(count):
            column = 0
            while column < points.shape[1] and points[row, column] == points[found[known], column]:
                column += 1
            if column == points.shape[1]:
                break
        else:
            found[count] = row
            count += 1
    return count


@lean_kernel
def squared_error(rows: Rows, centres: Matrix, labels: Labels, first: int, last: int) -> float:
    """The exact SSE of a range of tiles."""
    total = 0.0
    for row in range(first * LANES, min(last * LANES, len(rows.points))):
        total += weight_of(rows, row) * distance(rows.points, row, centres, labels[row])
    return total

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
    #: Whether the rows were drawn from a larger table, so that a single one of them matters little.
    is_sample: bool
    #: tiles[t, column, lane] is (points[t * LANES + lane, column] - origin[column]) * scale.
    tiles: Singles
    #: A point amid the rows. Measuring from it keeps float32's few digits for what differs between rows.
    origin: Vector
    #: A power of two that keeps squared distances within float32's range.
    scale: float
    #: The weighted sum of squares about the origin.
    total: float
    #: Set to 1 from another thread to make long kernels return early, with a useless answer.
    halt: NDArray[np.uint8]


@inlined
def weight_of(rows: Rows, row: int) -> float:
    return rows.weights[row] if len(rows.weights) else 1.0


@inlined
def squared_distance(a: Matrix, i: int, b: Matrix, j: int) -> float:
    """From a[i] to b[j], exactly. Four sums that do not wait for each other are added up in a fixed order."""
    columns = a.shape[1]
    sum0 = sum1 = sum2 = sum3 = 0.0
    x = a[i]
    y = b[j]
    # An unsigned index spares numba its test for a negative one.
    for four_columns in range(columns // 4):
        column = np.uint64(4 * four_columns)
        offset0 = x[column] - y[column]
        offset1 = x[column + np.uint64(1)] - y[column + np.uint64(1)]
        offset2 = x[column + np.uint64(2)] - y[column + np.uint64(2)]
        offset3 = x[column + np.uint64(3)] - y[column + np.uint64(3)]
        sum0 += offset0 * offset0
        sum1 += offset1 * offset1
        sum2 += offset2 * offset2
        sum3 += offset3 * offset3
    for from_end in range(columns % 4):
        column = np.uint64(columns - 1 - from_end)
        offset0 = x[column] - y[column]
        sum0 += offset0 * offset0
    return (sum0 + sum1) + (sum2 + sum3)


@inlined
def copy_rows(source: Matrix, target: Matrix, count: int) -> None:
    """`target[:count] = source[:count]`, in a fraction of the time that it takes to compile."""
    for row in range(count):
        for column in range(source.shape[1]):
            target[row, column] = source[row, column]


@inlined
def pack_row(rows: Rows, row: int, tiles: Singles, tile: int, lane: int) -> None:
    """Write one row into one lane of a tile."""
    source = rows.points[row]
    target = tiles[tile]
    for column in range(len(source)):
        target[column, np.uint64(lane)] = (source[column] - rows.origin[column]) * rows.scale


@lean_kernel
def pack_tiles(rows: Rows, origin: Matrix, first_tile: int, end_tile: int) -> float:
    """Fill a range of tiles, and return its rows' sum of squares about origin[0]. Spare lanes hold zero."""
    total = 0.0
    for row in range(first_tile * LANES, end_tile * LANES):
        if row < len(rows.points):
            pack_row(rows, row, rows.tiles, row // LANES, row % LANES)
            total += weight_of(rows, row) * squared_distance(rows.points, row, origin, 0)
        else:
            for column in range(rows.tiles.shape[1]):
                rows.tiles[row // LANES, column, row % LANES] = 0.0
    return total


@lean_kernel
def find_distinct(points: Matrix, distinct: Indices, count: int, first_row: int, end_row: int) -> int:
    """Add the rows of a range that differ from those in distinct[:count], until it is full. Returns the new count."""
    columns = points.shape[1]
    for row in range(first_row, end_row):
        if count == len(distinct):
            break
        for known in range(count):
            matching = 0
            while matching < columns and points[row, matching] == points[distinct[known], matching]:
                matching += 1
            if matching == columns:
                break
        else:
            distinct[count] = row
            count += 1
    return count


@lean_kernel
def squared_error(rows: Rows, centres: Matrix, labels: Labels, first_tile: int, end_tile: int) -> float:
    """The exact SSE of a range of tiles."""
    total = 0.0
    for row in range(first_tile * LANES, min(end_tile * LANES, len(rows.points))):
        total += weight_of(rows, row) * squared_distance(rows.points, row, centres, labels[row])
    return total


@lean_kernel
def add_to_sums(rows: Rows, labels: Labels, sums: Matrix) -> None:
    """Add each row's offset from the origin to its cluster's line, and its weight to the end of that line."""
    columns = rows.points.shape[1]
    for row in range(len(rows.points)):
        weight = weight_of(rows, row)
        cluster_sums = sums[labels[row]]
        for column in range(columns):
            cluster_sums[column] += weight * (rows.points[row, column] - rows.origin[column])
        cluster_sums[columns] += weight

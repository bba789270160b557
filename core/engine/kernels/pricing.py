"""Holds rows against centres that have prices. A row's cost in a cluster is its squared distance plus the price."""

import numpy as np

from core.base.arrays import Labels, Matrix, Singles, Vector
from core.engine.kernels.compiler import helper, inlined, kernel
from core.engine.kernels.lanes import LANES, broadcast, load, multiply_add, store
from core.engine.kernels.rows import Rows
from core.engine.kernels.scoring import (
    GROUP_SIZE,
    LEAST_SQUARED_LENGTH,
    ROUNDING,
    pack_centres,
    room_for_centres,
    two_nearest,
)

#: Packing a row and a centre, and adding a price, round a cost by at most this many times `ROUNDING`. Each column
#: adds one more.
COST_ROUNDINGS = 16


@inlined
def distances_to_all(values: Vector, by_column: Matrix, distances: Vector) -> None:
    """Write one row's squared distance to every centre. `by_column` has a line for each column."""
    for centre in range(len(distances)):
        distances[centre] = 0.0
    for column in range(len(values)):
        value = values[column]
        line = by_column[column]
        for centre in range(len(distances)):
            offset = value - line[centre]
            distances[centre] += offset * offset


@inlined
def _cheapest(distances: Vector, prices: Vector) -> int:
    """Of equally cheap centres, the first."""
    cheapest = 0
    least = np.inf
    for centre in range(len(distances)):
        if distances[centre] + prices[centre] < least:
            cheapest = centre
            least = distances[centre] + prices[centre]
    return cheapest


@helper
def cheapest_with_gaps(rows: Rows, centres: Matrix, by_column: Matrix, prices: Vector) -> tuple[Labels, Vector]:
    """Each row's cheapest centre, exactly, and by how much at least any other costs more.

    Rows are scored in float32, with every cost lowered by the worst that rounding can do.
    """
    k, columns = centres.shape
    unit = rows.scale**2
    error = (columns + COST_ROUNDINGS) * ROUNDING
    packed = room_for_centres(k, columns)
    pack_centres(rows, centres, packed)
    for centre in range(k):
        packed[centre // GROUP_SIZE, columns, centre % GROUP_SIZE] = 1 - error
        packed[centre // GROUP_SIZE, columns + 1, centre % GROUP_SIZE] = (
            prices[centre] - error * abs(prices[centre])
        ) * unit

    padded = len(rows.tiles) * LANES
    labels = np.empty(padded, np.int32)
    rough_gaps = np.empty(padded, np.float32)
    for tile in range(len(rows.tiles)):
        tile_labels, cheapest, second = two_nearest(rows.tiles[tile], packed)
        squared_length = broadcast(LEAST_SQUARED_LENGTH)
        for column in range(columns):
            values = load(rows.tiles[tile], column * LANES)
            squared_length = multiply_add(values, values, squared_length)
        store(labels, tile * LANES, tile_labels)
        store(
            rough_gaps,
            tile * LANES,
            second - cheapest - (squared_length + squared_length + cheapest) * broadcast(4 * error),
        )

    gaps = np.empty(len(rows.points))
    distances = np.empty(k)
    for row in range(len(gaps)):
        gap = rough_gaps[row] / unit - 8 * error * abs(prices[labels[row]])
        # Written so that a gap of NaN, from a cost that overflowed, is worked out again too.
        if not 0 < gap < np.inf:
            gap = 0.0
            distances_to_all(rows.points[row], by_column, distances)
            labels[row] = _cheapest(distances, prices)
        gaps[row] = gap
    return labels, gaps


@kernel
def label_by_price(
    points: Matrix,
    by_column: Matrix,
    prices: Vector,
    clusters: Labels,
    cheapest: Labels,
    distance: Vector,
    margin: Singles,
) -> None:
    """Write each row's cheapest centre, its distance to that, and its margin. `clusters` has that of each centre.

    The margin is the one that the row would have without prices, if the next cluster were as much farther as it is
    dearer.
    """
    distances = np.empty(len(prices))
    for row in range(len(points)):
        distances_to_all(points[row], by_column, distances)
        own = _cheapest(distances, prices)
        rival = np.inf
        for centre in range(len(prices)):
            if clusters[centre] != clusters[own]:
                rival = min(rival, distances[centre] + prices[centre] - prices[own])
        cheapest[row] = own
        distance[row] = np.sqrt(distances[own])
        margin[row] = 1 - np.sqrt(distances[own] / rival) if rival > distances[own] else 0.0


@kernel
def cheapest_moves(points: Matrix, by_column: Matrix, labels: Labels, loads: Vector, costs: Matrix) -> None:
    """Lower costs[a, b] to the least by which a squared distance grows if a row with a load goes from a to b."""
    distances = np.empty(len(costs))
    for row in range(len(points)):
        if loads[row] > 0:
            distances_to_all(points[row], by_column, distances)
            own = distances[labels[row]]
            line = costs[labels[row]]
            for centre in range(len(line)):
                cost = distances[centre] - own
                line[centre] = cost if cost < line[centre] else line[centre]

"""Scores a tile of sixteen rows against every centre, in float32.

The centres are packed first: put in the tiles' units, in groups of four that are scored side by side.
"""

import numpy as np

from core.base.arrays import Labels, Matrix, Singles
from core.engine.kernels.compiler import helper, inlined, kernel
from core.engine.kernels.lanes import (
    LANES,
    Lanes,
    broadcast,
    if_less,
    load,
    maximum,
    minimum,
    multiply_add,
    prefetch,
    sqrt,
    store,
)
from core.engine.kernels.rows import Rows

#: Centres in a group. `_add_column` spells out one line for each.
GROUP_SIZE = 4

#: The relative rounding error of float32.
ROUNDING = 2.0**-24
#: The slack's allowances for rounding. Larger ones send more rows to be worked out in float64, and ones that are too
#: small would let a wrong label through. A distance may be off by this many roundings, and one more for two columns.
DISTANCE_ROUNDINGS = 8
#: Packing moves a row and its centres by up to this many roundings of the row's distance from the origin.
PACKING_ROUNDINGS = 5
#: A row counts as at least this far from the origin, squared, which allows for squares too small for float32.
LEAST_SQUARED_LENGTH = 1e-25
#: About the smallest float32 that has all its digits. It stands in for 0 as a divisor.
SMALLEST_DIVISOR = 1e-37

#: For each row of a tile, its squared distance to each centre of a group.
GroupDistances = tuple[Lanes, Lanes, Lanes, Lanes]
#: For each row of a tile: its nearest centre, the squared distance to that, and the one to the next nearest.
Ranking = tuple[Lanes, Lanes, Lanes]


@helper
def room_for_centres(k: int, columns: int) -> Singles:
    """An array for `pack_centres` to fill."""
    groups = (k + GROUP_SIZE - 1) // GROUP_SIZE
    return np.empty((groups, columns + 2, GROUP_SIZE), np.float32)


@inlined
def pack_centres(rows: Rows, centres: Matrix, packed: Singles) -> None:
    """Write packed[group, column, member]. The spare members of the last group lie at infinity.

    After a centre's columns come a factor for its squared distances, which starts as 1, and a price that is added to
    them, which starts as 0.
    """
    k, columns = centres.shape
    for centre in range(GROUP_SIZE * len(packed)):
        group = centre // GROUP_SIZE
        member = centre % GROUP_SIZE
        for column in range(columns):
            if centre < k:
                packed[group, column, member] = (centres[centre, column] - rows.origin[column]) * rows.scale
            else:
                packed[group, column, member] = np.inf
        packed[group, columns, member] = 1.0
        packed[group, columns + 1, member] = 0.0


@inlined
def _add_column(values: Lanes, group: Singles, column: int, distances: GroupDistances) -> GroupDistances:
    offset0 = values - broadcast(group[column, 0])
    offset1 = values - broadcast(group[column, 1])
    offset2 = values - broadcast(group[column, 2])
    offset3 = values - broadcast(group[column, 3])
    return (
        multiply_add(offset0, offset0, distances[0]),
        multiply_add(offset1, offset1, distances[1]),
        multiply_add(offset2, offset2, distances[2]),
        multiply_add(offset3, offset3, distances[3]),
    )


@inlined
def group_distances(tile: Singles, group: Singles) -> GroupDistances:
    zero = broadcast(0.0)
    distances = (zero, zero, zero, zero)
    for column in range(len(tile)):
        distances = _add_column(load(tile, column * LANES), group, column, distances)
    return distances


@inlined
def _rank(ranking: Ranking, distances: GroupDistances, packed: Singles, group: int) -> Ranking:
    """The ranking with one more group of centres in it. Of equally near centres, the earlier stays the nearest."""
    labels, nearest, second = ranking
    factor_place = packed.shape[1] - 2
    for member in range(GROUP_SIZE):
        factor = broadcast(packed[group, factor_place, member])
        squared = multiply_add(distances[member], factor, broadcast(packed[group, factor_place + 1, member]))
        labels = if_less(squared, nearest, broadcast(GROUP_SIZE * group + member), labels)
        second = minimum(maximum(squared, nearest), second)
        nearest = minimum(squared, nearest)
    return labels, nearest, second


@inlined
def two_nearest(tile: Singles, packed: Singles) -> Ranking:
    zero = broadcast(0.0)
    infinity = broadcast(np.inf)
    ranking = (zero, infinity, infinity)
    # Two groups at a time keep both multiply-add units busy. The four sums of one would wait on their own results.
    pairs = len(packed) // 2
    # While this tile is scored, the next one but one is fetched, at an even pace.
    fetch_at = 2 * tile.size
    fetch_pace = (LANES + pairs - 1) // max(pairs, 1)
    for pair in range(pairs):
        even = 2 * pair
        odd = even + 1
        to_even = to_odd = (zero, zero, zero, zero)
        for column in range(len(tile)):
            values = load(tile, column * LANES)
            prefetch(tile, fetch_at)
            fetch_at += fetch_pace
            to_even = _add_column(values, packed[even], column, to_even)
            to_odd = _add_column(values, packed[odd], column, to_odd)
        ranking = _rank(ranking, to_even, packed, even)
        ranking = _rank(ranking, to_odd, packed, odd)
    if len(packed) % 2:
        last = len(packed) - 1
        ranking = _rank(ranking, group_distances(tile, packed[last]), packed, last)
    return ranking


@inlined
def nearest_with_slack(tile: Singles, packed: Singles) -> tuple[Lanes, Lanes]:
    """Each row's nearest centre, and its slack: by how much at least that centre is nearer than any other.

    The slack allows for the worst that rounding can do, so where it is positive the label is exact.
    """
    labels, nearest, second = two_nearest(tile, packed)
    columns = len(tile)
    squared_length = broadcast(LEAST_SQUARED_LENGTH)
    for column in range(columns):
        values = load(tile, column * LANES)
        squared_length = multiply_add(values, values, squared_length)
    error = (columns / 2 + DISTANCE_ROUNDINGS) * ROUNDING
    gap = sqrt(second) * broadcast(1 - error) - sqrt(nearest) * broadcast(1 + error)
    return labels, gap - sqrt(squared_length) * broadcast(PACKING_ROUNDINGS * ROUNDING)


@kernel
def approximate_nearest(
    rows: Rows, centres: Matrix, labels: Labels, errors: Singles, first_tile: int, end_tile: int
) -> None:
    """Write each row's nearest centre as far as float32 can tell, and its squared distance in the tiles' units."""
    packed = room_for_centres(len(centres), centres.shape[1])
    pack_centres(rows, centres, packed)
    for tile in range(first_tile, end_tile):
        tile_labels, nearest, _ = two_nearest(rows.tiles[tile], packed)
        store(labels, tile * LANES, tile_labels)
        store(errors, tile * LANES, nearest)


@inlined
def _nearest_and_rival(tile: Singles, packed: Singles, clusters: Labels) -> tuple[Lanes, Lanes]:
    """The squared distance from each row to its nearest centre, and to the nearest centre of any other cluster."""
    infinity = broadcast(np.inf)
    own_cluster = broadcast(0.0)
    nearest = infinity
    rival = infinity
    for group in range(len(packed)):
        distances = group_distances(tile, packed[group])
        first_centre = GROUP_SIZE * group
        for member in range(min(GROUP_SIZE, len(clusters) - first_centre)):
            squared = distances[member]
            cluster = broadcast(clusters[first_centre + member])
            apart = cluster - own_cluster
            # Whichever of two clusters is the farther is a rival. Another centre of the row's own cluster is none.
            farther = if_less(apart * apart, broadcast(0.5), infinity, maximum(squared, nearest))
            rival = minimum(farther, rival)
            own_cluster = if_less(squared, nearest, cluster, own_cluster)
            nearest = minimum(squared, nearest)
    return nearest, rival


@kernel
def margins(
    rows: Rows, centres: Matrix, clusters: Labels, distance: Singles, margin: Singles, first_tile: int, end_tile: int
) -> None:
    """Write each row's distance to its nearest centre, in the tiles' units, and its margin.

    The margin is 1 less the ratio of that distance to the distance to the next cluster.
    `clusters` holds the cluster of each centre.
    """
    packed = room_for_centres(len(centres), centres.shape[1])
    pack_centres(rows, centres, packed)
    # With one centre for each cluster the rival is the second nearest centre, which is found a fifth sooner.
    one_centre_each = clusters.max() == len(clusters) - 1
    for tile in range(first_tile, end_tile):
        if one_centre_each:
            _, nearest, rival = two_nearest(rows.tiles[tile], packed)
        else:
            nearest, rival = _nearest_and_rival(rows.tiles[tile], packed, clusters)
        ratio = sqrt(nearest / maximum(rival, broadcast(SMALLEST_DIVISOR)))
        store(distance, tile * LANES, sqrt(nearest))
        store(margin, tile * LANES, broadcast(1.0) - ratio)

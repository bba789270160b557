"""Scores a tile of sixteen rows against every centre, in float32."""

import numpy as np

from core.base.arrays import Labels, Matrix, Singles
from core.engine.kernels.compiler import helper, inlined, kernel
from core.engine.kernels.lanes import (
    LANES,
    Lanes,
    if_less,
    least,
    load,
    most,
    multiply_add,
    prefetch,
    root,
    spread,
    store,
)
from core.engine.kernels.rows import Rows

#: The relative rounding error of float32.
ROUNDING = 2.0**-24


@helper
def narrow_space(k: int, columns: int) -> Singles:
    """Room for `narrow` to write k centres into."""
    return np.empty(((k + 3) // 4, columns + 1, 4), np.float32)


@inlined
def narrow(rows: Rows, centres: Matrix, groups: Singles) -> None:
    """Write the centres in the tiles' units, in groups of four padded with infinity.

    After a centre's columns comes a factor for its squared distances, which starts as 1.
    """
    k, columns = centres.shape
    for j in range(4 * len(groups)):
        for c in range(columns):
            groups[j >> 2, c, j & 3] = (centres[j, c] - rows.origin[c]) * rows.scale if j < k else np.inf
        groups[j >> 2, columns, j & 3] = 1.0


@inlined
def _add_column(x: Lanes, group: Singles, c: int, sums: tuple[Lanes, ...]) -> tuple[Lanes, ...]:
    d0, d1 = x - spread(group[c, 0]), x - spread(group[c, 1])
    d2, d3 = x - spread(group[c, 2]), x - spread(group[c, 3])
    return (
        multiply_add(d0, d0, sums[0]),
        multiply_add(d1, d1, sums[1]),
        multiply_add(d2, d2, sums[2]),
        multiply_add(d3, d3, sums[3]),
    )


@inlined
def four_distances(tile: Singles, group: Singles) -> tuple[Lanes, ...]:
    """Squared distances from a tile's rows to a group of four centres."""
    zero = spread(0.0)
    sums: tuple[Lanes, ...] = (zero, zero, zero, zero)
    for c in range(len(tile)):
        sums = _add_column(load(tile, c * LANES), group, c, sums)
    return sums


@inlined
def _rank(ranking: tuple[Lanes, ...], sums: tuple[Lanes, ...], groups: Singles, g: int) -> tuple[Lanes, ...]:
    label, first, second = ranking
    for j in range(4):
        value = sums[j] * spread(groups[g, groups.shape[1] - 1, j])
        label = if_less(value, first, spread(4 * g + j), label)
        second = least(most(value, first), second)
        first = least(value, first)
    return label, first, second


@inlined
def two_nearest(tile: Singles, groups: Singles) -> tuple[Lanes, ...]:
    """Each row's nearest centre, the squared distance to it, and that to the next nearest."""
    zero = spread(0.0)
    ranking: tuple[Lanes, ...] = (zero, spread(np.inf), spread(np.inf))
    # While this tile is scored, the next one but one is fetched, at an even pace.
    ahead, pace = 2 * tile.size, (LANES + len(groups) // 2 - 1) // max(len(groups) // 2, 1)
    # Eight sums at a time keep both multiply-add units busy; four would wait on their own results.
    for pair in range(len(groups) // 2):
        low: tuple[Lanes, ...] = (zero, zero, zero, zero)
        high = low
        for c in range(len(tile)):
            x = load(tile, c * LANES)
            prefetch(tile, ahead)
            ahead += pace
            low = _add_column(x, groups[2 * pair], c, low)
            high = _add_column(x, groups[2 * pair + 1], c, high)
        ranking = _rank(_rank(ranking, low, groups, 2 * pair), high, groups, 2 * pair + 1)
    if len(groups) % 2:
        ranking = _rank(ranking, four_distances(tile, groups[len(groups) - 1]), groups, len(groups) - 1)
    return ranking


@inlined
def nearest_with_slack(tile: Singles, groups: Singles) -> tuple[Lanes, Lanes]:
    """Each row's nearest centre, and by how much at least it is nearer than any other.

    The slack allows for the worst that rounding can do, so where it is positive the label is exact.
    """
    label, first, second = two_nearest(tile, groups)
    size = spread(1e-25)
    for c in range(len(tile)):
        x = load(tile, c * LANES)
        size = multiply_add(x, x, size)
    error = (len(tile) / 2 + 8) * ROUNDING
    gap = root(second) * spread(1 - error) - root(first) * spread(1 + error)
    return label, gap - root(size) * spread(5 * ROUNDING)


@kernel
def measure(rows: Rows, centres: Matrix, labels: Labels, nearest: Singles, first: int, last: int) -> None:
    """Write each row's approximate nearest centre, and its squared distance in the tiles' units."""
    groups = narrow_space(len(centres), centres.shape[1])
    narrow(rows, centres, groups)
    for tile in range(first, last):
        label, squared, _ = two_nearest(rows.tiles[tile], groups)
        store(labels, tile * LANES, label)
        store(nearest, tile * LANES, squared)


@inlined
def _nearest_and_rival(tile: Singles, groups: Singles, clusters: Labels) -> tuple[Lanes, Lanes]:
    """The squared distance from each row to its nearest centre, and to the nearest centre of any other cluster."""
    infinity = spread(np.inf)
    own_cluster = spread(0.0)
    nearest = infinity
    rival = infinity
    for g in range(len(groups)):
        distances = four_distances(tile, groups[g])
        for j in range(min(4, len(clusters) - 4 * g)):
            cluster = spread(clusters[4 * g + j])
            apart = cluster - own_cluster
            # Whichever of two clusters is the farther is a rival. Another centre of the row's own cluster is none.
            farther = if_less(apart * apart, spread(0.5), infinity, most(distances[j], nearest))
            rival = least(farther, rival)
            own_cluster = if_less(distances[j], nearest, cluster, own_cluster)
            nearest = least(distances[j], nearest)
    return nearest, rival


@kernel
def margins(
    rows: Rows, centres: Matrix, clusters: Labels, nearest: Singles, ratios: Singles, first: int, last: int
) -> None:
    """Write each row's distance to its nearest centre, in the tiles' units, and 1 less its ratio to the distance to
    the next cluster. `clusters` holds the cluster of each centre.
    """
    groups = narrow_space(len(centres), centres.shape[1])
    narrow(rows, centres, groups)
    for tile in range(first, last):
        squared, rival = _nearest_and_rival(rows.tiles[tile], groups, clusters)
        store(nearest, tile * LANES, root(squared))
        store(ratios, tile * LANES, spread(1.0) - root(squared / most(rival, spread(1e-37))))

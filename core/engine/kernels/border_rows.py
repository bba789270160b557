"""The rows that the balancing of sizes has had to look at, and the cheapest of them to move between two clusters.

Most rows lie too deep in their cluster ever to move. They stay asleep, with nothing known of them but a gap by which
their own cluster is the cheapest. A row that is woken is kept as parts, one for each cluster that has some of its load.
Memory grows with the rows and with K², and never with rows × K.
"""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.engine.kernels.compiler import helper, inlined
from core.engine.kernels.heaps import NO_HEAP, Heaps, drop_heaps, heaps_for, open_heap, order_heap, pop_heap, push_heap
from core.engine.kernels.pricing import distances_to_all
from core.engine.kernels.rows import squared_distance

#: No part, or no row.
NONE = -1
#: A cluster wakes at least this many rows at a time, at least one in so many, and as many as are awake already.
FEWEST_WOKEN = 16
WOKEN_ONE_IN = 32
#: Beside a part for each row, there is room for as many again, and for so many for each cluster.
SPARE_PARTS = 8

#: The places in `Parts.tally`: the first part that was never used, the last that was freed, and how many rows have
#: a part more than one.
_UNUSED, _FREED, _EXTRA = range(3)


class Sleepers(NamedTuple):
    """Those of cluster a are at the places from starts[a] to ends[a]."""

    rows: Labels
    gaps: Vector
    starts: Indices
    ends: Indices
    #: For each cluster, no more than the least of its gaps.
    horizons: Vector


class Parts(NamedTuple):
    """Each cluster's parts are a ring, which starts and ends at the place that has the cluster's own number."""

    rows: Labels
    clusters: Labels
    loads: Vector
    #: The squared distance to the cluster's centre.
    distances: Vector
    before: Labels
    after: Labels
    #: A row's parts are a chain, and so are the freed ones.
    first_of_row: Labels
    next_of_row: Labels
    #: How many each cluster has.
    counts: Indices
    tally: Indices


class Border(NamedTuple):
    points: Matrix
    centres: Matrix
    #: The centres, with a line for each column.
    by_column: Matrix
    sleepers: Sleepers
    parts: Parts
    #: costs[a, b] is what the squared distance grows by if the row cheapest[a, b] goes from a to b. If that row has
    #: left a since, it is still a lower bound. There is one more line and column, for the caller.
    costs: Matrix
    cheapest: Labels
    #: For a pair whose cheapest row has left, all its rows by cost.
    heaps: Heaps
    #: Room for one row's distances.
    distances: Vector


@helper
def sleepers_of(labels: Labels, gaps: Vector, loads: Vector, k: int) -> Sleepers:
    """A row without a load is none of them, since moving it would change no size."""
    starts = np.zeros(k + 1, np.int64)
    for row in range(len(loads)):
        starts[labels[row] + 1] += 1
    for cluster in range(k):
        starts[cluster + 1] += starts[cluster]
    ends = starts.copy()
    sleepers = Sleepers(np.empty(len(loads), np.int32), np.empty(len(loads)), starts, ends, np.zeros(k))
    for row in range(len(loads)):
        if loads[row] > 0:
            place = ends[labels[row]]
            sleepers.rows[place] = row
            sleepers.gaps[place] = gaps[row]
            ends[labels[row]] = place + 1
    return sleepers


@helper
def _no_parts(count: int, k: int) -> Parts:
    room = 2 * count + (1 + SPARE_PARTS) * k
    parts = Parts(
        np.empty(room, np.int32),
        np.empty(room, np.int32),
        np.empty(room),
        np.empty(room),
        np.empty(room, np.int32),
        np.empty(room, np.int32),
        np.empty(count, np.int32),
        np.empty(room, np.int32),
        np.zeros(k, np.int64),
        np.zeros(3, np.int64),
    )
    parts.first_of_row.fill(NONE)
    for cluster in range(k):
        parts.before[cluster] = cluster
        parts.after[cluster] = cluster
    parts.tally[_UNUSED] = k
    parts.tally[_FREED] = NONE
    return parts


@helper
def border_of(points: Matrix, centres: Matrix, by_column: Matrix, sleepers: Sleepers) -> Border:
    """No row is awake yet."""
    k = len(centres)
    costs = np.empty((k + 1, k + 1))
    cheapest = np.empty((k, k), np.int32)
    costs.fill(np.inf)
    cheapest.fill(NONE)
    parts = _no_parts(len(points), k)
    return Border(points, centres, by_column, sleepers, parts, costs, cheapest, heaps_for(len(points), k), np.empty(k))


@inlined
def has_room(parts: Parts) -> bool:
    """Whether a row may be shared at every border of a path."""
    return parts.tally[_EXTRA] < len(parts.first_of_row) + (SPARE_PARTS - 1) * len(parts.counts)


@inlined
def part_in(parts: Parts, row: int, cluster: int) -> int:
    """The row's part in the cluster, or NONE."""
    part = parts.first_of_row[row]
    while part != NONE and parts.clusters[part] != cluster:
        part = parts.next_of_row[part]
    return part


@inlined
def _new_part(parts: Parts, row: int, cluster: int) -> int:
    part = parts.tally[_FREED]
    if part == NONE:
        part = parts.tally[_UNUSED]
        parts.tally[_UNUSED] += 1
    else:
        parts.tally[_FREED] = parts.next_of_row[part]
    parts.rows[part] = row
    parts.clusters[part] = cluster
    parts.tally[_EXTRA] += parts.first_of_row[row] != NONE
    parts.next_of_row[part] = parts.first_of_row[row]
    parts.first_of_row[row] = part
    following = parts.after[cluster]
    parts.before[part] = cluster
    parts.after[part] = following
    parts.after[cluster] = part
    parts.before[following] = part
    parts.counts[cluster] += 1
    return part


@inlined
def remove_part(parts: Parts, part: int) -> None:
    row = parts.rows[part]
    earlier = parts.first_of_row[row]
    if earlier == part:
        parts.first_of_row[row] = parts.next_of_row[part]
    else:
        while parts.next_of_row[earlier] != part:
            earlier = parts.next_of_row[earlier]
        parts.next_of_row[earlier] = parts.next_of_row[part]
    parts.tally[_EXTRA] -= parts.first_of_row[row] != NONE
    parts.after[parts.before[part]] = parts.after[part]
    parts.before[parts.after[part]] = parts.before[part]
    parts.counts[parts.clusters[part]] -= 1
    parts.next_of_row[part] = parts.tally[_FREED]
    parts.tally[_FREED] = part


@inlined
def add_part(border: Border, row: int, cluster: int, load: float) -> None:
    """For a row that has none there yet. It becomes a candidate for every move out of the cluster."""
    part = _new_part(border.parts, row, cluster)
    distances = border.distances
    distances_to_all(border.points[row], border.by_column, distances)
    own = distances[cluster]
    border.parts.loads[part] = load
    border.parts.distances[part] = own
    costs = border.costs[cluster]
    cheapest = border.cheapest[cluster]
    for other in range(len(distances)):
        cost = distances[other] - own
        is_cheaper = cost < costs[other]
        cheapest[other] = row if is_cheaper else cheapest[other]
        costs[other] = cost if is_cheaper else costs[other]
    if border.heaps.counts[cluster]:
        for other in range(len(distances)):
            if border.heaps.sizes[cluster, other] != NO_HEAP:
                push_heap(border.heaps, cluster, other, distances[other] - own, row)


@inlined
def wake(border: Border, cluster: int, loads: Vector) -> int:
    """Wake those of a cluster's rows that are nearest to its borders. Returns how many."""
    sleepers = border.sleepers
    start = sleepers.starts[cluster]
    end = sleepers.ends[cluster]
    wanted = max(FEWEST_WOKEN, (end - start) // WOKEN_ONE_IN, border.parts.counts[cluster])
    # The least of every so manyth gap has about so many below it.
    highest_gap = np.inf
    if end - start > 2 * wanted:
        for place in range(start, end, wanted):
            highest_gap = min(highest_gap, sleepers.gaps[place])

    drop_heaps(border.heaps, cluster)
    horizon = np.inf
    kept_end = start
    for place in range(start, end):
        row = sleepers.rows[place]
        gap = sleepers.gaps[place]
        if gap <= highest_gap:
            add_part(border, row, cluster, loads[row])
        else:
            sleepers.rows[kept_end] = row
            sleepers.gaps[kept_end] = gap
            kept_end += 1
            horizon = min(horizon, gap)
    sleepers.ends[cluster] = kept_end
    sleepers.horizons[cluster] = horizon
    return end - kept_end


@inlined
def find_cheapest(border: Border, cluster: int, other: int) -> int:
    """Bring a pair's cheapest row up to date. Returns how many rows were measured for that."""
    parts = border.parts
    heaps = border.heaps
    measured = 0
    if heaps.sizes[cluster, other] == NO_HEAP:
        measured = parts.counts[cluster]
        start = open_heap(heaps, cluster, other, measured)
        part = parts.after[cluster]
        for place in range(start, start + measured):
            row = parts.rows[part]
            heaps.keys[place] = squared_distance(border.points, row, border.centres, other) - parts.distances[part]
            heaps.rows[place] = row
            part = parts.after[part]
        order_heap(heaps, cluster, other)

    top = heaps.starts[cluster, other]
    while heaps.sizes[cluster, other] and part_in(parts, heaps.rows[top], cluster) == NONE:
        pop_heap(heaps, cluster, other)
    has_rows = heaps.sizes[cluster, other] > 0
    border.costs[cluster, other] = heaps.keys[top] if has_rows else np.inf
    border.cheapest[cluster, other] = heaps.rows[top] if has_rows else NONE
    return measured

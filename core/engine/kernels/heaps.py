"""A binary heap of rows for any pair of clusters, all in one pool.

They are only a cache. A heap that is full is dropped, and when the pool is full they all are.
"""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Vector
from core.engine.kernels.compiler import as_int64, helper, inlined

#: The size of a heap that is not there.
NO_HEAP = -1
#: A new heap has room for twice its rows, and so many more.
SPARE_ROOM = 16
#: The pool has so many places for each row, and more for a small table, whose heaps are mostly spare room.
PLACES_FOR_A_ROW = 8
FEWEST_PLACES = 200_000


class Heaps(NamedTuple):
    keys: Vector
    rows: Labels
    #: For each pair of clusters.
    starts: Indices
    sizes: Labels
    rooms: Labels
    #: How many heaps each cluster has had since they were last dropped.
    counts: Indices
    #: One number: the first place of the pool that is not taken.
    taken: Indices


@helper
def heaps_for(count: int, k: int) -> Heaps:
    places = max(PLACES_FOR_A_ROW * count, min(FEWEST_PLACES, k * (2 * count + k * SPARE_ROOM))) + SPARE_ROOM
    sizes = np.empty((k, k), np.int32)
    sizes.fill(NO_HEAP)
    return Heaps(
        np.empty(places),
        np.empty(places, np.int32),
        np.empty((k, k), np.int64),
        sizes,
        np.empty((k, k), np.int32),
        np.zeros(k, np.int64),
        np.zeros(1, np.int64),
    )


@inlined
def drop_heaps(heaps: Heaps, cluster: int) -> None:
    if heaps.counts[cluster]:
        for other in range(len(heaps.counts)):
            heaps.sizes[cluster, other] = NO_HEAP
        heaps.counts[cluster] = 0


@inlined
def open_heap(heaps: Heaps, cluster: int, other: int, size: int) -> int:
    """Returns where it starts. The caller fills it, and then calls `order_heap`."""
    room = 2 * size + SPARE_ROOM
    if heaps.taken[0] + room > len(heaps.keys):
        for each in range(len(heaps.counts)):
            drop_heaps(heaps, each)
        heaps.taken[0] = 0
    start = heaps.taken[0]
    heaps.taken[0] += room
    heaps.starts[cluster, other] = start
    heaps.sizes[cluster, other] = size
    heaps.rooms[cluster, other] = room
    heaps.counts[cluster] += 1
    return start


@inlined
def _sink(heaps: Heaps, start: int, size: int, place: int, key: float, row: int) -> None:
    """Put an entry at this place of a heap, or as far below it as its key belongs."""
    keys = heaps.keys
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and keys[start + child + 1] < keys[start + child]
        if keys[start + child] >= key:
            break
        keys[start + place] = keys[start + child]
        heaps.rows[start + place] = heaps.rows[start + child]
        place = child
    keys[start + place] = key
    heaps.rows[start + place] = row


@inlined
def order_heap(heaps: Heaps, cluster: int, other: int) -> None:
    start = heaps.starts[cluster, other]
    size = as_int64(heaps.sizes[cluster, other])
    for place in range(size // 2 - 1, -1, -1):
        _sink(heaps, start, size, place, heaps.keys[start + place], heaps.rows[start + place])


@inlined
def pop_heap(heaps: Heaps, cluster: int, other: int) -> None:
    start = heaps.starts[cluster, other]
    size = heaps.sizes[cluster, other] - 1
    heaps.sizes[cluster, other] = size
    _sink(heaps, start, size, as_int64(0), heaps.keys[start + size], heaps.rows[start + size])


@inlined
def push_heap(heaps: Heaps, cluster: int, other: int, key: float, row: int) -> None:
    start = heaps.starts[cluster, other]
    place = as_int64(heaps.sizes[cluster, other])
    if place == heaps.rooms[cluster, other]:
        heaps.sizes[cluster, other] = NO_HEAP
        return
    heaps.sizes[cluster, other] += 1
    while place:
        parent = (place - 1) // 2
        if heaps.keys[start + parent] <= key:
            break
        heaps.keys[start + place] = heaps.keys[start + parent]
        heaps.rows[start + place] = heaps.rows[start + parent]
        place = parent
    heaps.keys[start + place] = key
    heaps.rows[start + place] = row

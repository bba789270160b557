"""The two halves of a Lloyd round: give rows to their nearest centres, and move centres to their means."""

import math
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Singles
from core.engine.kernels.compiler import as_int64, helper, inlined, kernel, lean_kernel
from core.engine.kernels.lanes import (
    LANES,
    count_bits,
    differs,
    first_bit,
    lane,
    load,
    not_above,
    prefetch,
    spread,
    store,
)
from core.engine.kernels.rows import Rows, distance, pack_row, weight_of
from core.engine.kernels.scoring import ROUNDING, narrow, narrow_space, nearest_with_slack

#: How many rows wait, their values on the way from memory, before they are dealt with together.
QUEUE = 4 * LANES
#: Above this many values, a table's rows have to come from memory rather than from the processor's cache.
IN_CACHE = 500_000


class Partition(NamedTuple):
    """Which rows belong to which cluster. Labels and slack are padded to whole tiles."""

    #: -1 for a row that is in no cluster yet.
    labels: Labels
    #: How far centres may still move before the row must be scored again (Hamerly's two bounds, as one value).
    slack: Singles
    #: For each cluster, the weighted sum of its rows about the origin, followed by their weight.
    sums: Matrix


class Scratch(NamedTuple):
    groups: Singles
    tiles: Singles
    queue: Indices
    found: Labels


@helper
def scratch_for(k: int, columns: int) -> Scratch:
    tiles = np.empty((QUEUE // LANES + 1, columns, LANES), np.float32)
    tiles.fill(0)
    places = 2 * (QUEUE + LANES)
    return Scratch(narrow_space(k, columns), tiles, np.empty(places, np.int64), np.empty(places, np.int32))


@inlined
def relabel(rows: Rows, part: Partition, row: int, new: int) -> None:
    old = part.labels[row]
    part.labels[row] = new
    values, weight, columns = rows.points[row], weight_of(rows, row), len(rows.origin)
    gaining = part.sums[new]
    for c in range(columns):
        gaining[c] += weight * (values[c] - rows.origin[c])
    gaining[columns] += weight
    if old >= 0:
        losing = part.sums[old]
        for c in range(columns):
            losing[c] -= weight * (values[c] - rows.origin[c])
        losing[columns] -= weight


@inlined
def _review(rows: Rows, centres: Matrix, part: Partition, queue: Indices, found: Labels) -> int:
    """Give rows the labels found, working those out exactly where float32 could not tell. Returns how many moved."""
    moved = 0
    for i in range(len(queue)):
        row, label = queue[i], as_int64(found[i])
        if not part.slack[row] > 0:
            least = np.inf
            for j in range(len(centres)):
                squared = distance(rows.points, row, centres, j)
                if squared < least:
                    least, label = squared, j
        if label != part.labels[row]:
            relabel(rows, part, row, label)
            moved += 1
    return moved


@lean_kernel
def tile_cost(k: int, columns: int) -> int:
    """Roughly the processor cycles that scoring a tile takes: the unit in which searches count their work."""
    return (k + 3) // 4 * (2 * columns + 6) + columns + 40


@inlined
def _enqueue(rows: Rows, scratch: Scratch, at: int, row: int, label: int) -> None:
    """Note a row that needs its exact values, and have those fetched from memory meanwhile."""
    scratch.queue[at], scratch.found[at] = row, label
    columns = len(rows.origin)
    for line in range(min(columns + 6, 64) // 8 + 1):
        prefetch(rows.points, row * columns + min(8 * line, columns - 1))


@inlined
def _score_gathered(rows: Rows, part: Partition, scratch: Scratch, waiting: int) -> None:
    """Score the rows at the front of the queue, in tiles of their own."""
    for i in range(waiting):
        pack_row(rows, scratch.queue[i], scratch.tiles, i // LANES, i % LANES)
    for batch in range((waiting + LANES - 1) // LANES):
        label, slack = nearest_with_slack(scratch.tiles[batch], scratch.groups)
        store(scratch.found, batch * LANES, label)
        for i in range(min(LANES, waiting - batch * LANES)):
            part.slack[scratch.queue[batch * LANES + i]] = lane(slack, i)


@lean_kernel
def sweep(rows: Rows, centres: Matrix, part: Partition, drift: float, first: int, last: int, scratch: Scratch) -> int:
    """Give the rows of a range of tiles to their nearest centres. Returns the work done.

    `drift` is the most that any row's slack can have shrunk since the last sweep. A tile with many rows out of
    slack is scored where it lies, and those that may move join the back half of the queue. Stragglers join the
    front half, to be scored together.
    """
    count, columns = rows.points.shape
    narrow(rows, centres, scratch.groups)
    cost = tile_cost(len(centres), columns)
    gather_cost = cost // LANES + (2 * columns + 20) * (1 if rows.points.size < IN_CACHE else 3)
    crowd = cost // gather_cost
    zero, keep, shrink = spread(0.0), spread(1 - 4 * ROUNDING), spread(drift * rows.scale * (1 + 4 * ROUNDING))
    back = len(scratch.queue) // 2
    moved = stragglers = movers = 0
    work = 4 * (last - first) + 2 * centres.size
    for tile in range(first, last):
        start = tile * LANES
        real = (1 << min(LANES, count - start)) - 1
        slack = load(part.slack, start) * keep - shrink
        due = not_above(slack, zero) & real
        if count_bits(due) > crowd:
            label, slack = nearest_with_slack(rows.tiles[tile], scratch.groups)
            due = (differs(label, load(part.labels, start)) | not_above(slack, zero)) & real
            work += cost
            while due:
                _enqueue(rows, scratch, back + movers, start + first_bit(due), int(lane(label, first_bit(due))))
                movers += 1
                due &= due - 1
        while due:
            _enqueue(rows, scratch, stragglers, start + first_bit(due), as_int64(0))
            stragglers += 1
            due &= due - 1
        store(part.slack, start, slack)
        if stragglers >= QUEUE or tile == last - 1:
            _score_gathered(rows, part, scratch, stragglers)
            moved += _review(rows, centres, part, scratch.queue[:stragglers], scratch.found)
            work += stragglers * gather_cost
            stragglers = 0
        if movers >= QUEUE or tile == last - 1:
            moved += _review(rows, centres, part, scratch.queue[back : back + movers], scratch.found[back:])
            movers = 0
    return work + moved * (2 * columns + 30)


@kernel
def sweep_blocks(
    rows: Rows, centres: Matrix, labels: Labels, slack: Singles, changes: Matrix, drift: float, edges: Indices
) -> int:
    """Sweep consecutive blocks of tiles, each noting how the sums change in changes[block]. Returns the work done."""
    scratch = scratch_for(len(centres), centres.shape[1])
    work = 0
    for block in range(len(changes)):
        part = Partition(labels, slack, changes[block])
        work += sweep(rows, centres, part, drift, edges[block], edges[block + 1], scratch)
    return work


@lean_kernel
def fold(changes: Matrix, sums: Matrix) -> bool:
    """Add each block's changes to the sums, in order, and clear them. Returns whether a cluster is empty."""
    empty = False
    for j in range(len(sums)):
        for block in range(len(changes)):
            for c in range(sums.shape[1]):
                sums[j, c] += changes[block, j, c]
                changes[block, j, c] = 0.0
        empty |= sums[j, sums.shape[1] - 1] < 0.5
    return empty


@lean_kernel
def fill_empty(rows: Rows, centres: Matrix, part: Partition) -> None:
    """Give each empty cluster the row that is farthest from its own centre."""
    columns = centres.shape[1]
    for j in range(len(centres)):
        if part.sums[j, columns] > 0.5 or rows.halt[0]:
            continue
        farthest, largest = -1, -1.0
        for row in range(len(rows.points)):
            if part.sums[part.labels[row], columns] - weight_of(rows, row) > 0.5:
                squared = distance(rows.points, row, centres, part.labels[row])
                if squared > largest:
                    farthest, largest = row, squared
        if farthest >= 0:
            for c in range(columns + 1):
                part.sums[j, c] = 0.0
            relabel(rows, part, farthest, j)
            part.slack[farthest] = 0.0


@lean_kernel
def move_centres(rows: Rows, centres: Matrix, means: Matrix, sums: Matrix, streak: int) -> tuple[float, float, int]:
    """Move each centre to the mean of its rows, and with a `streak` past it, the way the means are travelling.

    That is Nesterov's momentum. It grows with each round in which the means go on in the same direction, and
    crosses the long shallow valleys of evenly spread data in a fraction of the rounds.
    `means` holds the last round's means and receives these. Returns the drift for `sweep`, by how much the
    means lower the SSE, and the next streak.
    """
    k, columns = centres.shape
    gain = onward = 0.0
    for j in range(k):
        weight = sums[j, columns]
        if weight > 0.5:
            for c in range(columns):
                mean = rows.origin[c] + sums[j, c] / weight
                gain += weight * (mean - centres[j, c]) ** 2
                onward += weight * (mean - centres[j, c]) * (mean - means[j, c])
    if onward <= 0:
        streak = 0
    momentum = streak / (streak + 2.0)
    longest = next_longest = 0.0
    for j in range(k):
        weight, squared = sums[j, columns], 0.0
        if weight > 0.5:
            for c in range(columns):
                mean = rows.origin[c] + sums[j, c] / weight
                target = mean + momentum * (mean - means[j, c])
                squared += (target - centres[j, c]) ** 2
                centres[j, c], means[j, c] = target, mean
        longest, next_longest = max(longest, squared), max(next_longest, min(longest, squared))
    return math.sqrt(longest) + math.sqrt(next_longest), gain, streak + 1


@lean_kernel
def explained(sums: Matrix) -> float:
    """The rows' sum of squares about the origin, less the SSE of this partition about its means."""
    columns = sums.shape[1] - 1
    total = 0.0
    for j in range(len(sums)):
        if sums[j, columns] > 0.5:
            squared = 0.0
            for c in range(columns):
                squared += sums[j, c] * sums[j, c]
            total += squared / sums[j, columns]
    return total

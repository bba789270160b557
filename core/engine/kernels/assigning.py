"""The first half of a Lloyd round: give each row to its nearest centre, exactly.

A row is scored only when it is due: when the centres have drifted far enough to use up its slack. A tile with many
due rows is scored where it lies. Scattered due rows are gathered into tiles of their own, and scored there.
"""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Singles
from core.engine.kernels.compiler import as_int64, helper, inlined, kernel, lean_kernel
from core.engine.kernels.lanes import (
    LANES,
    Lanes,
    broadcast,
    count_bits,
    differs,
    first_bit,
    in_lane,
    load,
    not_above,
    prefetch,
    store,
)
from core.engine.kernels.partition import Partition, relabel
from core.engine.kernels.rows import Rows, pack_row, squared_distance
from core.engine.kernels.scoring import ROUNDING, nearest_with_slack, pack_centres, room_for_centres
from core.engine.kernels.work import (
    MEMORY_PENALTY,
    VALUES_IN_CACHE,
    assigning_overhead,
    copying_cost,
    relabelling_cost,
    tile_cost,
)

#: How many rows wait in a queue before they are dealt with together. More give their values longer to arrive from
#: memory, and need more of the cache.
QUEUE_LENGTH = 4 * LANES
#: The last tile that is added can overfill a queue.
QUEUE_ROOM = QUEUE_LENGTH + LANES

#: The float64 values in one cache line.
LINE_VALUES = 8
#: So many values of a waiting row are fetched ahead. More would crowd other rows' requests out.
MOST_PREFETCHED = 64

#: Slack is kept in float32, so each update takes this share more off it than rounding could have put on.
SLACK_ERROR = 4 * ROUNDING


class Scratch(NamedTuple):
    """Working space, made once so that assigning allocates nothing."""

    packed_centres: Singles
    gathered_tiles: Singles
    #: Two queues of rows. The first half holds scattered rows, which have yet to be scored. The second half holds
    #: rows that were scored in their own tile, and may have to change cluster.
    queued_rows: Indices
    #: The nearest centre in float32 of each queued row that has been scored.
    queued_labels: Labels


@helper
def scratch_for(k: int, columns: int) -> Scratch:
    gathered_tiles = np.empty((QUEUE_ROOM // LANES, columns, LANES), np.float32)
    gathered_tiles.fill(0)
    queued_rows = np.empty(2 * QUEUE_ROOM, np.int64)
    queued_labels = np.empty(2 * QUEUE_ROOM, np.int32)
    return Scratch(room_for_centres(k, columns), gathered_tiles, queued_rows, queued_labels)


@inlined
def _enqueue(rows: Rows, scratch: Scratch, place: int, first_row: int, lane_bits: int, labels: Lanes) -> int:
    """Queue some of a tile's rows from `place` on, and have their exact values fetched. Returns the next place."""
    columns = len(rows.origin)
    # A row can start anywhere in a cache line, and so reach into one more.
    lines = min(columns + LINE_VALUES - 2, MOST_PREFETCHED) // LINE_VALUES + 1
    while lane_bits:
        lane = first_bit(lane_bits)
        row = first_row + lane
        scratch.queued_rows[place] = row
        scratch.queued_labels[place] = int(in_lane(labels, lane))
        for line in range(lines):
            prefetch(rows.points, row * columns + min(LINE_VALUES * line, columns - 1))
        place += 1
        # This clears the lowest bit.
        lane_bits &= lane_bits - 1
    return place


@inlined
def _score_scattered(rows: Rows, partition: Partition, scratch: Scratch, count: int) -> None:
    """Gather the rows of the first queue into tiles, and work out their labels and slack."""
    for place in range(count):
        pack_row(rows, scratch.queued_rows[place], scratch.gathered_tiles, place // LANES, place % LANES)
    for tile in range((count + LANES - 1) // LANES):
        first_place = tile * LANES
        labels, slack = nearest_with_slack(scratch.gathered_tiles[tile], scratch.packed_centres)
        store(scratch.queued_labels, first_place, labels)
        for lane in range(min(LANES, count - first_place)):
            partition.slack[scratch.queued_rows[first_place + lane]] = in_lane(slack, lane)


@inlined
def _apply_labels(rows: Rows, centres: Matrix, partition: Partition, queue: Indices, labels: Labels) -> int:
    """Give queued rows their labels, working those out exactly where float32 could not tell. Returns how many moved."""
    moved = 0
    for place in range(len(queue)):
        row = queue[place]
        label = as_int64(labels[place])
        certain = partition.slack[row] > 0
        if not certain:
            nearest = np.inf
            for centre in range(len(centres)):
                squared = squared_distance(rows.points, row, centres, centre)
                if squared < nearest:
                    nearest = squared
                    label = centre
        if label != partition.labels[row]:
            relabel(rows, partition, row, label)
            moved += 1
    return moved


@lean_kernel
def assign_tiles(
    rows: Rows, centres: Matrix, partition: Partition, drift: float, first_tile: int, end_tile: int, scratch: Scratch
) -> int:
    """Give the rows of a range of tiles to their nearest centres. Returns the work done.

    `drift` is the most that any row's slack can have shrunk since it was last assigned. Infinity scores every row.
    """
    count, columns = rows.points.shape
    pack_centres(rows, centres, scratch.packed_centres)
    full_tile_cost = tile_cost(len(centres), columns)
    penalty = 1 if rows.points.size < VALUES_IN_CACHE else MEMORY_PENALTY
    scattered_row_cost = full_tile_cost // LANES + penalty * copying_cost(columns)
    most_worth_gathering = full_tile_cost // scattered_row_cost
    zero = broadcast(0.0)
    slack_kept = broadcast(1 - SLACK_ERROR)
    slack_used = broadcast(drift * rows.scale * (1 + SLACK_ERROR))

    # Where each of the two queues ends.
    scattered_end = as_int64(0)
    scored_end = as_int64(QUEUE_ROOM)
    moved = 0
    work = assigning_overhead(end_tile - first_tile, centres.size)
    for tile in range(first_tile, end_tile):
        first_row = tile * LANES
        filled_lanes = (1 << min(LANES, count - first_row)) - 1
        slack = load(partition.slack, first_row) * slack_kept - slack_used
        due = not_above(slack, zero) & filled_lanes
        if count_bits(due) > most_worth_gathering:
            labels, slack = nearest_with_slack(rows.tiles[tile], scratch.packed_centres)
            may_move = (differs(labels, load(partition.labels, first_row)) | not_above(slack, zero)) & filled_lanes
            scored_end = _enqueue(rows, scratch, scored_end, first_row, may_move, labels)
            work += full_tile_cost
        else:
            scattered_end = _enqueue(rows, scratch, scattered_end, first_row, due, zero)
        store(partition.slack, first_row, slack)

        is_last = tile == end_tile - 1
        if scattered_end >= QUEUE_LENGTH or is_last:
            _score_scattered(rows, partition, scratch, scattered_end)
            queue = scratch.queued_rows[:scattered_end]
            moved += _apply_labels(rows, centres, partition, queue, scratch.queued_labels)
            work += scattered_end * scattered_row_cost
            scattered_end = 0
        if scored_end >= QUEUE_ROOM + QUEUE_LENGTH or is_last:
            queue = scratch.queued_rows[QUEUE_ROOM:scored_end]
            moved += _apply_labels(rows, centres, partition, queue, scratch.queued_labels[QUEUE_ROOM:])
            scored_end = QUEUE_ROOM
    return work + moved * relabelling_cost(columns)


@kernel
def assign_blocks(
    rows: Rows, centres: Matrix, labels: Labels, slack: Singles, changes: Matrix, drift: float, edges: Indices
) -> int:
    """Assign consecutive blocks of tiles, noting in changes[block] how each changes the sums. Returns the work done."""
    scratch = scratch_for(len(centres), centres.shape[1])
    work = 0
    for block in range(len(changes)):
        partition = Partition(labels, slack, changes[block])
        work += assign_tiles(rows, centres, partition, drift, edges[block], edges[block + 1], scratch)
    return work

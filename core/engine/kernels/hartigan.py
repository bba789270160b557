"""Hartigan's rule: move a single row when that lowers the SSE once both centres have followed.

It escapes optima at which Lloyd's rounds are stuck, and matters most where clusters have few rows.
"""

from core.base.arrays import Matrix
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.lanes import LANES, lane
from core.engine.kernels.lloyd import Partition, Scratch, relabel, tile_cost
from core.engine.kernels.rows import Rows, distance
from core.engine.kernels.scoring import narrow, two_nearest


@inlined
def _try_row(rows: Rows, centres: Matrix, part: Partition, row: int, other: int) -> int:
    own, columns = part.labels[row], centres.shape[1]
    leaving, joining = part.sums[own, columns], part.sums[other, columns]
    saved = distance(rows.points, row, centres, own) * leaving / (leaving - 1)
    if distance(rows.points, row, centres, other) * joining / (joining + 1) >= saved * (1 - 1e-12):
        return 0
    relabel(rows, part, row, other)
    for j in (as_int64(own), other):
        for c in range(columns):
            centres[j, c] = rows.origin[c] + part.sums[j, c] / part.sums[j, columns]
    return 1


@helper
def hartigan_pass(rows: Rows, centres: Matrix, part: Partition, scratch: Scratch) -> tuple[int, int]:
    """Try each unweighted row once. Centres must be their clusters' means. Returns rows moved, and work done."""
    k, columns = centres.shape
    groups = scratch.groups
    narrow(rows, centres, groups)
    for j in range(k):
        groups[j >> 2, columns, j & 3] = part.sums[j, columns] / (part.sums[j, columns] + 1)
    moved = tried = 0
    for tile in range(len(rows.tiles)):
        label, first, second = two_nearest(rows.tiles[tile], groups)
        for i in range(min(LANES, len(rows.points) - tile * LANES)):
            row = tile * LANES + i
            own = part.labels[row]
            size = part.sums[own, columns]
            if size < 1.5 or (lane(label, i) == own and lane(second, i) * (size - 1) > lane(first, i) * (size + 1)):
                continue
            tried += 1
            for other in range(k):
                if other != own and _try_row(rows, centres, part, row, other):
                    moved += 1
                    break
    return moved, len(rows.tiles) * (tile_cost(k, columns) + 5 * LANES) + tried * k * (columns + 10)

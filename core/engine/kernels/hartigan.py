"""Hartigan's rule: move a single row when that lowers the SSE once both centres have followed.

It escapes optima at which Lloyd's rounds are stuck, and matters most where clusters have few rows.
For each unit of its weight w, a row that leaves a cluster of weight n saves n / (n - w) times its squared distance,
and one that joins such a cluster costs n / (n + w) times its squared distance.
"""

from core.base.arrays import Matrix, Singles
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.lanes import LANES, in_lane
from core.engine.kernels.partition import EMPTY_BELOW, Partition, relabel
from core.engine.kernels.rows import Rows, squared_distance, weight_of
from core.engine.kernels.scoring import GROUP_SIZE, pack_centres, two_nearest
from core.engine.kernels.work import comparing_cost, screening_cost

#: A move must cost less than it saves by this share, or rounding could send a row back and forth for ever.
LEAST_SAVING = 1e-12


@inlined
def _move_if_better(rows: Rows, centres: Matrix, partition: Partition, row: int, other: int) -> bool:
    """Move a row to the other cluster, and both centres to their new means, if that lowers the SSE."""
    columns = centres.shape[1]
    sums = partition.sums
    own = partition.labels[row]
    own_size = sums[own, columns]
    other_size = sums[other, columns]
    weight = weight_of(rows, row)
    saving = squared_distance(rows.points, row, centres, own) * own_size / (own_size - weight)
    cost = squared_distance(rows.points, row, centres, other) * other_size / (other_size + weight)
    if cost >= saving * (1 - LEAST_SAVING):
        return False
    relabel(rows, partition, row, other)
    for cluster in (as_int64(own), other):
        for column in range(columns):
            centres[cluster, column] = rows.origin[column] + sums[cluster, column] / sums[cluster, columns]
    return True


@helper
def hartigan_pass(rows: Rows, centres: Matrix, partition: Partition, packed: Singles) -> tuple[int, int]:
    """Try each row once. Returns how many moved, and the work done.

    Centres must be their clusters' means. `packed` is room for the centres.
    """
    k, columns = centres.shape
    pack_centres(rows, centres, packed)
    # With these factors, scoring ranks the clusters by what it costs a row of weight 1 to join them.
    smallest = partition.sums[0, columns]
    for cluster in range(k):
        size = partition.sums[cluster, columns]
        packed[cluster // GROUP_SIZE, columns, cluster % GROUP_SIZE] = size / (size + 1)
        smallest = min(smallest, size)
    moved = 0
    tried = 0
    for tile in range(len(rows.tiles)):
        labels, cheapest, second = two_nearest(rows.tiles[tile], packed)
        for lane in range(min(LANES, len(rows.points) - tile * LANES)):
            row = tile * LANES + lane
            own = partition.labels[row]
            size = partition.sums[own, columns]
            weight = weight_of(rows, row)
            if size < weight + EMPTY_BELOW:
                continue
            # Most rows are ruled out in float32: joining the second cluster costs more than leaving their own saves.
            own_is_cheapest = in_lane(labels, lane) == own
            least_cost = in_lane(second, lane) * ((smallest + 1) / (smallest + weight))
            if own_is_cheapest and least_cost * (size - weight) > in_lane(cheapest, lane) * (size + 1):
                continue
            tried += 1
            for other in range(k):
                if other != own and _move_if_better(rows, centres, partition, row, other):
                    moved += 1
                    break
    return moved, screening_cost(len(rows.tiles), k, columns) + comparing_cost(tried * k, columns)

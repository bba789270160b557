"""What the kernels cost, in rough processor cycles. This is the unit that the engine calls work.

A search counts work rather than seconds, so that it ends at the same point on every machine. A figure that is too
high ends searches early, and one that is too low lets them overrun their effort. Changing any changes results.
"""

from core.engine.kernels.compiler import formula, lean_kernel
from core.engine.kernels.lanes import LANES
from core.engine.kernels.scoring import GROUP_SIZE

#: Above this many values, a table's rows have to come from memory rather than from the processor's cache.
VALUES_IN_CACHE = 500_000
#: Reading a row from memory costs this many times what it does from the cache.
MEMORY_PENALTY = 3


@lean_kernel
def tile_cost(k: int, columns: int) -> int:
    """Scoring one tile against k centres."""
    groups = (k + GROUP_SIZE - 1) // GROUP_SIZE
    per_group = 2 * columns + 6
    per_tile = columns + 40
    return groups * per_group + per_tile


@formula
def copying_cost(columns: int) -> int:
    """Copying one row, which is in the cache, into a tile."""
    per_column = 2
    per_row = 20
    return per_column * columns + per_row


@formula
def assigning_overhead(tiles: int, centre_values: int) -> int:
    """What assigning costs when no row has to be scored: packing the centres, and reading each tile's slack."""
    per_tile = 4
    per_centre_value = 2
    return per_tile * tiles + per_centre_value * centre_values


@formula
def relabelling_cost(columns: int) -> int:
    """Moving one row from the sums of one cluster to those of another."""
    per_column = 2
    per_row = 30
    return per_column * columns + per_row


@formula
def moving_cost(centre_values: int) -> int:
    """Moving every centre to its mean."""
    per_centre_value = 8
    return per_centre_value * centre_values


@formula
def comparing_cost(pairs: int, columns: int) -> int:
    """Comparing exact distances, a pair of points at a time."""
    per_pair = 10
    return pairs * (columns + per_pair)


@formula
def screening_cost(tiles: int, k: int, columns: int) -> int:
    """Finding the rows that Hartigan's rule might move."""
    per_row = 5
    return tiles * (tile_cost(k, columns) + per_row * LANES)


@formula
def squared_error_cost(count: int, columns: int) -> int:
    """The exact SSE of `count` rows."""
    per_row = 4
    return count * (columns + per_row)


@formula
def seeding_cost(tiles: int, columns: int, added: int) -> int:
    """Adding centres to a new particle by greedy k-means++."""
    per_column = 3
    per_tile = 30
    return added * tiles * (per_column * columns + per_tile)


@formula
def soft_rime_cost(tiles: int, k: int, columns: int, added: int) -> int:
    """Soft rime without its Lloyd rounds: measuring the rows, adding centres, and merging as many away."""
    measuring = tile_cost(k, columns) + 60
    adding_one = 2 * columns + 30
    merging = k * k * (columns + added)
    return tiles * (measuring + added * adding_one) + merging


@formula
def hard_rime_cost(tiles: int, k: int, columns: int) -> int:
    """Hard rime without its Lloyd rounds: matching two sets of centres, and copying the parent's labels."""
    per_tile = 20
    return comparing_cost(k * k, columns) + per_tile * tiles


@formula
def balancing_cost(tiles: int, k: int, columns: int) -> int:
    """Balancing sizes that need no mending: scoring every row, and setting up the graph."""
    per_row = 20
    per_pair = 2
    return tiles * (tile_cost(k, columns) + per_row * LANES) + per_pair * k * k


@formula
def path_cost(k: int) -> int:
    """One step of the search for a path among k clusters."""
    per_cluster = 3
    per_step = 60
    return per_cluster * k + per_step


@formula
def waking_cost(asleep: int, woken: int, k: int, columns: int) -> int:
    """Going through a cluster's sleeping rows, and measuring some of them against every centre."""
    per_sleeper = 4
    per_row = 60
    return per_sleeper * asleep + woken * (per_row + (k + 16) * (columns + 4) // 3)

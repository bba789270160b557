"""Cuts a pass into blocks for the cores, and makes the arrays that it writes into."""

import math
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Singles
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows

#: A pass gets two blocks for each time that it costs this many cycles. Smaller blocks spend more on being handed over.
CYCLES_WORTH_SHARING = 1e6
#: More blocks can use more cores, but each brings sums of its own to add up.
USUAL_MOST_BLOCKS = 16
#: A longer pass gets more blocks than that, of about this many cycles, so that Stop never has long to wait.
LONGEST_BLOCK_CYCLES = 1e8

CACHE_LINE_BYTES = 64

#: The first tile (or row) of a block, and the one after its last.
Span = tuple[int, int]


class Blocks(NamedTuple):
    spans: list[Span]
    #: Roughly the cycles that one block takes.
    cost_each: float

    @property
    def edges(self) -> Indices:
        """Where each block starts, and then where the last one ends."""
        return np.array([0] + [end for _, end in self.spans], np.int64)


def cut_into_blocks(count: int, cost: float) -> Blocks:
    """Cut up `count` tiles or rows, which cost so many cycles each.

    The cuts depend on the work alone, and not on the cores, so sums come out the same on any machine.
    """
    cycles = count * cost
    for_the_cores = min(2 * (cycles // CYCLES_WORTH_SHARING), USUAL_MOST_BLOCKS)
    for_stopping = cycles // LONGEST_BLOCK_CYCLES
    parts = min(count, int(max(for_the_cores, for_stopping, 1)))
    return Blocks(spans=even_spans(count, parts), cost_each=cost * (count // parts))


def even_spans(count: int, parts: int) -> list[Span]:
    """Cut `range(count)` into parts whose lengths differ by 1 at most."""
    return [(part * count // parts, (part + 1) * count // parts) for part in range(parts)]


def padded_length(rows: Rows) -> int:
    """The length of an array with a value for each row. Kernels write all of the last tile, so it has room for that."""
    return len(rows.tiles) * LANES


def aligned_singles(*shape: int) -> Singles:
    """An uninitialised float32 array that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    spare = np.empty(size + LANES, np.float32)
    address = spare.__array_interface__["data"][0]
    skipped = (-address % CACHE_LINE_BYTES) // spare.itemsize
    return spare[skipped : skipped + size].reshape(shape)

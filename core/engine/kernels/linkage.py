"""Ward's merges, by the nearest-neighbour chain.

Equal distances are common in coded answers, and which pair is merged first then shapes the whole tree. So the
arithmetic here is that of scipy's `linkage`, in the same order, and the same pair wins.

Each branch has one line of the matrix of distances: that of its last leaf. A merge rewrites only its own line, since
writing a column too would miss the cache at every value. The other lines catch up when they are next read.
"""

import math
from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Matrix, Vector
from core.engine.kernels.compiler import as_int64, inlined, kernel
from core.engine.kernels.distances import place_of_least

#: In place of the merge that made a line's branch: it is a leaf, or it has become part of another branch.
LEAF = -1
GONE = -2


class Merges(NamedTuple):
    """The merges in the order in which they are found, and what each line knows of them."""

    #: For each merge, the line that is gone and the line that is kept.
    pairs: Indices
    heights: Vector
    #: For each line, how many of the merges it has taken in, and which of them made its branch.
    known: Indices
    made_by: Indices


@inlined
def _catch_up(distances: Matrix, branch: int, merges: Merges, done: int, stale: Indices) -> None:
    """Enter in a branch's line the merges that were made since it was last read. `stale` is room to work in."""
    line = distances[branch]
    # Listing them first, with no test to mispredict, lets the processor wait for many distant values at once.
    found = 0
    for merge in range(merges.known[branch], done):
        line[merges.pairs[merge, 0]] = np.inf
        stale[found] = merges.pairs[merge, 1]
        found += merges.made_by[stale[found]] == merge
    for newer in stale[:found]:
        line[newer] = distances[newer, branch]
    merges.known[branch] = done


@inlined
def _join_lines(distances: Matrix, sizes: Vector, gone: int, kept: int) -> None:
    """Give `kept` the distances of both together, by the formula of Lance and Williams. Infinite ones stay so."""
    height = distances[kept, gone]
    size_gone = sizes[gone]
    size_kept = sizes[kept]
    from_gone = distances[gone]
    from_kept = distances[kept]
    for other in range(len(sizes)):
        share = 1.0 / (size_gone + size_kept + sizes[other])
        square = (
            (sizes[other] + size_gone) * share * from_gone[other] * from_gone[other]
            + (sizes[other] + size_kept) * share * from_kept[other] * from_kept[other]
            - sizes[other] * share * height * height
        )
        # Only rounding could make it negative.
        from_kept[other] = math.sqrt(abs(square))
    sizes[kept] += size_gone


@inlined
def _extend(chain: Indices, length: int, branch: int) -> int:
    """Returns the new length. Only rounding can lead back into the chain, which then starts afresh from its end."""
    for place in range(length):
        if chain[place] == branch:
            chain[0] = chain[length - 1]
            chain[1] = branch
            return 2
    chain[length] = branch
    return length + 1


@kernel
def find_merges(distances: Matrix, sizes: Vector, merges: Merges) -> None:
    """Fill in `merges`, which has none yet. It uses up the sizes, and the distances, whose diagonal is infinite."""
    count = len(sizes)
    bits = distances.view(np.int64)
    stale = np.empty(count, np.int64)
    # Each branch in the chain is the nearest to the one before it. Two that are each other's nearest are merged.
    chain = np.empty(count, np.int64)
    length = as_int64(0)
    first_left = 0

    for done in range(count - 1):
        if not length:
            while merges.made_by[first_left] == GONE:
                first_left += 1
            length = _extend(chain, length, first_left)
        while True:
            last = chain[length - 1]
            before = chain[max(length - 2, 0)]
            _catch_up(distances, last, merges, done, stale)
            nearest = place_of_least(bits[last], as_int64(0), count, before)
            if nearest == before:
                break
            length = _extend(chain, length, nearest)
        length -= 2

        _catch_up(distances, before, merges, done, stale)
        gone = min(last, before)
        kept = max(last, before)
        merges.pairs[done, 0] = gone
        merges.pairs[done, 1] = kept
        merges.heights[done] = distances[kept, gone]
        _join_lines(distances, sizes, gone, kept)
        merges.known[kept] = done + 1
        merges.made_by[kept] = done
        merges.made_by[gone] = GONE


@inlined
def _root(parents: Indices, branch: int) -> int:
    while parents[branch] != branch:
        parents[branch] = parents[parents[branch]]
        branch = parents[branch]
    return branch


@kernel
def number_branches(pairs: Indices) -> None:
    """Replace the leaves in merges, lowest first, by the branches that they are in. Merge j makes branch leaves + j."""
    leaves = len(pairs) + 1
    parents = np.empty(2 * leaves - 1, np.int64)
    for branch in range(len(parents)):
        parents[branch] = branch
    for merge in range(len(pairs)):
        one = _root(parents, pairs[merge, 0])
        other = _root(parents, pairs[merge, 1])
        pairs[merge, 0] = min(one, other)
        pairs[merge, 1] = max(one, other)
        parents[one] = leaves + merge
        parents[other] = leaves + merge

"""The moves of a RIME particle. Each is one compiled call that ends at a local optimum."""

import numpy as np

from core.base.arrays import Indices, Matrix
from core.engine.kernels.chance import stream_from, uniform
from core.engine.kernels.compiler import as_int64, helper, inlined, kernel
from core.engine.kernels.descent import Particle, copy_rows, descend, settle
from core.engine.kernels.lanes import LANES
from core.engine.kernels.lloyd import Partition, explained, tile_cost
from core.engine.kernels.merging import merge_down
from core.engine.kernels.rows import Rows, distance, squared_error
from core.engine.kernels.seeding import add_centres


@helper
def _blank(rows: Rows, k: int) -> tuple[Matrix, Partition]:
    padded, columns = len(rows.tiles) * LANES, len(rows.origin)
    part = Partition(np.empty(padded, np.int32), np.empty(padded, np.float32), np.empty((k, columns + 1)))
    part.labels.fill(-1)
    part.slack.fill(0)
    part.sums.fill(0)
    return np.empty((k, columns)), part


@helper
def _offspring(rows: Rows, parent: Particle, extra: int) -> tuple[Matrix, Partition]:
    """A copy of a particle with room for more centres. Only the rows that then move have to be summed again."""
    k = len(parent.centres)
    centres, part = _blank(rows, k + extra)
    copy_rows(parent.centres, centres, k)
    copy_rows(parent.sums, part.sums, k)
    for row in range(len(part.labels)):
        part.labels[row] = parent.labels[row]
    return centres, part


@kernel
def start(rows: Rows, given: Matrix, k: int, seed: int) -> Particle:
    """A particle from any number of given centres: too few are added to by k-means++, too many are merged."""
    stream = stream_from(seed)
    centres, part = _blank(rows, max(k, len(given)))
    copy_rows(given, centres, len(given))
    work = 0
    if len(given) < k:
        add_centres(rows, centres, len(given), as_int64(1) > 0, 1.0, stream)
        work = (k - len(given)) * len(rows.tiles) * (3 * centres.shape[1] + 30)
    work += descend(rows, centres, part, as_int64(2), 0.0, -np.inf)[1]
    sse = squared_error(rows, centres, part.labels, as_int64(0), len(rows.tiles))
    merge_down(rows, centres, part, k, 0.0, stream)
    return settle(rows, centres[:k], Partition(part.labels, part.slack, part.sums[:k]), sse, -np.inf, work)


@kernel
def soft_rime(rows: Rows, parent: Particle, most: int, seed: int) -> Particle:
    """Grow up to `most` centres where the error is, let the clusters adjust, and merge as many away."""
    stream = stream_from(seed)
    k, columns = parent.centres.shape
    extra = 1 + int(uniform(stream) * most)
    centres, part = _offspring(rows, parent, extra)
    reach = 0.05 if uniform(stream) < 0.5 else 1.0
    add_centres(rows, centres, k, uniform(stream) < 0.75, reach, stream)
    work = len(rows.tiles) * (tile_cost(k, columns) + 60 + extra * (2 * columns + 30)) + k * k * (columns + extra)
    work += descend(rows, centres, part, as_int64(3), 0.0, -np.inf)[1]
    merge_down(rows, centres, part, k, uniform(stream), stream)
    part = Partition(part.labels, part.slack, part.sums[:k])
    return settle(rows, centres[:k], part, parent.objective, explained(parent.sums), work)


@inlined
def _take_nearest(centres: Matrix, taken: Indices, others: Matrix, i: int) -> int:
    nearest, lowest = 0, np.inf
    for j in range(len(centres)):
        if not taken[j]:
            squared = distance(centres, j, others, i)
            if squared <= lowest:
                nearest, lowest = j, squared
    taken[nearest] = 1
    return nearest


@kernel
def match_region(centres: Matrix, donor: Matrix, seed: int) -> Indices:
    """For each centre, the donor's centre that replaces it, or -1.

    The region is the 10 to 70% of the donor's centres around a random one. From the middle outwards, each takes
    the place of the nearest centre not yet replaced.
    """
    stream, k = stream_from(seed), len(centres)
    given, replaced, source = np.empty(k, np.int64), np.empty(k, np.int64), np.empty(k, np.int64)
    for j in range(k):
        given[j], replaced[j], source[j] = 0, 0, -1
    pivot = int(uniform(stream) * k)
    for _ in range(max(1, int(k * (0.1 + 0.6 * uniform(stream))))):
        j = _take_nearest(donor, given, donor, pivot)
        source[_take_nearest(centres, replaced, donor, j)] = j
    return source


@kernel
def hard_rime(rows: Rows, parent: Particle, donor: Matrix, seed: int) -> Particle:
    """Take over the donor's centres in one region."""
    k, columns = parent.centres.shape
    centres, part = _offspring(rows, parent, as_int64(0))
    source = match_region(centres, donor, seed)
    for j in range(k):
        if source[j] >= 0:
            copy_rows(donor[source[j] :], centres[j:], as_int64(1))
    work = k * k * (columns + 10) + 20 * len(rows.tiles)
    return settle(rows, centres, part, parent.objective, explained(parent.sums), work)

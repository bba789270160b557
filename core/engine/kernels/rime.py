"""The moves of a RIME particle. Each is one compiled call that ends at a local optimum."""

import numpy as np

from core.base.arrays import Indices, Matrix
from core.engine.kernels.compiler import as_bool, as_int64, helper, inlined, kernel
from core.engine.kernels.descent import Particle, descend, lloyd_rounds
from core.engine.kernels.merging import merge_down
from core.engine.kernels.partition import Partition, empty_partition, explained_squares
from core.engine.kernels.random_stream import stream_from, uniform
from core.engine.kernels.rows import Rows, copy_rows, squared_distance, squared_error
from core.engine.kernels.seeding import FULL_REACH, add_centres
from core.engine.kernels.work import hard_rime_cost, seeding_cost, soft_rime_cost

#: The Lloyd rounds before clusters are merged. More let the merge judge the clusters better, and cost every candidate.
START_ROUNDS = 2
SOFT_RIME_ROUNDS = 3

#: How often soft rime splits clusters, with new centres close to old ones, rather than put them on rows.
#: A split suits a cluster that holds two groups, and a centre on a row suits a few rows that lie far out.
SPLIT_CHANCE = 0.5
#: How far towards the drawn row the new centre of a split goes.
SPLIT_REACH = 0.05
#: How often soft rime takes the best of several rows for a new centre. That is the better guess, and a single draw
#: is the more varied one.
GREEDY_CHANCE = 0.75

#: Hard rime copies the smallest share of the donor's centres, and up to the range more. A small region changes
#: little, and a large one gives little but the donor again.
SMALLEST_REGION = 0.1
REGION_RANGE = 0.6

#: As a descent's target, this means that it is never given up.
NOTHING_TO_BEAT = -np.inf


@helper
def _copy_of(rows: Rows, parent: Particle, added: int) -> tuple[Matrix, Partition]:
    """A copy of a particle with room for more centres. Only the rows that then move have to be summed again."""
    k, columns = parent.centres.shape
    centres = np.empty((k + added, columns))
    partition = empty_partition(rows, k + added)
    copy_rows(parent.centres, centres, k)
    copy_rows(parent.sums, partition.sums, k)
    for row in range(len(partition.labels)):
        partition.labels[row] = parent.labels[row]
    return centres, partition


@kernel
def new_particle(rows: Rows, given: Matrix, k: int, seed: int) -> Particle:
    """A particle from any number of given centres: too few are added to by k-means++, too many are merged."""
    stream = stream_from(seed)
    columns = len(rows.origin)
    centres = np.empty((max(k, len(given)), columns))
    partition = empty_partition(rows, len(centres))
    copy_rows(given, centres, len(given))
    work = 0
    if len(given) < k:
        greedy = as_bool(True)
        add_centres(rows, centres, len(given), greedy, FULL_REACH, stream)
        work = seeding_cost(len(rows.tiles), columns, k - len(given))

    least_gain = 0.0
    _, rounds_work = lloyd_rounds(rows, centres, partition, as_int64(START_ROUNDS), least_gain, NOTHING_TO_BEAT)
    sse = squared_error(rows, centres, partition.labels, as_int64(0), len(rows.tiles))
    noise = 0.0
    merge_down(rows, centres, partition, k, noise, stream)
    merged = Partition(partition.labels, partition.slack, partition.sums[:k])
    return descend(rows, centres[:k], merged, sse, NOTHING_TO_BEAT, work + rounds_work)


@kernel
def soft_rime(rows: Rows, parent: Particle, most_added: int, seed: int) -> Particle:
    """Add some centres where the error is, let the clusters adjust, and merge as many away."""
    stream = stream_from(seed)
    k, columns = parent.centres.shape
    added = 1 + int(uniform(stream) * most_added)
    centres, partition = _copy_of(rows, parent, added)
    reach = SPLIT_REACH if uniform(stream) < SPLIT_CHANCE else FULL_REACH
    greedy = uniform(stream) < GREEDY_CHANCE
    add_centres(rows, centres, k, greedy, reach, stream)

    least_gain = 0.0
    _, rounds_work = lloyd_rounds(rows, centres, partition, as_int64(SOFT_RIME_ROUNDS), least_gain, NOTHING_TO_BEAT)
    noise = uniform(stream)
    merge_down(rows, centres, partition, k, noise, stream)
    merged = Partition(partition.labels, partition.slack, partition.sums[:k])
    work = soft_rime_cost(len(rows.tiles), k, columns, added) + rounds_work
    return descend(rows, centres[:k], merged, parent.objective, explained_squares(parent.sums), work)


@inlined
def _take_nearest(centres: Matrix, taken: Indices, others: Matrix, other: int) -> int:
    """Of the centres not yet taken, the nearest to others[other]. It is marked as taken."""
    nearest_centre = 0
    nearest = np.inf
    for centre in range(len(centres)):
        if not taken[centre]:
            squared = squared_distance(centres, centre, others, other)
            if squared <= nearest:
                nearest_centre = centre
                nearest = squared
    taken[nearest_centre] = 1
    return nearest_centre


@kernel
def match_region(centres: Matrix, donor: Matrix, seed: int) -> Indices:
    """For each centre, the donor's centre that replaces it, or -1.

    The region is some of the donor's centres around a random one. From the middle outwards, each takes
    the place of the nearest centre not yet replaced.
    """
    stream = stream_from(seed)
    k = len(centres)
    is_donated = np.empty(k, np.int64)
    is_replaced = np.empty(k, np.int64)
    replacements = np.empty(k, np.int64)
    for centre in range(k):
        is_donated[centre] = 0
        is_replaced[centre] = 0
        replacements[centre] = -1
    middle = int(uniform(stream) * k)
    share = SMALLEST_REGION + REGION_RANGE * uniform(stream)
    for _ in range(max(1, int(k * share))):
        donated = _take_nearest(donor, is_donated, donor, middle)
        replaced = _take_nearest(centres, is_replaced, donor, donated)
        replacements[replaced] = donated
    return replacements


@kernel
def hard_rime(rows: Rows, parent: Particle, donor: Matrix, seed: int) -> Particle:
    """Take over the donor's centres in one region."""
    k, columns = parent.centres.shape
    centres, partition = _copy_of(rows, parent, as_int64(0))
    replacements = match_region(centres, donor, seed)
    for centre in range(k):
        donated = replacements[centre]
        if donated >= 0:
            copy_rows(donor[donated:], centres[centre:], as_int64(1))
    work = hard_rime_cost(len(rows.tiles), k, columns)
    return descend(rows, centres, partition, parent.objective, explained_squares(parent.sums), work)

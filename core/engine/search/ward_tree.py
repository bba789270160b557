"""Builds Ward's tree: on the rows of a small table, and on K-means pieces of a large one."""

from functools import partial

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix, Vector, spaced
from core.base.limits import check_memory
from core.base.tasks import Progress, Task, quietly
from core.base.text import Text
from core.base.workers import Workers
from core.engine.kernels.distances import STRETCH, fill_distances
from core.engine.kernels.linkage import LEAF, Merges, find_merges, number_branches
from core.engine.kernels.rows import Rows
from core.engine.passes.loading import distinct_rows
from core.engine.search.kmeans_moves import kmeans_plus_plus_seeding
from core.engine.search.lloyd import Lloyd
from core.engine.search.pieces import means_by
from core.engine.search.sampling import sampler_for
from core.engine.tree import Tree

_BUILDING = Text("Building the tree")
SAMPLING = Progress(_BUILDING, 0.0)
DIVIDING = Progress(_BUILDING, 0.2)
ASSIGNING = Progress(_BUILDING, 0.5)
MERGING = Progress(_BUILDING, 0.9)

#: Up to this many rows, each is a leaf. Their distances take 200 MB, which grows with their square.
MOST_ROWS_AS_LEAVES = 5_000
#: The leaves of a larger table. They serve any K that a recipe allows, and still fit in one SELECT of PostgreSQL.
PIECES = 1_000
#: The pieces are placed on a sample with this many rows for each, in at most this many rounds of K-means. They need
#: only be small, so more of either would buy little.
SAMPLE_ROWS_FOR_A_PIECE = 30
PIECE_ROUNDS = 8
#: The sample favours rows that are far from this many others, so that a small and distant group gets a piece.
ROUGH_CENTRES = 64
#: Roughly the processor cycles for each pair of leaves: for its distance beside one for each column, and for merging.
CYCLES_FOR_A_DISTANCE = 4
CYCLES_TO_MERGE = 15


def build_tree(rows: Rows, k: int, rng: Generator, workers: Workers) -> Task[Tree]:
    """A tree that can be cut at k, if so many rows differ. It is the same one for every k up to `PIECES`."""
    count = len(rows.points)
    if count <= MOST_ROWS_AS_LEAVES:
        pairs, heights = yield from _merges(np.array(rows.points), np.ones(count), workers)
        return Tree(pairs=pairs, heights=heights, leaves=np.arange(count, dtype=np.int32))

    wanted = max(k, PIECES)
    distinct = yield from quietly(distinct_rows(rows, wanted + 1), SAMPLING)
    has_pieces = len(distinct) > wanted
    if has_pieces:
        centres = yield from _place_pieces(rows, wanted, distinct, rng, workers)
    else:
        centres = rows.points[distinct]
    divided = yield from quietly(Lloyd(rows, centres, workers).run(max_rounds=0), ASSIGNING)
    means = yield from means_by(divided.labels, divided.k, rows, workers, MERGING)
    pairs, heights = yield from _merges(means, divided.sizes.astype(np.float64), workers)
    pieces = divided.assigner.centres if has_pieces else None
    return Tree(pairs=pairs, heights=heights, leaves=divided.labels, pieces=pieces)


def _place_pieces(rows: Rows, count: int, distinct: Indices, rng: Generator, workers: Workers) -> Task[Matrix]:
    """`distinct` are rows that all differ, and there are more of them than pieces."""
    sample_size = SAMPLE_ROWS_FOR_A_PIECE * count
    if len(rows.points) > sample_size:
        rough_centres = rows.points[spaced(len(rows.points), ROUGH_CENTRES)]
        sampler = yield from sampler_for(rows, rough_centres, distinct, workers, SAMPLING)
        rows = yield from sampler.draw(sample_size, rng, SAMPLING)
    seed = int(rng.integers(2**63, dtype=np.uint64))
    started = workers.start(count * rows.points.size, kmeans_plus_plus_seeding, rows, count, seed)
    seeding = yield from workers.collect(started, DIVIDING)
    settled = yield from quietly(Lloyd(rows, seeding.centres, workers).run(PIECE_ROUNDS), DIVIDING)
    return settled.assigner.centres


def _merges(means: Matrix, sizes: Vector, workers: Workers) -> Task[tuple[Indices, Vector]]:
    """The `pairs` and `heights` of a tree whose leaves have these means and sizes."""
    count = len(means)
    distances = yield from _ward_distances(means, sizes, workers)
    merges = Merges(
        pairs=np.empty((count - 1, 2), np.int64),
        heights=np.empty(count - 1),
        known=np.zeros(count, np.int64),
        made_by=np.full(count, LEAF, np.int64),
    )
    started = workers.start(CYCLES_TO_MERGE * distances.size, find_merges, distances, sizes.copy(), merges)
    yield from workers.collect(started, MERGING)
    lowest_first = np.argsort(merges.heights, kind="stable")
    pairs = merges.pairs[lowest_first]
    number_branches(pairs)
    return pairs, merges.heights[lowest_first]


def _ward_distances(means: Matrix, sizes: Vector, workers: Workers) -> Task[Matrix]:
    """The height at which each pair of leaves would merge. A leaf never merges with itself."""
    count, columns = means.shape
    check_memory(count * count * means.itemsize)
    yield MERGING
    distances = np.empty((count, count))
    by_column = np.ascontiguousarray(means.T)
    fill_stretch = partial(fill_distances, means, by_column, distances)
    cost = STRETCH * count * (columns + CYCLES_FOR_A_DISTANCE) / 2
    yield from workers.map(cost, fill_stretch, range(0, count, STRETCH), waiting=MERGING)
    if (sizes > 1).any():
        distances *= np.sqrt(2 * sizes[:, None] * sizes / (sizes[:, None] + sizes))
    np.fill_diagonal(distances, np.inf)
    return distances

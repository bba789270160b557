"""Weighted samples that stand in for a large table during the search.

Rows are drawn by their sensitivity (Bachem, Lucic and Krause, 2018), judged against rough centres. A row is likelier
the farther it is from its rough centre and the smaller that cluster is, and counts for 1 / chance rows. A uniform
sample would miss the few far rows that dominate the SSE.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Matrix, Singles, Vector
from core.base.tasks import Progress, Task, quietly
from core.base.workers import Workers
from core.engine.kernels.lanes import LANES
from core.engine.kernels.rows import Rows
from core.engine.kernels.sampling import count_and_sum, draw_sample
from core.engine.kernels.scoring import approximate_nearest
from core.engine.passes.blocks import Span, aligned_singles, cut_into_blocks, padded_length
from core.engine.passes.loading import load_rows
from core.engine.passes.nearest import labelling_cost

#: How a sample is shared out: by each row's error, equally among the rough clusters, and equally among the rows.
#: The first two catch far rows and small groups. The last keeps the weights even, and so the estimates steady.
SHARE_BY_ERROR = 0.4
SHARE_BY_CLUSTER = 0.15
SHARE_BY_ROW = 0.45

#: The chances add up to the size, but chance and rounding can each take a row more.
SPARE_PLACES = 2
#: Cycles for each row of the table. They decide only whether drawing gets a thread.
DRAWING_CYCLES = 4
#: How many values are copied into a sample between two chances to stop.
VALUES_BETWEEN_PAUSES = 2_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Sampler:
    """Draws samples of any size. `sampler_for` makes one."""

    rows: Rows
    #: Rows that every sample holds, so that it has enough distinct ones.
    always_taken: Indices
    #: Each row's rough cluster, and its squared distance to that centre.
    labels: Labels
    errors: Singles
    total_error: float
    total_weight: float
    cluster_sizes: Vector
    #: The blocks of rows, each of which is drawn from with a random stream of its own.
    blocks: list[slice]
    workers: Workers

    def draw(self, size: int, rng: Generator, waiting: Progress) -> Task[Rows]:
        """About `size` rows, with weights."""
        _, sample = yield from self.draw_with_places(size, rng, waiting)
        return sample

    def draw_with_places(self, size: int, rng: Generator, waiting: Progress) -> Task[tuple[Indices, Rows]]:
        """As `draw`, after the rows' places in the table."""
        taken, weights = yield from self._choose(size, rng, waiting)
        places = np.searchsorted(taken, self.always_taken) % len(taken)
        missing = self.always_taken[taken[places] != self.always_taken]
        taken = np.concatenate([taken, missing])
        weights = np.concatenate([weights, np.ones(len(missing))])
        points = yield from self._copy_points(taken, waiting)
        return taken, (yield from quietly(load_rows(points, self.workers, weights, is_sample=True), waiting))

    def _choose(self, size: int, rng: Generator, waiting: Progress) -> Task[tuple[Indices, Vector]]:
        """The rows that are drawn, in rising order, and their weights."""
        count = len(self.labels)
        k = len(self.cluster_sizes)
        chance_by_cluster = size * (SHARE_BY_ROW / self.total_weight + SHARE_BY_CLUSTER / k / self.cluster_sizes)
        chance_per_error = SHARE_BY_ERROR * size / self.total_error if self.total_error else 0.0
        streams = rng.integers(2**63, size=(len(self.blocks), 1), dtype=np.uint64)

        def draw_block(number: int) -> tuple[Indices, Vector]:
            block = self.blocks[number]
            taken = np.empty(size + SPARE_PLACES, np.int64)
            weights = np.empty(size + SPARE_PLACES)
            drawn = draw_sample(
                self.labels[block],
                self.errors[block],
                own_weights=self.rows.weights[block],
                chance_by_cluster=chance_by_cluster,
                chance_per_error=chance_per_error,
                stream=streams[number],
                taken=taken,
                weights=weights,
            )
            return block.start + taken[:drawn], weights[:drawn]

        cost = DRAWING_CYCLES * count / len(self.blocks)
        by_block = yield from self.workers.map(cost, draw_block, range(len(self.blocks)), waiting=waiting)
        taken_by_block, weights_by_block = zip(*by_block, strict=True)
        return np.concatenate(taken_by_block), np.concatenate(weights_by_block)

    def _copy_points(self, taken: Indices, waiting: Progress) -> Task[Matrix]:
        columns = len(self.rows.origin)
        points = np.empty((len(taken), columns))
        rows_at_once = 1 + VALUES_BETWEEN_PAUSES // columns
        for first in range(0, len(taken), rows_at_once):
            part = slice(first, first + rows_at_once)
            # Nothing is out of range, but in its default mode numpy would copy through a buffer.
            self.rows.points.take(taken[part], axis=0, out=points[part], mode="clip")
            yield waiting
        return points


def sampler_for(
    rows: Rows, rough_centres: Matrix, always_taken: Indices, workers: Workers, waiting: Progress
) -> Task[Sampler]:
    """Measure every row against the rough centres, once for all the samples."""
    count = len(rows.points)
    labels = np.empty(padded_length(rows), np.int32)
    errors = aligned_singles(padded_length(rows))

    def rows_in(span: Span) -> slice:
        first_tile, end_tile = span
        return slice(first_tile * LANES, min(end_tile * LANES, count))

    def measure_block(span: Span) -> tuple[float, Vector]:
        first_tile, end_tile = span
        approximate_nearest(rows, rough_centres, labels=labels, errors=errors, first_tile=first_tile, end_tile=end_tile)
        block = rows_in(span)
        sizes = np.zeros(len(rough_centres))
        error = count_and_sum(labels[block], errors[block], own_weights=rows.weights[block], sizes=sizes)
        return error, sizes

    blocks = cut_into_blocks(len(rows.tiles), labelling_cost(*rough_centres.shape))
    by_block = yield from workers.map(blocks.cost_each, measure_block, blocks.spans, waiting=waiting)
    error_by_block, sizes_by_block = zip(*by_block, strict=True)
    return Sampler(
        rows=rows,
        always_taken=always_taken,
        labels=labels[:count],
        errors=errors[:count],
        total_error=sum(error_by_block),
        total_weight=float(np.sum(sizes_by_block)),
        cluster_sizes=np.maximum(np.sum(sizes_by_block, axis=0), 1),
        blocks=[rows_in(span) for span in blocks.spans],
        workers=workers,
    )

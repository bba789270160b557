"""Weighted samples that stand in for a large table during the search."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Matrix
from core.base.tasks import Progress, Task, quietly
from core.base.workers import Workers
from core.engine.kernels.lanes import LANES
from core.engine.kernels.lloyd import tile_cost
from core.engine.kernels.rows import Rows
from core.engine.kernels.sampling import draw_sample, tally
from core.engine.kernels.scoring import measure
from core.engine.passes.loading import aligned, block_edges, load_rows


class Sampler:
    """Draws rows by their sensitivity (Bachem, Lucic and Krause, 2018), judged against rough centres.

    A row is likelier the farther it is from its rough centre and the smaller that cluster is, and counts for
    1 / chance rows. A uniform sample would miss the few far rows that dominate the SSE.
    """

    def __init__(self, rows: Rows, keep: Indices, workers: Workers) -> None:
        """`keep` are rows that every sample holds, so that it has enough distinct ones."""
        self._rows, self._keep, self._workers = rows, keep, workers

    def measure_rows(self, rough: Matrix, waiting: Progress) -> Task[None]:
        """Measure every row against the rough centres."""
        rows = self._rows
        count, padded = len(rows.points), len(rows.tiles) * LANES
        labels, nearest = np.empty(padded, np.int32), aligned(padded)
        self._labels, self._nearest = labels[:count], nearest[:count]
        cost = tile_cost(*rough.shape) + 4 * LANES
        self._edges = block_edges(len(rows.tiles), cost)

        def measure_block(block: tuple[int, int]) -> tuple[float, np.ndarray]:
            measure(rows, rough, labels, nearest, *block)
            span, sizes = slice(block[0] * LANES, block[1] * LANES), np.zeros(len(rough))
            return tally(self._labels[span], self._nearest[span], sizes), sizes

        blocks = pairwise(self._edges.tolist())
        tallies = yield from self._workers.map(cost * self._edges[1], measure_block, blocks, waiting)
        self._error = sum(error for error, _ in tallies)
        self._sizes = np.maximum(np.sum([sizes for _, sizes in tallies], axis=0), 1)

    def draw(self, size: int, rng: Generator, waiting: Progress) -> Task[Rows]:
        """About `size` rows: 40% of the chances go by error, 15% equally to each cluster and 45% to each row."""
        count = len(self._labels)
        base = size * (0.45 / count + 0.15 / len(self._sizes) / self._sizes)
        per_error = 0.4 * size / self._error if self._error else 0.0
        streams = rng.integers(2**63, size=(len(self._edges) - 1, 1), dtype=np.uint64)

        def draw_block(block: int) -> tuple[Indices, np.ndarray]:
            span = slice(self._edges[block] * LANES, self._edges[block + 1] * LANES)
            taken, weights = np.empty(size + 2, np.int64), np.empty(size + 2)
            found = draw_sample(
                self._labels[span], self._nearest[span], base, per_error, streams[block], taken, weights
            )
            return taken[:found] + span.start, weights[:found]

        drawn = yield from self._workers.map(4 * count / len(streams), draw_block, range(len(streams)), waiting)
        taken, weights = (np.concatenate(parts) for parts in zip(*drawn, strict=True))
        lacking = self._keep[taken[np.searchsorted(taken, self._keep) % len(taken)] != self._keep]
        taken, weights = np.concatenate([taken, lacking]), np.concatenate([weights, np.ones(len(lacking))])
        points = np.empty((len(taken), len(self._rows.origin)))
        chunk = 1 + 2_000_000 // points.shape[1]
        for first in range(0, len(taken), chunk):
            self._rows.points.take(taken[first : first + chunk], 0, points[first : first + chunk], "clip")
            yield waiting
        return (yield from quietly(load_rows(points, self._workers, weights), waiting))

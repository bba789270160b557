"""How much tighter K clusters of a table are than those of structureless data of the same spread and correlation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from core.base.arrays import Labels, Matrix, Vector
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.run.references import box_like, cloud_like, principal_coordinates, shuffled_like
from core.run.scores import spread_scores

COMPARING = Progress(Text("Comparing with structureless data"), 0.0)

#: How often the table and each kind of reference are clustered, and the soft-rime moves of each search. More of either
#: give steadier figures, and take longer.
DRAWS = 8
MOVES = 6
#: To beat a reference, the table must lead by this many deviations of the reference's draws, and by a little more in
#: case those hardly vary. Less would find fainter groups, and claim groups in more noise.
DEVIATIONS_TO_BEAT = 3.5
MARGIN_TO_BEAT = 0.01
#: Stands in for a share of 0, which has no logarithm.
SMALLEST_SHARE = 1e-12
#: Roughly the processor cycles of one draw and its search, for each value and cluster.
CYCLES_TO_SEARCH = 100.0

#: Gives rows to cluster.
Source = Callable[[Generator], Matrix]


@dataclass(frozen=True, eq=False)
class Tightness:
    """For each draw, the logarithm of the share of the variance that K clusters leave. Lower is tighter."""

    table: Vector
    #: The draws of each kind of structureless data.
    references: Sequence[Vector]

    @property
    def lead(self) -> float:
        """How far the table is below the most easily divided reference."""
        return min(draws.mean() for draws in self.references) - self.table.mean()

    @property
    def advantage(self) -> float:
        """The lead, as a share of that reference's SSE."""
        return 1 - math.exp(-self.lead)

    @property
    def beats_every_reference(self) -> bool:
        return all(self._beats(draws) for draws in self.references)

    def _beats(self, draws: Vector) -> bool:
        return draws.mean() - self.table.mean() > DEVIATIONS_TO_BEAT * draws.std(ddof=1) + MARGIN_TO_BEAT


class _Draw(NamedTuple):
    source: Source
    rng: Generator


def tightness_of(
    points: Matrix, k: int, *, discrete: Sequence[slice], seed: int, labels: Labels | None = None
) -> Task[Tightness]:
    """The table is clustered anew by the same search as its references, so that a better search is no advantage.

    `discrete` says where the flags and categories lie in the matrix. Clusters that are not the tightest there are, by
    the user's wish, give their `labels` and are judged as they are.
    """
    cost = CYCLES_TO_SEARCH * points.size * k
    with Workers() as workers:
        coordinates = yield from workers.collect(workers.start(cost, principal_coordinates, points), COMPARING)
        sources: list[Source] = [lambda rng: coordinates, *_references(points, coordinates, discrete)]
        streams = iter(np.random.default_rng(seed).spawn(DRAWS * len(sources)))
        draws = [_Draw(source, next(streams)) for source in sources for _ in range(DRAWS)]
        shares = yield from workers.map(cost, partial(_log_share_left, k=k, workers=workers), draws, COMPARING)
    table, *references = np.reshape(shares, (len(sources), DRAWS))
    if labels is not None:
        table = np.array([_log_share(spread_scores(coordinates, labels, k).sse, coordinates)])
    return Tightness(table, references)


def _references(points: Matrix, coordinates: Matrix, discrete: Sequence[slice]) -> list[Source]:
    references: list[Source] = [partial(cloud_like, coordinates), partial(box_like, coordinates)]
    if discrete:
        # The rows of a flag or a category lie in layers whatever they mean, so the same layers must be beaten too.
        references.append(lambda rng: principal_coordinates(shuffled_like(points, discrete, rng)))
    return references


def _log_share_left(draw: _Draw, k: int, workers: Workers) -> float:
    """The logarithm of the share of the variance that K clusters leave. This runs inside one of the workers."""
    from core.run.quick_search import draw_seed, load_search_on_one_thread

    points = draw.source(draw.rng)
    search = load_search_on_one_thread(points, k, halted_by=workers)
    optimum = search.optimum(k, start=None, moves=MOVES, seed=draw_seed(draw.rng))
    return _log_share(optimum.sse, points)


def _log_share(sse: float, points: Matrix) -> float:
    total = points.var(axis=0).sum() * len(points)
    return math.log(max(sse / (total or 1), SMALLEST_SHARE))

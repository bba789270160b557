"""A look at the rows' density, which serves every K."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from core.base.arrays import Indices, Labels, Mask, Matrix
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.engine.shapes.density import SCALES, Density
from core.engine.shapes.graph import Graph
from core.engine.shapes.neighbours import NEIGHBOUR_FOR_DENSITY, Neighbours, find_neighbours
from core.engine.shapes.unrounding import rows_without_copies, unrounded
from core.engine.shapes.valleys import TELLING_DEPTH, Valleys, find_valleys, shallowest_valleys

SURVEYING = Progress(Text("Looking for shapes"), 0.0)

#: More rows show narrower gaps, and every pair of them is compared. A wide table gives fewer, down to the least.
MOST_ROWS = 8_000
MOST_PAIRS_TIMES_COLUMNS = 6e8
LEAST_OF_MANY_ROWS = 2_000
#: Fewer rows show no density.
FEWEST_ROWS = 2 * NEIGHBOUR_FOR_DENSITY
#: With rows that spread in more directions than this, only wide gaps show as valleys.
MANY_DIMENSIONS = 3.5
#: Roughly the processor cycles for each row, of finding the valleys, and for each value, of unrounding it.
CYCLES_FOR_VALLEYS = 30_000
CYCLES_TO_UNROUND = 300


@dataclass(frozen=True, eq=False, kw_only=True)
class Survey:
    #: The rows of the matrix that were looked at. The rest is about these, in this order.
    rows: Indices
    points: Matrix
    neighbours: Neighbours
    basins: Labels
    density: Density
    valleys: Valleys
    #: For all that is drawn at random in dividing the rows.
    seed: int

    @property
    def can_show_shapes(self) -> bool:
        """In one column every group is an interval, and its dips are mostly those of numbers that people favour."""
        return self.points.shape[1] > 1

    @property
    def has_many_dimensions(self) -> bool:
        return self.density.dimension > MANY_DIMENSIONS

    @cached_property
    def graph(self) -> Graph:
        return Graph.of_rows(self.neighbours)

    def are_set_apart(self, labels: Labels, k: int) -> Mask:
        """For each cluster, whether it has a real valley at every border. `labels` are those of the whole matrix."""
        depths = shallowest_valleys(self.density, labels[self.rows].astype(np.int32))
        return np.pad(depths, (0, k - len(depths))) >= TELLING_DEPTH


def survey_of(points: Matrix, rng: Generator, workers: Workers) -> Task[Survey | None]:
    """None if there are too few different rows. It draws nothing from `rng`, whose other users then run as ever."""
    own_rng = Generator(rng.bit_generator.jumped())  # type: ignore[attr-defined]
    rows = _sample_of(points, own_rng)
    cost = CYCLES_TO_UNROUND * len(rows) * points.shape[1]
    rows = rows[(yield from workers.collect(workers.start(cost, rows_without_copies, points[rows]), SURVEYING))]
    if len(rows) < FEWEST_ROWS:
        return None
    spread_out = yield from workers.collect(workers.start(cost, unrounded, points[rows], own_rng), SURVEYING)
    neighbours = yield from find_neighbours(spread_out, min(SCALES[-1], len(rows) - 1), workers, SURVEYING)

    def survey() -> Survey:
        basins = neighbours.basins()
        density = Density(neighbours, basins)
        valleys = find_valleys(density, basins)
        return Survey(
            rows=rows,
            points=points[rows],
            neighbours=neighbours,
            basins=basins,
            density=density,
            valleys=valleys,
            seed=int(own_rng.integers(2**60)),
        )

    return (yield from workers.collect(workers.start(CYCLES_FOR_VALLEYS * len(rows), survey), SURVEYING))


def _sample_of(points: Matrix, rng: Generator) -> Indices:
    count, columns = points.shape
    affordable = max(LEAST_OF_MANY_ROWS, min(MOST_ROWS, int((MOST_PAIRS_TIMES_COLUMNS / columns) ** 0.5)))
    if count <= affordable:
        return np.arange(count)
    return np.sort(rng.choice(count, affordable, replace=False))

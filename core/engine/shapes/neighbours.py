"""Each row's nearest rows."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Labels, Matrix, Singles
from core.base.tasks import Progress, Task
from core.base.workers import Workers
from core.engine.kernels.neighbours import GROUPS, nearest_rows
from core.engine.shapes.links import Links, joined

#: The rows whose neighbours one call of the kernel finds.
ROWS_IN_A_BLOCK = 250
#: Roughly the processor cycles for a pair of rows, and for each of their columns.
CYCLES_FOR_A_PAIR = 2
CYCLES_FOR_A_COLUMN = 0.2
#: Rows are measured on a scale on which none is farther than 1 from the middle. Nearer than this, two count as equal.
LEAST_DISTANCE = 1e-9

#: A row's basin is that of the nearest denser one among this many neighbours. More would leap narrow gaps.
NEIGHBOURS_FOR_A_BASIN = 4
#: For that, the density is judged by the distance to this neighbour.
NEIGHBOUR_FOR_DENSITY = 8


@dataclass(frozen=True, eq=False)
class Neighbours:
    #: As the kernel takes them, with a line for each column.
    by_column: Singles
    #: For each row, its neighbours from the nearest, and how far they are.
    rows: Labels
    distances: Singles

    def __len__(self) -> int:
        return len(self.rows)

    def links(self, count: int) -> Links:
        """From each row to its nearest, with their distances."""
        nearest = self.rows[:, :count]
        own = np.repeat(np.arange(len(self), dtype=np.int32), nearest.shape[1])
        return Links(own, nearest.ravel(), self.distances[:, :count].ravel())

    def basins(self) -> Labels:
        """Groups of about six rows, each around a row that is denser than its neighbours. None spans a valley."""
        reach = self.distances[:, NEIGHBOUR_FOR_DENSITY - 1]
        nearest = self.rows[:, :NEIGHBOURS_FOR_A_BASIN]
        is_denser = reach[nearest] < reach[:, None]
        climbing = np.flatnonzero(is_denser.any(axis=1))
        return joined(len(self), climbing, nearest[climbing, is_denser.argmax(axis=1)[climbing]])

    def bridges(self, links: Links, candidates: Labels) -> list[Links]:
        """Short links between the `candidates`, of which each part has one, that join all that `links` leave apart."""
        parts = joined(len(self), links.first, links.second)[candidates]
        by_column = _padded(self.by_column[:, candidates])
        bridges = []
        while parts.any():
            nearest, distances = _nearest(by_column, parts, range(len(parts)), count=1)
            by_distance = np.argsort(distances[:, 0], kind="stable")
            _, first_of_each = np.unique(parts[by_distance], return_index=True)
            near_ends = by_distance[first_of_each]
            far_ends = nearest[near_ends, 0]
            bridges.append(Links(candidates[near_ends], candidates[far_ends], distances[near_ends, 0]))
            parts = joined(parts.max() + 1, parts[near_ends], parts[far_ends])[parts]
        return bridges


def find_neighbours(points: Matrix, count: int, workers: Workers, waiting: Progress) -> Task[Neighbours]:
    """There must be more than `count` rows."""
    centred = points - points.mean(axis=0)
    by_column = _padded((centred / (np.abs(centred).max() or 1)).T)
    own_parts = np.arange(len(points), dtype=np.int32)

    def find_block(first: int) -> tuple[Labels, Singles]:
        return _nearest(by_column, own_parts, range(first, min(first + ROWS_IN_A_BLOCK, len(points))), count)

    cost = ROWS_IN_A_BLOCK * len(points) * (CYCLES_FOR_A_PAIR + CYCLES_FOR_A_COLUMN * points.shape[1])
    blocks = yield from workers.map(cost, find_block, range(0, len(points), ROWS_IN_A_BLOCK), waiting)
    rows, distances = map(np.concatenate, zip(*blocks, strict=True))
    return Neighbours(by_column, rows, distances)


def _padded(by_column: np.ndarray) -> Singles:
    spare = -by_column.shape[1] % GROUPS
    return np.ascontiguousarray(np.pad(by_column, ((0, 0), (0, spare)), constant_values=np.inf), np.float32)


def _nearest(by_column: Singles, parts: Labels, rows: range, count: int) -> tuple[Labels, Singles]:
    nearest = np.empty((len(rows), count), np.int32)
    squares = np.empty((len(rows), count), np.float32)
    nearest_rows(by_column, parts, rows.start, nearest, squares)
    return nearest, np.maximum(np.sqrt(squares), np.float32(LEAST_DISTANCE))

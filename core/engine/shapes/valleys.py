"""Joins the basins of the density, shallowest valley first, and counts the groups that real valleys set apart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Indices, Labels, Vector
from core.engine.shapes.density import Density
from core.engine.shapes.links import Links, joined, joined_where_weakest

#: Down to this many groups, many are joined at once. From there on it is one pair at a time, and each step is kept.
MOST_SHAPES = 64

#: A valley this deep is real.
PLAIN_DEPTH = 2.8
#: So is one of this depth, if it is this many times as deep as any valley within the groups. Those show what chance
#: does in this table. About 1 structureless table in 100 passes.
TELLING_DEPTH = 1.6
TELLING_RATIO = 1.8
#: Beside valleys that are so many times deeper, it is still taken for chance. Each long shape is a new try at that.
DWARFING_RATIO = 6
#: A few strays beside all the other rows are no division, so the second largest group must have this share.
LEAST_SECOND_SHARE = 0.02


@dataclass(frozen=True, eq=False)
class Valleys:
    """Ever finer partitions of the rows, from 2 groups up. Each divides one group of the partition before it."""

    #: By the number of groups.
    partitions: dict[int, Labels]
    #: By the same, the depth of the valley that the partition adds.
    depths: dict[int, float]

    @cached_property
    def count(self) -> int | None:
        """The most groups that real valleys set apart, if there are any."""
        real = [k for k, depth in self.depths.items() if depth >= PLAIN_DEPTH or self.stands_out(k, TELLING_DEPTH)]
        return max((k for k in real if self._divides_the_bulk(k)), default=None)

    def stands_out(self, k: int, least_depth: float) -> bool:
        """Whether the valley that makes k groups is so deep, and far deeper than any within them."""
        within = max((depth for finer, depth in self.depths.items() if finer > k), default=0.0)
        dwarfed = max(self.depths.values(), default=0.0) / DWARFING_RATIO
        return k in self.depths and self.depths[k] >= max(least_depth, TELLING_RATIO * within, dwarfed)

    def _divides_the_bulk(self, k: int) -> bool:
        sizes = np.sort(np.bincount(self.partitions[k]))
        return bool(sizes[-2] >= LEAST_SECOND_SHARE * sizes.sum())


def find_valleys(density: Density, basins: Labels) -> Valleys:
    labels = basins
    borders = density.links.between(basins, np.maximum)
    partitions = {}
    depths = {}
    while len(borders):
        groups = density.groups(labels)
        count = len(groups.sizes)
        rough_depths = density.depths(groups, borders)
        if count > MOST_SHAPES:
            most = min(count - MOST_SHAPES, count // 3)
            merged = joined_where_weakest(borders, rough_depths, groups.sizes, most)
        else:
            border = borders.take([rough_depths.argmin()])
            partitions[count] = labels
            depths[count] = density.depth_beyond_chance(labels, groups, border)
            merged = joined(count, border.first, border.second)
        labels = merged[labels]
        borders = borders.between(merged, np.maximum)
    return Valleys(partitions, depths)


def without_small_groups(density: Density, labels: Labels, least_size: float) -> Labels:
    """Each smaller group joins the neighbour to which the saddle is highest, the smallest first."""
    borders = density.links.between(labels, np.maximum)
    sizes: Indices = np.bincount(labels)
    while len(sizes) > 1 and sizes.min() < least_size:
        smallest = sizes.argmin()
        own = borders.take(np.flatnonzero((borders.first == smallest) | (borders.second == smallest)))
        highest = own.take([own.values[:, 0].argmax()])
        merged = joined(len(sizes), highest.first, highest.second)
        labels = merged[labels]
        borders = borders.between(merged, np.maximum)
        sizes = np.bincount(labels)
    return labels


def shallowest_valleys(density: Density, labels: Labels) -> Vector:
    """For each group of any partition, the depth of the shallowest valley at its borders."""
    groups = density.groups(labels)
    borders: Links = density.links.between(labels, np.maximum)
    rough_depths = density.depths(groups, borders)
    shallowest = np.zeros(len(groups.sizes))
    for group in np.flatnonzero(groups.sizes):
        own = np.flatnonzero((borders.first == group) | (borders.second == group))
        if len(own):
            border = borders.take([own[rough_depths[own].argmin()]])
            shallowest[group] = density.depth_beyond_chance(labels, groups, border)
    return shallowest

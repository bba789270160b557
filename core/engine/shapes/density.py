"""How deep the valley in the density is between two groups of rows, in units of the density's own noise.

A row's level at the scale k is minus the logarithm of the distance to its k-th neighbour. A link's level is the lowest
of its two rows' and of its own length's, and the saddle between two groups is the highest level of any link between
them. In d dimensions a level is uncertain by 1 / (d √k). The dimension is measured in each group, from how that
distance grows when k doubles, so a thin ring and a wide cloud are each held to their own noise.

A small scale sees a narrow gap and a large one a shallow dip, so a valley counts at whichever shows it best.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.engine.kernels.neighbours import describe_cores
from core.engine.shapes.links import Links
from core.engine.shapes.neighbours import Neighbours

SCALES = np.array([2, 4, 8, 16, 32, 64])
#: No scale is used that takes in more than one in so many of all the rows, but the first two always are.
ROWS_FOR_A_SCALE = 4
#: Each row is linked to this many neighbours. A farther one is seldom the best way across a valley.
LINKED_NEIGHBOURS = 16

#: The median absolute deviation of a normal distribution, in its deviations.
MEDIAN_DEVIATION = 0.6745
#: Rows on a grid or at even steps vary less than random ones, but are trusted to vary this share as much.
LEAST_IRREGULARITY = 0.3
#: Keeps the noise above 0 where all of a row's neighbours are equally far.
LEAST_GROWTH = 1e-3

#: A link must reach its row's second or fourth neighbour and beyond, so even without a valley the saddle lies below
#: the level. This, over the root of the scale, is about how far.
DEPTH_WITHOUT_A_VALLEY = 1.4
#: A group of this many rows has its valleys counted at half their depth. There are many small groups to be had, and
#: the best of them stands out by chance.
HALF_TRUSTED_SIZE = 25

#: One stretch without rows breaks a chain, whereas a wider shape needs a whole line of them. So the deepest chance
#: valley across a chain is deeper by about this much.
DEPTH_OF_A_BREAK = 2.5
#: A group is a chain up to the first dimension, and none from the second. Small scales see only its thickness.
CHAIN_DIMENSIONS = (1.1, 1.7)
LEAST_SCALE_FOR_A_CHAIN = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class Groups:
    """How dense each group of a partition is. The matrices have a row for each group, and a column for each scale."""

    sizes: Indices
    #: The upper quartile of its rows' levels. It stands for the peak, which is too uncertain itself.
    levels: Matrix
    noise: Matrix
    dimensions: Matrix


class Density:
    def __init__(self, neighbours: Neighbours, basins: Labels) -> None:
        self.scales = SCALES[np.maximum(SCALES[1], len(neighbours) // ROWS_FOR_A_SCALE) >= SCALES]
        # These three have a line for each scale.
        self._levels = -np.log(neighbours.distances.T[self.scales - 1], dtype=float)
        self._growths = -self._levels - np.log(neighbours.distances.T[self.scales // 2 - 1], dtype=float)
        self._densest_first = np.argsort(-self._levels, axis=1, kind="stable")

        self._usual_growth = np.maximum(np.median(self._growths, axis=1), LEAST_GROWTH)
        deviations = np.median(np.abs(self._growths - self._usual_growth[:, None]), axis=1) / MEDIAN_DEVIATION
        self._irregularity = np.clip(deviations / self._random_noise(self._usual_growth), LEAST_IRREGULARITY, 1)
        #: Between rows, with their level at each scale. They join all the rows.
        self.links = self._levelled_links(neighbours, basins)

    @property
    def dimension(self) -> float:
        """In how many directions a typical row's neighbours lie, however many columns there are."""
        return math.log(2) / self._usual_growth[self.scales <= LINKED_NEIGHBOURS][-1]

    def groups(self, labels: Labels) -> Groups:
        sizes = np.bincount(labels)
        levels = np.zeros((len(self.scales), len(sizes)))
        growths = np.zeros_like(levels)
        for scale, order in enumerate(self._densest_first):
            seen = np.zeros_like(sizes)
            describe_cores(
                labels, order, self._levels[scale], self._growths[scale], sizes, seen, levels[scale], growths[scale]
            )
        # A group with few rows for the scale says little of its own dimension, and is taken to be like the rest.
        own_share = sizes[:, None] / (sizes[:, None] + self.scales)
        growth = own_share * growths.T + (1 - own_share) * self._usual_growth
        return Groups(
            sizes=sizes,
            levels=levels.T,
            noise=self._irregularity * self._random_noise(growth),
            dimensions=math.log(2) / growth,
        )

    def depths(self, groups: Groups, borders: Links, allowance: Vector | float = 0.0) -> Vector:
        """Of the valley at each border, seen from the side on which it is shallower. Below 0 there is none."""
        from_each_side = [
            (groups.levels[side] - borders.values) / groups.noise[side] for side in (borders.first, borders.second)
        ]
        by_scale = np.minimum(*from_each_side) - DEPTH_WITHOUT_A_VALLEY / np.sqrt(self.scales) - allowance
        smaller = np.minimum(groups.sizes[borders.first], groups.sizes[borders.second])
        fits_both = self.scales <= np.maximum(smaller, SCALES[1])[:, None]
        deepest = np.where(fits_both, by_scale, -np.inf).max(axis=1)
        return np.where(deepest > 0, deepest * smaller / (smaller + HALF_TRUSTED_SIZE), deepest)

    def depth_beyond_chance(self, labels: Labels, groups: Groups, border: Links) -> float:
        """Of one border, allowing for the breaks that come by chance in a chain."""
        sides = [border.first[0], border.second[0]]
        chain_share = min(self._chain_share(groups, side) for side in sides)
        if not chain_share:
            return float(self.depths(groups, border)[0])
        # Two chains that run side by side have a long border, and are no break of one.
        ends = labels[self.links.first], labels[self.links.second]
        crosses = ((ends[0] == sides[0]) & (ends[1] == sides[1])) | ((ends[0] == sides[1]) & (ends[1] == sides[0]))
        near_the_saddle = self.links.values[crosses] > border.values - groups.noise[sides].min(axis=0)
        # About so many links cross a border that is as long as a neighbourhood is wide.
        links_in_a_width = 2 * self.scales**1.5
        widths = np.maximum(near_the_saddle.sum(axis=0) / links_in_a_width, 1)
        return float(self.depths(groups, border, allowance=DEPTH_OF_A_BREAK * chain_share / widths)[0])

    def _chain_share(self, groups: Groups, group: int) -> float:
        """1 for a group that is a chain, and 0 for one that is not."""
        largest_scale = max(groups.sizes[group] // 2, LEAST_SCALE_FOR_A_CHAIN)
        telling = (self.scales >= LEAST_SCALE_FOR_A_CHAIN) & (self.scales <= largest_scale)
        dimension = groups.dimensions[group, telling].min(initial=np.inf)
        return float(np.interp(dimension, CHAIN_DIMENSIONS, (1, 0)))

    def _random_noise(self, growth: np.ndarray) -> np.ndarray:
        """How uncertain a level is among random rows whose distances grow so."""
        return growth / (math.log(2) * np.sqrt(self.scales))

    def _levelled_links(self, neighbours: Neighbours, basins: Labels) -> Links:
        near = neighbours.links(LINKED_NEIGHBOURS)
        _, one_of_each_basin = np.unique(basins, return_index=True)
        all_links = [near, *neighbours.bridges(near, one_of_each_basin.astype(np.int32))]
        first = np.concatenate([links.first for links in all_links])
        second = np.concatenate([links.second for links in all_links])
        lengths = np.concatenate([links.values for links in all_links])
        by_row = np.ascontiguousarray(self._levels.T, np.float32)
        levels = np.minimum(by_row.take(first, axis=0), by_row.take(second, axis=0))
        return Links(first, second, np.minimum(levels, -np.log(lengths)[:, None]))

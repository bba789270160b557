"""Links between rows, or between groups of them, and joining what is linked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.arrays import Indices, Labels, Vector
from core.engine.kernels.neighbours import join_linked


@dataclass(frozen=True, eq=False)
class Links:
    first: Labels
    second: Labels
    #: A value, or a row of values, for each link.
    values: np.ndarray

    def __len__(self) -> int:
        return len(self.first)

    def take(self, places: Indices | list[Any]) -> "Links":
        return Links(self.first.take(places), self.second.take(places), self.values.take(places, axis=0))

    def between(self, labels: Labels, combine: np.ufunc) -> "Links":
        """One link for each pair of groups that these links join. `combine` makes its value from theirs."""
        first = labels[self.first]
        second = labels[self.second]
        crossing = np.flatnonzero(first != second)
        lower = np.minimum(first, second)[crossing]
        higher = np.maximum(first, second)[crossing]
        pairs = lower.astype(np.int64) * len(labels) + higher
        order = np.argsort(pairs)
        starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        values = combine.reduceat(self.values[crossing[order]], starts)
        return Links(lower[order[starts]], higher[order[starts]], values)


def joined(count: int, first: Indices, second: Indices) -> Labels:
    """For each of so many things, its group, where each `first` is in one group with its `second`."""
    roots = np.arange(count, dtype=np.int32)
    join_linked(np.ascontiguousarray(first, np.int32), np.ascontiguousarray(second, np.int32), roots)
    is_root = roots == np.arange(count)
    return (np.cumsum(is_root, dtype=np.int32) - 1)[roots]


def joined_where_weakest(links: Links, resistance: Vector, sizes: Indices | Vector, most: int) -> Labels:
    """Up to `most` groups each join the larger neighbour with the least resistance, beginning with the least of all.

    A group joins only by the least of all its links, so two large groups are never joined through a small one.
    """
    order = np.argsort(resistance, kind="stable")
    first = links.first[order]
    second = links.second[order]
    places = np.arange(len(order))
    weakest = np.full(len(sizes), len(order))
    np.minimum.at(weakest, first, places)
    np.minimum.at(weakest, second, places)
    smaller = np.where(sizes[first] < sizes[second], first, second)
    taken = np.flatnonzero(weakest[smaller] == places)[:most]
    return joined(len(sizes), first[taken], second[taken])

"""A column's values in order, for figures that do not depend on the order of the rows, to the last bit."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Vector
from core.base.magnitudes import unit_for

#: One value in this many, at each end, may be wild without moving the scale. Fewer rows cannot show which is.
_WILD_ONE_IN = 100
_FEWEST_ROWS_FOR_WILD = 10


@dataclass(frozen=True, eq=False)
class Ordered:
    """Every figure is what it would be if each value were repeated as often as its weight says."""

    values: Vector
    #: None is below 1.
    weights: Vector | None = None

    @staticmethod
    def of(values: Vector, weights: Vector | None = None) -> "Ordered":
        """Without the blanks."""
        if weights is None:
            ordered = np.sort(values)
        else:
            order = np.lexsort((weights, values))
            ordered = values[order]
            weights = weights[order]
        # Sorting puts NaN last.
        return Ordered(ordered, weights).part(slice(np.searchsorted(ordered, np.inf)))

    @property
    def count(self) -> float:
        return len(self.values) if self.weights is None else float(self._counted_so_far[-1])

    def part(self, places: slice) -> "Ordered":
        return Ordered(self.values[places], None if self.weights is None else self.weights[places])

    def with_values(self, values: Vector) -> "Ordered":
        """In place of these, and in the same order."""
        return replace(self, values=values)

    def with_more(self, value: float, count: float) -> "Ordered":
        place = np.searchsorted(self.values, value)
        if self.weights is None:
            return Ordered(np.insert(self.values, place, np.full(int(count), value)))
        return Ordered(np.insert(self.values, place, value), np.insert(self.weights, place, count))

    def at(self, rank: float) -> float:
        """The value that has so many before it."""
        if self.weights is None:
            return float(self.values[int(rank)])
        return float(self.values.take(np.searchsorted(self._counted_so_far, rank + 0.5), mode="clip"))

    def quantile(self, share: float) -> float:
        """As numpy's `quantile`, which would partition values that are already sorted."""
        rank = share * (self.count - 1)
        below = self.at(math.floor(rank))
        above = self.at(math.ceil(rank))
        return below + (above - below) * (rank % 1)

    @property
    def mean(self) -> float:
        return self._average(self._in_units) * self._unit

    @property
    def deviation(self) -> float:
        centred = self._in_units - self._average(self._in_units)
        return math.sqrt(self._average(centred * centred)) * self._unit

    @property
    def skewness(self) -> float:
        centred = self.values - self.mean
        # Skewness has no unit, and the cubes of values within ±1 cannot overflow.
        centred /= np.abs(centred[[0, -1]]).max() or 1
        squares = centred * centred
        return float(self._average(squares * centred) / (self._average(squares) ** 1.5 or 1))

    def tamed(self) -> "Ordered":
        """What lies farther outside the usual range than that is wide is pulled in, so no typing error sets a scale."""
        if self.count < _FEWEST_ROWS_FOR_WILD:
            return self
        extremes = max(1, self.count // _WILD_ONE_IN)
        low = self.at(extremes)
        high = self.at(self.count - 1 - extremes)
        if high > low:
            return self.with_values(np.clip(self.values, 2 * low - high, 2 * high - low))
        return self

    def _average(self, values: Vector) -> float:
        return float(np.average(values, weights=self.weights))

    @cached_property
    def _counted_so_far(self) -> Vector:
        assert self.weights is not None
        return np.cumsum(self.weights)

    @cached_property
    def _unit(self) -> float:
        return unit_for(float(np.abs(self.values[[0, -1]]).max()))

    @cached_property
    def _in_units(self) -> Vector:
        return self.values if self._unit == 1 else self.values / self._unit

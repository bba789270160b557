"""Scales each row of a series by its own level, so that what is left is its shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.base.arrays import Matrix, Vector
from core.base.text import Text
from core.prepare.features import Amount
from core.prepare.joints.joint import Joint

#: Rows of one shape differ beyond these decimals only by rounding error, which must not tell them apart.
_DECIMALS = 9


class Levelled(NamedTuple):
    #: Rows × periods, as multiples of the row's mean size, with the blanks filled. 0 for a row that has only zeros.
    multiples: Matrix
    #: From 0 for such a row to 1 for one that has enough to show a shape.
    fullness: Vector


@dataclass(frozen=True, kw_only=True)
class Shape(Joint):
    """A row's shape is how it departs from its own mean, as a share of its root mean square.

    A z-score would divide by the row's deviation, and blow the noise of a flat row up into a shape. Dividing by the
    mean would put a row with one sale far from all others. The root mean square is near the mean for a steady row, and
    near the deviation for a spiky one. `names` go from the earliest period to the latest.
    """

    #: How high the rows usually are in each period. A blank follows this, at the level of its row's other periods.
    usual: tuple[float, ...]
    #: A row of counts with a lower mean has too few to show a shape. It is 0 for amounts that are not counts.
    thin_level: float
    #: The deviation of the rows' shapes. Divided by it, a period counts as much as a standardised column.
    swing: float

    def __post_init__(self) -> None:
        is_positive = all(0 < figure < math.inf for figure in (*self.usual, self.swing))
        if len(self.usual) != len(self.names) or not is_positive or not 0 <= self.thin_level < math.inf:
            raise ValueError("The figures of a series do not fit its columns")

    def levelled(self, values: Matrix) -> Levelled:
        filled = self._filled(values)
        sizes = np.abs(filled).mean(axis=1)
        multiples = filled / np.where(sizes > 0, sizes, 1)[:, None]
        fullness = np.minimum(sizes / self.thin_level, 1) if self.thin_level else np.sign(sizes)
        return Levelled(multiples, fullness)

    def shares_of_average(self, values: Matrix) -> Matrix:
        """What a user is shown: 1.5 is half as much again as the row's average. Blanks are filled.

        A thin row is measured against `thin_level`, or its one sale would be drawn as a mountain.
        """
        multiples, fullness = self.levelled(values)
        return multiples * fullness[:, None]

    def prepared(self, values: Matrix, amounts: Sequence[Amount]) -> Matrix:
        """A flat row is 0 throughout. A row of zeros lies one swing below it, and a thin row on the way there."""
        levelled = self.levelled(values)
        emptiness = 1 - levelled.fullness
        prepared = departures_of(levelled) / self.swing - emptiness[:, None]
        return prepared.round(_DECIMALS) * [amount.factor for amount in amounts]

    def describe(self) -> Text:
        return Text("One of {n:,} periods, in which each row is scaled by its own level", n=len(self.names))

    def _filled(self, values: Matrix) -> Matrix:
        is_blank = np.isnan(values)
        if not is_blank.any():
            return values
        usual_totals = np.where(is_blank, 0, self.usual).sum(axis=1)
        levels = np.nansum(values, axis=1) / np.where(usual_totals > 0, usual_totals, 1)
        return np.where(is_blank, np.outer(levels, self.usual), values)


def departures_of(levelled: Levelled) -> Matrix:
    """Rows × periods: each row's shape. Its root mean square is below 1, and fades as the row gets thin."""
    multiples, fullness = levelled
    # The root mean square of multiples of the mean size is at least 1, unless they are all 0.
    roots = np.maximum(np.sqrt((multiples * multiples).mean(axis=1)), 1)
    gains = fullness * fullness / roots
    return (multiples - multiples.mean(axis=1, keepdims=True)) * gains[:, None]

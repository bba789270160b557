"""A latitude and a longitude as a point on a sphere, where the nearer of two points is also the nearer over land."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector
from core.base.errors import UserError
from core.base.ordered import Ordered
from core.base.text import Text
from core.base.weights import weights_at
from core.prepare.features import Amount
from core.prepare.joints.joint import Joint
from core.prepare.places.globe import are_places, degrees_of, unit_vectors
from core.prepare.places.place import Place, coordinates_of, places_on_the_globe
from core.prepare.recipe import Preparation
from core.table.table import Table

#: A place counts as much as the two columns that it is made of.
_COLUMNS_WORTH = 2
#: The middle and the spread are rounded to this many digits of the spread, so that they tell of no row.
_DIGITS = 3
#: In radii, about 6 mm. Places that lie closer together than this are one place.
_LEAST_SPREAD = 1e-9


@dataclass(frozen=True, kw_only=True)
class OnGlobe(Joint):
    """The unit vector, less `middle`, in steps of `spread`. Every direction has the same step, and nothing is capped.

    Its `names` are those of the latitude and the longitude.
    """

    #: The mean of the rows' unit vectors, which lies inside the globe. It stands in for a missing place.
    middle: tuple[float, ...]
    spread: float

    is_blank_as_a_whole = True

    def __post_init__(self) -> None:
        is_sound = len(self.names) == len(Place._fields) and len(self.middle) == sum(self.widths) and self.spread > 0
        if not is_sound or not np.isfinite([*self.middle, self.spread]).all():
            raise ValueError("Not a place on the globe")

    @property
    def widths(self) -> tuple[int, ...]:
        return (1, 2)

    def stretch(self, amounts: Sequence[Amount]) -> float:
        """The globe's radius in the matrix. The place has the mean of its columns' weights, or it would be squashed."""
        weight = sum(amount.factor**2 for amount in amounts) / len(amounts)
        return math.sqrt(weight) / self.spread

    def prepared(self, values: Matrix, amounts: Sequence[Amount]) -> Matrix:
        is_place = are_places(*values.T)
        prepared = np.zeros((len(values), len(self.middle)))
        prepared[is_place] = (unit_vectors(*values[is_place].T) - self.middle) * self.stretch(amounts)
        return prepared

    def blank(self, values: Matrix) -> Mask:
        has_none = ~are_places(*values.T)
        return np.column_stack([has_none, has_none])

    def original(self, prepared: Matrix, amounts: Sequence[Amount]) -> Matrix:
        return np.column_stack(degrees_of(prepared / self.stretch(amounts) + self.middle))

    def on_the_surface(self, prepared: Matrix, amounts: Sequence[Amount]) -> Matrix:
        """Straight above these points. A mean of places lies under the ground, the deeper the more they are spread."""
        return (unit_vectors(*self.original(prepared, amounts).T) - self.middle) * self.stretch(amounts)

    def describe(self) -> Text:
        return Text("Part of a place, which is measured on the globe and weighs as two columns")


def fit_places(table: Table, preparation: Preparation, rows: Indices | slice, weights: Vector | None) -> list[Joint]:
    return [_fit_place(table, preparation, place, rows, weights) for place in places_on_the_globe(preparation)]


def _fit_place(
    table: Table, preparation: Preparation, place: Place, rows: Indices | slice, weights: Vector | None
) -> OnGlobe:
    latitudes, longitudes = (values[rows] for values in coordinates_of(table, preparation.columns, place))
    is_place = ~np.isnan(latitudes)
    if not is_place.any():
        raise no_places(place)
    vectors = unit_vectors(latitudes[is_place], longitudes[is_place])
    # One misplaced row must not make a town count for nothing beside other columns. Its own place is kept as it is.
    ordered = [Ordered.of(values, weights_at(weights, is_place)).tamed() for values in vectors.T]
    spread = math.sqrt(sum(values.deviation**2 for values in ordered) / _COLUMNS_WORTH)
    if spread < _LEAST_SPREAD:
        spread = 1.0
    decimals = _DIGITS - 1 - math.floor(math.log10(spread))
    middle = tuple(round(values.mean, decimals) for values in ordered)
    return OnGlobe(names=tuple(place), middle=middle, spread=round(spread, decimals))


def no_places(place: Sequence[str]) -> UserError:
    latitude, longitude = place
    return UserError(
        Text(
            "No row has a place with “{latitude}” as its latitude and “{longitude}” as its longitude, in degrees.",
            latitude=latitude,
            longitude=longitude,
        )
    )

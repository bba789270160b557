"""Where on the globe each cluster lies, and how far it reaches."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Indices, Mask, Matrix, Vector, by_source_row
from core.prepare.degrees import HALF_TURN, MOST_DECIMALS, latitude_text, longitude_text
from core.prepare.places.globe import degrees_of, east_of, kilometres_between, unit_vectors
from core.prepare.places.layout import Layout, layout_of
from core.prepare.places.place import Place, coordinates_of, places_among
from core.prepare.values import chosen_amounts
from core.run.result import Result

#: A centre has two decimals where places lie this many kilometres apart or more, and one more for each tenth of that.
_SPREAD_FOR_TWO_DECIMALS = 20.0
#: A reach that is passed on is raised to one of these, times a power of ten. It is the distance of one row.
_ROUND_REACHES = (1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10)


@dataclass(frozen=True, eq=False, kw_only=True)
class Areas:
    """The clusters by one place. Each array has a figure for each, which is NaN if none of its rows has the place."""

    place: Place
    layout: Layout
    #: How many rows have it.
    counts: Indices
    #: The point on the surface above the mean of the rows. Longitudes go up to 360 only if the table's do.
    latitudes: Vector
    longitudes: Vector
    #: In kilometres from that centre: the farthest row, and the rows on average.
    reaches: Vector
    mean_distances: Vector
    #: The centre of all the rows.
    middle: tuple[float, float]
    #: The standard deviations of all the rows on the map, in kilometres across and up.
    spreads: tuple[float, float]
    #: Whether the reaches are only upper bounds.
    is_rounded_up: bool = False

    @property
    def decimals(self) -> int:
        """Of a degree: enough to tell the centres apart."""
        tenths = math.log10(_SPREAD_FOR_TWO_DECIMALS / (max(self.spreads) or _SPREAD_FOR_TWO_DECIMALS))
        return min(2 + max(0, math.ceil(tenths)), MOST_DECIMALS)

    def centre_text(self, cluster: int) -> str:
        latitude = latitude_text(self.latitudes[cluster], self.decimals)
        return f"{latitude} {longitude_text(self.longitudes[cluster], self.decimals)}"

    def to_pass_on(self, is_described: Mask) -> "Areas":
        """These are of the described clusters alone. The others come back, as clusters without any place."""

        def of_all(figures: np.ndarray, absent: float = np.nan) -> np.ndarray:
            return by_source_row(figures, np.flatnonzero(is_described), len(is_described), absent)

        return replace(
            self,
            counts=of_all(self.counts, absent=0),
            latitudes=of_all(self.latitudes),
            longitudes=of_all(self.longitudes),
            reaches=of_all(np.array([_rounded_up(reach) for reach in self.reaches])),
            mean_distances=of_all(self.mean_distances),
            is_rounded_up=True,
        )


def areas_of(result: Result, place: Place) -> Areas:
    latitudes, longitudes = _clustered_coordinates(result, place)
    layout = layout_of(latitudes, longitudes)
    is_place = ~np.isnan(latitudes)
    latitudes = latitudes[is_place]
    longitudes = longitudes[is_place]
    labels = result.labels[is_place]
    k = result.fit.k

    vectors = unit_vectors(latitudes, longitudes)
    counts = np.bincount(labels, minlength=k)
    weights = np.ones(len(labels))
    if result.weights is not None:
        weights = by_source_row(result.weights, result.rows, result.table.rows, absent=0)[is_place]
    cases = np.where(counts > 0, np.bincount(labels, weights=weights, minlength=k), np.nan)
    parts = vectors.T * weights
    sums: Matrix = np.column_stack([np.bincount(labels, weights=part, minlength=k) for part in parts]).astype(float)
    (middle_latitude,), (middle_longitude,) = degrees_of(sums.sum(axis=0, keepdims=True))
    sums[counts == 0] = np.nan
    centre_latitudes, centre_longitudes = degrees_of(sums)

    distances = kilometres_between(vectors, unit_vectors(centre_latitudes, centre_longitudes)[labels])
    reaches = np.where(counts > 0, 0.0, np.nan)
    np.maximum.at(reaches, labels, distances)
    across, up = layout.flat(latitudes, longitudes) if len(labels) else (np.zeros(1), np.zeros(1))
    return Areas(
        place=place,
        layout=layout,
        counts=counts,
        latitudes=centre_latitudes,
        longitudes=east_of(0, centre_longitudes) if (longitudes > HALF_TURN).any() else centre_longitudes,
        reaches=reaches,
        mean_distances=np.bincount(labels, weights=weights * distances, minlength=k) / cases,
        middle=(middle_latitude, middle_longitude),
        spreads=(float(across.std()) * layout.km_across, float(up.std()) * layout.km_up),
    )


def described_amounts(result: Result, name: str) -> Vector:
    """For each source row. A coordinate is NaN where the row has no place, and a longitude has no break."""
    recipe = result.recipe
    places = places_among(recipe.columns) if recipe.columns[name].coordinate else []
    place = next((place for place in places if name in place), None)
    if place is None:
        return chosen_amounts(result.table.named[name], recipe)
    latitudes, longitudes = _clustered_coordinates(result, place)
    return latitudes if name == place.latitude else layout_of(latitudes, longitudes).unbroken(longitudes)


def _clustered_coordinates(result: Result, place: Place) -> tuple[Vector, Vector]:
    """For each source row, and NaN for one that was left out."""
    latitudes, longitudes = coordinates_of(result.table, result.recipe.columns, place)
    is_left_out = result.labels < 0
    latitudes[is_left_out] = np.nan
    longitudes[is_left_out] = np.nan
    return latitudes, longitudes


def _rounded_up(reach: float) -> float:
    if not reach > 0:
        return reach
    power = 10.0 ** math.floor(math.log10(reach))
    return next(step * power for step in _ROUND_REACHES if step * power >= reach)

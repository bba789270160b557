"""Lays places flat, north up and in proportion, with the cut where there are none."""

import math
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector
from core.prepare.degrees import HALF_TURN, POLE, TURN
from core.prepare.places.globe import KM_IN_A_DEGREE, east_of

#: Places lie round a pole if their mean latitude is beyond this, and they take up so many degrees of longitude.
_POLAR_LATITUDE = 60.0
_POLAR_WIDTH = 120.0
#: Across more degrees of longitude than this they have no middle meridian, and that of Greenwich is upright.
_ALL_ROUND = 270.0
#: The map ends at the date line, as people expect, unless another gap is this many times as wide.
_TIMES_WIDER_A_GAP = 2
#: Over more degrees of latitude than this, one scale would be far out at the top or the bottom.
_MOST_HEIGHT_FOR_A_SCALE = 65.0
#: A degree of longitude is drawn at least this wide, as a share of a degree of latitude.
_NARROWEST_DEGREE = 1e-3


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Longitude across and latitude up, in the proportion that they have at the places' mean latitude.

    Places round a pole are seen from above it instead, in kilometres from it.
    """

    #: Longitudes are counted eastwards from this one, and so run on past 180 where the places do.
    cut: float
    middle_latitude: float
    middle_longitude: float
    is_polar: bool
    #: Whether one scale bar is about right for the whole map.
    has_one_scale: bool

    @property
    def km_across(self) -> float:
        """For each unit."""
        if self.is_polar:
            return 1.0
        return KM_IN_A_DEGREE * max(math.cos(math.radians(self.middle_latitude)), _NARROWEST_DEGREE)

    @property
    def km_up(self) -> float:
        return 1.0 if self.is_polar else KM_IN_A_DEGREE

    @property
    def is_northern(self) -> bool:
        return self.middle_latitude > 0

    def unbroken(self, longitudes: Vector) -> Vector:
        return east_of(self.cut, longitudes)

    def flat(self, latitudes: Vector, longitudes: Vector) -> tuple[Vector, Vector]:
        """Across and up. Round a pole, north is up along the middle meridian."""
        if not self.is_polar:
            return self.unbroken(longitudes), latitudes
        side = 1 if self.is_northern else -1
        from_the_pole = (POLE - side * latitudes) * KM_IN_A_DEGREE
        angles = np.radians(longitudes - self.middle_longitude)
        return from_the_pole * np.sin(angles), -side * from_the_pole * np.cos(angles)


def layout_of(latitudes: Vector, longitudes: Vector) -> Layout:
    """Both are NaN for a row without a place."""
    is_place = ~np.isnan(latitudes)
    if not is_place.any():
        return Layout(cut=-HALF_TURN, middle_latitude=0.0, middle_longitude=0.0, is_polar=False, has_one_scale=False)
    if not is_place.all():
        latitudes = latitudes[is_place]
        longitudes = longitudes[is_place]
    west, width = _extent(longitudes)
    if longitudes.min() >= west + TURN:
        # The table counts to 360, and can keep its own numbers.
        west += TURN
    middle_latitude = float(latitudes.mean())
    is_polar = abs(middle_latitude) > _POLAR_LATITUDE and width > _POLAR_WIDTH
    return Layout(
        cut=west - (TURN - width) / 2,
        middle_latitude=middle_latitude,
        middle_longitude=west + width / 2 if width <= _ALL_ROUND else 0.0,
        is_polar=is_polar,
        has_one_scale=is_polar or bool(np.ptp(latitudes) <= _MOST_HEIGHT_FOR_A_SCALE),
    )


def _extent(longitudes: Vector) -> tuple[float, float]:
    """Where the places begin in the west, from -180 to 180, and how far east they go from there, in whole degrees."""
    turn = int(TURN)
    degrees = (longitudes + HALF_TURN).astype(np.intp) % turn
    taken = np.flatnonzero(np.bincount(degrees))
    # The first gap is the one that has the date line.
    gaps_before = np.diff(taken, prepend=taken[-1] - turn) - 1
    first = int(gaps_before.argmax())
    if gaps_before[first] <= _TIMES_WIDER_A_GAP * gaps_before[0]:
        first = 0
    return float(taken[first] - HALF_TURN), float(turn - gaps_before[first])

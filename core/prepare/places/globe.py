"""Geometry on the globe, which is taken for a sphere. Latitudes and longitudes are in degrees."""

import math

import numpy as np

from core.base.arrays import Mask, Matrix, Vector
from core.prepare.degrees import HALF_TURN, POLE, TURN

#: The Earth's mean radius. Its flattening makes a distance wrong by up to about 0.5%.
RADIUS_KM = 6371.0088
RADIANS_IN_A_DEGREE = math.pi / 180
KM_IN_A_DEGREE = RADIUS_KM * RADIANS_IN_A_DEGREE


def are_places(latitudes: Vector, longitudes: Vector) -> Mask:
    """Longitudes run from -180 to 180, or from 0 to 360. 0, 0 is open sea, and what a failed look-up leaves behind."""
    is_possible = (np.abs(latitudes) <= POLE) & (longitudes >= -HALF_TURN) & (longitudes <= TURN)
    return is_possible & ((latitudes != 0) | (longitudes != 0))


def unit_vectors(latitudes: Vector, longitudes: Vector) -> Matrix:
    """Places × 3: towards the North Pole, towards 0°E, and towards 90°E. The longer a chord, the longer its arc."""
    up = latitudes * RADIANS_IN_A_DEGREE
    around = longitudes * RADIANS_IN_A_DEGREE
    from_the_axis = np.cos(up)
    return np.column_stack([np.sin(up), from_the_axis * np.cos(around), from_the_axis * np.sin(around)])


def degrees_of(vectors: Matrix) -> tuple[Vector, Vector]:
    """The latitudes and longitudes that vectors of any length point to."""
    north, towards_0, towards_90 = vectors.T
    return np.degrees(np.arctan2(north, np.hypot(towards_0, towards_90))), np.degrees(np.arctan2(towards_90, towards_0))


def kilometres_between(vectors: Matrix, others: Matrix) -> Vector:
    """Along great circles, between unit vectors."""
    differences = vectors - others
    chords = np.sqrt(np.einsum("ij,ij->i", differences, differences))
    return 2 * RADIUS_KM * np.arcsin(np.minimum(chords / 2, 1))


def east_of(start: float, longitudes: Vector) -> Vector:
    """The same meridians, counted within the one turn that begins at `start`."""
    return longitudes - TURN * np.floor((longitudes - start) / TURN)

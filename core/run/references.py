"""Structureless data to hold a table against, and cheap optima for it."""

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix
from core.engine.kernels.descent import Particle
from core.engine.kernels.rows import Rows
from core.engine.search.kmeans_moves import KMeansMoves, most_growth
from core.run.principal import principal_directions

#: Wider tables are compared in this many principal components.
MOST_DIRECTIONS = 30


def principal_coordinates(points: Matrix) -> Matrix:
    """The rows, turned so that the columns are uncorrelated and in falling order of spread."""
    centred = points - points.mean(axis=0)
    lengths, directions = principal_directions(centred, MOST_DIRECTIONS)
    return centred @ directions[: max(1, int((lengths > 1e-9 * lengths[0]).sum()))].T


def cloud_like(coordinates: Matrix, rng: Generator) -> Matrix:
    """One Gaussian cloud with the same spread in every direction."""
    return _matched(rng.standard_normal(coordinates.shape), coordinates)


def box_like(coordinates: Matrix, rng: Generator) -> Matrix:
    """Evenly spread rows with the same spread in every direction."""
    return _matched(rng.random(coordinates.shape), coordinates)


def _matched(noise: Matrix, coordinates: Matrix) -> Matrix:
    # Making the noise exactly uncorrelated, as the coordinates are, takes chance out of its spread.
    directions, _ = np.linalg.qr(noise - noise.mean(axis=0))
    return np.ascontiguousarray(directions * np.linalg.norm(coordinates, axis=0))


def quick_optimum(rows: Rows, k: int, distinct: int, given: Matrix | None, moves: int, seed: int) -> Particle:
    """One particle and a few soft-rime moves. The rows hold at least `distinct` different ones, k or more."""
    space = KMeansMoves(rows, k, min(distinct, k + most_growth(k)))
    best = space.start(given, seed)
    for move in range(moves if distinct > k > 1 else 0):
        best = min(best, space.soft(best, 1.0, seed + 1 + move), key=lambda particle: particle.objective)
    return best

"""Structureless data with a table's spread and correlation, to hold its clusters against."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from core.base.arrays import Matrix
from core.run.principal import principal_directions

#: Wider tables are compared in this many principal components. More would take longer to cluster.
MOST_DIRECTIONS = 30
#: A direction with less than this share of the first one's spread is only rounding error.
NEGLIGIBLE_SPREAD = 1e-9


def principal_coordinates(points: Matrix) -> Matrix:
    """The rows, turned so that the columns are uncorrelated and in falling order of spread."""
    centred = points - points.mean(axis=0)
    lengths, directions = principal_directions(centred, MOST_DIRECTIONS)
    with_spread = int((lengths > NEGLIGIBLE_SPREAD * lengths[0]).sum())
    return centred @ directions[: max(1, with_spread)].T


def cloud_like(coordinates: Matrix, rng: Generator) -> Matrix:
    """One Gaussian cloud that has the spread of these principal coordinates along each of them."""
    return _with_spread_of(coordinates, rng.standard_normal(coordinates.shape))


def box_like(coordinates: Matrix, rng: Generator) -> Matrix:
    """An evenly filled box that has the spread of these principal coordinates along each of them."""
    return _with_spread_of(coordinates, rng.random(coordinates.shape))


def shuffled_like(points: Matrix, discrete: Sequence[slice], rng: Generator) -> Matrix:
    """Each discrete column shuffled on its own, beside a Gaussian cloud for the others.

    `discrete` says where in the matrix each such column lies. A category is several columns there, which stay together.
    """
    is_continuous = np.ones(points.shape[1], bool)
    blocks = []
    for span in discrete:
        is_continuous[span] = False
        blocks.append(points[rng.permutation(len(points)), span])
    if is_continuous.any():
        blocks.append(cloud_like(principal_coordinates(points[:, is_continuous]), rng))
    return np.concatenate(blocks, axis=1)


def _with_spread_of(coordinates: Matrix, noise: Matrix) -> Matrix:
    # Making the noise exactly uncorrelated, as the coordinates are, takes chance out of its spread.
    orthonormal, _ = np.linalg.qr(noise - noise.mean(axis=0))
    return np.ascontiguousarray(orthonormal * np.linalg.norm(coordinates, axis=0))

"""Case weights: how many cases each row stands for. They are positive, and None means that all rows count alike."""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Mask, Vector, spaced

#: Relative weights add up to about this at most, so that running sums of them still tell one row from none.
_LARGEST_TOTAL = 1e12
#: They keep this many bits. Those below are all that multiplying the weights could change.
_BITS = 36
#: However uneven the weights are, a sample may have this many rows.
_FEWEST_SAMPLED = 100


class WeightedSample(NamedTuple):
    rows: Indices
    #: What each stands for. None if they all stand for equally many.
    weights: Vector | None = None


def relative_weights(weights: Vector | None) -> Vector | None:
    """In units of the lightest row, so that they are the same whatever they were multiplied by. None if all are equal.

    A row of less than a trillionth of the total counts for that much.
    """
    if weights is None:
        return None
    shares = weights / weights.max()
    unit = max(shares.min(), shares.sum() / _LARGEST_TOTAL)
    fractions, exponents = np.frexp(np.maximum(shares / unit, 1))
    relative = np.ldexp(np.round(fractions * 2**_BITS), exponents - _BITS)
    return None if relative.min() == relative.max() else relative


def unit_of(relative: Vector | None, weights: Vector | None) -> float:
    """What a sum by the `relative` weights is multiplied by, to give that by the weights as they were given."""
    if weights is None:
        return 1.0
    return float(weights.max() / (1 if relative is None else relative.max(initial=1)))


def effective_count(weights: Vector) -> float:
    """How many unweighted rows would give as precise a mean (Kish, 1965)."""
    shares = weights / weights.max()
    return float(shares.sum() ** 2 / (shares @ shares))


def weights_at(weights: Vector | None, rows: Indices | Mask | slice) -> Vector | None:
    return None if weights is None else weights[rows]


def weighted_sample(count: int, most: int, weights: Vector | None) -> WeightedSample:
    """At most `most` of so many shuffled rows, for figures that take weights. A heavy row is the likelier."""
    if weights is None:
        return WeightedSample(spaced(count, most))
    if count <= most:
        return WeightedSample(np.arange(count), weights)
    chances = _chances(weights, most)
    # A row is taken where the running total passes the middle of a unit.
    rows = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + 0.5), prepend=0))
    return WeightedSample(rows, weights[rows] / chances[rows])


def fair_sample(count: int, most: int, weights: Vector | None) -> Indices:
    """For figures and tests that take no weights: rows drawn by weight, no more than their effective count.

    No row comes twice, since its copies would pass for a dense spot.
    """
    if weights is not None:
        most = min(most, max(_FEWEST_SAMPLED, round(effective_count(weights))))
    return weighted_sample(count, most, weights).rows


def _chances(weights: Vector, size: int) -> Vector:
    """They add up to `size`, which is less than the rows, and go by the weights as far as none is above 1."""
    heaviest_first = -np.sort(-weights)
    weight_from_here = np.cumsum(heaviest_first[::-1])[::-1]
    # The chance for each unit of weight, if so many of the heaviest rows are certain.
    rates = (size - np.arange(size)) / weight_from_here[:size]
    certain = int(np.argmax(rates * heaviest_first[:size] <= 1))
    return np.minimum(weights * rates[certain], 1)

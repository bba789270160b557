"""Names for the arrays that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Vector = NDArray[np.float64]
Singles = NDArray[np.float32]
Labels = NDArray[np.int32]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def spaced(total: int, most: int) -> Indices:
    """At most `most` positions, evenly spaced over `total`."""
    count = min(total, most)
    return np.arange(count) * total // max(count, 1)


def checked(values: np.ndarray, dtype: type, shape: tuple[int | None, ...]) -> np.ndarray:
    """An array from a file, as kernels may trust it: finite, C-ordered, and of this type and shape.

    A length of None may be anything. Raises ValueError or TypeError for an array that is not so.
    """
    if values.ndim != len(shape):
        raise ValueError(f"Expected {len(shape)} dimensions, not {values.ndim}")
    if any(wanted not in (None, length) for wanted, length in zip(shape, values.shape, strict=True)):
        raise ValueError(f"Expected the shape {shape}, not {values.shape}")
    if not np.isfinite(values).all():
        raise ValueError("Expected finite values")
    return values.astype(dtype, order="C", casting="same_kind", copy=False)


def last_marked(is_marked: Mask) -> Indices:
    """For each place, the nearest marked one at or before it. Those before the first keep their own."""
    places = np.arange(len(is_marked))
    latest = np.maximum.accumulate(np.where(is_marked, places, -1))
    return np.where(latest < 0, places, latest)


def by_source_row(values: np.ndarray, rows: Indices, count: int, absent: float) -> np.ndarray:
    """Values that follow `rows`, put in the order of the source, which has `count` rows."""
    ordered = np.full((count, *values.shape[1:]), absent, values.dtype)
    ordered[rows] = values
    return ordered

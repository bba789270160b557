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

from typing import NamedTuple

import numpy as np
import pytest
from support.engine import cloud, rows_of

from core.engine.kernels.rows import Rows

#: Rows, columns and K. None fills its last tile of rows or its last group of centres.
SHAPES = [(37, 1, 2), (200, 3, 5), (333, 13, 9), (90, 70, 19)]


class Case(NamedTuple):
    points: np.ndarray
    centres: np.ndarray
    rows: Rows


@pytest.fixture(params=SHAPES, ids=str)
def case(request):
    """A table that lies well away from zero, with its first rows as centres."""
    count, columns, k = request.param
    points = 50 + 3 * cloud(count, columns, seed=count)
    return Case(points, points[:k].copy(), rows_of(points))

"""Labels and margins for a table of many blocks, against scipy."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from support.engine import WAITING, cloud, rows_of

from core.base.tasks import finish
from core.base.workers import Workers
from core.engine.passes.nearest import margins_of, nearest_centres

POINTS = cloud(50_001, 12)
CENTRES = cloud(40, 12, seed=1)


@pytest.mark.parametrize("threads", [1, 3])
def test_every_row_gets_its_nearest_centre(threads):
    with Workers(threads) as workers:
        labels = finish(nearest_centres(rows_of(POINTS), CENTRES, workers, waiting=WAITING))

    assert np.array_equal(labels, cdist(POINTS, CENTRES).argmin(axis=1))


@pytest.mark.parametrize("unit", [1, 1e-9, 1e20])
def test_distances_are_in_the_table_s_own_units_and_margins_in_none(unit):
    clusters = np.arange(40, dtype=np.int32) // 20
    apart = cdist(POINTS, CENTRES)
    to_own, to_other = np.sort([apart[:, :20].min(axis=1), apart[:, 20:].min(axis=1)], axis=0)

    with Workers(2) as workers:
        measuring = margins_of(rows_of(unit * POINTS), unit * CENTRES, clusters, workers=workers, waiting=WAITING)
        distance, margin = finish(measuring)

    assert np.allclose(distance / unit, to_own, atol=1e-4)
    assert np.allclose(margin, 1 - to_own / to_other, atol=1e-4)

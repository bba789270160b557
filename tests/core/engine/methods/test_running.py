"""How many distinct rows a run needs."""

import numpy as np
import pytest
from support.engine import column, watch_method

from core import UserError
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import FuzzyCentres
from core.engine.kernels.components import Components
from core.engine.methods.running import refine

TWO_VALUES = column(0, 0, 9, 9)


@pytest.mark.parametrize("k", [3, 1_000_000_000_000])
def test_fewer_distinct_rows_than_clusters_are_refused_with_both_numbers(k):
    with pytest.raises(UserError, match=f"There are only 2 distinct rows, too few for {k:,} clusters"):
        watch_method(TWO_VALUES, k, "kmeans")


def test_as_many_distinct_rows_as_clusters_are_enough():
    assert watch_method(TWO_VALUES, 2, "kmeans").result.sse == 0


def test_refining_needs_a_distinct_row_for_each_cluster():
    with pytest.raises(UserError, match="only 2 distinct rows"):
        finish(refine(TWO_VALUES, NearestCentre(column(0, 5, 9)), max_rounds=5))


def test_refining_needs_no_row_for_each_piece_of_a_cluster():
    start = NearestCentre(column(0, 5, 9), clusters=np.array([0, 1, 1]))

    fit = finish(refine(TWO_VALUES, start, max_rounds=5))

    assert fit.centres.ravel().tolist() == [0, 9]


def test_refining_a_soft_fit_drops_the_clusters_for_which_there_are_no_rows():
    start = FuzzyCentres(Components(column(0, 5, 9), np.empty((3, 1, 0)), np.full(3, 1 / 3), fuzziness=2.0))

    fit = finish(refine(TWO_VALUES, start, max_rounds=5))

    assert fit.centres.ravel().tolist() == [0, 9]

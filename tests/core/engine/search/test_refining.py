"""Plain rounds from an assigner that exists already."""

import numpy as np
import pytest
from support.engine import column, rows_of, watch

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import FuzzyCentres
from core.engine.kernels.components import Components
from core.engine.search.refining import refine_assigner

THREE_PAIRS = column(0, 2, 10, 12, 20, 22)
OUTER_AND_INNER = NearestCentre(column(0, 10, 20), clusters=np.array([1, 0, 1]))


def test_each_centre_settles_by_itself_and_stays_in_its_cluster(workers):
    run = watch(refine_assigner(rows_of(THREE_PAIRS), OUTER_AND_INNER, max_rounds=9, workers=workers))

    assert run.result.assigner.centres.ravel().tolist() == [1, 11, 21]
    assert run.result.labels.tolist() == [1, 1, 0, 0, 1, 1]
    assert run.result.sse == 6
    assert {tuple(iteration.assigner.clusters) for iteration in run.iterations} == {(1, 0, 1)}


def test_without_rounds_the_centres_stay(workers):
    fit = finish(refine_assigner(rows_of(THREE_PAIRS), OUTER_AND_INNER, max_rounds=0, workers=workers))

    assert fit.assigner.centres.ravel().tolist() == [0, 10, 20]
    assert fit.sse == 12


def test_a_soft_assigner_is_refined_by_its_own_rounds(workers):
    start = FuzzyCentres(Components(column(0, 10, 20), np.empty((3, 1, 0)), np.full(3, 1 / 3), fuzziness=2.0))

    fit = finish(refine_assigner(rows_of(THREE_PAIRS), start, max_rounds=50, workers=workers))

    assert isinstance(fit.assigner, FuzzyCentres)
    assert fit.centres.ravel() == pytest.approx([1, 11, 21], abs=0.05)
    assert start.centres.ravel().tolist() == [0, 10, 20]

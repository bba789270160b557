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


def test_each_piece_moves_to_its_rows_and_stays_in_its_cluster(workers):
    fit = finish(refine_assigner(rows_of(THREE_PAIRS), OUTER_AND_INNER, max_rounds=9, workers=workers))

    assert fit.assigner.centres.ravel().tolist() == [1, 11, 21]
    assert fit.labels.tolist() == [1, 1, 0, 0, 1, 1]
    assert fit.sse == 2 + 2 * (11**2 + 9**2)


def test_without_rounds_the_pieces_stay(workers):
    fit = finish(refine_assigner(rows_of(THREE_PAIRS), OUTER_AND_INNER, max_rounds=0, workers=workers))

    assert fit.assigner.centres.ravel().tolist() == [0, 10, 20]


def test_a_piece_without_rows_is_dropped_and_does_not_take_its_cluster_to_other_rows(workers):
    rows = rows_of(column(0, 2, 8, 10, 14))

    fit = finish(refine_assigner(rows, OUTER_AND_INNER, max_rounds=9, workers=workers))

    assert fit.assigner.clusters.tolist() == [1, 0]
    assert fit.labels.tolist() == [1, 1, 0, 0, 0]


def test_pieces_do_not_creep_over_a_border_towards_an_even_spread(workers):
    # Rounds until nothing moves would leave the first cluster's two pieces with two thirds of the rows.
    start = NearestCentre(column(5, 15, 60), clusters=np.array([0, 0, 1]))

    fit = finish(refine_assigner(rows_of(column(*range(100))), start, max_rounds=300, workers=workers))

    assert fit.sizes.tolist() == [47, 53]


def test_a_cluster_s_centre_is_the_mean_of_its_rows_and_not_of_its_pieces(workers):
    rows = rows_of(column(10, 0, 0, 0, 20))

    fit = finish(refine_assigner(rows, OUTER_AND_INNER, max_rounds=0, workers=workers))

    assert fit.centres.ravel().tolist() == [10, 5]
    assert fit.largest_first().centres.ravel().tolist() == [5, 10]


def test_centres_that_are_not_in_their_clusters_order_keep_their_clusters(workers):
    start = NearestCentre(column(0, 10, 20), clusters=np.array([2, 0, 1]))

    run = watch(refine_assigner(rows_of(THREE_PAIRS), start, max_rounds=9, workers=workers))

    assert run.result.centres.ravel().tolist() == [11, 21, 1]
    assert {tuple(iteration.assigner.clusters) for iteration in run.iterations} == {(2, 0, 1)}


def test_a_soft_assigner_is_refined_by_its_own_rounds(workers):
    start = FuzzyCentres(Components(column(0, 10, 20), np.empty((3, 1, 0)), np.full(3, 1 / 3), fuzziness=2.0))

    fit = finish(refine_assigner(rows_of(THREE_PAIRS), start, max_rounds=50, workers=workers))

    assert isinstance(fit.assigner, FuzzyCentres)
    assert fit.centres.ravel() == pytest.approx([1, 11, 21], abs=0.05)
    assert start.centres.ravel().tolist() == [0, 10, 20]

"""The best of several runs."""

import numpy as np
import pytest
from support.engine import column, watch

from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.iteration import KMEANS, Iteration
from core.engine.search.restarts import best_of


def best_of_runs_with(*errors):
    """Each run has one iteration, at its end, and a centre that lies at its SSE."""
    remaining = iter(errors)

    def run():
        sse = next(remaining)
        assigner = NearestCentre(column(sse))
        yield Iteration(KMEANS, 1.0, assigner=assigner, objective=sse)
        return Fit(np.zeros(1, np.int32), assigner, sse=sse)

    return watch(best_of(len(errors), run))


@pytest.mark.parametrize("errors", [(2,), (2, 5, 9), (5, 2, 9), (9, 5, 2)])
def test_the_fit_with_the_lowest_sse_is_kept(errors):
    assert best_of_runs_with(*errors).result.sse == 2


def test_iterations_show_the_best_so_far_with_a_run_that_trails_it_as_a_particle():
    iterations = best_of_runs_with(5, 9, 2, 3).iterations

    assert [iteration.objective for iteration in iterations] == [5, 5, 2, 2]
    assert [iteration.assigner.centres.item() for iteration in iterations] == [5, 5, 2, 2]
    assert [np.ravel(iteration.particles).tolist() for iteration in iterations] == [[], [9], [], [3]]


def test_each_run_has_an_equal_part_of_the_progress():
    assert [event.fraction for event in best_of_runs_with(5, 9, 2, 3).events] == [0.25, 0.5, 0.75, 1]

"""The efforts, as docs/methods.md gives them."""

import math

import pytest

from core.engine.methods.efforts import EFFORTS, kmeans_budget_unit, plan_for
from core.engine.methods.settings import RimeParams


def test_every_effort_that_can_be_chosen_has_a_meaning():
    assert list(EFFORTS) == list(RimeParams.settings()["effort"].choices)


@pytest.mark.parametrize(("effort", "budget"), [("quick", 0.1), ("standard", 5), ("thorough", 50)])
def test_an_effort_buys_its_budget_and_always_spends_a_tenth(effort, budget):
    plan = plan_for(RimeParams(effort=effort, decay=3.0, puncture=0.2), budget_unit=1_000)

    assert plan.work == 1_000 * budget
    assert plan.least_work == 100 * budget
    assert plan.iterations == math.inf
    assert plan.decay == 3
    assert plan.puncture == 0.2


def test_given_iterations_are_all_that_ends_a_search():
    plan = plan_for(RimeParams(iterations=7, decay=3.0, puncture=0.2), budget_unit=1_000)

    assert plan.iterations == 7
    assert plan.work == math.inf
    assert plan.least_work == math.inf
    assert plan.decay == 3
    assert plan.puncture == 0.2


def test_the_budget_grows_with_the_table_and_more_slowly_once_that_is_large():
    assert kmeans_budget_unit(1_000, 10, 5) == 3e7 + 60 * 1_000 * 10 * 25
    assert kmeans_budget_unit(400_000, 500, 5) == pytest.approx(2 * kmeans_budget_unit(100_000, 500, 5), rel=1e-3)


@pytest.mark.parametrize(
    ("count", "k", "size"), [(60_000, 3, 60_000), (120_000, 3, 15_000), (10**7, 3, 4_000), (10**7, 100, 30_000)]
)
def test_the_first_sample_shrinks_as_the_table_grows_but_keeps_enough_for_each_cluster(count, k, size):
    assert EFFORTS["standard"].first_sample(count, k) == size

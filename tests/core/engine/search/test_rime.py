"""The rules of the RIME search, with moves so simple that every turn can be followed."""

from typing import NamedTuple

import numpy as np
import pytest
from support.engine import column, watch

from core.base.workers import Workers
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.search.rime import MOVE_OVERHEAD, Plan, Seeding, search


class Number(NamedTuple):
    """A particle that is nothing but its objective."""

    objective: float
    work: int = 0

    @property
    def centres(self):
        return column(self.objective)


class NumberMoves:
    """Soft rime applies a function to the number, and hard rime is always given up. Both note how they are called."""

    cost = 0
    sampled = False

    def __init__(self, soften=lambda number: number):
        self.soften = soften
        self.seedings = []
        self.betas = []
        self.punctures = []

    def assigner(self, particle):
        return NearestCentre(particle.centres)

    def start(self, given, seed):
        return Number(given.item())

    def soft(self, particle, beta, seed):
        self.betas.append(beta)
        return Number(self.soften(particle.objective))

    def hard(self, particle, donor, seed):
        self.punctures.append((particle.objective, donor.objective))
        return Number(np.inf)

    def alike(self, a, b):
        return abs(a - b) < 0.01

    as_good = alike


def searched(moves, starts, **plan):
    plan = Plan(**{"decay": 1.0, "puncture": 0.0, **plan})
    with Workers(1) as workers:
        starts = [column(start) for start in starts]
        return watch(search(moves, starts, plan, rng=np.random.default_rng(0), workers=workers))


def objectives(run):
    return [particle.objective for particle in run.result]


def test_an_iteration_shows_the_best_the_mean_and_the_other_particles():
    (iteration,) = searched(NumberMoves(), [7, 2, 3], iterations=0).iterations

    assert iteration.objective == 2
    assert iteration.assigner.centres.item() == 2
    assert iteration.mean == 4
    assert [centres.item() for centres in iteration.particles] == [3, 7]


def test_seedings_are_shown_before_the_particles_that_they_became():
    moves = NumberMoves()
    moves.seedings = [Seeding(30, column(1)), Seeding(10, column(2))]

    seeded, refined = searched(moves, [7, 2], iterations=0).iterations

    assert seeded.objective == 10
    assert seeded.mean == 20
    assert seeded.assigner.centres.item() == 2
    assert refined.objective == 2


@pytest.mark.parametrize("starts", [[20], [30, 20], [30, 20, 40], [60, 30, 20, 50, 40]])
def test_every_particle_moves_once_in_each_iteration_and_they_come_back_best_first(starts):
    run = searched(NumberMoves(lambda number: number - 1), starts, iterations=4)

    assert objectives(run) == sorted(start - 4 for start in starts)
    assert [iteration.objective for iteration in run.iterations] == [20, 19, 18, 17, 16]
    assert [iteration.fraction for iteration in run.iterations] == [0, 0.25, 0.5, 0.75, 1]


def test_a_worse_candidate_is_never_kept():
    assert objectives(searched(NumberMoves(lambda number: number + 1), [3, 5], iterations=3)) == [3, 5]


def test_a_copy_of_another_particle_can_only_replace_that_one():
    better_copy_of_three = {3: 3, 9: 2.999, 2.999: 2.999}

    assert objectives(searched(NumberMoves(better_copy_of_three.get), [3, 9], iterations=2)) == [2.999, 9]


@pytest.mark.parametrize("decay", [1.0, 2.0])
def test_beta_falls_with_a_power_of_the_time(decay):
    moves = NumberMoves()

    searched(moves, [1], iterations=4, decay=decay)

    assert moves.betas == [1 - time**decay for time in (0, 0.25, 0.5, 0.75)]


@pytest.mark.parametrize("puncture", [0.0, 0.3, 1.0])
def test_a_turn_includes_hard_rime_with_the_puncture_probability(puncture):
    moves = NumberMoves()

    searched(moves, [1, 2], iterations=500, puncture=puncture)

    assert len(moves.punctures) / 1_000 == pytest.approx(puncture, abs=0.04)


def test_a_donor_is_a_better_particle_except_for_the_best_which_takes_any():
    moves = NumberMoves()

    searched(moves, [1, 2, 3], iterations=40, puncture=1.0)

    assert set(moves.punctures) == {(1, 2), (1, 3), (2, 1), (3, 1), (3, 2)}


@pytest.mark.parametrize(("softened", "punctured"), [(5, 5), (20, 9), (1, 9)], ids=["better", "worse", "a copy"])
def test_hard_rime_goes_on_from_soft_rime_only_if_that_found_something_better_and_new(softened, punctured):
    moves = NumberMoves({1: 1, 9: softened}.get)

    searched(moves, [1, 9], iterations=1, puncture=1.0)

    assert moves.punctures[-1] == (punctured, 1)


def test_the_search_keeps_to_its_budget_of_work():
    moves = NumberMoves()

    searched(moves, [1, 2, 3], work=20 * MOVE_OVERHEAD)

    assert len(moves.betas) == 20


def iterations_run(starts, **plan):
    """Out of 50, with particles that never improve."""
    plan = {"iterations": 50, "least_work": 0, "patience": 5, "quorum": 0.75, **plan}
    return len(searched(NumberMoves(), starts, **plan).iterations) - 1


def test_the_search_ends_early_once_enough_particles_agree_and_patience_runs_out():
    # The turns that are under way by then make one more.
    assert iterations_run([1, 1, 1, 9]) == 5 + 1


def test_the_search_goes_on_while_too_few_particles_agree():
    assert iterations_run([1, 1, 9, 9]) == 50


def test_agreeing_on_a_solution_that_was_then_beaten_does_not_count():
    assert iterations_run([9, 9, 9, 1]) == 50


def test_agreement_counts_only_after_the_least_work():
    assert iterations_run([1, 1, 1, 1], least_work=4 * 30 * MOVE_OVERHEAD) == 30 + 1


def test_a_best_that_took_long_to_find_must_go_unbeaten_for_longer():
    # It is found in the tenth iteration, and must then last for four fifths of the search.
    moves = NumberMoves(lambda number: max(number - 1, 1))

    run = searched(moves, [11], iterations=500, least_work=0, patience=2)

    assert len(run.iterations) == pytest.approx(50, abs=2)

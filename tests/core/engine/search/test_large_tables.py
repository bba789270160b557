"""Which solutions go on from a sample, and which of them wins on all rows."""

import numpy as np
import pytest
from support.engine import cloud, column, rows_of
from support.tables import blobs

from core.base.tasks import finish
from core.engine.kernels.descent import Particle
from core.engine.search.large_tables import contenders, refine_best, sample_sizes, search_samples
from core.engine.search.rime import Plan


def particle(objective=0.0, labels=(), centres=(0, 0)):
    padded = np.array([*labels, -1, -1], np.int32)
    return Particle(centres=column(*centres), labels=padded, sums=None, objective=objective, work=0)


def split_at(row, objective):
    """A solution for 100 rows, whose first cluster holds those before this one."""
    return particle(objective, labels=np.arange(100) >= row)


def objectives(particles):
    return [particle.objective for particle in particles]


@pytest.mark.parametrize(
    ("count", "sizes"),
    [(1_599, [100]), (1_600, [100, 800]), (12_800, [100, 800, 6_400]), (10**9, [100, 800, 6_400])],
)
def test_samples_grow_eightfold_while_they_are_at_most_half_of_the_table(count, sizes):
    assert sample_sizes(100, count) == sizes


@pytest.mark.parametrize(("sample_size", "kept"), [(100, [100, 100.9, 109]), (10_000, [100, 100.9])])
def test_a_larger_sample_rules_out_closer_rivals(sample_size, kept):
    particles = [split_at(20, 100), split_at(40, 100.9), split_at(60, 109), split_at(80, 111)]

    assert objectives(contenders(particles, sample_size)) == kept


def test_a_solution_that_differs_only_in_a_few_rows_or_in_its_numbering_is_no_rival():
    renumbered = particle(102, labels=np.arange(100) < 50)
    particles = [split_at(50, 100), split_at(54, 101), renumbered, split_at(58, 103)]

    assert objectives(contenders(particles, 100)) == [100, 103]


def finalists_for(points, k, workers):
    """From a sample of 400 rows, and if need be from one of 3,200."""
    searching = search_samples(
        rows_of(points),
        k,
        distinct=np.arange(2 * k),
        first_size=400,
        population=8,
        plan=Plan(decay=2.0, puncture=0.0, iterations=1),
        rng=np.random.default_rng(0),
        workers=workers,
    )
    return finish(searching)


def rows_sampled(finalist):
    return (finalist.labels >= 0).sum()


def test_clear_groups_are_settled_by_the_first_sample(workers):
    points, _ = blobs(np.full(4, 2_500))

    (finalist,) = finalists_for(points, 4, workers)

    assert rows_sampled(finalist) == pytest.approx(400, abs=10)


def test_solutions_that_one_sample_cannot_tell_apart_go_on_to_a_larger_one(workers):
    finalists = finalists_for(cloud(10_000, 6), 4, workers)

    assert rows_sampled(finalists[0]) == pytest.approx(3_200, abs=10)


@pytest.mark.parametrize("place_of_best", range(3))
def test_the_finalist_that_is_best_on_all_rows_wins_wherever_it_stood(place_of_best, workers):
    rows = rows_of(column(0, 2, 100, 102, 120, 122))
    finalists = [particle(centres=(0, 2, 111)), particle(centres=(2, 0, 110))]
    finalists.insert(place_of_best, particle(centres=(0, 100, 120)))

    fit = finish(refine_best(rows, finalists, workers))

    assert fit.centres.ravel().tolist() == [1, 101, 121]
    assert fit.sse == 6

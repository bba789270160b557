"""A particle's moves, and through them the descent, Hartigan's rule and merging, which Python cannot call."""

from itertools import combinations

import numpy as np
import pytest
from support.engine import cloud, column, groups_of, means_of, rows_of
from support.tables import blobs, distances

from core.engine.kernels.rime import hard_rime, match_region, new_particle, soft_rime


def particle_from(rows, centres):
    return new_particle(rows, centres, k=len(centres), seed=0)


def finished_particles(rows, k):
    """A new particle, and those of its children that were not given up."""
    no_centres = np.empty((0, len(rows.origin)))
    parent = new_particle(rows, no_centres, k=k, seed=1)
    donor = new_particle(rows, no_centres, k=k, seed=2)
    children = [soft_rime(rows, parent, most_added=2, seed=seed) for seed in range(9)]
    children.append(hard_rime(rows, parent, donor=donor.centres, seed=1))
    return [parent, *(child for child in children if np.isfinite(child.objective))]


def test_a_particle_s_centres_are_its_means_and_its_objective_is_their_sse(case):
    points, centres, rows = case

    for particle in finished_particles(rows, len(centres)):
        labels = particle.labels[: len(points)]

        assert particle.centres == pytest.approx(means_of(points, labels))
        assert particle.objective == pytest.approx(((points - particle.centres[labels]) ** 2).sum())


def test_moves_end_where_no_single_row_could_lower_the_sse(case):
    points, centres, rows = case

    for particle in finished_particles(rows, len(centres)):
        labels = particle.labels[: len(points)]
        sizes = np.bincount(labels)
        squared = distances(points, particle.centres)
        is_own = labels[:, None] == np.arange(len(centres))
        saving = squared[is_own] * sizes[labels] / np.maximum(sizes[labels] - 1, 1)
        cost = np.where(is_own, np.inf, squared * sizes / (sizes + 1)).min(axis=1)

        assert (cost >= saving - 1e-3).all()


def test_hartigan_s_rule_moves_a_row_that_lloyd_s_rounds_would_leave():
    # The row at 4 is nearer to its own mean, 2, than to 7. Yet moving it lowers the SSE from 8 to 4.5.
    particle = particle_from(rows_of(column(0, 4, 7)), column(2, 7))

    assert particle.centres.ravel().tolist() == [0, 5.5]
    assert particle.objective == 4.5


def test_a_particle_of_weighted_rows_has_their_weighted_means():
    rows = rows_of(column(0, 4, 100, 102), weights=[3, 1, 1, 1])

    particle = particle_from(rows, column(0, 100))

    assert particle.centres.ravel().tolist() == [1, 101]
    assert particle.objective == 3 * 1 + 9 + 1 + 1


@pytest.mark.parametrize("seed", range(5))
def test_too_many_centres_are_merged_by_ward_s_criterion(seed):
    points, groups = blobs([50, 5, 30, 8], apart=40, seed=seed)
    given = means_of(points, groups)
    sizes = np.bincount(groups)

    def rise_in_sse(pair):
        a, b = pair
        return distances(given, given)[a, b] / (1 / sizes[a] + 1 / sizes[b])

    kept, merged = min(combinations(range(4), 2), key=rise_in_sse)

    particle = new_particle(rows_of(points), given, k=3, seed=0)

    assert groups_of(particle.labels[: len(points)]) == groups_of(np.where(groups == merged, kept, groups))


def test_merging_weighs_the_clusters_and_not_only_their_distance():
    # The two large clusters are the nearest pair. Merging them would cost 2,500, and the two single rows cost 200.
    points = column(0, 10, 100, 120).repeat([50, 50, 1, 1], axis=0)

    particle = new_particle(rows_of(points), column(0, 10, 100, 120), k=3, seed=0)

    assert particle.centres.ravel().tolist() == [0, 10, 110]


@pytest.fixture
def stuck():
    """Three pairs of rows, and a local optimum that has two centres in the first pair and one for the other two."""
    rows = rows_of(column(0, 2, 100, 102, 120, 122))
    return rows, particle_from(rows, column(0, 2, 111))


def test_soft_rime_takes_a_spare_centre_to_where_it_is_needed(stuck):
    rows, parent = stuck

    objectives = [soft_rime(rows, parent, most_added=1, seed=seed).objective for seed in range(10)]

    assert parent.objective == 404
    assert objectives == pytest.approx(np.full(10, 6))


def test_hard_rime_can_take_what_is_better_in_the_donor(stuck):
    rows, parent = stuck

    objectives = [hard_rime(rows, parent, donor=column(1, 101, 121), seed=seed).objective for seed in range(200)]

    assert min(objectives) == pytest.approx(6)


def test_a_move_leaves_its_parent_as_it_was(stuck):
    rows, parent = stuck
    before = [np.copy(part) for part in parent]

    soft_rime(rows, parent, most_added=2, seed=0)
    hard_rime(rows, parent, donor=column(1, 101, 121), seed=0)

    assert all(map(np.array_equal, parent, before))


def test_a_candidate_that_cannot_catch_its_parent_is_given_up():
    points, groups = blobs(np.full(6, 200), apart=30)
    rows = rows_of(points)
    optimum = particle_from(rows, means_of(points, groups))
    all_in_one_group = points[:6].copy()

    objectives = [hard_rime(rows, optimum, donor=all_in_one_group, seed=seed).objective for seed in range(20)]

    assert np.inf in objectives
    assert all(objective in (np.inf, pytest.approx(optimum.objective)) for objective in objectives)


def test_a_stopped_run_gives_its_particle_up():
    points = cloud(200, 2)
    rows = rows_of(points)
    rows.halt[0] = 1

    assert particle_from(rows, points[:4].copy()).objective == np.inf


@pytest.mark.parametrize("seed", range(20))
def test_a_region_is_some_neighbouring_centres_and_replaces_those_nearest_to_them(seed):
    centres = column(*range(10))
    order = np.random.default_rng(0).permutation(10)

    replacements = match_region(centres, centres[order] + 0.1, seed)

    replaced = np.flatnonzero(replacements >= 0)
    assert np.array_equal(order[replacements[replaced]], replaced)
    assert (np.diff(replaced) == 1).all()
    assert 1 <= len(replaced) <= 7

"""A cluster keeps its colour, and a centre its trail, however the particles number them."""

import numpy as np
import pytest

from core.analysis.replay import moment_at, trail_of
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import SEARCHING, Iteration


def at(*positions, clusters=None):
    """Centres on a line."""
    return NearestCentre(np.array(positions, float)[:, None], clusters)


def frame(assigner, particles=()):
    return Iteration(SEARCHING, 0.0, assigner=assigner, objective=1.0, particles=particles)


def positions_along(trail):
    return [centres.ravel().tolist() for centres in trail]


def test_each_cluster_takes_the_number_of_the_reference_s_that_it_is_near():
    moment = moment_at([frame(at(21, 1, 11))], 0, reference=at(0, 10, 20))

    assert moment.assigner.cluster_centres.ravel().tolist() == [1, 11, 21]


def test_two_clusters_near_the_same_one_of_the_reference_still_get_different_numbers():
    moment = moment_at([frame(at(2, -3))], 0, reference=at(0, 10))

    assert moment.assigner.cluster_centres.ravel().tolist() == [-3, 2]


@pytest.mark.parametrize(
    "reference", [None, at(0, 10), NearestCentre(np.eye(3))], ids=["none", "of another K", "on other columns"]
)
def test_without_a_reference_that_fits_the_numbers_stay(reference):
    moment = moment_at([frame(at(21, 1, 11))], 0, reference)

    assert moment.assigner.cluster_centres.ravel().tolist() == [21, 1, 11]


def test_a_moment_has_its_own_frame_s_particles_and_the_trail_of_the_frames_before():
    particles = (np.array([[5.0], [6.0]]),)
    frames = [frame(at(0, 10)), frame(at(11, 1)), frame(at(2, 12), particles), frame(at(3, 13))]

    moment = moment_at(frames, 2, reference=None)

    assert moment.particles is particles
    assert positions_along(moment.trail) == [[0, 10], [1, 11]]


def test_a_trail_follows_each_centre_from_frame_to_frame_though_they_end_in_each_other_s_places():
    def opposite_each_other(degrees):
        first = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        return np.array([first, -first])

    half_a_turn = [opposite_each_other(degrees) for degrees in (0, 45, 90, 135)]
    frames = [frame(NearestCentre(centres[::-1])) for centres in half_a_turn]

    trail = trail_of(frames, NearestCentre(opposite_each_other(180)))

    assert np.array_equal(trail, half_a_turn)


def test_frames_with_another_number_of_centres_leave_no_trail():
    assert positions_along(trail_of([frame(at(0, 5, 10)), frame(at(1, 9))], at(2, 8))) == [[1, 9]]


@pytest.mark.parametrize(("centres", "length"), [(2, 24), (100, 10), (1_001, 0)])
def test_a_long_trail_is_thinned_evenly_and_more_so_for_many_centres(centres, length):
    places = 1_000 * np.arange(centres)
    frames = [frame(at(*places + time)) for time in range(120)]

    trail = trail_of(frames, at(*places + 120))

    assert [positions[0, 0] for positions in trail] == np.linspace(0, 120, length, endpoint=False).tolist()


def test_clusters_of_several_centres_are_matched_as_clusters_and_have_no_trails():
    frames = [frame(at(98, 8, 108, -2, clusters=[1, 0, 1, 0])), frame(at(9, 99, -1, 109, clusters=[0, 1, 0, 1]))]
    reference = at(100, 110, 0, 10, clusters=[0, 0, 1, 1])

    moment = moment_at(frames, 1, reference)

    assert moment.assigner.centres.ravel().tolist() == [9, 99, -1, 109]
    assert moment.assigner.clusters.tolist() == [1, 0, 1, 0]
    assert not moment.trail


def test_clusters_with_the_same_middle_are_matched_by_their_centres():
    outer_then_inner = at(-10, 10, -2, 2, clusters=[0, 0, 1, 1])
    inner_then_outer = at(-3, 3, -9, 9, clusters=[0, 0, 1, 1])

    moment = moment_at([frame(inner_then_outer)], 0, reference=outer_then_inner)

    assert moment.assigner.clusters.tolist() == [1, 1, 0, 0]

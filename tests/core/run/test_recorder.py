"""What is kept of a run's iterations, and of a run that is stopped."""

import numpy as np
import pytest
from support.rings import Rings
from support.tables import distances, inspection_of, sample_rows

from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import SEARCHING, Iteration
from core.run.recorder import Recorder
from core.run.running import run_recipe
from core.run.sweep import SweepUpdate


@pytest.fixture(scope="module")
def iris():
    return inspection_of(sample_rows("iris"))


def recorded(iris, iterations, shape=(3, 4), particles=0):
    """A recorder that has seen so many iterations, each with its own number as its objective."""
    recorder = Recorder(iris.table, iris.recipe)
    centres = np.zeros(shape)
    for number in range(iterations):
        others = (centres,) * particles
        recorder.note(Iteration(SEARCHING, 0.0, assigner=NearestCentre(centres), objective=number, particles=others))
    return recorder


def stopped_at(iris, recipe, is_enough):
    recorder = Recorder(iris.table, recipe)
    task = run_recipe(iris.table, recipe)
    last = next(event for event in map(recorder.note, task) if is_enough(event))
    task.close()
    return finish(recorder.keep_best()), last


def test_a_short_run_is_kept_whole(iris):
    assert [frame.number for frame in recorded(iris, 600).frames] == list(range(600))


def test_a_long_run_is_thinned_evenly_and_keeps_its_first_and_last_iteration(iris):
    frames = recorded(iris, 2_003).frames

    assert [frame.number for frame in frames] == [*range(0, 2_003, 4), 2_002]
    assert all(frame.objective == frame.number for frame in frames)


def test_large_centres_leave_room_for_fewer_frames_and_particles(iris):
    frames = recorded(iris, 200, shape=(100, 1_000), particles=30).frames

    assert 20 <= len(frames) <= 40
    assert not any(frame.particles for frame in frames)
    assert len(recorded(iris, 1, particles=30).frames[0].particles) == 30


def test_before_any_iteration_there_is_nothing_to_keep(iris):
    assert recorded(iris, 0).best is None


@pytest.mark.parametrize("method", ["rime-2023", "mixture"])
def test_a_stopped_run_keeps_its_best_so_far(iris, method):
    recipe = iris.recipe.with_method(method).with_settings(k=3)

    result, last = stopped_at(iris, recipe, lambda event: isinstance(event, Iteration))

    assert result.stopped
    assert result.sizes.all()
    assert (result.fit.objective or result.fit.sse) <= last.objective * 1.0001
    assert np.array_equal(finish(result.fit.assigner.label(result.points)), result.fit.labels)


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
@pytest.mark.parametrize("scored", [1, 14])
def test_a_soft_method_that_is_stopped_while_choosing_k_keeps_its_own_kind_of_clusters(iris, method, scored):
    def has_enough_scores(event):
        return isinstance(event, SweepUpdate) and len(event.sweep.scores) == scored

    result, last = stopped_at(iris, iris.recipe.with_method(method), has_enough_scores)

    assert result.fit.assigner.kind == method
    assert result.fit.k == last.sweep.recommended
    assert np.array_equal(result.fit.memberships.argmax(axis=1), result.fit.labels)
    assert result.sizes.min() / 150 == last.sweep.at(result.fit.k).smallest


def test_a_run_that_is_stopped_while_choosing_k_keeps_the_best_k_so_far(iris):
    def has_three_scores(event):
        return isinstance(event, SweepUpdate) and len(event.sweep.scores) == 3

    result, last = stopped_at(iris, iris.recipe, has_three_scores)

    centres = last.sweep.assigners[last.sweep.recommended].centres
    assert result.fit.k == last.sweep.recommended
    assert result.fit.sse == pytest.approx(distances(result.points, centres).min(axis=1).sum())


def test_stopping_keeps_pieces_where_they_are_and_leaves_no_search_to_replay():
    rings = Rings().result()
    recorder = Recorder(rings.table, rings.recipe.with_method("shapes"))
    recorder.prepared = rings.prepared
    recorder.note(Iteration(SEARCHING, 0.0, assigner=rings.fit.assigner, objective=0.0))

    result = finish(recorder.keep_best())

    assert np.array_equal(result.fit.assigner.centres, rings.fit.assigner.centres)
    assert np.array_equal(result.labels, rings.labels)
    assert result.fit.sse == pytest.approx(rings.fit.sse)
    assert result.trace == ()

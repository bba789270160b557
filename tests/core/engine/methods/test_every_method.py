"""What holds for every entry of the catalogue, by what it declares. A new method is checked without a change here."""

import threading
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.engine import assert_exact, cloud, watch_method
from support.tables import blobs

from core import UserError, cluster
from core.base.tasks import finish
from core.engine.iteration import PHASES, Iteration
from core.engine.methods.catalogue import METHODS, params_for
from core.engine.methods.running import run_method

HARD = [name for name, method in METHODS.items() if not method.soft]
SOFT = [name for name, method in METHODS.items() if method.soft]
ITERATING = [name for name, method in METHODS.items() if not method.joins_pieces]

for_every_method = pytest.mark.parametrize("method", METHODS)

RANDOM = cloud(40_000, 4)
OVERLAPPING, _ = blobs([40, 150, 90, 60], columns=3, apart=3)


@cache
def ordinary_run(method):
    return watch_method(OVERLAPPING, 4, method, effort="quick")


def assert_sound(points, fit, k, method):
    if not METHODS[method].soft:
        assert_exact(points, fit, k, about_means=METHODS[method].joins_pieces)
        return
    # A soft method drops a cluster that is no row's first choice.
    assert 1 <= fit.k <= k
    assert fit.sizes.all()
    assert np.isfinite(fit.centres).all()
    assert np.isfinite(fit.objective)


def relabelled(points, fit):
    return finish(fit.assigner.label(points))


@for_every_method
def test_a_fit_has_memberships_exactly_when_its_method_is_soft(method):
    assert (ordinary_run(method).result.memberships is not None) == METHODS[method].soft


@pytest.mark.parametrize("method", SOFT)
def test_a_row_s_memberships_add_up_to_one_and_the_largest_gives_its_label(method):
    fit = ordinary_run(method).result

    assert fit.memberships.shape == (len(OVERLAPPING), fit.k)
    assert fit.memberships.min() >= 0
    assert fit.memberships.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(fit.labels, fit.memberships.argmax(axis=1))


@for_every_method
def test_a_fit_has_an_objective_exactly_when_its_method_names_one(method):
    assert (ordinary_run(method).result.objective is not None) == (METHODS[method].objective is not None)


@pytest.mark.parametrize("method", ITERATING)
def test_the_last_iteration_shows_what_the_method_reached(method):
    run = ordinary_run(method)

    reached = run.result.sse if METHODS[method].minimises_sse else run.result.objective

    assert run.iterations[-1].objective == pytest.approx(reached, rel=1e-6)


@for_every_method
def test_every_iteration_is_in_a_known_phase_with_particles_in_the_shape_of_its_centres(method):
    for iteration in ordinary_run(method).iterations:
        centres = iteration.assigner.centres

        assert iteration.phase in PHASES.values()
        assert centres.shape[1] == OVERLAPPING.shape[1]
        assert all(particle.shape == centres.shape for particle in iteration.particles)
        assert np.isfinite(iteration.objective)


@for_every_method
@pytest.mark.parametrize("count", [300, 25_000], ids=["small", "large enough to be sampled"])
def test_progress_rises_from_zero_to_at_most_one(method, count):
    few_iterations = {"iterations": 3} if "iterations" in METHODS[method].params.settings() else {}

    run = watch_method(RANDOM[:count, :2].copy(), 3, method, effort="quick", **few_iterations)

    fractions = [event.fraction for event in run.events]
    assert min(fractions) >= 0
    assert max(fractions) <= 1
    assert (np.diff([iteration.fraction for iteration in run.iterations]) >= 0).all()


@for_every_method
def test_the_assigner_gives_the_fitted_rows_their_labels_before_and_after_numbering_by_size(method):
    fit = ordinary_run(method).result
    by_size = fit.largest_first()

    assert np.array_equal(relabelled(OVERLAPPING, fit), fit.labels)
    assert np.array_equal(relabelled(OVERLAPPING, by_size), by_size.labels)


@st.composite
def grids(draw):
    """Evenly spaced rows, some of them repeated, so that many lie exactly between two centres. And a K for them."""
    sides = draw(st.lists(st.integers(2, 6), min_size=1, max_size=3))
    spacing = draw(st.sampled_from([1.0, 0.1, 1e6]))
    copies = draw(st.integers(1, 3))
    points = spacing * np.indices(sides).reshape(len(sides), -1).T
    k = draw(st.integers(2, min(len(points), 9)))
    return points.repeat(copies, axis=0), k


def fit_on_grid(grid, method, seed):
    points, k = grid
    few_iterations = {"iterations": 2} if "iterations" in METHODS[method].params.settings() else {}
    return cluster(points, k, method, effort="quick", seed=seed, threads=1, **few_iterations)


@for_every_method
@given(grid=grids(), seed=st.integers(0, 100))
def test_the_assigner_gives_rows_on_a_border_their_labels_too(method, grid, seed):
    points, _ = grid

    fit = fit_on_grid(grid, method, seed)

    assert np.array_equal(relabelled(points, fit), fit.labels)


@for_every_method
@given(grid=grids(), seed=st.integers(0, 100))
def test_numbering_by_size_keeps_rows_on_a_border_with_their_clusters(method, grid, seed):
    points, _ = grid

    fit = fit_on_grid(grid, method, seed).largest_first()

    assert np.array_equal(relabelled(points, fit), fit.labels)


@for_every_method
def test_a_seed_gives_one_result_on_any_number_of_threads_and_leaves_the_input_alone(method):
    points = RANDOM[:9_000].copy()

    on_one = cluster(points, 5, method, effort="quick", seed=3, threads=1)
    on_three = cluster(points, 5, method, effort="quick", seed=3, threads=3)

    assert np.array_equal(on_one.labels, on_three.labels)
    assert np.array_equal(on_one.centres, on_three.centres)
    assert on_one.sse == on_three.sse
    assert np.array_equal(points, RANDOM[:9_000])
    assert points.flags.writeable
    assert_sound(points, on_one, 5, method=method)


#: The rows, and K.
EDGES = {
    "one cluster": (RANDOM[:50], 1),
    "one row": (RANDOM[:1], 1),
    "as many as distinct rows": (np.repeat(RANDOM[:7], 9, axis=0), 7),
    "one fewer than distinct rows": (np.repeat(RANDOM[:7], 9, axis=0), 6),
    "mostly duplicates": (np.vstack([np.zeros((3_000, 4)), RANDOM[:8]]), 6),
    "one column": (RANDOM[:300, :1], 5),
    "more columns than rows": (RANDOM.reshape(20, -1)[:, :300], 4),
    "an offset of 1e9": (RANDOM[:400] + 1e9, 5),
    "units of 1e-9": (RANDOM[:400] * 1e-9, 5),
    "units of 1e100": (RANDOM[:400] * 1e100, 5),
    "groups 1e9 apart": (np.vstack([RANDOM[:200], RANDOM[200:300] + 1e9]), 6),
    "a lattice full of ties": (np.indices((9, 9)).reshape(2, -1).T.astype(float), 8),
}


@for_every_method
@pytest.mark.parametrize("edge", EDGES)
def test_an_extreme_table_gets_a_sound_fit(edge, method):
    points, k = EDGES[edge]

    fit = cluster(points, k, method, effort="quick")

    assert_sound(points, fit, k, method=method)


@given(
    count=st.integers(1, 90),
    columns=st.integers(1, 6),
    k=st.integers(1, 12),
    seed=st.integers(0, 10_000),
    method=st.sampled_from(HARD),
    values_per_unit=st.sampled_from([1.0, 3.0, 1e6]),
    offset=st.sampled_from([0.0, 1e6]),
)
def test_any_small_table_gets_nearest_centres_and_no_empty_cluster(
    count, columns, k, seed, method, values_per_unit, offset
):
    long_tailed = np.random.default_rng(seed).standard_t(2, (count, columns))
    points = np.round(long_tailed * values_per_unit) / values_per_unit + offset

    if k > len(np.unique(points, axis=0)):
        with pytest.raises(UserError, match="distinct"):
            cluster(points, k, method, seed=seed)
    else:
        assert_sound(points, cluster(np.asfortranarray(points), k, method, effort="quick", seed=seed), k, method)


@for_every_method
def test_closing_a_run_leaves_no_thread(method):
    task = run_method(RANDOM, 8, method, params=params_for(method, {"effort": "quick"}), seed=0, threads=2)
    threads_before = set(threading.enumerate())
    next(event for event in task if isinstance(event, Iteration) or event.fraction > 0)

    task.close()

    assert set(threading.enumerate()) <= threads_before

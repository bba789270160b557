"""The article's rules on cases worked by hand, with a scripted random source."""

import math

import numpy as np
import pytest
from sklearn.datasets import load_iris
from support.engine import Scripted, cloud, sse_to_nearest, watch_method

from core.engine.methods import classic
from core.engine.methods.classic import accepted, hard_rime, puncture_chance, soft_rime, temperature_at
from core.engine.methods.settings import ClassicParams
from core.engine.search.population import Bounds

BOUNDS = Bounds(low=np.array([1.0, 10.0]), high=np.array([5.0, 30.0]))
BEST = np.array([2.0, 20.0])


def search_of_iris(**settings):
    return watch_method(load_iris().data, 7, "rime-classic", seed=1, **settings).search_iterations


def mean_curve(**settings):
    return [iteration.mean for iteration in search_of_iris(**settings)]


def test_soft_rime_shakes_the_best_and_stays_in_bounds():
    # At t/T = 1/4, β = 15/16 and θ = -30°. The draws make r 0.5 and -1, and h 0.25 and 1.
    draws = Scripted([0.75, 0.0], [0.25, 1.0])
    factor = 0.5 * math.sqrt(3) / 2 * 15 / 16

    moved = soft_rime(BEST, BOUNDS, count=2, time=0.25, decay=2, rng=draws)

    assert moved == pytest.approx(np.array([[2 + factor * 2, 20 + factor * 15], [1, 10]]))


@pytest.mark.parametrize(("decay", "beta"), [(1, 0.5), (2, 0.75), (3, 0.875)])
def test_a_higher_decay_keeps_beta_up_for_longer(decay, beta):
    (moved,) = soft_rime(BEST, BOUNDS, count=1, time=0.5, decay=decay, rng=Scripted([1.0], [0.0]))

    assert moved == pytest.approx([2 + beta, 20 + 10 * beta])


def test_hard_rime_puts_some_coordinates_near_the_best_s():
    particles = np.array([[4.0, 12.0], [3.0, 11.0]])
    draws = Scripted([[0.4, 0.6], [0.5, 0.1]], [[1.5, 9], [9, 7]])

    moved = hard_rime(particles, BEST, BOUNDS, chance=0.5, rng=draws)

    assert moved == pytest.approx(np.array([[2.6, 12], [3, 30]]))


def test_hard_rime_is_for_the_weaker_half_of_the_particles(monkeypatch):
    points = cloud(200, 2)
    # The particles that hard rime is given, in each iteration.
    punctured = []

    def only_noted(particles, *best_and_bounds, **options):
        punctured.append(particles.reshape(-1, 3, 2))
        return particles

    monkeypatch.setattr(classic, "hard_rime", only_noted)

    run = watch_method(points, 3, "rime-classic", iterations=5, population=10, penalty=0.0)

    errors = sorted(sse_to_nearest(points, centres) for centres in run.search_iterations[1].particles)
    assert sorted(sse_to_nearest(points, centres) for centres in punctured[0]) == errors[5:]


def test_the_puncture_probability_is_fixed_or_rises_with_the_root_of_the_time():
    assert puncture_chance(ClassicParams(), 0.25) == 0.5
    assert puncture_chance(ClassicParams(puncture=0.8, puncture_schedule="rising"), 0.25) == 0.4


def test_only_metropolis_has_a_temperature_and_it_falls_with_beta():
    assert temperature_at(ClassicParams(), 0.5, 200) == 0
    assert temperature_at(ClassicParams(acceptance="metropolis"), 0.5, 200) == pytest.approx(0.1 * 0.75 * 200)


def test_greedy_selection_accepts_only_what_is_better():
    kept = accepted(np.full(3, 10.0), np.array([9.0, 10.0, 12.0]), temperature=0.0, rng=Scripted())

    assert kept.tolist() == [True, False, False]


def test_metropolis_accepts_what_is_worse_by_the_temperature_with_a_chance_of_one_in_e():
    kept = accepted(np.full(3, 10.0), np.array([9.0, 12.0, 12.0]), temperature=2.0, rng=Scripted([0.99, 0.36, 0.37]))

    assert kept.tolist() == [True, True, False]


def test_the_search_shows_its_start_and_then_fifty_iterations_of_thirty_particles():
    iterations = search_of_iris()

    assert len(iterations) == 1 + 50
    assert {len(iteration.particles) for iteration in iterations} == {30}


def test_the_figures_shown_are_those_of_the_particles_shown():
    iris = load_iris().data

    last = search_of_iris(penalty=0.0)[-1]

    assert last.objective == pytest.approx(sse_to_nearest(iris, last.assigner.centres), rel=1e-5)
    assert last.mean == pytest.approx(np.mean([sse_to_nearest(iris, centres) for centres in last.particles]), rel=1e-5)


def test_the_best_is_remembered_even_when_metropolis_lets_the_population_worsen():
    iterations = search_of_iris(acceptance="metropolis", temperature=10.0, penalty=0.0)

    objectives = [iteration.objective for iteration in iterations]
    shown = [sse_to_nearest(load_iris().data, iteration.assigner.centres) for iteration in iterations]
    assert np.diff([iteration.mean for iteration in iterations]).max() > 0
    assert objectives == sorted(objectives, reverse=True)
    assert objectives == pytest.approx(shown, rel=1e-5)


@pytest.mark.parametrize(
    "settings",
    [
        {"decay": 1.0},
        {"puncture": 0.2},
        {"puncture_schedule": "rising"},
        {"acceptance": "metropolis"},
        {"penalty": 0.0},
        {"sample": 60},
        {"restarts": 2},
    ],
    ids=str,
)
def test_each_option_changes_the_search(settings):
    assert mean_curve(**settings) != mean_curve()


@pytest.mark.parametrize(("sample", "sampled"), [(1_000, True), (5_000, False)])
def test_the_search_s_figures_are_for_all_rows_even_if_it_sees_only_a_sample(sample, sampled):
    points = cloud(5_000, 2)

    run = watch_method(points, 3, "rime-classic", sample=sample, iterations=5)

    last = run.search_iterations[-1]
    assert last.sampled == sampled
    assert last.objective == pytest.approx(sse_to_nearest(points, last.assigner.centres), rel=0.1)
    assert len(run.result.labels) == 5_000

import numpy as np
import pytest
from pytest import approx
from support.drawings import on_paper, on_screen, settled
from support.own_widgets import shown

from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.choice import Choice
from core.engine.iteration import FINAL_ROUNDS, REFINING, SEARCHING, Iteration
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.widgets.theme import LIGHT

#: The scale is log10(1 + (value - lowest) / (lowest / 1,000)). From a lowest value of 1,000, these are at 0 to 5.
TICKS = ["1,000", "1,009", "1,099", "1,999", "10,999", "100,999"]


def frame(number, best, mean=None, *, phase=SEARCHING, sampled=False):
    return Iteration(
        phase, 0.0, assigner=NearestCentre(np.eye(2)), objective=best, mean=mean, sampled=sampled, number=number
    )


RUN = (
    frame(0, best=10_999, mean=100_999),
    frame(2, best=1_099, mean=10_999),
    frame(4, best=1_009, mean=1_999),
    frame(7, best=1_000, phase=REFINING),
)


def curve_in(panel, colour):
    """The other line in this colour is in the key."""
    return max(panel.find("polyline", stroke=colour), key=lambda line: line.size[0])


def test_the_ticks_go_in_equal_steps_from_the_lowest_value_to_the_highest():
    ticks = on_paper(ConvergenceChart(), ConvergenceData(RUN, "rime")).panel.y_ticks

    steps = np.diff(list(ticks.values()))

    assert list(ticks) == TICKS
    assert steps == approx(steps[0], abs=0.01)


@pytest.mark.parametrize(
    ("colour", "iterations", "values"),
    [
        (LIGHT.accent, [0, 2, 4, 7], ["10,999", "1,099", "1,009", "1,000"]),
        (LIGHT.warning, [0, 2, 4], ["100,999", "10,999", "1,999"]),
    ],
    ids=["best", "mean"],
)
def test_a_curve_passes_the_tick_of_each_iteration_s_value(colour, iterations, values):
    panel = on_paper(ConvergenceChart(), ConvergenceData(RUN, "rime")).panel

    xs, ys = curve_in(panel, colour).points.T

    assert panel.x_of(xs) == approx(iterations, abs=0.02)
    assert ys == approx([panel.y_ticks[value] for value in values], abs=1)


def test_a_negative_objective_is_scaled_by_its_size():
    frames = [frame(0, best=98_999), frame(1, best=-1_000)]

    ticks = on_paper(ConvergenceChart(), ConvergenceData(frames, "mixture")).panel.y_ticks

    assert list(ticks) == ["-1,000", "-991", "-901", "-1", "8,999", "98,999"]


def test_the_key_names_the_mean_only_if_there_are_particles():
    with_particles = on_paper(ConvergenceChart(), ConvergenceData(RUN, "rime"))
    without = on_paper(ConvergenceChart(), ConvergenceData([frame(0, best=5), frame(1, best=4)], "kmeans"))

    assert "Mean of the particles" in with_particles.texts
    assert "Mean of the particles" not in without.texts
    assert "Best" in without.texts


@pytest.mark.parametrize(("phase", "name"), [(REFINING, "Final K-means"), (FINAL_ROUNDS, "Final refinement")])
def test_a_line_marks_the_last_iteration_of_the_search(phase, name):
    frames = [*RUN[:3], frame(7, best=1_000, phase=phase)]

    drawing = on_paper(ConvergenceChart(), ConvergenceData(frames, "rime"))

    (line,) = drawing.panel.find("polyline", stroke=LIGHT.muted, dashed=True)
    assert drawing.panel.x_of(line.middle[0]) == approx(4, abs=0.02)
    assert name in drawing.texts


def test_a_search_that_has_not_ended_has_no_such_line():
    drawing = on_paper(ConvergenceChart(), ConvergenceData(RUN[:3], "rime"))

    assert drawing.find("polyline", stroke=LIGHT.muted, dashed=True) == []


def test_iterations_have_no_fractions():
    frames = [frame(0, best=5), frame(1, best=4)]

    assert list(on_paper(ConvergenceChart(), ConvergenceData(frames, "kmeans")).panel.x_ticks) == ["0", "1"]


@pytest.mark.parametrize(
    ("sampled", "caption"),
    [(False, "Iteration"), (True, "Iteration (the search's values are estimates from a sample)")],
)
def test_the_caption_says_if_values_are_estimates(sampled, caption):
    frames = [frame(0, best=5, sampled=sampled), frame(1, best=4)]

    assert caption in on_paper(ConvergenceChart(), ConvergenceData(frames, "rime")).texts


@pytest.mark.parametrize(("method", "caption"), [("rime", "SSE, uneven scale"), ("mixture", "Negative log-likelihood")])
def test_a_figure_names_what_the_method_minimises(method, caption):
    assert caption in on_paper(ConvergenceChart(), ConvergenceData(RUN, method)).texts


def test_the_dot_follows_the_replay_on_screen_and_is_at_the_end_in_a_figure(qtbot):
    chart = shown(qtbot, ConvergenceChart())

    chart.show_data(ConvergenceData(RUN, "rime", position=1))

    for panel, position in ((on_screen(settled(qtbot, chart)).panel, 1), (on_paper(chart).panel, 3)):
        (dot,) = panel.find("circle")
        assert dot.middle == approx(curve_in(panel, LIGHT.accent).points[position], abs=0.01)


@pytest.mark.parametrize(("reason", "is_noted"), [("shapes", True), ("no-shapes", False)])
def test_under_auto_the_curve_is_rime_s_and_a_switch_is_noted(reason, is_noted):
    texts = on_paper(ConvergenceChart(), ConvergenceData(RUN, "auto", choice=Choice(reason))).texts

    assert "Convergence of RIME-Kmeans" in texts
    assert ("After this search by RIME-Kmeans, Auto chose Shapes." in texts) == is_noted


def test_before_the_first_iteration_there_are_no_values():
    panel = on_paper(ConvergenceChart(), ConvergenceData((), "rime")).panel

    assert panel.y_ticks == {}
    assert panel.find("circle") == []

from dataclasses import replace

import pytest
from pytest import approx
from support.drawings import on_paper
from support.tables import blobs, inspection_of, numbers
from support.tabs import WAITING, figure_button, visible_texts

from core.prepare.transform import MatrixReady
from core.run.sweep import SweepUpdate
from rimegui.views.choose_k_view import ChooseKView
from rimegui.widgets.theme import LIGHT

POINTS, GROUPS = blobs([12, 10, 8], apart=30)


@pytest.fixture
def view(tabs):
    inspection = inspection_of(numbers(POINTS))
    tabs.open(inspection, inspection.recipe.with_settings(k=2, scale="none"))
    return tabs.show(ChooseKView(tabs.state, figure_button))


def picks_in(view):
    return [view.picks.itemAt(place).widget() for place in range(view.picks.count())]


def test_without_scores_the_tab_offers_to_get_some(tabs, view):
    tabs.run()

    assert visible_texts(view) == ["This tab scores each number of clusters and recommends one.", "Try many Ks"]


def test_three_far_groups_are_recommended_as_three_clusters_with_their_sse(tabs, view):
    sse = sum(POINTS[group == GROUPS].var(axis=0).sum() * (group == GROUPS).sum() for group in range(3))

    tabs.click(view.sweep_button)

    panel = on_paper(view.chart).panels[0]
    (dot,) = panel.find("circle", fill=LIGHT.warning)
    k, drawn_sse = panel.values_of([dot.middle])[0]
    assert view.reason.text().startswith("3 clusters are recommended")
    assert k == approx(3, abs=0.05)
    assert drawn_sse == approx(sse, abs=0.01 * panel.y_of(panel.find("circle")[0].middle[1]))
    assert picks_in(view)[0].text() == "K = 3, recommended"
    assert [pick.isChecked() for pick in picks_in(view)] == [True, False, False]


def test_a_runner_up_switches_to_its_k_and_the_recommendation_stays(tabs, view):
    tabs.click(view.sweep_button)
    text = picks_in(view)[1].text()
    tabs.qtbot.waitUntil(picks_in(view)[1].isVisible)

    tabs.click(picks_in(view)[1])

    assert text == f"K = {tabs.state.result.fit.k}, runner-up"
    assert [pick.isChecked() for pick in picks_in(view)] == [False, True, False]
    assert view.reason.text().startswith("3 clusters are recommended")


def test_the_ks_that_do_not_matter_are_a_tick_away(tabs, view):
    inspection = inspection_of(numbers(blobs([30, 30, 30], apart=30)[0]))
    tabs.open(inspection, inspection.recipe)
    tabs.click(view.sweep_button)
    assert len(on_paper(view.chart).panels[0].find("circle")) == len(range(2, 11))

    tabs.qtbot.waitUntil(view.every_k.isVisible)
    tabs.click(view.every_k)

    assert len(on_paper(view.chart).panels[0].find("circle")) == len(range(2, 18))


def test_rows_that_cannot_be_divided_say_so(tabs, view):
    inspection = inspection_of([["Spend"], [1.5], [1.5], [1.5]])
    tabs.open(inspection, inspection.recipe.with_columns(["Spend"], role="use"))

    tabs.click(view.sweep_button)

    assert "The rows are too few or too alike to divide." in visible_texts(view)


def test_unfinished_scores_say_whether_more_are_coming_and_recommend_nothing(tabs, view, monkeypatch):
    tabs.click(view.sweep_button)
    result = tabs.state.result
    unfinished = replace(result.sweep, scores=result.sweep.scores[:3], complete=False)
    events = tabs.start_scripted_run(monkeypatch)

    events.put(MatrixReady(WAITING.phase, 0.0, prepared=result.prepared))
    events.put(SweepUpdate(WAITING.phase, 0.0, sweep=unfinished))
    tabs.qtbot.waitUntil(lambda: view.reason.text() == "Trying each K…")
    tabs.state.stop()
    tabs.wait()

    assert view.reason.text() == "Stopped before every K was scored."
    assert picks_in(view) == []

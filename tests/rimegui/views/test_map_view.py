"""The Map tab: map_view.py, with its axes, clouds and tooltip."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip
from pytest import approx
from support.drawings import BLUE, ORANGE, blend, colour_at, on_paper, pixel_of, settled
from support.members import FIRST, MEMBERS, SECOND, values
from support.tables import blobs, inspection_of, numbers
from support.tabs import entries_of, figure_button, visible_texts

from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import KMEANS, Iteration
from core.prepare.transform import MatrixReady
from rimegui.state import app_state
from rimegui.state.selection import Selection
from rimegui.views import map_clouds
from rimegui.views.map_view import MapView
from rimegui.widgets.theme import LIGHT

LEFT = Qt.MouseButton.LeftButton
EVERYONE = [row[0] for row in MEMBERS[1:]]


@pytest.fixture
def view(tabs):
    tabs.run()
    view = tabs.show(MapView(tabs.state, figure_button))
    settled(tabs.qtbot, view.chart)
    return view


@pytest.fixture
def replayable(tabs, monkeypatch):
    """A run of two iterations. The first numbers its clusters the other way, and divides them at a spend of 75."""
    find_clusters = app_state.find_clusters
    trace = (
        Iteration(KMEANS, 0.0, assigner=NearestCentre(np.array([[90.0, 8], [60, 8]])), objective=20_000, number=0),
        Iteration(KMEANS, 0.0, assigner=NearestCentre(np.array([[76.0, 8], [16, 3]])), objective=1_000, number=12),
    )

    def with_trace(*arguments, **options):
        explanation = yield from find_clusters(*arguments, **options)
        result = replace(explanation.result, trace=trace)
        return replace(explanation, findings=replace(explanation.findings, result=result))

    monkeypatch.setattr(app_state, "find_clusters", with_trace)
    tabs.run()
    return tabs.show(MapView(tabs.state, figure_button))


def centres_in(view):
    """By the numbers that are written on them."""
    drawing = on_paper(view.chart)
    rings = drawing.panel.find("circle", fill=LIGHT.surface)
    return {drawing.texts_in(ring)[0]: drawing.panel.values_of([ring.middle])[0].tolist() for ring in rings}


def rows_in(view, colour):
    panel = on_paper(view.chart).panel
    return np.array(sorted(panel.values_of([mark.origin for mark in panel.find("path", fill=colour)]).tolist()))


def spend_and_visits(names):
    return np.array(sorted(zip(values("Spend", names), values("Visits", names), strict=True)))


def drag(qtbot, chart, corner, opposite):
    start = pixel_of(chart, *corner)
    end = pixel_of(chart, *opposite)
    qtbot.mousePress(chart.viewport(), LEFT, pos=start)
    for at in ((start + end) / 2, end):
        # pyqtgraph passes over moves that come within a hundredth of a second.
        qtbot.wait(20)
        qtbot.mouseMove(chart.viewport(), at)
    qtbot.mouseRelease(chart.viewport(), LEFT, pos=end)


def tip_at(qtbot, monkeypatch, chart, point):
    tips = []
    at = pixel_of(chart, *point)
    monkeypatch.setattr(QToolTip, "showText", lambda where, text, widget: tips.append(text))
    monkeypatch.setattr(QCursor, "pos", lambda: chart.viewport().mapToGlobal(at))
    qtbot.mouseMove(chart.viewport(), at)
    qtbot.waitUntil(lambda: bool(tips))
    return tips[-1]


def test_before_a_run_the_tab_offers_one(tabs):
    view = tabs.show(MapView(tabs.state, figure_button))

    assert visible_texts(view) == ["Check the columns on the left, then press Run to find clusters.", "Run"]


def test_while_the_columns_are_prepared_the_tab_says_so(tabs):
    view = MapView(tabs.state, figure_button)

    tabs.state.run()
    view.show()

    assert visible_texts(view) == ["Preparing the columns…"]


def test_two_columns_are_drawn_as_they_are(view):
    assert [view.across.currentText(), view.up.currentText()] == ["Spend", "Visits"]
    assert rows_in(view, BLUE) == approx(spend_and_visits(FIRST), abs=0.1)
    assert rows_in(view, ORANGE) == approx(spend_and_visits(SECOND), abs=0.1)


@pytest.mark.parametrize("scale", ["none", "zscore", "minmax"])
def test_centres_are_at_their_clusters_means_in_the_columns_own_units(tabs, view, scale):
    tabs.run(scale=scale)

    assert centres_in(view) == {"1": approx([16, 3], abs=0.1), "2": approx([76, 8], abs=0.1)}


def test_more_columns_are_projected(tabs, view):
    tabs.state.set_recipe(tabs.state.recipe.with_columns(["Age"], role="use"))

    tabs.run()

    assert [view.across.currentText(), view.up.currentText()] == ["PC1", "PC2"]


def test_any_number_column_can_be_an_axis(tabs, view):
    tabs.pick(view.up, "Age")

    assert entries_of(view.up) == ["PC1", "PC2", "Spend", "Visits", "Age"]
    assert centres_in(view) == {"1": approx([16, 50], abs=0.1), "2": approx([76, 30], abs=0.1)}


def test_a_chosen_axis_lasts_through_a_run_for_as_long_as_its_column_is_there(tabs, view):
    tabs.pick(view.up, "Age")

    tabs.run(k=3)
    assert view.up.currentText() == "Age"

    tabs.state.set_recipe(tabs.state.recipe.with_columns(["Age"], role="ignore"))
    tabs.run()
    assert view.up.currentText() == "Visits"


def test_selecting_rows_keeps_the_zoom(tabs, view):
    view.chart.view.setRange(xRange=(0, 30), padding=0)

    tabs.state.select(Selection(np.isin(EVERYONE, ["Di"])))

    assert view.chart.view.viewRange()[0] == [0, 30]


def test_a_mixture_s_ellipse_reaches_two_deviations_of_its_rows_in_the_columns_own_units(tabs, view):
    table = blobs([60, 40], apart=20)[0] * [100, 1] + [5_000, 50]
    rows = table[60:]
    inspection = inspection_of(numbers(table))
    tabs.open(inspection, inspection.recipe.with_method("mixture"))

    tabs.run(k=2, scale="zscore")

    panel = on_paper(view.chart).panel
    (ellipse,) = panel.find("polyline", stroke=ORANGE)
    points = panel.values_of(ellipse.points)
    deviations = (points - rows.mean(axis=0)) / rows.std(axis=0)
    assert deviations.min(axis=0) == approx([-2, -2], abs=0.05)
    assert deviations.max(axis=0) == approx([2, 2], abs=0.05)


def test_resting_on_a_row_says_which_it_is_and_what_it_holds(tabs, view, monkeypatch):
    """Kim is 4.12 from her centre and 64.12 from the other, and 1 - 4.12 / 64.12 is 0.936."""
    tabs.state.rename(1, "Big & bold")

    text = tip_at(tabs.qtbot, monkeypatch, view.chart, (80, 7))

    lines = ["Row 11, in cluster 2 with confidence 0.936", "Big &amp; bold", "Name: Kim", "Spend: 80", "Visits: 7"]
    assert text == f"<qt><p style='white-space:pre'>{'<br>'.join(lines)}</qt>"


def test_resting_on_no_row_says_nothing(tabs, view, monkeypatch):
    assert tip_at(tabs.qtbot, monkeypatch, view.chart, (45, 5)) == ""


def test_a_row_s_description_has_the_columns_on_the_axes_before_the_others(tabs, view):
    tabs.pick(view.across, "Age")

    lines = view.describe_row(view.chart.row_near(pixel_of(settled(tabs.qtbot, view.chart), 35, 7))).splitlines()

    assert lines[2:] == ["Name: Kim", "Age: 35", "Visits: 7", "Spend: 80"]


def test_dragging_selects_the_rows_in_the_rectangle_and_a_click_clears_that(tabs, view):
    tabs.click(view.select_button)

    drag(tabs.qtbot, view.chart, (90, 9.5), (65, 6.5))
    assert np.array(EVERYONE)[tabs.state.selection.rows].tolist() == ["Al", "Kim", "Ned"]

    tabs.qtbot.mouseClick(view.chart.viewport(), LEFT, pos=pixel_of(view.chart, 45, 5))
    assert tabs.state.selection is None


def test_without_the_selecting_mode_dragging_pans(tabs, view):
    left = view.chart.view.viewRect().left()

    drag(tabs.qtbot, view.chart, (60, 5), (40, 5))

    assert tabs.state.selection is None
    assert view.chart.view.viewRect().left() == approx(left + 20, abs=0.5)


def test_selected_rows_are_lit_and_the_others_faint(tabs, view):
    tabs.state.select(Selection(np.isin(EVERYONE, ["Ed"])))

    assert colour_at(view.chart, 98, 10) == approx(blend(ORANGE, 0.95, LIGHT.surface), abs=3)
    assert colour_at(view.chart, 60, 6) == approx(blend(ORANGE, 0.12, LIGHT.surface), abs=3)


def test_borderline_lights_the_rows_at_the_border_and_of_a_selection_only_those(tabs, view):
    def lit():
        cloud = view.chart.data.cloud
        return sorted(cloud.xs[cloud.lit])

    inspection = inspection_of([["Place"], *([place] for place in range(100))])
    tabs.open(inspection, inspection.recipe.with_columns(["Place"], role="use"))
    tabs.run(k=2, scale="none")
    tabs.pick(view.across, "Place")

    tabs.click(view.borderline)
    assert lit() == [49, 50]

    tabs.state.select(Selection(np.arange(100) >= 50))
    assert lit() == [50]


def test_during_a_run_a_cluster_keeps_its_number_however_the_particles_order_their_centres(tabs, view, monkeypatch):
    def iteration(*centres):
        return Iteration(KMEANS, 0.0, assigner=NearestCentre(np.array(centres, float)), objective=1_000)

    prepared = tabs.state.result.prepared
    events = tabs.start_scripted_run(monkeypatch)
    events.put(MatrixReady(KMEANS, 0.0, prepared=prepared))
    events.put(iteration([20, 2], [70, 9]))
    tabs.qtbot.waitUntil(lambda: view.caption.text() == "K-means · iteration 0")

    events.put(iteration([75, 8], [18, 3]))
    tabs.qtbot.waitUntil(lambda: view.caption.text() == "K-means · iteration 1")

    assert centres_in(view) == {"1": approx([18, 3], abs=0.1), "2": approx([75, 8], abs=0.1)}
    assert not view.slider.isEnabled()


def test_the_replay_starts_at_the_result(replayable):
    assert replayable.slider.value() == 2
    assert replayable.caption.text() == "Result after 12 iterations"


def test_an_iteration_has_its_own_centres_and_labels_in_the_result_s_colours(replayable):
    replayable.slider.setValue(0)

    assert replayable.caption.text() == "K-means · iteration 0"
    assert replayable.convergence.data.position == 0
    assert centres_in(replayable) == {"1": approx([60, 8], abs=0.1), "2": approx([90, 8], abs=0.1)}
    assert rows_in(replayable, ORANGE) == approx(spend_and_visits(["Ed", "Kim"]), abs=0.1)


def test_in_a_replay_of_a_sample_the_tooltip_still_names_the_right_row(replayable, monkeypatch):
    monkeypatch.setattr(map_clouds, "MOST_MOVING_ROWS", 5)
    monkeypatch.setattr(map_clouds, "FEWEST_MOVING_ROWS", 5)

    replayable.slider.setValue(1)

    spends = replayable.chart.data.cloud.xs
    described = [replayable.describe_row(place).splitlines()[3] for place in range(5)]
    assert described == [f"Spend: {spend:.0f}" for spend in spends]


def test_another_table_clears_the_map(tabs, view):
    tabs.open_members()

    assert view.chart.data is None
    assert not view.chart.isVisible()

import numpy as np
import pytest
from PySide6.QtCore import Qt
from pytest import approx
from sklearn.metrics import silhouette_samples
from support.drawings import BLUE, ORANGE, on_paper
from support.members import FIRST, SECOND, values
from support.tabs import columns_of, figure_button, marks_of, visible_texts

from rimegui.views import profiles_view
from rimegui.views.profiles_view import ProfilesView


@pytest.fixture
def view(tabs):
    tabs.run()
    tabs.state.rename(0, "Low")
    tabs.state.rename(1, "High")
    return tabs.show(ProfilesView(tabs.state, figure_button))


def choose_column(tabs, view, name):
    for _ in range([profile.name for profile in view.heat_map.data.profiles].index(name)):
        tabs.qtbot.keyClick(view.heat_map, Qt.Key.Key_Down)


def box_in(panel, colour):
    (whiskers,) = panel.find("polyline", stroke=colour)
    (box,) = panel.find("path", stroke=colour)
    (median,) = (line for line in panel.find("polyline") if line.size[0] == 0 and box.holds(line.middle))
    return panel.x_of([whiskers.low[0], box.low[0], median.middle[0], box.high[0], whiskers.high[0]])


def test_before_a_run_the_tab_says_what_it_will_show(tabs):
    view = tabs.show(ProfilesView(tabs.state, figure_button))

    assert visible_texts(view) == ["Press Run, and this tab will show what is in each cluster."]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Spend", ["16", "76", "37.4"]),
        ("Visits", ["3", "8", "4.79"]),
        ("Age", ["50", "30", "42.9"]),
        ("Channel", ["Store 78%", "Web 80%", "Store 57%"]),
    ],
)
def test_the_heat_map_has_the_means_of_each_cluster_and_of_all_clustered_rows(view, column, cells):
    drawing = on_paper(view.heat_map)

    name = drawing.writing(column)
    line = [writing.text for writing in drawing.writings if abs(writing.middle[1] - name.middle[1]) < 2]

    assert line == [*cells, column]


def test_a_cluster_s_box_has_the_quartiles_of_its_rows(view):
    panel = on_paper(view.distribution).panel

    assert view.distribution.title == "Spend in each cluster"
    assert box_in(panel, BLUE) == approx([10.4, 12, 15, 20, 22.6], abs=0.1)
    assert box_in(panel, ORANGE) == approx([62, 70, 72, 80, 94.4], abs=0.1)


@pytest.mark.parametrize(("limit", "ending"), [(14, ""), (13, " (from a sample of 13 rows)")])
def test_the_boxes_are_said_to_be_from_a_sample_only_if_there_are_more_rows(tabs, monkeypatch, limit, ending):
    monkeypatch.setattr(profiles_view, "QUANTILE_SAMPLE", limit)
    tabs.run()

    view = tabs.show(ProfilesView(tabs.state, figure_button))

    assert "Spend: median, middle half and 5th to 95th percentile" + ending in on_paper(view.distribution).texts


def test_choosing_a_column_in_the_heat_map_shows_its_boxes(tabs, view):
    choose_column(tabs, view, "Age")

    panel = on_paper(view.distribution).panel

    assert box_in(panel, BLUE) == approx(np.percentile(values("Age", FIRST), [5, 25, 50, 75, 95]), abs=0.05)


def test_choosing_a_category_shows_its_shares(tabs, view):
    choose_column(tabs, view, "Channel")

    drawing = on_paper(view.distribution)

    assert list(drawing.panel.x_ticks) == ["Store", "Web"]
    assert [text for text in drawing.texts if text.endswith("%")] == ["78%", "22%", "20%", "80%"]


def test_a_new_name_reaches_both_charts_and_keeps_the_chosen_column(tabs, view):
    choose_column(tabs, view, "Age")

    tabs.state.rename(1, "Young")

    assert "Young" in on_paper(view.heat_map).texts
    assert list(on_paper(view.distribution).panel.y_ticks) == ["1 · Low", "2 · Young"]
    assert view.distribution.title == "Age in each cluster"


def test_the_silhouettes_are_scikit_learn_s(tabs, view):
    points = np.vstack(
        [np.column_stack([values("Spend", names), values("Visits", names)]) for names in (FIRST, SECOND)]
    )
    expected = silhouette_samples(points, np.repeat([0, 1], [9, 5]))

    tabs.click(view.buttons["silhouette"])

    drawing = on_paper(view.silhouette)
    (outline,) = drawing.panel.find("polygon", fill=ORANGE)
    assert drawing.panel.x_of(outline.points[1:6, 0]) == approx(np.sort(expected[9:])[::-1], abs=0.002)
    assert f"Silhouette, mean {expected.mean():.3f}" in drawing.texts


def test_typical_rows_are_the_nearest_to_each_centre_and_have_its_mark(tabs, view):
    tabs.click(view.buttons["typical"])

    spends = columns_of(view.typical)["Spend"]

    assert sorted(spends[:5]) == ["12", "14", "15", "17", "20"]
    assert sorted(spends[5:]) == ["60", "70", "72", "80", "98"]
    assert marks_of(view.typical) == [BLUE] * 5 + [ORANGE] * 5


def test_each_rule_has_its_cluster_s_mark(tabs, view):
    tabs.click(view.buttons["rules"])

    assert view.rules.isVisible()
    assert marks_of(view.rules) == [BLUE, ORANGE]


def test_true_labels_are_counted_in_each_cluster(tabs, view):
    tabs.state.set_recipe(tabs.state.recipe.with_truth("Channel"))
    tabs.run()

    tabs.click(view.buttons["agreement"])

    columns = columns_of(view.confusion)
    assert columns["Store"] == ["7", "1"]
    assert columns["Web"] == ["2", "4"]
    assert "78.57%" in view.agreement.text()


def test_without_true_labels_the_page_says_how_to_give_some(tabs, view):
    tabs.click(view.buttons["agreement"])

    assert "If a column holds known groups, choose it under True labels and run again." in visible_texts(view)
    assert not view.confusion.isVisible()


def test_a_page_that_could_not_be_worked_out_says_why(tabs, view):
    tabs.run(k=1)

    tabs.click(view.buttons["silhouette"])

    assert "A silhouette needs at least two clusters, and more rows than clusters." in visible_texts(view)

"""The Dendrogram tab, worked with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from scipy.cluster.hierarchy import fcluster, linkage
from support.drawings import BLUE, GREEN, ORANGE, on_paper
from support.driver import LEFT
from support.engine import groups_of
from support.tables import read_csv, write_csv

from core.engine.methods import running

#: With their rainfall.
TOWNS = {"Ash": 0.0, "Birch": 1.0, "Cedar": 3.5, "Dale": 30.0, "Elm": 32.0, "Fern": 50.0, "Glen": 53.0}
THEIRS = linkage(np.array(list(TOWNS.values()))[:, None], method="ward")
HEIGHTS = THEIRS[::-1, 2]


def height_for(k):
    return (HEIGHTS[k - 2] + HEIGHTS[k - 1]) / 2


def is_cut_at(result, k):
    return groups_of(result.labels) == groups_of(fcluster(THEIRS, k, "maxclust"))


def is_offered(user):
    tabs = user.space.tabs
    assert user.commands.tabs[-1].isVisible() == tabs.isTabVisible(tabs.indexOf(user.space.dendrogram))
    return user.commands.tabs[-1].isVisible()


@pytest.fixture
def view(user):
    """Of the towns, cut at K = 2."""
    user.drop(write_csv(user.folder / "towns.csv", [["Town", "Rain"], *TOWNS.items()]))
    user.set("scale", "None")
    user.set("method", "Ward")
    user.run(2)
    return user.tab(user.space.dendrogram)


def drag(user, chart, height):
    user.qtbot.mousePress(chart.viewport(), LEFT, pos=chart.pixel_of(chart.data.dendrogram.cut_height, 2))
    user.qtbot.mouseMove(chart.viewport(), chart.pixel_of(height, 2))


def drop(user, chart):
    user.qtbot.mouseRelease(chart.viewport(), LEFT)
    user.wait()


def colours_by_town(chart):
    """Those of the marks beside the names, as they are drawn."""
    drawing = on_paper(chart)
    marks = [mark for colour in (BLUE, ORANGE, GREEN) for mark in drawing.panel.find("path", fill=colour)]
    names = {town: drawing.writing(town) for town in TOWNS}
    return {name: min(marks, key=lambda mark: abs(mark.origin[1] - at.middle[1])).fill for name, at in names.items()}


def test_the_tab_is_there_only_for_a_tree(user, view):
    assert is_offered(user)

    user.set("method", "K-means++")
    user.run()
    assert not is_offered(user)
    assert user.space.tabs.currentWidget() is user.space.map

    user.undo()
    assert is_offered(user)


def test_the_figure_has_scipy_s_heights_and_each_town_in_its_cluster_s_colour(user, view):
    panel = on_paper(view.chart).panel
    upright = [line for line in panel.find("polyline", dashed=False) if line.size[0] == 0 and line.size[1] > 10]
    drawn = sorted(panel.x_of(line.middle[0]) for line in upright if panel.x_of(line.middle[0]) > 0)

    assert drawn == pytest.approx(THEIRS[:, 2], abs=0.3)
    assert colours_by_town(view.chart) == {town: ORANGE if rain < 10 else BLUE for town, rain in TOWNS.items()}


def test_dragging_shows_the_cut_and_letting_go_makes_it_the_result(user, view, monkeypatch):
    monkeypatch.delattr(running, "build_tree")
    user.rename(1, "Dry")

    drag(user, view.chart, height_for(3))
    assert view.headline.text() == "3 clusters · smallest 2, largest 3"
    assert len(set(colours_by_town(view.chart).values())) == 3
    assert user.state.result.fit.k == 2

    drop(user, view.chart)
    assert is_cut_at(user.state.result, 3)
    assert user.shown("k") == "3"
    assert user.names[0] == "Dry"
    assert not user.state.result_is_outdated

    user.undo()
    assert is_cut_at(user.state.result, 2)
    assert user.shown("k") == "2"
    assert view.chart.data.dendrogram.k == 2


def test_a_drag_that_is_given_up_or_changes_nothing_makes_no_run(user, view):
    drag(user, view.chart, height_for(4))
    user.qtbot.keyClick(view.chart, Qt.Key.Key_Escape)
    drop(user, view.chart)
    assert view.chart.data.dendrogram.k == 2

    drag(user, view.chart, height_for(2) + 1)
    drop(user, view.chart)
    user.click(view.chart.viewport(), pos=view.chart.pixel_of(height_for(2), -0.7) + QPoint(20, 0))
    assert len(user.state.history) == 1


def test_several_presses_of_the_arrows_are_one_cut(user, view):
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Left, Qt.Key.Key_Left, Qt.Key.Key_Right):
        user.qtbot.keyClick(view.chart, key)
    assert view.chart.data.dendrogram.k == 4

    user.until(lambda: user.state.result.fit.k == 4)
    assert is_cut_at(user.state.result, 4)
    assert len(user.state.history) == 2


def test_a_cut_is_of_the_tree_on_screen_and_leaves_newer_settings_in_the_panel(user, view):
    user.set("scale", "Z-scores")

    user.qtbot.keyClick(view.chart, Qt.Key.Key_Left)
    user.qtbot.keyClick(view.chart, Qt.Key.Key_Return)
    user.wait()

    assert user.state.result.recipe.preparation.scale == "none"
    assert is_cut_at(user.state.result, 3)
    assert (user.shown("scale"), user.shown("k")) == ("Z-scores", "3")


def test_a_reopened_project_is_cut_without_building_its_tree_again(user, view, monkeypatch):
    project = user.press("Ctrl+S", file="towns.rime")
    user.restart()
    monkeypatch.delattr(running, "build_tree")

    user.drop(project)
    view = user.space.dendrogram
    assert view.isVisible()
    drag(user, view.chart, height_for(5))
    drop(user, view.chart)

    assert is_cut_at(user.state.result, 5)


def test_the_merges_are_exported_with_their_heights_and_names(user, view):
    header, *merges = read_csv(user.click(view.export_button, file="merges.csv"))

    assert header[:2] == ["K", "Merge height"]
    assert [float(merge[1]) for merge in merges] == pytest.approx(HEIGHTS)
    assert merges[-1][0] == "6"
    assert set(merges[-1][3:5]) == {"Ash", "Birch"}


def test_exporting_everything_gives_the_dendrogram_too(user, view):
    (user.folder / "all").mkdir()

    user.choose(user.commands.export_all, file="all")

    (picture,) = user.folder.rglob("dendrogram.png")
    assert "<h2 class=new-page>Dendrogram</h2>" in (picture.parent / "report.html").read_text("utf-8")


def test_a_larger_tree_shows_as_many_branches_as_are_asked_for_with_their_sizes(user):
    user.sample("three")
    user.set("method", "Ward")
    user.run(3)
    view = user.tab(user.space.dendrogram)

    user.pick(view.tips, "15")

    sizes = [
        int(text.split()[0]) for text in on_paper(view.chart).texts if text.endswith(" rows") and text[0].isdigit()
    ]
    theirs = fcluster(linkage(user.state.result.points, method="ward"), 15, "maxclust")
    assert sorted(sizes) == sorted(np.bincount(theirs)[1:])

"""Two rings, from the default run to each thing that is made of it. RIME-Kmeans cuts both in half."""

import sqlite3

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import adjusted_rand_score
from support.rings import Rings
from support.tables import read_csv

from core.project.loading import open_model

CHOSE_SHAPES = "Auto chose Shapes, since "
PLAIN_RIME = "Use plain RIME-Kmeans"
ROUND_SCORES = "The SSE and the silhouette suppose round clusters, so they say little about these."

RINGS = Rings(centre=(20, 30))
LATER = Rings(sizes=(90, 120), centre=(20.2, 30), seed=1)


@pytest.fixture
def rings(tmp_path):
    return RINGS.write(tmp_path / "rings.csv")


@pytest.fixture
def later(tmp_path):
    return LATER.write(tmp_path / "later.csv")


@pytest.fixture
def switched(user, rings):
    user.drop(rings)
    user.run(2)
    return user


def labels_in(path):
    header, *rows = read_csv(path)
    return [int(row[header.index("Cluster")]) - 1 for row in rows]


def says_that_it_chose_shapes(user):
    return any(text.startswith(CHOSE_SHAPES) for text in user.texts(user.space.notices))


def test_the_json_has_the_method_that_was_used_and_each_ring_s_own_mean(command, rings):
    found = command("run", rings, "-k", 2, "--population", 8, "--json")

    assert found["method"] == "shapes"
    assert found["method_reason"].startswith(CHOSE_SHAPES)
    assert [each["name"] for each in found["clusters"]] == ["Outer layer", "Inner core"]
    assert [each["stability_level"] for each in found["clusters"]] == ["stable", "stable"]
    for ring, each in enumerate(found["clusters"]):
        assert list(each["centre"].values()) == pytest.approx(RINGS.points[RINGS.labels == ring].mean(axis=0))
    assert found["notices"] == []


def test_rime_never_switches(command, rings, tmp_path):
    found = command("run", rings, "-k", 2, "--method", "rime", "--json", "--out", tmp_path / "out.csv")

    assert (found["method"], found["method_reason"]) == ("rime", None)
    assert adjusted_rand_score(RINGS.labels, labels_in(tmp_path / "out.csv")) < 0.1


def test_a_reader_is_told_the_choice_and_what_the_scores_are_worth(command, rings, tmp_path, qapp):
    lines = command("run", rings, "-k", 2, "--report", tmp_path / "report.html").splitlines()

    page = (tmp_path / "report.html").read_text("utf-8")
    assert " · Shapes · " in lines[0]
    assert lines[1].startswith(CHOSE_SHAPES)
    assert ROUND_SCORES in lines
    for said in (CHOSE_SHAPES, ROUND_SCORES, "by Shapes.", "Outer layer"):
        assert said in page


def test_a_model_only_file_keeps_the_choice_and_labels_later_rings_here_and_in_sql(command, rings, later, tmp_path):
    model = tmp_path / "model.rime"
    command("run", rings, "-k", 2, "--save", model, "--model-only")
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE my_table (x DOUBLE, y DOUBLE)")
    database.executemany("INSERT INTO my_table VALUES (?, ?)", LATER.points.tolist())

    applied = command("apply", model, later, "--out", tmp_path / "out.csv", "--json")
    rows = database.execute(command("sql", model, "--dialect", "sqlite")).fetchall()

    assert open_model(model).choice.method == "shapes"
    assert labels_in(tmp_path / "out.csv") == LATER.labels.tolist()
    assert [number - 1 for _, _, number, _ in rows] == LATER.labels.tolist()
    assert not [notice for notice in applied["notices"] if "far from" in notice]


def test_compare_ranks_neither_auto_nor_the_methods_that_join_pieces(command, rings):
    found = command("compare", rings, "-k", 2, "--methods", "auto,rime,shapes,ward", "--runs", 2, "--json")

    assert {name: (each["ranked"], each["conclusion"]) for name, each in found["methods"].items()} == {
        "auto": (False, "Kept RIME-Kmeans in 0 of 2: not ranked"),
        "rime": (True, "Lowest mean SSE"),
        "shapes": (False, "Does not seek the lowest SSE: not ranked"),
        "ward": (False, "Does not seek the lowest SSE: not ranked"),
    }


def test_the_window_shows_the_rings_and_replays_the_search_that_came_first(switched):
    view = switched.space.map
    result = switched.state.result
    assert np.array_equal(view.chart.data.cloud.labels, RINGS.labels[result.rows])
    assert not view.chart.data.moment.trail
    assert view.caption.text() == "Result of Shapes"
    assert switched.summary.startswith("450 rows · 2 clusters · found by Shapes · ")

    switched.qtbot.keyClick(view.slider, Qt.Key.Key_Home)
    switched.until(lambda: "iteration 0" in view.caption.text())

    assert len(view.chart.data.moment.assigner.centres) == 2


@pytest.mark.parametrize(
    ("page", "note"), [("silhouette", ROUND_SCORES), ("typical", "The rows in the thick of each cluster.")]
)
def test_a_page_of_the_profiles_says_what_it_means_for_shapes(switched, page, note):
    profiles = switched.space.profiles
    switched.space.tabs.setCurrentWidget(profiles)

    switched.click(profiles.buttons[page])

    switched.until(lambda: note in switched.texts(profiles))


def test_one_click_gives_plain_rime_with_its_settings_and_one_undo_takes_that_back(user, rings):
    user.drop(rings)
    user.space.settings.advanced_button.click()
    user.set("population", 9)
    user.run(2)
    assert says_that_it_chose_shapes(user)

    user.click(user.button(PLAIN_RIME))

    assert (user.shown("method"), user.shown("population")) == ("RIME-Kmeans", "9")
    assert user.state.result.method == "rime"
    assert not says_that_it_chose_shapes(user)

    user.press("Ctrl+Z")

    assert user.shown("method") == "Auto"
    assert user.names == ["Outer layer", "Inner core"]


def test_a_project_opens_with_the_choice_and_the_clusters_means(switched):
    means = switched.state.result.fit.centres
    saved = switched.press("Ctrl+S", "rings.rime")
    switched.restart()

    switched.drop(saved)

    assert says_that_it_chose_shapes(switched)
    assert np.array_equal(switched.state.result.fit.centres, means)


def test_a_refit_keeps_each_ring_whole_and_has_no_search_to_plot(switched, later):
    switched.press("Ctrl+L", later.name)

    switched.click(switched.dialog().refit_button)
    switched.focus()

    assert labels_in(switched.press("Ctrl+E", "out.csv")) == LATER.labels.tolist()
    assert switched.state.result.method == "shapes"
    assert not switched.space.map.convergence.isVisible()


def test_the_plot_of_the_search_makes_room_for_the_map_under_shapes_and_comes_back(switched):
    switched.set("method", "Shapes")
    switched.run()
    assert not switched.space.map.convergence.isVisible()

    switched.press("Ctrl+Z")

    assert switched.space.map.convergence.isVisible()

"""A method with two centres for each cluster, added by one line in the catalogue, can do all that the others can.

The table is a cross of four groups. Opposite arms make a cluster, so both clusters have their mean in the middle,
and any code that took a cluster for one centre would label half of the rows wrongly.
"""

import sqlite3

import duckdb
import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy.spatial.distance import cdist
from support.drawings import on_paper
from support.tables import read_csv, write_csv
from support.toy_method import OPPOSITES

from core import cluster
from core.engine.methods.catalogue import METHODS

ARMS = np.array([[-10, 0], [10, 0], [0, -10], [0, 10]])
#: The number that each arm's cluster gets. The level pair is the larger.
NUMBERS = np.array([1, 1, 2, 2])


@pytest.fixture(autouse=True)
def catalogue(monkeypatch):
    monkeypatch.setitem(METHODS, "opposites", OPPOSITES)


class Cross:
    def __init__(self, path, sizes, seed):
        rng = np.random.default_rng(seed)
        self.arms = rng.permutation(np.repeat(np.arange(4), sizes))
        self.points = (ARMS[self.arms] + rng.normal(size=(len(self.arms), 2))).round(3)
        self.numbers = NUMBERS[self.arms].tolist()
        self.path = write_csv(path, [["x", "y"], *self.points.tolist()])


@pytest.fixture
def first(tmp_path):
    return Cross(tmp_path / "first.csv", sizes=[60, 60, 40, 40], seed=0)


@pytest.fixture
def later(tmp_path):
    return Cross(tmp_path / "later.csv", sizes=[20, 30, 15, 25], seed=1)


@pytest.fixture
def project(command, first, tmp_path):
    path = tmp_path / "cross.rime"
    command("run", first.path, "--method", "opposites", "-k", 2, "--scale", "none", "--save", path)
    return path


def column_of(path, name, kind=int):
    header, *rows = read_csv(path)
    return [kind(row[header.index(name)]) for row in rows]


def run_in_window(user, cross):
    user.drop(cross.path)
    user.set("method", "Opposites")
    user.set("scale", "None")
    user.run(k=2)


def test_scripts_can_call_it(first):
    fit = cluster(first.points, 2, method="opposites", settling=3).largest_first()

    assert (fit.labels + 1).tolist() == first.numbers
    assert len(fit.assigner.centres) == 4


def test_the_command_line_runs_it_with_its_own_option_and_explains_it(command, first):
    found = command("run", first.path, "--method", "opposites", "--settling", 2, "-k", 2, "--json")

    assert found["method"] == "opposites"
    assert [each["size"] for each in found["clusters"]] == [120, 80]
    assert [each["stability"] for each in found["clusters"]] == [1, 1]
    assert found["borderline_rows"] == 0
    assert not [notice for notice in found["notices"] if "could not be worked out" in notice]


def test_confidence_holds_a_row_s_own_cluster_against_the_other(command, first, tmp_path):
    out = tmp_path / "out.csv"
    means = [first.points[first.arms == arm].mean(axis=0) for arm in range(4)]
    to_clusters = cdist(first.points, means).reshape(-1, 2, 2).min(axis=2)

    command("run", first.path, "--method", "opposites", "-k", 2, "--scale", "none", "--out", out)

    assert column_of(out, "Cluster") == first.numbers
    expected = 1 - to_clusters.min(axis=1) / to_clusters.max(axis=1)
    assert column_of(out, "Confidence", float) == pytest.approx(expected, abs=0.0006)


def test_k_can_be_left_on_auto(command, first):
    found = command("run", first.path, "--method", "opposites", "--json")

    assert found["k"] == found["choose_k"]["recommended"]
    assert sum(each["size"] for each in found["clusters"]) == 200


def test_compare_runs_it_but_does_not_rank_it_by_the_sse(command, first):
    found = command("compare", first.path, "-k", 2, "--methods", "rime,opposites", "--runs", 2, "--json")

    assert {name: each["ranked"] for name, each in found["methods"].items()} == {"rime": True, "opposites": False}


def test_its_project_labels_another_table(command, project, later, tmp_path):
    command("apply", project, later.path, "--out", tmp_path / "out.csv")

    assert column_of(tmp_path / "out.csv", "Cluster") == later.numbers


@pytest.mark.parametrize(("dialect", "connect"), [("standard", duckdb.connect), ("sqlite", sqlite3.connect)])
def test_its_sql_labels_a_table_in_a_database(command, project, later, dialect, connect):
    database = connect(":memory:")
    database.execute("CREATE TABLE my_table (x DOUBLE, y DOUBLE)")
    database.executemany("INSERT INTO my_table VALUES (?, ?)", later.points.tolist())

    rows = database.execute(command("sql", project, "--dialect", dialect)).fetchall()

    assert [number for _, _, number, _ in rows] == later.numbers


def test_it_gets_a_report(command, first, tmp_path, qapp):
    command("run", first.path, "--method", "opposites", "-k", 2, "--report", tmp_path / "report.html")

    page = (tmp_path / "report.html").read_text("utf-8")
    assert "by Opposites. Pairs each group with the one that is least like it." in page
    assert "Settling: 5" in page


def test_the_map_puts_each_cluster_s_number_on_its_rows_and_not_at_its_mean(user, first):
    run_in_window(user, first)

    panel = on_paper(user.space.map.chart).panel
    cloud = user.space.map.chart.data.cloud

    marks = [circle for circle in panel.find("circle") if circle.size[0] > 15]
    places = np.array([(panel.x_of(mark.middle[0]), panel.y_of(mark.middle[1])) for mark in marks])
    to_rows = cdist(places, np.column_stack([cloud.xs, cloud.ys]))
    assert cloud.labels[to_rows.argmin(axis=1)].tolist() == [0, 1]
    assert to_rows.min(axis=1).max() < 1


def test_the_replay_colours_the_rows_as_the_result_does(user, first):
    run_in_window(user, first)
    view = user.space.map
    final = view.chart.data.cloud

    user.qtbot.keyClick(view.slider, Qt.Key.Key_Home)
    user.until(lambda: view.chart.data.cloud is not final)

    assert np.array_equal(view.chart.data.cloud.labels, final.labels)


def test_the_window_saves_and_reopens_it_with_its_names(user, first):
    run_in_window(user, first)
    user.rename(1, "Upright")
    saved = user.press("Ctrl+S", "cross.rime")
    user.leave()
    user.start()

    user.drop(saved)
    exported = user.press("Ctrl+E", "out.csv")

    assert user.names[1] == "Upright"
    assert user.space.settings.control("settling").value() == 5
    assert column_of(exported, "Cluster") == first.numbers


def test_a_name_follows_both_arms_into_the_next_run(user, first):
    run_in_window(user, first)
    user.rename(1, "Upright")

    user.set("scale", "Z-scores")
    user.run()

    assert user.names[1] == "Upright"


def test_refitting_keeps_both_arms_in_their_cluster(user, first, later):
    run_in_window(user, first)
    user.press("Ctrl+L", later.path.name)

    user.click(user.dialog().refit_button)
    user.focus()
    exported = user.press("Ctrl+E", "out.csv")

    assert column_of(exported, "Cluster") == later.numbers

"""Ward's tree from the command line: its merges, its report, its project and its model."""

import json
import zipfile

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from support.colleague import Workbook
from support.engine import cloud, groups_of
from support.tables import read_csv, write_csv

from core.base.errors import UserError
from core.base.tasks import finish
from core.engine.methods import running
from core.engine.search import ward_tree
from core.project.loading import open_project
from rimegui.cli.main import main

POINTS = cloud(40, 3).round(4)
NAMES = [f"{first}{second}ton" for first in "BCDFGHLM" for second in "aeiou"]
THEIRS = linkage(POINTS, method="ward")
WARD = ["--method", "ward", "--scale", "none"]


def write_towns(path, points=POINTS):
    rows = [[name, *values] for name, values in zip(NAMES, points.tolist(), strict=True)]
    return write_csv(path, [["Town", "Rain", "Wind", "Sun"], *rows])


@pytest.fixture
def towns(tmp_path):
    return write_towns(tmp_path / "towns.csv")


def labels_in(path):
    header, *rows = read_csv(path)
    return np.array([int(row[header.index("Cluster")]) for row in rows])


def test_the_merges_are_scipy_s_and_name_the_rows(command, towns, tmp_path):
    command("run", towns, *WARD, "-k", 3, "--out-merges", tmp_path / "merges.csv")

    _, *merges = read_csv(tmp_path / "merges.csv")
    last_first = THEIRS[::-1]
    assert [int(merge[0]) for merge in merges] == list(range(1, 40))
    assert [float(merge[1]) for merge in merges] == pytest.approx(last_first[:, 2])
    assert sum(float(merge[2]) for merge in merges) == pytest.approx(40 * POINTS.var(axis=0).sum())
    assert [int(merge[5]) + int(merge[6]) for merge in merges] == last_first[:, 3].tolist()
    for merge, parts in zip(merges, last_first[:, :2].astype(int), strict=True):
        assert set(merge[3:5]) == {NAMES[part] if part < 40 else f"Merge at K = {79 - part}" for part in parts}


def test_another_method_has_no_merges_to_write(towns, tmp_path, capsys):
    assert main(["run", str(towns), "--out-merges", str(tmp_path / "merges.csv")]) != 0
    assert "--method ward" in capsys.readouterr().err


def test_a_report_has_the_dendrogram_without_its_single_rows_unless_asked(command, towns, tmp_path):
    command("run", towns, *WARD, "-k", 3, "--report", tmp_path / "a.xlsx")
    command("run", towns, *WARD, "-k", 3, "--report", tmp_path / "b.xlsx", "--include-small-groups")

    report, lifted = Workbook(tmp_path / "a.xlsx"), Workbook(tmp_path / "b.xlsx")
    _, *merges = report.sheets["Merges"]
    assert merges[0][1] == pytest.approx(THEIRS[-1, 2])
    assert min(size for merge in merges for size in merge[5:7]) >= 3
    assert "shows no branch of only one or two rows" in report.text
    assert not any(name in report.text for name in NAMES)
    assert all(name in lifted.text for name in NAMES)


def test_a_report_has_no_dendrogram_where_a_cluster_is_one_row(command, tmp_path):
    far = write_towns(tmp_path / "far.csv", np.vstack([POINTS[:-1], [[15.0, 15.0, 15.0]]]))

    command("run", far, *WARD, "-k", 3, "--report", tmp_path / "a.xlsx")

    report = Workbook(tmp_path / "a.xlsx")
    assert "Merges" not in report.sheets
    assert "The dendrogram is withheld" in report.text


def test_a_model_only_file_holds_no_tree_and_no_row_and_gives_scipy_s_clusters(command, towns, tmp_path):
    command("run", towns, *WARD, "-k", 3, "--save", tmp_path / "a.rime", "--model-only")
    command("apply", tmp_path / "a.rime", towns, "--out", tmp_path / "labelled.csv")

    project = finish(open_project(tmp_path / "a.rime"))
    assert not project.runs
    assert np.abs(POINTS[:, None] - project.model.assigner.centres).max(axis=2).min() > 0.01
    assert groups_of(labels_in(tmp_path / "labelled.csv")) == groups_of(fcluster(THEIRS, 3, "maxclust"))


def test_auto_builds_the_tree_once_and_its_k_by_hand_gives_the_same_labels(command, tmp_path, monkeypatch):
    monkeypatch.setattr(ward_tree, "MOST_ROWS_AS_LEAVES", 100)
    monkeypatch.setattr(ward_tree, "PIECES", 40)
    trees = []
    monkeypatch.setattr(
        running, "build_tree", lambda *args, **named: trees.append(args) or ward_tree.build_tree(*args, **named)
    )
    source = write_csv(tmp_path / "cloud.csv", [["Rain", "Wind"], *cloud(300, 2).tolist()])

    command("run", source, *WARD, "--out", tmp_path / "auto.csv", "--save", tmp_path / "auto.rime")
    assert len(trees) == 1
    on_auto = labels_in(tmp_path / "auto.csv")
    command("run", source, *WARD, "-k", on_auto.max(), "--out", tmp_path / "by hand.csv")

    assert np.array_equal(labels_in(tmp_path / "by hand.csv"), on_auto)
    result = finish(open_project(tmp_path / "auto.rime")).runs[0].result
    assert result.sweep.scores[on_auto.max() - 2].sse == pytest.approx(result.fit.sse)


@pytest.mark.parametrize(("part", "other"), [("heights", "leaves"), ("leaves", "labels")])
def test_a_project_whose_tree_is_damaged_is_refused(command, towns, tmp_path, part, other):
    command("run", towns, *WARD, "-k", 3, "--save", tmp_path / "a.rime")
    with zipfile.ZipFile(tmp_path / "a.rime") as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    document = json.loads(entries["project.json"])
    (run,) = document["runs"]
    run["tree"][part] = {**run, **run["tree"]}[other]
    with zipfile.ZipFile(tmp_path / "b.rime", "w") as archive:
        for name, content in {**entries, "project.json": json.dumps(document)}.items():
            archive.writestr(name, content)

    with pytest.raises(UserError, match="damaged"):
        finish(open_project(tmp_path / "b.rime"))

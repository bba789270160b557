"""Saved projects, and labelling another table with them."""

import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tables import DATA, findings_of, inspection_of, said, sample_rows, table_of

from core import UserError
from core.base.tasks import finish
from core.engine.methods.catalogue import METHODS
from core.model.apply import apply_model
from core.model.history import HistoryEntry
from core.model.matching import MissingColumns
from core.model.model import model_of
from core.model.refit import refit, refit_recipe
from core.project.loading import open_project
from core.project.project import Project
from core.project.saving import save_project

FIXTURE = DATA / "format-1" / "customers.rime"
HEADER, *ROWS = sample_rows("customers")


@pytest.fixture(scope="module")
def model():
    inspection = inspection_of([HEADER, *ROWS])
    return model_of(
        findings_of(inspection, recipe=inspection.recipe.with_columns(["Channel"], role="use"), k=4), {1: "Named"}
    )


def applied(model, change=lambda row: row, header=HEADER, rows=ROWS, **options):
    return finish(apply_model(model, table_of([header, *(change(list(row)) for row in rows)]), **options))


@pytest.mark.parametrize("method", METHODS)
def test_a_project_reopens_exactly_and_gives_its_table_the_same_labels(tmp_path, method):
    inspection = inspection_of([HEADER, *ROWS[:300]])
    findings = findings_of(inspection, method=method, blanks="drop", k=None if method in ("rime", "mixture") else 5)
    result, model = findings.result, model_of(findings, {0: "高价值"})
    finish(
        save_project(
            Project(model, inspection.table, result.recipe, [HistoryEntry(result, model)], 0, {"tab": 2}),
            tmp_path / "a.rime",
        )
    )
    project = finish(open_project(tmp_path / "a.rime"))
    back = finish(project.runs[0].result.with_matrix())
    assert (back.recipe, back.transform, back.fit.sse, project.view) == (
        result.recipe,
        result.transform,
        result.fit.sse,
        {"tab": 2},
    )
    assert np.array_equal(back.labels, result.labels) and np.array_equal(back.points, result.points)
    assert [(x.phase, x.objective, len(x.particles)) for x in back.trace] == [
        (x.phase, x.objective, len(x.particles)) for x in result.trace
    ]
    assert (back.sweep and back.sweep.ranking) == (
        result.sweep and result.sweep.ranking
    ) and project.model.names == model.names
    assert all(
        a.cells.equals(b.cells) and a.kind == b.kind
        for a, b in zip(back.table.columns, inspection.table.columns, strict=True)
    )
    again = finish(apply_model(project.model, inspection.table))
    assert np.array_equal(again.assignment.labels, result.labels[result.labels >= 0])
    assert not any(notice.warning for notice in again.notices)


def test_the_first_format_still_opens_whole():
    project = finish(open_project(FIXTURE))
    assert (project.table.rows, project.table.named["Customer ID"].cells[0].as_py(), project.current) == (
        120,
        "00001",
        1,
    )
    assert [run.result.recipe.search.method for run in project.runs] == ["rime", "mixture"]
    assert project.runs[0].result.sweep.recommended == 4 and project.model.names[0] == "Regulars"
    for run in project.runs:
        assert np.array_equal(finish(apply_model(run.model, project.table)).assignment.labels, run.result.labels)


def test_a_model_alone_holds_no_rows(tmp_path, model):
    finish(save_project(Project(model), tmp_path / "a.rime"))
    with zipfile.ZipFile(tmp_path / "a.rime") as archive:
        assert archive.namelist() == ["arrays/0.npy", "arrays/1.npy", "project.json"] and b"00001" not in archive.read(
            "project.json"
        )
    assert finish(open_project(tmp_path / "a.rime")).model.names == model.names


def rewritten(path, change):
    with zipfile.ZipFile(FIXTURE) as old, zipfile.ZipFile(path, "w") as new:
        saved = json.loads(old.read("project.json"))
        change(saved)
        for name in old.namelist():
            new.writestr(name, json.dumps(saved) if name == "project.json" else old.read(name))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved.update(version=3), "newer RimeCluster"),
        (lambda saved: saved.pop("runs"), "damaged"),
        (lambda saved: saved["model"]["features"].pop(), "damaged"),
        (lambda saved: saved["runs"][0].update(labels=saved["runs"][0]["rows"]), "damaged"),
    ],
)
def test_a_newer_or_inconsistent_project_gets_a_message(tmp_path, change, message):
    with pytest.raises(UserError, match=message):
        finish(open_project(rewritten(tmp_path / "a.rime", change)))


@given(st.floats(0, 1), st.integers(0, 200), st.binary(max_size=8))
def test_damaged_bytes_give_the_right_project_or_a_message(tmp_path_factory, where, length, new):
    content, path = bytearray(FIXTURE.read_bytes()), tmp_path_factory.mktemp("damage") / "a.rime"
    start = int(where * len(content))
    content[start : start + (len(new) if length % 2 else length)] = new
    path.write_bytes(content)
    try:
        project = finish(open_project(path))
    except UserError as error:
        assert "damaged" in str(error) or "of memory" in str(error)
    else:
        assert np.array_equal(project.runs[1].result.labels, finish(open_project(FIXTURE)).runs[1].result.labels)


def test_a_kill_during_saving_leaves_the_old_project(tmp_path):
    (tmp_path / "a.rime").write_bytes(FIXTURE.read_bytes())
    script = """
import os, pathlib, sys
from core.project.loading import open_project
from core.project.saving import save_project
from core.base.tasks import finish
path = pathlib.Path(sys.argv[1])
finish(save_project(finish(open_project(path)), path), lambda step: step.fraction == 1 and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.rime"], check=False).returncode == 9
    assert (tmp_path / "a.rime").read_bytes() == FIXTURE.read_bytes()


def test_columns_match_whatever_their_order_case_or_spaces(model):
    turned = applied(model, lambda row: row[::-1], [f" {name.upper()} " for name in HEADER[::-1]])
    assert np.array_equal(turned.assignment.labels, applied(model).assignment.labels) and np.array_equal(
        turned.sizes, model.sizes
    )


def test_a_missing_or_empty_column_stops_and_a_renamed_one_can_be_mapped(model):
    renamed = [name.replace("Income", "Salary") for name in HEADER]
    with pytest.raises(MissingColumns, match="“Income”"):
        applied(model, header=renamed)
    assert np.array_equal(applied(model, header=renamed, mapping={"Income": "Salary"}).sizes, model.sizes)
    with pytest.raises(UserError, match="“Income” is empty"):
        applied(model, lambda row: [*row[:5], "", *row[6:]])


@pytest.mark.parametrize(
    ("place", "change", "words"),
    [
        (3, lambda cell: cell.replace("Store", "Phone"), "do not know in"),
        (7, lambda cell: float(cell) * 100, "“Basket” may be in other units: its values are about 100 times"),
        (4, lambda cell: int(cell) + 25, "“Age” has shifted"),
        (5, lambda cell: 1e12 if cell == ROWS[0][5] else cell, "far from every cluster"),
    ],
)
def test_differences_from_the_original_are_reported(model, place, change, words):
    assert words not in said(applied(model, rows=ROWS[:400]).notices)
    notices = applied(model, lambda row: [*row[:place], change(row[place]), *row[place + 1 :]]).notices
    assert words in said(notices) and "then and now" in said(notices)


def test_refitting_keeps_each_group_in_its_place(model):
    inspection = inspection_of([[name.lower() for name in HEADER], *ROWS[:200]])
    first = finish(apply_model(model, inspection.table))
    result = finish(
        refit(inspection.table, refit_recipe(inspection.recipe, model, first.matches), model, first.matches)
    )
    assert (result.labels == first.assignment.labels).mean() > 0.97 and not np.array_equal(
        result.fit.centres, model.assigner.cluster_centres
    )

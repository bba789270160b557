"""What is saved comes back exactly."""

import json
import subprocess
import sys
import zipfile
from dataclasses import fields, replace

import numpy as np
import pytest
from support.tables import DATA, inspection_of, read, sample_rows, write_csv

from core import UserError
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.iteration import KMEANS, Iteration
from core.engine.methods.catalogue import METHODS
from core.engine.methods.settings import MixtureParams
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.model.history import HistoryEntry
from core.prepare.estimates.mixture import MOST_PROTOTYPES
from core.prepare.inspection import inspect_table
from core.project.loading import open_model, open_project
from core.project.project import Project
from core.project.recipes import pack_recipe, unpack_recipe
from core.project.saving import save_project
from core.table.meaning import CodeRange, Point, Wording


@pytest.fixture(scope="module")
def customers():
    return inspection_of(sample_rows("customers")[:300])


@pytest.fixture(scope="module")
def explanation(customers):
    return finish(find_clusters(customers.table, customers.recipe.with_settings(k=4)))


@pytest.fixture
def reopened(tmp_path):
    def save_and_open(project):
        finish(save_project(project, tmp_path / "a.rime"))
        return finish(open_project(tmp_path / "a.rime"))

    return save_and_open


def project_of(result, model):
    return Project(model, table=result.table, recipe=result.recipe, runs=[HistoryEntry(result, model)], current=0)


def plain(assigner):
    return assigner.kind, {name: values.tolist() for name, values in assigner.saved_form().items()}


def plain_trace(trace):
    return [
        (
            frame.phase,
            frame.number,
            frame.objective,
            frame.mean,
            frame.sampled,
            plain(frame.assigner),
            np.array(frame.particles).tolist(),
        )
        for frame in trace
    ]


@pytest.mark.parametrize("method", METHODS)
def test_a_run_reopens_exactly_and_gives_its_table_the_same_labels(customers, reopened, method):
    recipe = customers.recipe.with_method(method).with_settings(blanks="drop", k=5)
    explanation = finish(find_clusters(customers.table, recipe))
    result = explanation.result
    model = explanation.model.renamed(0, "高价值")

    project = reopened(project_of(result, model))

    back = finish(project.runs[0].result.with_matrix())
    assert back.recipe == recipe
    assert back.transform == result.transform
    assert np.array_equal(back.points, result.points)
    assert np.array_equal(back.labels, result.labels)
    assert np.array_equal(back.fit.memberships, result.fit.memberships)
    assert (back.fit.sse, back.fit.objective) == (result.fit.sse, result.fit.objective)
    assert plain(back.fit.assigner) == plain(result.fit.assigner)
    assert plain_trace(back.trace) == plain_trace(result.trace)
    assert project.model.names == model.names
    assert project.model.reach == model.reach
    applied = finish(apply_model(project.model, customers.table))
    assert np.array_equal(applied.assignment.labels, result.labels[result.labels >= 0])
    assert not any(notice.warning for notice in applied.notices)


@pytest.mark.parametrize("method", ["rime", "mixture"])
def test_a_sweep_of_ks_reopens_exactly(customers, reopened, method):
    explanation = finish(find_clusters(customers.table, customers.recipe.with_method(method)))
    sweep = explanation.result.sweep

    back = reopened(project_of(explanation.result, explanation.model)).runs[0].result.sweep

    assert repr(back.scores) == repr(sweep.scores)
    assert (back.total, back.sample, back.silhouette_sample, back.complete) == (sweep.total, None, None, True)
    assert {k: plain(each) for k, each in back.assigners.items()} == {
        k: plain(each) for k, each in sweep.assigners.items()
    }


def test_a_trace_whose_centres_change_in_number_reopens(explanation, reopened):
    columns = explanation.result.transform.width
    trace = tuple(
        Iteration(KMEANS, 0.0, assigner=NearestCentre(np.full((count, columns), place)), objective=1.0, number=place)
        for place, count in enumerate([8, 8, 4, 8])
    )

    project = reopened(project_of(replace(explanation.result, trace=trace), explanation.model))

    assert plain_trace(project.runs[0].result.trace) == plain_trace(trace)


def test_every_field_of_every_part_of_the_recipe_is_saved(customers):
    default = customers.recipe
    codes = (-1.0, CodeRange(97.0, 99.0), "refused")
    recipe = default.with_columns(
        ["Age"], copy_group=3, weight=2.5, missing_codes=codes, limit=5e3, points=(Point("low", 1.5),)
    )
    wording = Wording(label="Âge", value_labels={"1": "one"}, order=("b", "a"), unit="years")
    recipe = recipe.with_truth("Channel").with_wordings({"Age": wording})
    recipe = recipe.with_settings(k=3, method="mixture", params=MixtureParams(covariance="diagonal"), seed=4)
    recipe = recipe.with_settings(scale="robust", blanks="drop", hidden_rows="drop", excluded=(2, 9))
    recipe = recipe.with_settings(dropouts="keep", copies="keep", aggregates=(0, 4), auto_k="score")
    recipe = recipe.with_settings(case_weight="Age", size_by="Age", min_size="5%", max_size="90", equal_sizes=True)
    for part in ("preparation", "search", "description"):
        for field in fields(getattr(recipe, part)):
            changed = getattr(getattr(recipe, part), field.name) != getattr(getattr(default, part), field.name)
            assert changed, f"Give {field.name} a value in this test"

    assert unpack_recipe(json.loads(json.dumps(pack_recipe(recipe)))) == recipe


@pytest.mark.parametrize("name", ["error_cells_formats.xlsx", "cp1252_semicolon_decimal_comma.csv", "gbk_地区数据.csv"])
def test_a_table_reopens_as_it_was_read(reopened, name):
    table = read(DATA / "import" / name)
    recipe = finish(inspect_table(table)).recipe

    project = reopened(Project(None, table=table, recipe=recipe, view={"tab": 2}))

    assert project.view == {"tab": 2}
    assert project.table.source == replace(table.source, path=table.source.path.resolve())
    assert [(str(each), each.warning, each.preview, each.rows) for each in project.table.notices] == [
        (str(each), each.warning, each.preview, each.rows) for each in table.notices
    ]
    for back, column in zip(project.table.columns, table.columns, strict=True):
        assert back.cells.equals(column.cells)
        assert (back.name, back.kind) == (column.name, column.kind)
        assert (back.is_code, back.decimal) == (column.is_code, column.decimal)
        np.testing.assert_array_equal(back.values, column.values)
        np.testing.assert_array_equal(back.stored, column.stored)


def test_a_model_alone_holds_no_rows(tmp_path, explanation):
    model = explanation.model.renamed(1, "Named")

    finish(save_project(Project(model), tmp_path / "a.rime"))

    with zipfile.ZipFile(tmp_path / "a.rime") as archive:
        arrays = [np.load(archive.open(name)) for name in archive.namelist() if name != "project.json"]
        assert max(max(values.shape) for values in arrays) <= MOST_PROTOTYPES < len(explanation.result.rows)
        assert b"00001" not in archive.read("project.json")
    assert open_model(tmp_path / "a.rime").names == model.names


def test_a_project_is_never_saved_over_its_source(tmp_path):
    source = write_csv(tmp_path / "a.rime", sample_rows("iris"))
    before = source.read_bytes()
    inspection = finish(inspect_table(read(source)))

    with pytest.raises(UserError, match="the table came from"):
        finish(save_project(Project(None, table=inspection.table, recipe=inspection.recipe), source))

    assert source.read_bytes() == before


def test_a_kill_during_saving_leaves_the_old_project(tmp_path):
    old = (DATA / "format-1" / "customers.rime").read_bytes()
    (tmp_path / "a.rime").write_bytes(old)
    script = """
import os, pathlib, sys
from core.base.tasks import finish
from core.project.loading import open_project
from core.project.saving import save_project
path = pathlib.Path(sys.argv[1])
finish(save_project(finish(open_project(path)), path), lambda progress: progress.fraction == 1 and os._exit(9))
"""

    killed = subprocess.run([sys.executable, "-c", script, tmp_path / "a.rime"], check=False)

    assert killed.returncode == 9
    assert (tmp_path / "a.rime").read_bytes() == old

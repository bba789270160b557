"""What version 0.1.0 saved still opens, and the same tables still get the same labels."""

import hashlib
import json

import numpy as np
import pytest
from support.tables import DATA, read, read_csv, result_of

from core.base.tasks import finish
from core.model.apply import apply_model
from core.prepare.inspection import inspect_table
from core.project.loading import open_project
from core.project.saving import save_project
from core.readers.samples import read_sample
from core.run.running import run_recipe

FOLDER = DATA / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
SAMPLE_LABELS = json.loads((DATA / "sample_labels.json").read_text("utf-8"))


@pytest.fixture(params=["as released", "saved again"])
def opened(request, tmp_path):
    """Opens a fixture by name: directly, or after it has been saved in today's format."""

    def open_fixture(name):
        project = finish(open_project(FOLDER / f"{name}.rime"))
        if request.param == "as released":
            return project
        finish(save_project(project, tmp_path / "again.rime"))
        return finish(open_project(tmp_path / "again.rime"))

    return open_fixture


def digits(labels):
    return "".join(str(label + 1) for label in labels)


def in_order(centres):
    """Particles may hold the same centres in another order. Which then leads depends on the processor's rounding."""
    return centres[centres[:, 0].argsort()]


def check_model(model, expected):
    second = read(FOLDER / "second.csv")
    applied = finish(apply_model(model, second))
    labels = np.full(second.rows, -1)
    labels[applied.rows] = applied.assignment.labels
    confidence = [float(value) for value in expected["second_confidence"].split()]

    assert model.names == expected["names"]
    assert digits(labels) == expected["second_labels"]
    assert applied.assignment.confidence == pytest.approx(confidence, abs=0.0006)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_project_labels_a_second_table_as_it_did(opened, name):
    check_model(opened(name).model, EXPECTED[name]["model"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_project_keeps_every_run(opened, name):
    project = opened(name)

    assert project.current == EXPECTED[name]["current"]
    for run, expected in zip(project.runs, EXPECTED[name]["runs"], strict=True):
        result = run.result
        assert result.recipe.search.method == expected["method"]
        assert result.fit.sse == expected["sse"]
        assert result.stopped == expected["stopped"]
        assert result.refitted == expected["refitted"]
        assert list(result.recipe.preparation.excluded) == expected["excluded"]
        assert len(result.trace) == expected["iterations"]
        assert (result.sweep and result.sweep.recommended) == expected["recommended"]
        assert digits(result.labels) == expected["first_labels"]
        check_model(run.model, expected["model"])


@pytest.mark.parametrize("name", ["hard", "fuzzy", "mixture", "mixture-diagonal"])
def test_a_released_project_replays_the_iterations_that_its_run_made(opened, name):
    saved = opened(name).runs[0].result

    again = finish(run_recipe(saved.table, saved.recipe))

    for old, new in zip(saved.trace, again.trace, strict=True):
        assert old.assigner.kind == new.assigner.kind
        assert old.objective == pytest.approx(new.objective)
        assert in_order(old.assigner.centres) == pytest.approx(in_order(new.assigner.centres))
        assert np.array(old.assigner.covariances) == pytest.approx(np.array(new.assigner.covariances))
        for old_particle, new_particle in zip(old.particles, new.particles, strict=True):
            assert in_order(old_particle) == pytest.approx(in_order(new_particle))
    assert saved.trace[-1].assigner.centres == pytest.approx(again.trace[-1].assigner.centres)


def test_the_runs_on_the_customers_sample_label_their_own_table_as_they_did(opened):
    project = opened("customers")

    assert project.table.named["Customer ID"].cells[0].as_py() == "00001"
    assert project.runs[0].result.sweep.recommended == 4
    for run in project.runs:
        assert np.array_equal(finish(apply_model(run.model, project.table)).assignment.labels, run.result.labels)


def test_a_released_project_keeps_its_cells_settings_and_view(opened):
    project = opened("several-runs")
    header, *rows = read_csv(FOLDER / "first.csv")

    assert list(project.table.named) == header
    assert [column.cells.to_pylist() for column in project.table.columns] == np.transpose(rows).tolist()
    assert project.recipe.search.k == 6
    assert project.recipe.truth == "Channel"
    assert project.recipe.preparation.excluded == (4, 17)
    assert project.recipe.columns["Rating"].missing_codes == (-99,)
    assert project.view == {"tab": 1, "axes": ["Age", 0]}


@pytest.mark.parametrize("name", ["hard", "fuzzy", "mixture", "mixture-diagonal", "categories"])
def test_a_released_recipe_finds_the_same_clusters_again(opened, name):
    project = opened(name)

    result = finish(run_recipe(project.table, project.recipe))

    assert digits(result.labels) == EXPECTED[name]["runs"][0]["first_labels"]


@pytest.mark.parametrize("sample", SAMPLE_LABELS)
def test_each_method_gives_a_sample_the_labels_that_it_did(sample):
    inspection = finish(inspect_table(finish(read_sample(sample))))
    found = {}
    for method in SAMPLE_LABELS[sample]:
        result = result_of(inspection, method=method, k=None if method == "rime" else 3)
        labels = ",".join(map(str, result.labels + 1))
        found[method] = {
            "sizes": " ".join(map(str, result.sizes)),
            "labels_sha256": hashlib.sha256(labels.encode()).hexdigest()[:16],
        }

    assert found == SAMPLE_LABELS[sample]


def test_dates_that_were_chosen_as_categories_still_count_in_days(opened):
    """Version 0.1.0 saved this model alone, after `--columns Day --categories Day`."""
    model = opened("dates_as_categories").model

    assert model.transform.named["Day"].style == "date"
    assert model.recipe.columns["Day"].kind is None

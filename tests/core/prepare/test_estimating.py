"""Blanks are estimated from the rest of their row, and make no groups."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from support.blanks import NAMES, groups_with_blanks, mixed_with_blanks, with_blanks
from support.models import applied_to, explanation_of, rows_of
from support.tables import blobs, findings_of, inspection_of, result_of, table_of

from core.base import workers
from core.base.tasks import finish
from core.export.public_model import make_public_model
from core.jobs.running import find_clusters
from core.model.refit import refit
from core.prepare import transform
from core.prepare.estimates.estimator import Estimator
from core.prepare.preparing import prepare
from core.project.loading import open_model
from core.project.project import Project
from core.project.saving import save_project

MIXED = NAMES[:11]


def prepared(rows, **settings):
    inspection = inspection_of(rows)
    recipe = inspection.recipe.with_columns(rows[0][1:], role="use").with_settings(**settings)
    return finish(prepare(inspection.table, recipe.preparation))


def matrix(rows, **settings):
    """In the order of the source's rows."""
    made = prepared(rows, **settings)
    return made.points[np.argsort(made.rows)]


def blank_cells(rows):
    return np.array([[cell is None for cell in row[1:]] for row in rows[1:]])


@pytest.fixture(scope="module")
def mixed():
    rows, groups = mixed_with_blanks(rows=240)
    return rows, groups, explanation_of(rows, use=MIXED, k=3, scale="auto")


@pytest.mark.parametrize(("groups", "columns", "share"), [(2, 4, 0.3), (5, 8, 0.3), (8, 30, 0.4)])
def test_auto_finds_the_groups_however_many_cells_are_blank(groups, columns, share):
    rows, truth = groups_with_blanks([400 // groups] * groups, columns, share, seed=groups)

    result = result_of(inspection_of(rows), params={"effort": "quick"})

    assert result.fit.k == groups
    assert adjusted_rand_score(truth, result.labels) > 0.9


@pytest.mark.parametrize("method", ["rime", "kmeans++", "fuzzy", "mixture", "ward"])
def test_each_method_finds_them_and_apply_gives_the_run_s_labels_and_confidence(method):
    rows, truth = groups_with_blanks([60] * 3, columns=6, share=0.3)
    inspection = inspection_of(rows)
    explanation = finish(find_clusters(inspection.table, inspection.recipe.with_method(method).with_settings(k=3)))
    result = explanation.result

    applied = applied_to(explanation.model, rows).assignment

    assert adjusted_rand_score(truth, result.labels) > 0.9
    assert np.array_equal(applied.labels, result.labels)
    assert applied.confidence[result.rows] == pytest.approx(explanation.findings.assignment.confidence)


def test_a_blank_gets_about_the_value_of_its_row_s_group():
    points, _ = blobs([100] * 3, columns=6)
    rows = with_blanks(points.round(3).T, 0.2)

    errors = (matrix(rows, scale="none") - points)[blank_cells(rows)]

    # Real values and estimates each deviate by up to 1 from their group's mean.
    assert np.median(np.abs(errors)) < 1


def test_within_a_cloud_a_blank_follows_the_columns_that_vary_with_it():
    rng = np.random.default_rng(0)
    points = 3 * rng.normal(size=(400, 1)) + rng.normal(size=(400, 6))
    rows = with_blanks(points.round(3).T, 0.2)
    is_blank = blank_cells(rows)

    assert np.corrcoef(matrix(rows, scale="none")[is_blank], points[is_blank])[0, 1] > 0.85


def test_estimates_form_no_ridge_where_medians_do():
    rows = with_blanks(np.random.default_rng(0).normal(size=(5, 1_500)).round(3), 0.3)

    def share_in_the_middle(blanks):
        return np.mean(np.abs(matrix(rows, scale="none", blanks=blanks)) < 0.2)

    # Of a normal distribution, that is 16%.
    assert share_in_the_middle("estimate") == pytest.approx(0.16, abs=0.02)
    assert share_in_the_middle("fill") > 0.35


@pytest.mark.parametrize("common_part", [0, 1.5])
def test_a_structureless_table_gains_no_groups(common_part):
    rng = np.random.default_rng(1)
    columns = rng.normal(size=(8, 500)) + common_part * rng.normal(size=500)

    findings = findings_of(inspection_of(with_blanks(columns.round(3), 0.4)), "verdict", k=4, method="kmeans++")

    assert findings.verdict.level == "none"


def test_a_nearly_empty_column_is_not_made_up_of_noise():
    rng = np.random.default_rng(0)
    rows = rows_of(id=range(200), x=rng.normal(size=200), y=[*rng.normal(size=20), *[None] * 180])

    assert matrix(rows)[20:, 1].std() < 0.3


def test_a_column_is_scaled_by_its_present_values_alone():
    rows = rows_of(id=range(7), x=[1, 3, 5, 7, None, None, None])

    assert prepared(rows, scale="zscore").transform.named["x"].spread == pytest.approx(np.std([1, 3, 5, 7]))


def test_a_blank_category_or_flag_gets_its_group_s_level(mixed):
    _, groups, explanation = mixed
    result = explanation.result
    points = result.points[np.argsort(result.rows)]
    town = result.transform.named[MIXED[-1]]

    towns = np.array(town.levels)[points[:, result.transform.spans[town.name]].argmax(axis=1)]

    assert town.levels == ("Hull", "Leeds", "York")
    assert np.mean(towns == np.array(["Leeds", "York", "Hull"])[groups]) > 0.98
    assert set(points[:, result.transform.spans[town.name]].ravel()) == {0, town.factor}


@pytest.mark.parametrize("cells", [["late", "rude", None, None, None], ["member", "member", None, "member", None]])
def test_a_blank_that_is_an_answer_stays_a_level(cells):
    made = prepared(rows_of(id=range(20), Remark=cells * 4, x=np.arange(20) / 3))

    assert "" in made.transform.named["Remark"].levels
    assert made.transform.estimator is None


def test_a_table_without_blanks_is_prepared_as_if_they_were_to_be_filled():
    rows, _ = mixed_with_blanks(share=0)

    assert prepared(rows).transform == prepared(rows, blanks="fill").transform


def test_its_model_gives_a_row_with_blanks_the_cluster_that_is_nearest_in_the_other_cells():
    whole, _ = groups_with_blanks([30, 20, 10, 10], columns=5, share=0)
    rows, _ = groups_with_blanks([30, 20, 10, 10], columns=5, share=0.5)
    model = explanation_of(whole, use=NAMES[:5], k=4).model
    values = np.array([row[1:] for row in rows[1:]], float)
    nearest = np.nansum((values[:, None] - model.assigner.cluster_centres) ** 2, axis=2).argmin(axis=1)

    assert np.array_equal(applied_to(model, rows).assignment.labels, nearest)


def test_neither_the_rows_order_nor_the_cores_nor_the_blocks_change_an_estimate(monkeypatch):
    (header, *rows), _ = mixed_with_blanks()
    expected = matrix([header, *rows])
    monkeypatch.setattr(workers, "core_count", lambda: 1)
    monkeypatch.setattr(transform, "FEWEST_ROWS_IN_A_BLOCK", 7)
    monkeypatch.setattr(transform, "VALUES_IN_A_BLOCK", 1)

    assert np.array_equal(matrix([header, *rows[::-1]])[::-1], expected)


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1, None]},
        {"x": [1, 1, None, 1], "y": [None, None, 2, None]},
        {"x": [1e150, -1e150, None, 3e149], "y": [1e-200, None, 3e-200, 2e-200]},
        {"x": ["a", "b", None], "y": ["c", None, "d"]},
    ],
)
def test_odd_tables_get_finite_estimates(columns):
    rows = rows_of(id=[f"C{row}" for row in range(len(columns["x"]))], **columns)

    assert np.isfinite(matrix(rows)).all()


def test_a_row_is_no_surer_than_the_share_of_it_that_is_known():
    rows, _ = groups_with_blanks([100, 50], columns=5, share=0.35)
    rows.append(["C999", *[None] * 5])
    present = 1 - blank_cells(rows).mean(axis=1)

    findings = findings_of(inspection_of(rows), "typical", k=2, method="kmeans++")

    assignment = findings.assignment
    in_order = present[findings.result.rows]
    assert (assignment.confidence <= in_order + 1e-6).all()
    assert assignment.borderline[in_order < 0.5].all()
    assert not assignment.borderline[in_order == 1].any()
    assert present[findings.typical[0]].min() == 1
    assert findings.result.labels[-1] == 0


def test_a_saved_model_estimates_as_before(mixed, tmp_path):
    model = mixed[2].model

    finish(save_project(Project(model), tmp_path / "a.rime"))

    assert open_model(tmp_path / "a.rime").transform == model.transform


@pytest.mark.parametrize("damage", [{"units": np.zeros(14)}, {"fills": np.zeros((1, 1))}, {"prices": np.empty(0)}])
def test_a_damaged_estimator_is_refused(mixed, damage):
    saved = mixed[2].model.transform.estimator.saved_form()

    assert Estimator.from_saved_form(saved, columns=14)
    with pytest.raises(ValueError, match="Expected"):
        Estimator.from_saved_form(saved | damage, columns=14)


@pytest.mark.parametrize("scale", ["auto", "minmax", "robust"])
def test_a_model_only_file_labels_as_the_run_did(scale):
    rows, _ = mixed_with_blanks(rows=240)
    explanation = explanation_of(rows, use=MIXED, k=6, scale=scale)

    public = finish(make_public_model(explanation.findings, explanation.model))

    assert np.array_equal(applied_to(public.model, rows).assignment.labels, explanation.result.labels)


def test_no_estimate_repeats_the_one_value_that_a_group_has_of_a_column():
    points, groups = blobs([40, 40], columns=3)
    bonus = [round(value, 2) if group else None for value, group in zip(points[:, 0], groups, strict=True)]
    bonus[0] = 777.0
    rows = with_blanks([*points.round(3).T, bonus], 0)

    estimates = matrix(rows, scale="none")[1:40, 3]

    assert np.abs(estimates - 777).min() > 300


def test_a_refit_learns_to_estimate_from_the_first_table_that_has_blanks():
    whole, _ = groups_with_blanks([50] * 3, columns=6, share=0)
    rows, truth = groups_with_blanks([50] * 3, columns=6, share=0.3)
    model = explanation_of(whole, use=NAMES[:6], k=3).model

    result = finish(refit(table_of(rows), model.recipe, model, {name: name for name in NAMES[:6]}))

    assert adjusted_rand_score(truth, result.labels) > 0.9

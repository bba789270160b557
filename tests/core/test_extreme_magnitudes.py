"""A column's unit changes nothing, however large or small its values are, or else the column is refused by name."""

import warnings

import numpy as np
import pytest
from support.tables import blobs, inspection_of, numbers

from core import UserError
from core.base.tasks import finish
from core.jobs.explaining import complete, with_projection
from core.jobs.exporting import save_run
from core.jobs.running import find_clusters
from core.model.apply import apply_model
from core.project.loading import open_project

POINTS, _ = blobs([20, 30], apart=6)


@pytest.fixture(autouse=True)
def no_overflow():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        yield


def explained(points, **settings):
    inspection = inspection_of(numbers(points))
    explanation = finish(find_clusters(inspection.table, inspection.recipe.with_settings(k=2, **settings)))
    return finish(with_projection(finish(complete(explanation))))


def profile_of(explanation, name):
    return next(profile for profile in explanation.findings.profiles if profile.name == name)


@pytest.mark.parametrize("scale", ["auto", "zscore", "minmax", "robust"])
@pytest.mark.parametrize("unit", [1e-290, 1e-160, 1e160, 1e290])
def test_a_scaled_column_gives_the_same_clusters_names_and_means_in_any_unit(unit, scale):
    plain = explained(POINTS, scale=scale)

    extreme = explained(POINTS * [unit, 1], scale=scale)

    assert extreme.result.labels.tolist() == plain.result.labels.tolist()
    assert extreme.result.fit.sse == pytest.approx(plain.result.fit.sse)
    assert extreme.model.names == plain.model.names
    assert profile_of(extreme, "c0").means / unit == pytest.approx(profile_of(plain, "c0").means)
    assert profile_of(extreme, "c0").deviation / unit == pytest.approx(POINTS[:, 0].std())


@pytest.mark.parametrize("unit", [1e-60, 1e40, 1e130])
def test_an_unscaled_table_has_the_same_distances_and_map_in_any_unit(unit):
    plain = explained(POINTS, scale="none")

    extreme = explained(POINTS * unit, scale="none")

    assert extreme.model.reach / unit == pytest.approx(plain.model.reach, rel=1e-4)
    across = np.sort(extreme.projection.axes[0].positions)
    assert across / unit == pytest.approx(np.sort(plain.projection.axes[0].positions), abs=1e-4)


@pytest.mark.parametrize(("unit", "scale"), [(1e160, "auto"), (1e160, "zscore"), (1e100, "none")])
def test_such_a_run_is_saved_and_labels_its_table_again(tmp_path, unit, scale):
    explanation = explained(POINTS * unit, scale=scale)

    finish(save_run(explanation, tmp_path / "run.rime"))
    project = finish(open_project(tmp_path / "run.rime"))

    applied = finish(apply_model(project.model, project.table))
    assert applied.assignment.labels.tolist() == explanation.result.labels.tolist()


@pytest.mark.parametrize(
    ("value", "scale", "words"),
    [
        (-1.7e308, "auto", "“c1” holds -1.7e\\+308, which is too large to calculate with"),
        (1e160, "none", "“c1” holds 1e\\+160, which is too large to use as it is: choose another scaling"),
    ],
)
def test_what_cannot_be_calculated_with_is_refused_by_its_column(value, scale, words):
    points = POINTS.copy()
    points[:2, 1] = value

    with pytest.raises(UserError, match=words):
        explained(points, scale=scale)


def test_a_column_that_only_describes_may_hold_any_number():
    points = POINTS.copy()
    points[:2, 1] = 1.7e308
    inspection = inspection_of(numbers(points))
    recipe = inspection.recipe.with_columns(["c1"], role="describe").with_settings(k=2)

    explanation = finish(find_clusters(inspection.table, recipe))

    assert profile_of(explanation, "c1").mean == pytest.approx(1.7e308 / 25)
    assert np.isfinite(inspection.facts["c1"].mean)

"""Places are clustered on the globe: in the run, in Apply, in a refit and in saved work."""

from functools import partial

import numpy as np
import pytest
from support.models import applied_to, notices_with, rows_of
from support.places import by_default, haversine, rows_at, scattered, stores
from support.querying import our_labels
from support.tables import table_of

from core.analysis.profiles import used_areas
from core.base.errors import UserError
from core.base.tasks import finish
from core.jobs.applying import labelled_rows, refit_clusters
from core.jobs.exporting import model_to_pass_on, save_model, save_run
from core.prepare.places.place import without_places
from core.prepare.recipe import Recipe
from core.project.loading import open_project

BOXES = {
    "streets": (59.91, 59.912, 10.75, 10.756),
    "country": (25, 49, -125, -67),
    "Pacific": (-30, 10, 160, 215),
    "Arctic": (70, 90, 0, 360),
    "world": (-60, 80, -180, 180),
}


def nearest_centres(explanation, latitudes, longitudes):
    (areas,) = used_areas(explanation.findings.profiles)
    distances = haversine(latitudes[:, None], longitudes[:, None], areas.latitudes, areas.longitudes)
    return distances.argmin(axis=1).tolist()


@pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
def test_every_place_is_with_the_centre_that_is_nearest_over_land(box):
    places = scattered(*box, count=1500)

    explanation = by_default(rows_at(*places), k=5)

    assert explanation.result.labels.tolist() == nearest_centres(explanation, *places)


def test_a_wide_cluster_s_border_with_a_tight_one_is_halfway_too():
    wide = scattered(-50, 50, -60, 60, count=1000)
    tight = scattered(-1, 1, 100, 102, count=3000)
    latitudes, longitudes = np.hstack([wide, tight])

    explanation = by_default(rows_of(lon=longitudes.tolist(), lat=latitudes.tolist()), k=2)

    assert explanation.result.labels.tolist() == nearest_centres(explanation, latitudes, longitudes)


def test_a_place_weighs_as_two_columns_and_one_far_row_is_not_capped():
    latitudes, longitudes = scattered(*BOXES["streets"])
    latitudes[0] = 10.5

    result = by_default(rows_at(latitudes, longitudes), k=2).result

    in_town = result.points[result.rows != 0]
    chord = np.linalg.norm(result.points[result.rows == 0] - in_town[0])
    assert in_town.var(axis=0).sum() == pytest.approx(2, rel=0.1)
    assert chord > 10_000


def test_a_weight_on_one_half_does_not_squash_the_globe():
    rows = rows_at(*scattered(*BOXES["country"]))

    plain = by_default(rows, k=4).result
    weighted = by_default(rows, k=4, change=partial(Recipe.with_columns, names=["lat"], weight=7.0)).result

    assert weighted.points == pytest.approx(2 * plain.points)


@pytest.mark.parametrize("scale", ["none", "zscore", "minmax", "robust"])
def test_a_scaling_that_was_picked_by_hand_takes_the_columns_as_they_are(scale):
    rows = stores()

    as_a_place = by_default(rows, k=3, scale=scale).result
    as_numbers = by_default(rows, k=3, scale=scale, change=partial(without_places, names=["lat"])).result

    assert as_a_place.points.tolist() == as_numbers.points.tolist()


NOWHERE = [[0, 0, "MA"], [None, -71.1, "MA"], [42.4, None, "MA"], [142.4, -71.1, "MA"], [42.4, -271.1, "MA"]]


@pytest.mark.parametrize(("blanks", "has_cluster"), [("estimate", False), ("drop", False), ("fill", True)])
def test_a_row_without_a_place_has_a_cluster_only_if_blanks_are_filled(blanks, has_cluster):
    rows = stores() + NOWHERE

    explanation = by_default(rows, k=4, blanks=blanks)

    labels = explanation.result.labels
    assert (labels[-len(NOWHERE) :] >= 0).tolist() == [has_cluster] * len(NOWHERE)
    assert our_labels(explanation.model, table_of(rows)) == labels.tolist()


def test_an_export_says_why_such_a_row_has_none():
    rows = stores() + NOWHERE
    explanation = by_default(rows, k=4)
    applied = applied_to(explanation.model, rows)

    for labelled in (explanation.labelled, labelled_rows(applied)):
        assert labelled.reason.text(len(rows) - 2) == "It has no place"
    assert notices_with("5 rows have no place", applied.notices)


def test_beside_other_columns_such_a_row_is_clustered_by_those():
    rows = [*stores(with_sales=True), [0, 0, "MA", 500], [None, -71.1, "MA", 500]]

    result = by_default(rows, k=4).result

    first, second = (result.points[result.rows == len(rows) - back] for back in (2, 3))
    assert first.tolist() == second.tolist()
    assert len(first) == 1


def test_a_table_without_any_place_is_refused():
    model = by_default(stores(), k=4).model

    with pytest.raises(UserError, match="No row has a place"):
        applied_to(model, rows_at([4.2e6, 4.3e6], [5.1e5, 5.2e5]))


def test_apply_takes_longitudes_to_360_for_the_same_and_sees_no_shift():
    latitudes, longitudes = scattered(*BOXES["country"])
    explanation = by_default(rows_at(latitudes, longitudes), k=4)

    applied = applied_to(explanation.model, rows_at(latitudes, longitudes + 360))

    assert applied.assignment.labels.tolist() == explanation.result.labels.tolist()
    assert not any(notice.warning for notice in applied.notices)


def test_a_refit_on_renamed_columns_stays_on_the_globe():
    model = by_default(rows_at(*scattered(*BOXES["world"])), k=4).model
    latitudes, longitudes = scattered(*BOXES["world"], count=1000, seed=1)
    applied = applied_to(model, rows_of(B=longitudes.tolist(), A=latitudes.tolist()), {"lat": "A", "lon": "B"})

    explanation = finish(refit_clusters(applied)).explanation

    assert explanation.result.labels.tolist() == nearest_centres(explanation, latitudes, longitudes)


def test_a_project_and_a_model_only_file_label_as_the_run_did(tmp_path):
    rows = rows_at(*scattered(*BOXES["Pacific"], count=101))
    explanation = by_default(rows, k=3)
    public = finish(model_to_pass_on(explanation)).model
    finish(save_run(explanation, tmp_path / "whole.rime"))
    finish(save_model(public, tmp_path / "model.rime"))

    for name in ("whole.rime", "model.rime"):
        model = finish(open_project(tmp_path / name)).model
        assert model.recipe.preparation == explanation.result.recipe.preparation
        assert our_labels(model, table_of(rows)) == explanation.result.labels.tolist()
    # The median of an odd number of rows is one row's, and the two medians of places along a road are the same row's.
    assert [(feature.fill, feature.quantiles) for feature in public.transform.features] == [(0, ())] * 2

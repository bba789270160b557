"""Letting a model's centres settle on another table."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from support.models import model_from, rows_of
from support.tables import blobs, inspection_of, numbers

from core import UserError
from core.base.tasks import finish
from core.model.apply import apply_model
from core.model.refit import refit, refit_recipe

ORIGINAL = rows_of(x=[1, 2, 3, 100, 102])


def refitted(model, rows):
    inspection = inspection_of(rows)
    matches = finish(apply_model(model, inspection.table)).matches
    recipe = refit_recipe(inspection.recipe, model, matches)
    return finish(refit(inspection.table, recipe, model, matches))


def test_clusters_keep_their_numbers_though_their_sizes_change_places():
    result = refitted(model_from(ORIGINAL), rows_of(X=[110, 10, 120, 20, 130]))

    assert result.labels.tolist() == [1, 0, 1, 0, 1]
    assert result.fit.centres.tolist() == [[15], [120]]
    assert result.refitted


def test_refitting_is_k_means_from_the_model_s_centres_in_the_model_s_scaling():
    points, _ = blobs([90, 60, 30], apart=3)
    model = model_from(numbers(points), k=3, scale="zscore")
    new_points = points[::2] * [1.5, 0.8] + 0.5

    result = refitted(model, numbers(new_points))

    scaled = (new_points - points.mean(axis=0)) / points.std(axis=0)
    expected = KMeans(3, init=model.assigner.cluster_centres, n_init=1, tol=0).fit(scaled)
    assert result.labels.tolist() == expected.labels_.tolist()
    np.testing.assert_allclose(result.fit.centres, expected.cluster_centers_, atol=1e-6)


def test_a_mixture_is_refitted_as_a_mixture():
    points, groups = blobs([60, 30])
    model = model_from(numbers(points), method="mixture")

    result = refitted(model, numbers(points + 1))

    assert result.labels.tolist() == groups.tolist()
    assert result.fit.memberships.shape == (90, 2)
    np.testing.assert_allclose(result.fit.centres, model.assigner.centres + 1, atol=1e-4)


def test_rows_with_a_blank_are_left_out_if_the_model_left_them_out():
    result = refitted(model_from(ORIGINAL, blanks="drop"), rows_of(x=[1, None, 2, 99], other=list("abcd")))

    assert result.labels.tolist() == [0, -1, 0, 1]


def test_a_cluster_that_gets_no_rows_cannot_be_refitted():
    points, groups = blobs([60, 30], apart=200)
    model = model_from(numbers(points), method="mixture")

    with pytest.raises(UserError, match="One of the clusters has no rows in this table"):
        refitted(model, numbers(points[groups == 0]))


def test_the_recipe_uses_the_model_s_columns_and_settings_and_the_rest_only_describe():
    model = model_from(ORIGINAL, k=None, seed=7, choices={"x": {"weight": 4.0}})
    default = inspection_of(rows_of(extra=[0.5, 2.5, 1.5, 7.5], renamed=[1.5, 2.5, 99.5, 98.5])).recipe

    recipe = refit_recipe(default, model, {"x": "renamed"})

    assert default.names("use") == ["extra", "renamed"]
    assert recipe.names("use") == ["renamed"]
    assert recipe.names("describe") == ["extra"]
    assert recipe.columns["renamed"].weight == 4
    assert recipe.preparation.scale == "none"
    assert recipe.search.seed == 7
    assert recipe.search.k == model.k


@pytest.mark.parametrize(("matched", "truth"), [("x", "class"), ("class", None)])
def test_the_table_s_true_labels_are_kept_unless_the_model_uses_that_column(matched, truth):
    default = inspection_of(rows_of(**{"x": [1.5, 2.5, 99.5, 98.5], "class": [1, 1, 2, 2]})).recipe

    recipe = refit_recipe(default, model_from(ORIGINAL), {"x": matched})

    assert recipe.truth == truth
    assert recipe.names("use") == [matched]

"""Each caution has a result that raises it, one that does not, and a fix that works."""

from dataclasses import replace

import numpy as np
import pytest
from support.clustered import LEFT_OUT, clustered, labels_of_sizes, recipe_for, table_of_points
from support.columns import notice_saying
from support.rings import Rings
from support.tables import blobs, inspection_of, numbers, result_of, table_with

from core.analysis.cautions import cautions_for
from core.base.tasks import finish
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.assigners.soft import GaussianMixture
from core.engine.choice import Choice
from core.engine.kernels.components import Components
from core.engine.methods.catalogue import params_for
from core.run.running import run_recipe


def said_of(result):
    return [str(notice) for notice in cautions_for(result)]


def only_caution(result):
    (notice,) = cautions_for(result)
    assert notice.warning
    return notice


def run(table, method, k, **params):
    recipe = recipe_for(table, scale="auto", k=k, method=method, params=params_for(method, params))
    return finish(run_recipe(table, recipe))


def run_with_fix(result, notice):
    return finish(run_recipe(result.table, notice.fix.apply(result.recipe)))


def two_clusters_apart_by(*offsets):
    labels = labels_of_sizes(10, 10)
    return clustered(table_of_points(labels[:, None] * np.array(offsets)), labels)


def on_a_line(*sizes):
    labels = labels_of_sizes(*sizes)
    return clustered(table_of_points(labels[:, None]), labels)


def test_a_run_that_was_stopped_says_so_first():
    result = replace(two_clusters_apart_by(10, 1), stopped=True)

    stopped, _ = cautions_for(result)

    assert str(stopped) == "The run was stopped early. This is the best that it had found."
    assert stopped.warning


@pytest.mark.parametrize(
    ("offsets", "name", "share"), [((1, 5, 1), "c1", "93%"), ((8, 1), "c0", "98%"), ((0, 3), "c1", "100%")]
)
def test_a_column_that_alone_decides_is_named_with_its_share(offsets, name, share):
    # The shares are 25/27, 64/65 and 9/9.
    assert str(only_caution(two_clusters_apart_by(*offsets))) == (
        f"“{name}” alone decides the clusters: it makes up {share} of the difference between them."
    )


@pytest.mark.parametrize("offsets", [(1, 4, 1), (6, 1), (5,), (0, 0)], ids=["89%", "97% of two", "alone", "alike"])
def test_a_column_that_decides_less_or_is_the_only_one_raises_nothing(offsets):
    assert said_of(two_clusters_apart_by(*offsets)) == []


def test_a_column_s_share_goes_by_the_clusters_sizes():
    labels = labels_of_sizes(495, 495, 10)
    centres = np.array([[-1, 0, 0], [1, 0, 0], [0, 2, 0]])

    notice = only_caution(clustered(table_of_points(centres[labels]), labels))

    # The variances between the clusters are 0.99 and 4 × 0.01 × 0.99.
    assert "“c0” alone decides the clusters: it makes up 96%" in str(notice)


def test_a_cluster_with_several_centres_counts_once():
    result = two_clusters_apart_by(1, 5, 1)
    centres = np.array([[1.0, 5, 9], [0, 0, 0], [1, 5, -7]])
    fit = replace(result.fit, assigner=NearestCentre(centres, np.array([1, 0, 1])))

    assert said_of(replace(result, fit=fit)) == said_of(result)


def test_scaling_mends_a_column_that_decides_by_its_units():
    points, _ = blobs([150, 150], 3)
    result = result_of(inspection_of(numbers(points * [1, 1e5, 1])), k=2, scale="none")

    notice = only_caution(result)

    assert "“c1” alone decides" in str(notice)
    assert str(notice.fix.label) == "Scale automatically"
    assert notice.fix.apply(result.recipe).preparation.scale == "auto"
    assert said_of(run_with_fix(result, notice)) == []


@pytest.mark.parametrize(("cells", "scale"), [([0, 0, 1, 1], "auto"), ("aabb", "none")], ids=["scaled", "category"])
def test_a_deciding_column_that_scaling_would_not_change_can_be_set_to_describe(cells, scale):
    result = clustered(table_with(Kind=cells, Age=[20, 30, 20, 30]), labels_of_sizes(2, 2), scale=scale)

    fix = only_caution(result).fix

    assert str(fix.label) == "Only describe with it"
    assert fix.apply(result.recipe).names("describe") == ["Kind"]


def test_a_handful_of_outliers_is_shown_and_can_be_left_out():
    points, _ = blobs([150, 150], 3)
    result = result_of(inspection_of(numbers(np.vstack([points, points[:2] + 500]))), k=3, scale="zscore")

    notice = only_caution(result)

    assert str(notice) == "Cluster 3 is only a handful of outliers (2 of 302 rows)."
    assert notice.rows == (300, 301)
    assert str(notice.fix.label) == "Leave them out"
    assert np.flatnonzero(run_with_fix(result, notice).labels == LEFT_OUT).tolist() == [300, 301]


def test_several_handfuls_make_one_caution():
    assert said_of(on_a_line(1_000, 3, 500, 1)) == ["Clusters 2, 4 are only handfuls of outliers (4 of 1,504 rows)."]


def test_rows_that_were_left_out_already_stay_out_and_are_not_counted():
    labels = [LEFT_OUT, 1, *[0] * 99]
    result = clustered(table_with(Size=[70, 50, *[1] * 99]), labels)

    notice = only_caution(result)

    assert "(1 of 100 rows)" in str(notice)
    assert notice.fix.apply(result.recipe).preparation.excluded == (0, 1)


@pytest.mark.parametrize(("count", "handful"), [(40, 2), (1_000, 5), (20_000, 20), (60_000, 50)])
def test_a_handful_grows_with_the_table_within_limits(count, handful):
    assert "handful" in str(only_caution(on_a_line(count - handful, handful)))
    assert said_of(on_a_line(count - handful - 1, handful + 1)) == []


@pytest.fixture(scope="module")
def two_groups():
    points, _ = blobs([60, 60], 3)
    return table_of_points(points)


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
@pytest.mark.parametrize("asked", [2, None])
def test_a_soft_method_on_plain_groups_raises_nothing(two_groups, method, asked):
    result = run(two_groups, method, k=2)

    assert said_of(replace(result, recipe=result.recipe.with_settings(k=asked))) == []


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
def test_a_soft_method_that_found_fewer_clusters_than_were_asked_for_says_so(two_groups, method):
    result = run(two_groups, method, k=2)

    notice = only_caution(replace(result, recipe=result.recipe.with_settings(k=3)))

    assert str(notice) == "Only 2 of the 3 clusters are any row's first choice."


def test_a_hard_method_s_clusters_are_not_said_to_be_first_choices(two_groups):
    result = run(two_groups, "rime", k=2)

    assert said_of(replace(result, recipe=result.recipe.with_settings(k=3))) == []


@pytest.fixture(scope="module")
def blurred():
    """Faint groups in so many columns that fuzzy c-means loses them."""
    rng = np.random.default_rng(0)
    centres = rng.normal(0, 0.6, (3, 40))
    points = centres[labels_of_sizes(50, 50, 50)] + rng.normal(size=(150, 40))
    return run(table_of_points(points), "fuzzy", k=3, effort="quick")


def test_equal_memberships_are_mended_by_a_lower_fuzziness(blurred):
    notice = notice_saying("equally", cautions_for(blurred))
    mended = run_with_fix(blurred, notice)

    assert str(notice) == "Every row belongs about equally to every cluster, as happens with many columns."
    assert notice.warning
    assert str(notice.fix.label) == "Lower the fuzziness"
    assert said_of(mended) == []
    assert mended.sizes == pytest.approx([50, 50, 50], abs=2)


def test_fuzzy_centres_that_fall_together_leave_fewer_clusters(blurred):
    result = run(blurred.table, "fuzzy", k=12, effort="quick")

    assert f"Only {len(set(result.labels))} of the 12 clusters are any row's first choice." in said_of(result)


def test_the_lower_fuzziness_comes_with_the_result_s_method_and_its_other_settings(blurred):
    notice = notice_saying("equally", cautions_for(blurred))

    search = notice.fix.apply(blurred.recipe.with_method("kmeans")).search

    assert search.method == "fuzzy"
    assert search.params == params_for("fuzzy", {"effort": "quick", "fuzziness": 1.2})


@pytest.mark.parametrize(
    ("method", "largest", "cautions"), [("fuzzy", 0.57, 1), ("fuzzy", 0.58, 0), ("mixture", 0.5, 0)]
)
def test_fuzzy_memberships_are_equal_within_15_percent_of_an_equal_share(two_groups, method, largest, cautions):
    result = run(two_groups, method, k=2)
    memberships = np.where(result.fit.labels[:, None] == [0, 1], largest, 1 - largest)

    assert len(said_of(replace(result, fit=replace(result.fit, memberships=memberships)))) == cautions


def test_the_memberships_of_a_single_cluster_are_not_called_equal(two_groups):
    assert said_of(run(two_groups, "fuzzy", k=1)) == []


@pytest.fixture(scope="module")
def no_children_in_one_group():
    points, groups = blobs([60, 60], 2)
    children = groups * np.random.default_rng(0).integers(1, 5, 120)
    return table_with(Age=points[:, 0], Children=children, Income=points[:, 1])


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_a_column_with_a_single_value_in_a_mixture_s_cluster_can_be_set_to_describe(
    no_children_in_one_group, covariance
):
    result = run(no_children_in_one_group, "mixture", k=2, covariance=covariance)

    notice = only_caution(result)

    assert str(notice) == "A cluster has a single value of “Children”, which a mixture takes for a perfect fit."
    assert str(notice.fix.label) == "Only describe with them"
    assert notice.fix.apply(result.recipe).names("describe") == ["Children"]
    assert not any("single value" in text for text in said_of(run_with_fix(result, notice)))


@pytest.mark.parametrize(("share", "cautions"), [(0.9e-4, 1), (1.1e-4, 0)])
def test_a_single_value_is_a_variance_below_a_ten_thousandth_of_the_table_s(share, cautions):
    # Both columns have a variance of 25 in the table.
    result = two_clusters_apart_by(10, 10)
    variances = np.array([[25 * share, 1], [1, 1]])
    components = Components(result.fit.centres, variances[:, :, None], shares=np.full(2, 0.5), fuzziness=0.0)
    fit = replace(result.fit, assigner=GaussianMixture(components))

    assert len(said_of(replace(result, fit=fit))) == cautions


@pytest.mark.parametrize("method", ["rime", "fuzzy"])
def test_a_single_value_is_no_trouble_to_other_methods(no_children_in_one_group, method):
    assert said_of(run(no_children_in_one_group, method, k=2)) == []


def test_single_values_in_every_column_raise_nothing_since_none_would_be_left():
    table = table_with(First=[0, 1] * 20, Second=[1, 0] * 20)

    assert said_of(run(table, "mixture", k=2)) == []


def as_shapes(result):
    return replace(result, fit=replace(result.fit, choice=Choice("shapes")))


def test_a_column_does_not_decide_shapes_whose_means_barely_differ():
    rings = Rings()
    rings.points[rings.labels == 1] += [0.3, 0]
    result = clustered(table_of_points(rings.points), rings.labels)

    assert "alone decides" in str(only_caution(result))
    assert cautions_for(as_shapes(result)) == []


def test_a_column_that_dwarfs_the_others_decides_shapes_too():
    assert "“c0” alone decides" in str(only_caution(as_shapes(two_clusters_apart_by(100, 1))))

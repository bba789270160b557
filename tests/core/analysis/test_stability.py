"""Whether clusters come back when the rows are resampled."""

from dataclasses import replace

import numpy as np
import pytest
from support.clustered import clustered, labels_of_sizes, table_of_points
from support.rings import Rings
from support.tables import blobs, inspection_of, numbers, result_of
from support.toy_method import OPPOSITES

from core.analysis import stability as stability_module
from core.analysis.stability import Stability, stability_of, stratified_sample
from core.base.tasks import finish
from core.engine.methods.catalogue import METHODS


def stability_for(result):
    return finish(stability_of(result))


def near(places, sizes):
    """Tight groups at these places on a line."""
    positions = np.repeat(places, sizes) + np.random.default_rng(0).normal(0, 0.01, sum(sizes))
    return table_of_points(positions[:, None])


def with_method(result, method):
    return replace(result, recipe=result.recipe.with_method(method))


@pytest.mark.parametrize(
    ("overlap", "level"), [(0.75, "stable"), (0.749, "doubtful"), (0.6, "doubtful"), (0.599, "unstable")]
)
def test_a_cluster_is_stable_from_three_quarters_and_doubtful_from_three_fifths(overlap, level):
    stability = Stability(np.array([0.0, overlap]), sample=None)

    assert stability.level(1) == level
    assert str(stability.word(1)) == level


@pytest.mark.parametrize(
    ("sizes", "columns"), [([900, 60], 2), ([500, 200, 80, 40, 300], 20), ([40, 400] * 4, 6), ([60, 120] * 11, 3)]
)
def test_separated_groups_of_uneven_size_are_stable(sizes, columns):
    points, groups = blobs(sizes, columns)

    stability = stability_for(clustered(table_of_points(points), groups, scale="auto"))

    assert stability.jaccard.min() > 0.9


def test_the_pieces_of_an_arbitrary_split_are_not_stable_and_an_intact_group_is():
    points, groups = blobs([600, 300], 6, apart=30)
    result = result_of(inspection_of(numbers(points)), k=4, scale="none")
    intact = result.labels[groups == 1][0]

    stability = stability_for(result)

    assert [cluster for cluster in range(4) if stability.level(cluster) == "stable"] == [intact]
    assert stability.sample is None


def test_an_overlap_is_the_jaccard_index_with_the_best_match():
    # Every resample finds the two groups of 300. The second cluster has all of one, and 100 rows of the other.
    result = clustered(near([0, 10], [300, 300]), labels_of_sizes(200, 400))

    assert stability_for(result).jaccard == pytest.approx([200 / 300, 300 / 400], abs=0.02)


def test_a_resample_that_misses_a_cluster_does_not_count_against_it():
    # A third of the resamples miss the single row.
    result = clustered(near([0, 100], [50, 1]), labels_of_sizes(50, 1))

    assert stability_for(result).jaccard[1] == 1


def test_a_small_cluster_of_a_large_table_is_found_again_though_an_even_sample_would_miss_it():
    sizes = [30_000, 30_000, 3]

    stability = stability_for(clustered(near([0, 10, 5_000], sizes), labels_of_sizes(*sizes)))

    assert stability.jaccard.min() > 0.9
    assert stability.jaccard[2] == 1
    assert stability.sample == 1_499 + 1_499 + 3


def test_a_small_cluster_s_extra_rows_in_the_sample_do_not_make_it_stable():
    # With K = 2, parting the large groups saves 15,000 of the SSE, and parting off the 20 far rows saves 8,000.
    # So they join the group at 1, of which they are 1/1,500. In the sample they are 1/75, and unweighted would win.
    table = near([0, 1, 21], [30_000, 30_000, 20])

    large, small = stability_for(clustered(table, labels_of_sizes(60_000, 20))).jaccard

    assert large == pytest.approx(1 / 2, abs=0.03)
    assert small == pytest.approx(20 / 30_020, rel=0.25)


def test_a_stratified_sample_has_twenty_rows_of_a_small_cluster_and_weights_that_restore_the_sizes():
    sizes = np.array([9_000, 900, 95, 5])
    labels = np.random.default_rng(0).permutation(labels_of_sizes(*sizes))

    sample = stratified_sample(labels, sizes, 1_000)

    assert len(set(sample.rows)) == len(sample.rows)
    assert np.bincount(labels[sample.rows]).tolist() == [900, 90, 20, 5]
    assert sample.weights == pytest.approx(np.array([10, 10, 4.75, 1])[labels[sample.rows]])


def test_a_table_of_up_to_twice_the_sample_s_size_is_taken_in_full():
    sample = stratified_sample(labels_of_sizes(195, 5), np.array([195, 5]), 100)

    assert sample.rows.tolist() == list(range(200))
    assert sample.weights is None


@pytest.mark.parametrize(("sizes", "sample"), [([500, 500], 100), ([910, *[10] * 9], 182 + 90)])
def test_a_wide_table_s_sample_is_smaller_but_has_twenty_rows_for_each_cluster(monkeypatch, sizes, sample):
    monkeypatch.setattr(stability_module, "MOST_SAMPLE_VALUES", 200)
    points, groups = blobs(sizes, 2)

    assert stability_for(clustered(table_of_points(points), groups)).sample == sample


def test_a_weak_search_does_not_make_real_groups_look_unstable():
    points, groups = blobs([30] * 12)
    result = with_method(clustered(table_of_points(points), groups), "kmeans")

    assert stability_for(result).jaccard.tolist() == [1] * 12


def test_a_method_with_another_objective_is_run_itself_and_without_weights_unless_it_takes_them(monkeypatch):
    monkeypatch.setitem(METHODS, "opposites", OPPOSITES)
    # The groups at 0 and 30 are one cluster, as no method that minimises the SSE would have it.
    result = clustered(near([0, 30, 10, 20], [2_000] * 4), labels_of_sizes(4_000, 4_000))
    monkeypatch.setattr("support.toy_method.paired", lambda centres: (abs(centres[:, 0] - 15) < 10).astype(int))

    stability = stability_for(with_method(result, "opposites"))

    assert stability.jaccard.tolist() == [1, 1]
    assert stability.sample == 3_000


def test_rings_that_auto_chose_shapes_for_are_resampled_by_shapes_without_repeated_rows(monkeypatch):
    result = result_of(inspection_of(numbers(Rings().points)), method="auto", k=2)
    shapes = METHODS["shapes"]
    resamples = []

    def noting(rows, *arguments):
        resamples.append(rows.points)
        return shapes.run(rows, *arguments)

    monkeypatch.setitem(METHODS, "shapes", replace(shapes, run=noting))

    assert stability_for(result).jaccard.min() > 0.9
    assert len(resamples) == 10
    assert all(len(np.unique(points, axis=0)) == len(points) for points in resamples)


def test_the_seed_decides_the_resamples():
    result = clustered(near([0], [100]), labels_of_sizes(50, 50))
    reseeded = replace(result, recipe=result.recipe.with_settings(seed=1))

    assert np.array_equal(stability_for(result).jaccard, stability_for(result).jaccard)
    assert not np.array_equal(stability_for(result).jaccard, stability_for(reseeded).jaccard)


def test_a_cluster_of_one_or_two_rows_is_not_called_stable_however_surely_it_comes_back():
    stability = stability_for(clustered(near([0, 100, 200], [50, 3, 2]), labels_of_sizes(50, 3, 2)))

    assert stability.jaccard.min() > 0.9
    assert [stability.level(cluster) for cluster in range(3)] == ["stable", "stable", "doubtful"]

"""How crowded the borders between clusters are, and which gaps do not count."""

import math

import numpy as np
import pytest
from support.clustered import labels_of_sizes

from core.run.borders import GAP_CROWDING, Borders, fair_borders, plain_borders
from core.run.coded import coded_columns, variety_within


def on_a_line(*groups):
    return np.concatenate(groups).astype(float)[:, None]


def fair(points, labels, discrete=()):
    points = np.array(points, float)
    return fair_borders(points, labels, labels.max() + 1, coded_columns(points, discrete))


def test_an_empty_border_is_held_against_the_smaller_cluster():
    crowding = plain_borders(on_a_line([0] * 30, [10] * 12), labels_of_sizes(30, 12), 2).crowding

    assert crowding == pytest.approx([0.5 / 12.5])


@pytest.mark.parametrize(("reach", "rows_in_thinnest"), [(3.4, 0), (3.6, 1)])
def test_a_gap_must_be_three_tenths_as_wide_as_the_means_are_apart(reach, rows_in_thinnest):
    cluster = np.array([-reach, -2, *[0] * 40, 2, reach])

    crowding = plain_borders(on_a_line(cluster, cluster + 10), labels_of_sizes(44, 44), 2).crowding

    assert crowding == pytest.approx([(rows_in_thinnest + 0.5) / 41.5])


def test_a_border_through_evenly_spread_rows_is_fully_crowded():
    crowding = plain_borders(on_a_line(np.arange(1_000)), labels_of_sizes(500, 500), 2).crowding

    assert crowding == pytest.approx([1], abs=0.01)


def test_a_cluster_is_set_apart_only_if_all_its_borders_are_gaps():
    points = on_a_line([-5_000] * 50, np.arange(1_000))

    borders = plain_borders(points, labels_of_sizes(50, 500, 500), 3)

    assert borders.separated_share == 50 / 1_050
    assert borders.worst_crowding == pytest.approx(1, abs=0.01)


def test_a_border_counts_though_it_is_not_with_the_nearest_cluster():
    # Two bars join end to end, and each has a small cluster close beside its middle.
    bars = np.column_stack([np.arange(1_000.0), np.zeros(1_000)])
    beside = np.repeat([[250.0, 100.0], [750.0, 100.0]], 50, axis=0)

    borders = plain_borders(np.vstack([bars, beside]), labels_of_sizes(500, 500, 50, 50), 4)

    assert borders.pairs[0].tolist() == [0, 1]
    assert borders.crowding[0] == pytest.approx(1, abs=0.01)


def test_a_cluster_without_rows_has_no_border():
    crowding = plain_borders(on_a_line([-5] * 12, [5] * 12), labels_of_sizes(12, 0, 12), 3).crowding

    assert crowding == pytest.approx([0.04])


def test_certainty_is_the_difference_of_two_counts_in_standard_errors():
    borders = plain_borders(on_a_line([0] * 30, [10] * 16), labels_of_sizes(30, 16), 2)

    assert borders.least_certainty == (16 - 0) / math.sqrt(16 + 0)


@pytest.mark.parametrize(("is_cut", "in_two"), [([True, True, False], True), ([True, False, False], False)])
def test_a_table_is_cut_in_two_only_if_there_is_no_way_round(is_cut, in_two):
    triangle = np.array([[0, 1], [0, 2], [1, 2]])
    borders = Borders(sizes=np.array([9, 5, 5]), pairs=triangle, between=np.zeros(3), in_middle=np.zeros(3))

    assert borders.cut_in_two(np.array(is_cut)) == in_two


@pytest.mark.parametrize("seed", range(5))
def test_any_halves_of_a_wide_table_seem_to_have_a_gap_until_each_row_is_taken_as_new(seed):
    noise = np.random.default_rng(seed).normal(size=(60, 600))
    halves = labels_of_sizes(30, 30)

    assert plain_borders(noise, halves, 2).worst_crowding < GAP_CROWDING
    assert fair(noise, halves).worst_crowding > GAP_CROWDING
    assert fair(noise + halves[:, None], halves).worst_crowding < GAP_CROWDING


@pytest.mark.parametrize(
    ("answers", "discrete"),
    [([[0], [1]], [slice(0, 1)]), ([[1, 0], [0, 1]], [slice(0, 2)]), ([[3], [4]], [])],
    ids=["flag", "category", "count"],
)
def test_the_step_from_one_answer_to_the_next_is_no_gap(answers, discrete):
    halves = labels_of_sizes(200, 200)
    points = np.array(answers, float)[halves]

    assert plain_borders(points, halves, 2).worst_crowding < 0.01
    assert fair(points, halves, discrete).worst_crowding == pytest.approx(1, abs=0.05)


def test_answers_that_change_together_or_skip_a_stretch_leave_a_gap():
    halves = labels_of_sizes(90, 90)

    assert fair(np.tile(halves[:, None], 4), halves).worst_crowding < 0.01
    assert fair(on_a_line([1, 2, 3] * 30, [11, 12, 13] * 30), halves).worst_crowding < 0.01


def test_variety_is_the_share_of_the_answers_variance_within_the_clusters():
    answers = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], float)

    assert variety_within(answers, labels_of_sizes(2, 2), 2) == 0.5
    assert variety_within(answers, labels_of_sizes(1, 1, 1, 1), 4) == 0


@pytest.mark.parametrize(("spread", "is_of_answers"), [(0.4, True), (0.6, False)])
def test_a_table_is_one_of_answers_if_they_hold_most_of_its_variance(spread, is_of_answers):
    points = np.column_stack([labels_of_sizes(500, 500), np.random.default_rng(0).normal(0, spread, 1_000)])

    assert (coded_columns(points, []).part_of(points) is not None) == is_of_answers

"""Assigning rows gives the labels of plain numpy, however many of them it skips."""

import numpy as np
import pytest
from support.engine import cloud, column, means_of, nearest, partition_of, rows_of

from core.engine.kernels.assigning import assign_blocks
from core.engine.kernels.means import move_centres
from core.engine.kernels.partition import add_changes
from core.engine.passes.nearest import unassigned


def assign(rows, centres, partition, drift=np.inf):
    """In two blocks, the first of a single tile. Returns the work done."""
    changes = np.zeros((2, *partition.sums.shape))
    edges = np.array([0, 1, len(rows.tiles)])
    work = assign_blocks(
        rows, centres, labels=partition.labels, slack=partition.slack, changes=changes, drift=drift, edges=edges
    )
    add_changes(changes, partition.sums)
    return work


def test_rounds_that_skip_rows_give_the_labels_and_means_of_plain_ones(case):
    points, centres, rows = case
    partition = unassigned(rows, len(centres))
    means = centres.copy()
    drift = np.inf

    for _ in range(8):
        expected = nearest(points, centres)
        assign(rows, centres, partition, drift=drift)
        drift, _, _ = move_centres(rows, centres, means=means, sums=partition.sums, streak=0)

        assert np.array_equal(partition.labels[: len(points)], expected)
        assert centres == pytest.approx(means_of(points, expected))


def test_the_sums_follow_weighted_rows_from_cluster_to_cluster():
    points = cloud(500, 3)
    rows = rows_of(points, weights=np.arange(500) % 7 + 1)
    partition = unassigned(rows, 4)

    assign(rows, points[:4].copy(), partition)
    assign(rows, points[4:8].copy(), partition)

    assert partition.sums == pytest.approx(partition_of(rows, nearest(points, points[4:8]), 4).sums)


def test_rows_too_near_a_border_for_float32_still_get_their_nearest_centre():
    # The origin is at the many zeros, so float32 cannot tell the other rows from the border at 1000.35.
    near_border = 1000.35 + 1e-9 * np.array([-3, 3, -2, 2, -1, 1])
    points = column(*np.zeros(40), *near_border)
    rows = rows_of(points)
    partition = unassigned(rows, 3)

    assign(rows, column(0, 1000.1, 1000.6), partition)

    assert partition.labels[40:46].tolist() == [1, 2, 1, 2, 1, 2]


@pytest.mark.parametrize("seed", range(5))
def test_rounding_never_changes_a_label_far_from_the_origin(seed):
    rng = np.random.default_rng(seed)
    far_rows = 1e6 + rng.normal(size=(300, 3))
    points = np.vstack([np.zeros((400, 3)), far_rows])
    centres = far_rows[:6].copy()
    rows = rows_of(points)
    partition = unassigned(rows, 6)

    assign(rows, centres, partition)

    assert np.array_equal(partition.labels[:700], nearest(points, centres))


def test_a_row_that_is_equally_near_to_two_centres_goes_to_the_first():
    rows = rows_of(column(1, 3))
    partition = unassigned(rows, 3)

    assign(rows, column(4, 2, 0), partition)

    assert partition.labels[:2].tolist() == [1, 0]


def test_rows_are_not_scored_again_while_the_centres_stand_still():
    points = cloud(5_000, 8)
    centres = points[:20].copy()
    rows = rows_of(points)
    partition = unassigned(rows, 20)
    assign(rows, centres, partition)

    scoring_all = assign(rows, centres, partition, drift=np.inf)
    standing_still = assign(rows, centres, partition, drift=0.0)

    assert standing_still < scoring_all / 10

"""Labelling another table."""

import numpy as np
import pytest
from support.models import applied_to, explanation_of, model_from, notices_with, rows_of
from support.tables import blobs, distances, numbers, sample_rows

from core import UserError

#: The median of x is 3, and the centres are (2, 0) and (101, 0).
ORIGINAL = rows_of(x=[1, 2, 3, 100, 102], y=[0, 0, 0, 0, 0])


def test_a_new_row_goes_to_the_nearest_centre_in_the_original_table_s_scaling():
    points, _ = blobs([60, 40, 20], columns=3, apart=4)
    points *= [1, 100, 0.01]
    model = model_from(numbers(points), k=3, scale="zscore")
    new_points = points[::2] * 1.5 + points.std(axis=0)

    applied = applied_to(model, numbers(new_points))

    scaled = (new_points - points.mean(axis=0)) / points.std(axis=0)
    nearest = distances(scaled, model.assigner.centres).argmin(axis=1)
    expected = model.assigner.clusters[nearest]
    assert applied.assignment.labels.tolist() == expected.tolist()
    assert applied.sizes.tolist() == np.bincount(expected, minlength=3).tolist()


@pytest.mark.parametrize("method", ["rime", "fuzzy", "mixture"])
def test_the_table_that_was_clustered_gets_the_same_labels_and_no_warning(method):
    rows = sample_rows("customers")[:400]
    explanation = explanation_of(rows, use=["Channel", "Age", "Income", "Basket"], k=4, scale="auto", method=method)

    applied = applied_to(explanation.model, rows)

    assert applied.assignment.labels.tolist() == explanation.result.labels.tolist()
    assert [str(notice) for notice in applied.notices if notice.warning] == []


def test_a_cluster_that_gets_no_rows_has_the_size_zero():
    applied = applied_to(model_from(ORIGINAL), rows_of(x=[1, 2], y=[0, 0]))

    assert applied.sizes.tolist() == [2, 0]


def test_a_blank_is_filled_with_the_original_median_and_not_the_new_one():
    applied = applied_to(model_from(ORIGINAL), rows_of(x=[100, None, 102], y=[0, 0, 0]))

    assert applied.rows.tolist() == [0, 1, 2]
    assert applied.assignment.labels.tolist() == [1, 0, 1]


def test_a_model_that_left_out_blanks_leaves_out_a_row_with_one_in_any_column():
    model = model_from(ORIGINAL, blanks="drop")

    applied = applied_to(model, rows_of(x=[100, None, 1, 2], y=[0, 0, None, 0]))

    assert applied.rows.tolist() == [0, 3]
    assert applied.assignment.labels.tolist() == [1, 0]


def test_a_missing_code_counts_as_a_blank_in_the_new_table_too():
    model = model_from(ORIGINAL, blanks="drop", choices={"x": {"missing_codes": (-9.0,)}})

    assert applied_to(model, rows_of(x=[1, -9, 2], y=[0, 0, 0])).rows.tolist() == [0, 2]


def test_a_table_in_which_every_row_would_be_left_out_is_refused():
    model = model_from(ORIGINAL, blanks="drop")

    with pytest.raises(UserError, match="Every row has a blank, and these clusters leave such rows out"):
        applied_to(model, rows_of(x=[1, None, 2], y=[None, 0, None]))


def test_what_was_noticed_in_reading_the_table_comes_first():
    rows = [*rows_of(Name=list("abcde"), x=[1, 2, 3, 100, 102], y=[1, 1, 1, 1, 1]), ["Total", 208, 5]]

    applied = applied_to(model_from(ORIGINAL), rows)

    assert notices_with("otal", applied.table.notices)
    assert applied.notices[: len(applied.table.notices)] == list(applied.table.notices)

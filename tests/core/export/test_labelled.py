"""The columns that are added to a table, and sorting by any column."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from support.models import applied_to, explanation_of, model_from, named, rows_of
from support.tables import blobs, distances, numbers, table_of

from core.base.tasks import finish
from core.export.sorting import sorted_rows
from core.jobs.applying import labelled_rows

POINTS, _ = blobs([60, 40, 20], apart=3)
#: Half of the last decimal that is written, and a little for single precision.
ROUNDING = 0.00051


def cells_of(labelled):
    return {column.name: column.cells.to_pylist() for column in labelled.columns(slice(None))}


def memberships_of(labelled):
    cells = cells_of(labelled)
    return np.array([cells[f"Membership {number}"] for number in (1, 2, 3)], float).T


def test_each_row_gets_its_cluster_from_one_with_its_name_and_confidence():
    # The centres are 10 and 110, so the row at 20 has the confidence 1 - 10 / 90.
    explanation = named(explanation_of(rows_of(x=[100, 0, 10, 120, 20])), "Low", "High")

    assert cells_of(explanation.labelled) == {
        "x": ["100", "0", "10", "120", "20"],
        "Cluster": ["2", "1", "1", "2", "1"],
        "Cluster name": ["High", "Low", "Low", "High", "Low"],
        "Confidence": ["0.889", "0.909", "1.000", "0.909", "0.889"],
    }


def test_confidence_and_borderline_rows_go_by_the_two_nearest_centres():
    explanation = explanation_of(numbers(POINTS), k=3)

    labelled = explanation.labelled

    to_centres = np.sqrt(distances(POINTS, explanation.result.fit.centres))
    nearest, second, _ = np.sort(to_centres, axis=1).T
    confidence = 1 - nearest / second
    assert labelled.labels.tolist() == to_centres.argmin(axis=1).tolist()
    np.testing.assert_allclose(np.array(cells_of(labelled)["Confidence"], float), confidence, atol=ROUNDING)
    assert labelled.borderline.any()
    assert labelled.borderline.tolist() == (confidence < 0.1).tolist()


def test_fuzzy_memberships_fall_with_the_squared_distance():
    explanation = explanation_of(numbers(POINTS), k=3, method="fuzzy")

    closeness = 1 / distances(POINTS, explanation.result.fit.centres)

    expected = closeness / closeness.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(memberships_of(explanation.labelled), expected, atol=ROUNDING)


def test_a_mixture_s_memberships_are_the_probabilities_of_its_clusters():
    explanation = explanation_of(numbers(POINTS), k=3, method="mixture")

    mixture = explanation.model.assigner
    parts = zip(mixture.components.shares, mixture.centres, mixture.covariances, strict=True)
    densities = np.array([share * multivariate_normal(mean, shape).pdf(POINTS) for share, mean, shape in parts]).T

    expected = densities[:, np.argsort(mixture.clusters)] / densities.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(memberships_of(explanation.labelled), expected, atol=ROUNDING)


def test_a_soft_method_s_confidence_is_the_membership_of_the_row_s_own_cluster():
    labelled = explanation_of(numbers(POINTS), k=3, method="mixture").labelled

    memberships = memberships_of(labelled)

    assert labelled.header[2:] == ["Cluster", "Cluster name", "Confidence", *(f"Membership {n}" for n in (1, 2, 3))]
    assert labelled.labels.tolist() == memberships.argmax(axis=1).tolist()
    assert [float(cell) for cell in cells_of(labelled)["Confidence"]] == memberships.max(axis=1).tolist()


@pytest.fixture(scope="module")
def with_rows_left_out():
    rows = rows_of(a=[1, None, 8, 9, 99], b=[2, 3, 9, 8, 99])
    return named(explanation_of(rows, blanks="drop", excluded=(4,), method="fuzzy"), "Zebras", "Ants").labelled


def test_a_row_that_was_left_out_stays_with_its_reason(with_rows_left_out):
    cells = cells_of(with_rows_left_out)

    assert with_rows_left_out.header[-1] == "Not clustered because"
    assert cells["Not clustered because"] == ["", "It has a blank", "", "", "It was left out by choice"]
    assert cells["Cluster"] == ["2", "", "1", "1", ""]


def test_a_row_that_was_left_out_has_nothing_in_our_other_columns(with_rows_left_out):
    *others, _ = with_rows_left_out.added

    assert [column.text(1) for column in others] == ["", "", "", "", ""]
    assert [column.text(0) for column in others[:2]] == ["2", "Ants"]
    assert np.isnan(with_rows_left_out.confidence.column(slice(1, 2)).values).all()
    assert not with_rows_left_out.borderline[1]


def test_rows_that_are_taken_bring_all_their_cells_in_the_order_asked_for(with_rows_left_out):
    rows = [4, 0, 2]

    taken = with_rows_left_out.take(np.array(rows))

    assert cells_of(taken) == {
        name: [cells[row] for row in rows] for name, cells in cells_of(with_rows_left_out).items()
    }
    assert taken.table.named["a"].values.tolist() == [99, 1, 8]


def test_rows_that_are_taken_stay_borderline():
    labelled = explanation_of(numbers(POINTS), k=3).labelled

    taken = labelled.take(np.flatnonzero(labelled.borderline))

    assert taken.borderline.tolist() == [True] * labelled.borderline.sum()


def test_a_table_that_a_model_labelled_gives_the_reason_too():
    model = model_from(rows_of(x=[0, 1, 2, 9, 10]), blanks="drop")

    cells = cells_of(labelled_rows(applied_to(model, rows_of(x=[9, None, 1], other=list("abc")))))

    assert cells["Cluster"] == ["2", "", "1"]
    assert cells["Not clustered because"] == ["", "It has a blank", ""]


def test_our_columns_give_way_to_the_source_s_of_the_same_name():
    rows = rows_of(x=[0, 1, 9], Cluster=list("abc"), Confidence=list("def"))

    labelled = explanation_of(rows, use=["x"]).labelled

    assert labelled.header == ["x", "Cluster", "Confidence", "Cluster (2)", "Cluster name", "Confidence (2)"]


def test_a_decimal_comma_reaches_our_numbers_but_not_the_names():
    labelled = named(explanation_of(rows_of(x=[0, 0, 9])), "No. 1").labelled

    first_row = [column.cells[0].as_py() for column in labelled.columns(slice(1), decimal=",")]

    assert first_row == ["0", "1", "No. 1", "1,000"]


def order_by(column, rows, descending=False):
    return finish(sorted_rows(column, np.array(rows), descending)).tolist()


@pytest.mark.parametrize(
    ("cells", "ascending", "descending"),
    [
        ([10, None, 9, -1], [3, 2, 0, 1], [0, 2, 3, 1]),
        (["pear", "apple", "plum", "fig"], [1, 3, 0, 2], [2, 0, 3, 1]),
        (["31.01.2024", None, "01.02.2024", "15.12.2023"], [3, 0, 2, 1], [2, 0, 3, 1]),
        (["03/01/2024", "01/02/2024", "02/03/2023", "04/04/2022"], [1, 2, 0, 3], [3, 0, 2, 1]),
    ],
    ids=["numbers", "words", "dates", "dates that could be read two ways"],
)
def test_rows_are_sorted_by_value_with_the_missing_last(cells, ascending, descending):
    column = table_of(rows_of(x=cells, other=[1.5, 2.5, 3.5, 4.5])).named["x"]

    assert order_by(column, range(4)) == ascending
    assert order_by(column, range(4), descending=True) == descending


def test_only_the_rows_that_are_given_are_sorted():
    column = table_of(rows_of(x=[5, 4, 3, 2, 1])).named["x"]

    assert order_by(column, [0, 2, 3]) == [3, 2, 0]


def test_cluster_names_sort_by_number_with_rows_that_were_left_out_last(with_rows_left_out):
    column = with_rows_left_out.cluster_name

    assert order_by(column, range(5)) == [2, 3, 0, 1, 4]
    assert order_by(column, range(5), descending=True) == [0, 2, 3, 1, 4]

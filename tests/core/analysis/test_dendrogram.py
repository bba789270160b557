"""What is drawn of Ward's tree."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from support.engine import cloud, column
from support.tables import inspection_of, numbers, result_of

from core.analysis.dendrogram import TreeTop
from core.analysis.row_names import RowNames


@pytest.fixture(scope="module")
def result():
    return result_of(inspection_of(numbers(cloud(200, 2))), method="ward", k=4)


def rows_by_cluster(dendrogram):
    return np.bincount([tip.cluster for tip in dendrogram.tips], [tip.rows for tip in dendrogram.tips]).tolist()


def test_the_tips_add_up_to_the_result_s_clusters(result):
    dendrogram = TreeTop(result).dendrogram()

    assert len(dendrogram.tips) == 30
    assert rows_by_cluster(dendrogram) == result.sizes.tolist()
    assert [merge.cluster is None for merge in dendrogram.merges] == [True] * 3 + [False] * 26


@pytest.mark.parametrize("k", [1, 2, 9, 30])
def test_another_cut_is_scipy_s_at_its_height_and_is_numbered_from_the_largest(result, k):
    top = TreeTop(result)

    dendrogram = top.dendrogram(k)

    theirs = fcluster(linkage(result.points, method="ward"), dendrogram.cut_height, "distance")
    assert rows_by_cluster(dendrogram) == sorted(np.bincount(theirs)[1:], reverse=True)
    assert top.k_at(dendrogram.cut_height) == k


def test_a_tip_that_the_cut_divides_is_in_no_cluster(result):
    dendrogram = TreeTop(result, tips=5).dendrogram(6)

    assert [tip.cluster for tip in dendrogram.tips].count(None) == 1


def test_no_branch_of_too_few_rows_is_parted_off(result):
    tips = TreeTop(result, tips=200, fewest_rows=3).dendrogram().tips

    assert min(tip.rows for tip in tips) == 3
    assert sum(tip.rows for tip in tips) == 200


def test_no_cut_parts_rows_that_are_the_same():
    result = result_of(inspection_of(numbers(column(0.5, 0.5, 1.5, 9.5))), method="ward", k=2)

    assert TreeTop(result).k_at(0.0) == 3


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ({"Code": ["A1", "B2", "C3"], "Town": ["Ash", "Elm", "Oak"]}, ["Ash", "Elm", "Oak"]),
        ({"Code": ["A1", "B2", "C3"], "Coast": ["East", "East", "West"]}, ["A1", "B2", "C3"]),
        ({"Customer ID": [701, 702, 703]}, ["701", "702", "703"]),
        ({"Coast": ["East", "East", "West"]}, ["Row 1", "Row 2", "Row 3"]),
        ({"Remark": [letter * 80 for letter in "abc"]}, ["Row 1", "Row 2", "Row 3"]),
    ],
)
def test_a_row_is_called_by_its_name_or_else_its_code_or_else_its_number(columns, names):
    columns = {**columns, "Rain": [1.5, 2.25, 7.5]}
    inspection = inspection_of([list(columns), *zip(*columns.values(), strict=True)])

    row_names = RowNames(inspection.table, inspection.recipe)

    assert [row_names[row] for row in range(3)] == names

"""What a workbook hides is not clustered on without a word."""

from dataclasses import replace

import numpy as np
import pytest
from support.columns import notice_saying
from support.tables import result_of, table_with

from core.base.errors import UserError
from core.base.tasks import finish
from core.prepare.inspection import inspect_table

NUMBERS = np.random.default_rng(0).normal(50, 5, (3, 20)).round(2).tolist()


def hiding(columns=(), rows=()):
    table = table_with(a=NUMBERS[0], b=NUMBERS[1], c=NUMBERS[2], label=["x", "y"] * 10)
    marked = tuple(replace(column, hidden=column.name in columns) for column in table.columns)
    return finish(inspect_table(replace(table, columns=marked, hidden_rows=tuple(rows))))


def notice_of(inspection, recipe=None):
    return notice_saying("hidden", inspection.notices(recipe or inspection.recipe))


def test_a_hidden_column_is_ignored_with_that_reason():
    inspection = hiding(columns=["b"])

    assert inspection.recipe.names("ignore") == ["b"]
    assert str(inspection.reason(inspection.recipe, "b")) == "Hidden in the workbook"


def test_a_hidden_column_is_not_taken_for_the_true_labels():
    assert hiding().recipe.truth == "label"
    assert hiding(columns=["label"]).recipe.truth is None


def test_a_table_without_hidden_rows_gets_no_notice():
    assert notice_of(hiding()) is None


def test_hidden_rows_are_clustered_and_a_notice_says_so():
    inspection = hiding(rows=[2, 5])

    notice = notice_of(inspection)

    assert str(notice) == "2 rows are hidden or filtered out in the workbook, and are clustered with the rest."
    assert notice.rows == (2, 5)
    assert result_of(inspection, k=2).sizes.sum() == 20


def test_one_click_leaves_them_out_and_another_brings_them_back():
    inspection = hiding(rows=[2, 5])

    without = notice_of(inspection).fix.apply(inspection.recipe)
    notice = notice_of(inspection, without)

    assert np.flatnonzero(result_of(inspection, without, k=2).labels < 0).tolist() == [2, 5]
    assert str(notice) == "2 rows that are hidden in the workbook are left out."
    assert notice.fix.apply(without) == inspection.recipe


def test_leaving_out_every_row_is_refused():
    with pytest.raises(UserError, match="Every row is hidden or left out"):
        result_of(hiding(rows=range(20)), k=2, hidden_rows="drop")

"""The query finds the table's columns, and gives them back with the cluster."""

from dataclasses import replace

import pytest
from support.databases import QueryFailed
from support.models import explanation_of, model_from, rows_of
from support.querying import labels_in, labels_of, result_in

from core.export.sql import as_sql
from core.model.notations import Notations, guessed_positions

ROWS = [[1, 50, 7, 0], [2, 51, 8, 0], [3, 52, 9, 1], [90, 5, 1, 1], [91, 6, 2, 0], [92, 7, 3, 1]]
LABELS = [0, 0, 0, 1, 1, 1]


def test_names_that_clash_with_ours_or_need_quotes_come_back_as_they_were(database):
    names = ['a "b"', "it's; DROP TABLE t; --", "rime_x1", "收入`{0}\\", "CLUSTER", "RIME_VALUE1", "rime_stage1", "a.b"]
    rows = [[*map(str, row * 2)] for row in ROWS]
    explanation = explanation_of([names, *rows])
    model = explanation.model.renamed(0, "x'); DROP TABLE t; -- {name} \\ 北京😀")

    header, *labelled = result_in(database, model, [names, *rows])

    assert header == [*names, "Cluster (2)", "Cluster name"]
    assert [row[:8] for row in labelled] == rows
    assert [row[8:] for row in labelled] == [
        [str(label + 1), model.names[label]] for label in explanation.result.labels
    ]


@pytest.mark.parametrize("name", ["Spend\n(EUR)", "True", "order"])
def test_a_name_with_a_line_break_or_that_is_a_keyword_is_found(database, name):
    rows = [[name, "b", "c", "d"], *ROWS]
    explanation = explanation_of(rows)

    # MariaDB's client prints the line break as it is, which makes the header two lines.
    header, *labelled = result_in(database, explanation.model, rows)[-1 - len(ROWS) :]

    assert labels_of([header, *labelled]) == explanation.result.labels.tolist()


@pytest.mark.parametrize(
    ("names", "ours"),
    [
        (["a", "a", "b", "a"], ["a", "a (2)", "b", "a (3)"]),
        (["", "a", "b", "c"], ["Column 1", "a", "b", "c"]),
        (["a", " b", "c ", "d"], ["a", "b", "c", "d"]),
        (["a", "A", "b", "c"], ["a", "A (2)", "b", "c"]),
    ],
    ids=["repeated", "blank", "padded", "case"],
)
def test_columns_that_each_importer_renames_its_own_way_are_found(database, names, ours):
    explanation = explanation_of([names, *ROWS])

    result = result_in(database, explanation.model, [names, *ROWS])

    assert result[0] == [*ours, "Cluster", "Cluster name"]
    assert labels_of(result) == explanation.result.labels.tolist()


def test_an_empty_column_that_we_dropped_does_not_shift_the_others(database):
    rows = [["a", "", "a", "b", "c", ""], *([row[0], "", *row[1:], ""] for row in ROWS)]
    explanation = explanation_of(rows)

    assert labels_in(database, explanation.model, rows) == explanation.result.labels.tolist()


def test_long_names_that_a_database_would_cut_alike_are_told_apart(database):
    question = "How much do you agree with each of the following statements about the shop? "
    rows = [[question + letter for letter in "abcd"], *ROWS]
    explanation = explanation_of(rows)

    assert labels_in(database, explanation.model, rows) == explanation.result.labels.tolist()


def test_other_columns_are_found_by_name_in_any_order(database):
    explanation = explanation_of([["a", "b", "c", "d"], *ROWS])
    shuffled = [["extra", "d", "c", "b", "a"], *([5, *row[::-1]] for row in ROWS)]

    result = result_in(database, explanation.model, shuffled)

    assert result[0] == ["a", "b", "c", "d", "Cluster", "Cluster name"]
    assert labels_of(result) == explanation.result.labels.tolist()


def test_the_query_says_when_it_takes_columns_by_position():
    by_position = model_from([["a", "a", "b", "c"], *ROWS])
    by_name = model_from([["a", "a (2)", "b", "c"], *ROWS])

    assert as_sql(by_position, "t").startswith("-- A database would change some of the file’s column names")
    assert as_sql(by_name, "t").startswith("WITH")


def test_a_model_without_notations_knows_the_reader_s_names_when_it_sees_them(start):
    rows = [["", "a", "a", "c"], *ROWS]
    explanation = explanation_of(rows)
    old = replace(
        explanation.model, notations=Notations(positions=guessed_positions(explanation.model.recipe.column_order))
    )

    assert labels_in(start("duckdb"), old, rows) == explanation.result.labels.tolist()
    assert guessed_positions(["Column 2", "a (2)"]) == ()


def test_sqlite_refuses_a_table_that_lacks_a_column(start):
    model = model_from(rows_of(x=[0, 1, 9]))

    with pytest.raises(QueryFailed, match="no such column"):
        result_in(start("sqlite"), model, rows_of(y=[0, 1, 9]))


@pytest.mark.parametrize(
    ("table", "written"), [("sales.new orders", '"sales"."new orders"'), ("a.b.c.d", '"a"."b"."c"."d"')]
)
def test_dots_part_a_schema_from_its_table(table, written):
    assert f"FROM {written}\n" in as_sql(model_from(rows_of(x=[0, 1, 9])), table)

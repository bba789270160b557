"""Files go below one another by their columns' names, and whatever does not fit is said."""

import numpy as np
import pytest
from support.reading import refusal, rows_of, sentences, values_of
from support.stacks import cells_of, files_in, read_all, stack_of
from support.tables import as_csv, read, table_of
from support.workbooks import cells_of_rows, workbook, write_xlsx

from core.base import limits
from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.steps.stacking import stack, stack_text

JANUARY = "Customer,Sales\nAnn,10\nBob,20\n"
FEBRUARY = "Customer,Sales\nCy,30\n"


def test_columns_match_in_any_order_case_and_spacing(tmp_path):
    table = stack_of(tmp_path, jan="Customer ID,Sales\nAnn,10\nBob,20\n", feb="SALES , customer  id\n30,Cy\n")

    assert list(table.named) == ["Customer ID", "Sales", "Source"]
    assert rows_of(table) == [["Ann", "10", "jan.csv"], ["Bob", "20", "jan.csv"], ["Cy", "30", "feb.csv"]]
    assert table.named["Source"].meaning.purpose == "source"
    assert table.notices == ()


def test_the_source_lists_the_parts_and_all_their_files(tmp_path):
    paths = files_in(tmp_path, jan=JANUARY, feb=FEBRUARY)

    source = read_all(paths).source

    assert source.name == "jan, feb"
    assert [(part.name, part.rows) for part in source.parts] == [("jan.csv", 2), ("feb.csv", 1)]
    assert source.paths == tuple(paths)
    assert source.options.separator == ","


def test_two_columns_of_one_file_that_differ_only_in_case_stay_apart(tmp_path):
    table = stack_of(tmp_path, a="x,X\n1,2\n", b="X,x\n4,3\n", c="X,y\n6,7\n")

    assert values_of(table.named["x"]) == [1, 3, None]
    assert values_of(table.named["X"]) == [2, 4, 6]


def test_the_added_column_takes_a_name_that_no_column_has(tmp_path):
    table = stack_of(tmp_path, a="source,n\nweb,1\n", b="source,n\nshop,2\n")

    assert list(table.named) == ["source", "n", "Source (2)"]
    assert cells_of(table, "source") == ["web", "shop"]


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    paths = []
    for sales, folder in enumerate(["2023/north", "2024/north", "2024/south"]):
        (tmp_path / folder).mkdir(parents=True)
        paths += files_in(tmp_path / folder, sales=f"Customer,Sales\nAnn,{sales}\n")

    names = cells_of(read_all(paths), "Source")

    assert names == ["2023/north/sales.csv", "2024/north/sales.csv", "south/sales.csv"]


def test_tables_without_files_are_numbered():
    table = finish(stack([table_of(JANUARY), table_of(FEBRUARY)]))

    assert table.named["Source"].categories.levels == ("Pasted table", "Pasted table (2)")
    assert table.source.paths == ()


def test_a_column_that_a_file_lacks_is_blank_there_and_reported(tmp_path):
    table = stack_of(tmp_path, jan=JANUARY, feb="Customer,Sales,Tip,Till\nCy,30,2,east\n", mar="Customer,Sales\nDi,4\n")

    assert values_of(table.named["Tip"]) == [None, None, 2, None]
    assert cells_of(table, "Till") == ["", "", "east", ""]
    assert sentences(table) == [
        "The columns “Tip”, “Till” are missing from “jan.csv”, “mar.csv”, and are blank for those rows."
    ]
    assert table.notices[0].warning


@pytest.mark.parametrize(
    ("name", "other", "is_near"),
    [
        ("Quantity", "Quanity", True),
        ("Customer ID", "customer_id", True),
        ("Sales", "Sales (EUR)", True),
        ("Quantité", "Quantite", True),
        ("金额", "销售金额", True),
        ("Week 11", "Week 12", False),
        ("Quantity", "Region", False),
    ],
)
def test_names_that_nearly_match_are_pointed_out_but_not_joined(tmp_path, name, other, is_near):
    table = stack_of(tmp_path, a=f"n,{name}\n1,5\n", b=f"n,{other}\n2,6\n")

    hint = f"“{name}” in “a.csv” and “{other}” in “b.csv” may be the same column."
    assert any(sentence.startswith(hint) for sentence in sentences(table)) == is_near
    assert values_of(table.named[name]) == [5, None]


def test_a_file_with_nothing_in_common_is_refused(tmp_path):
    message = refusal(stack_of, tmp_path, weather="Town,Rain\nOslo,3\n", jan=JANUARY, feb=FEBRUARY)

    assert message == (
        "“weather.csv” has no column in common with “jan.csv”, “feb.csv”, so they cannot be stacked. "
        "Its columns are “Town”, “Rain”."
    )


def test_a_file_with_only_a_header_is_passed_over_and_named(tmp_path):
    table = stack_of(tmp_path, dec="Customer,Sales\n", jan=JANUARY, feb=[["Customer", "Sales"]])

    assert values_of(table.named["Sales"]) == [10, 20]
    assert [part.rows for part in table.source.parts] == [0, 2, 0]
    assert len(table.source.paths) == 3
    assert sentences(table) == ["“dec.csv”, “feb.xlsx” have no rows."]


def test_files_that_all_have_only_a_header_are_refused(tmp_path):
    assert "no data rows" in refusal(stack_of, tmp_path, a="x,y\n", b="x,y\n")


def test_a_file_that_is_given_twice_or_copied_counts_once(tmp_path):
    january, february, copy = files_in(tmp_path, jan=JANUARY, feb=FEBRUARY, copy="Sales;Customer\n10;Ann\n20;Bob\n")

    table = read_all([january, february, january, copy])

    assert values_of(table.named["Sales"]) == [10, 20, 30]
    assert sentences(table) == [
        "Left out “jan.csv (2)”, which holds just the same as “jan.csv”.",
        "Left out “copy.csv”, which holds just the same as “jan.csv”.",
    ]
    assert copy in table.source.paths


def test_a_file_s_notices_name_it_and_point_to_the_stack_s_rows(tmp_path):
    table = stack_of(tmp_path, jan=JANUARY, feb="Customer,Sales\nCy,30\nDi,oops\nEd,50\n")

    [notice] = table.notices
    assert str(notice) == "“feb.csv”: “Sales” has 1 cell that is not a number and counts as blank: “oops” in line 3."
    assert notice.rows == (3,)
    assert notice.warning


def test_a_notice_that_several_files_have_is_given_once(tmp_path):
    table = stack_of(tmp_path, a="x,y\n1,2\n,\n3,4\n", b="x,y\n5,6\n,\n7,8\n")

    assert sentences(table) == ["“a.csv”, “b.csv”: Skipped 1 empty row."]


def test_hidden_rows_move_with_their_file(tmp_path):
    [first] = files_in(tmp_path, jan=JANUARY)
    rows = [["Customer", "Sales"], ["Cy", 30], ["Di", 40]]
    second = write_xlsx(tmp_path / "feb.xlsx", cells_of_rows(rows), hidden_rows=[2], hidden_columns=[1])

    table = read_all([first, second])

    assert table.hidden_rows == (3,)
    assert not table.named["Sales"].hidden


def test_no_cell_is_copied(tmp_path):
    tables = [read(path) for path in files_in(tmp_path, jan=JANUARY, feb=FEBRUARY)]

    def addresses(table):
        return [chunk.buffers()[2].address for chunk in table.named["Customer"].cells.chunks if len(chunk)]

    assert addresses(finish(stack(tables))) == addresses(tables[0]) + addresses(tables[1])


@pytest.mark.parametrize(("limit", "most"), [("MOST_ROWS", 2), ("MOST_COLUMNS", 2), ("MOST_BYTES", len(JANUARY))])
def test_the_limits_hold_for_the_sum(tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)

    assert "limit" in refusal(stack_of, tmp_path, jan=JANUARY, feb=FEBRUARY)


def test_the_order_of_the_files_changes_no_label_even_where_their_columns_come_in_other_orders(tmp_path):
    # Noise has many equally good clusterings, so any difference in the matrix would show.
    noise = np.random.default_rng(0).normal(size=(2, 150, 4)).round(3)
    paths = files_in(tmp_path, a=as_csv([list("wxyz"), *noise[0]]), b=as_csv([list("zxwy"), *noise[1]]))

    def labels(ordered_paths):
        inspection = finish(inspect_table(read_all(ordered_paths)))
        recipe = inspection.recipe.with_method("kmeans").with_settings(k=9)
        return finish(find_clusters(inspection.table, recipe)).labelled.added[0].codes

    assert np.roll(labels(paths[::-1]), 150).tolist() == labels(paths).tolist()


def test_the_columns_come_in_the_order_that_most_files_have(tmp_path):
    table = stack_of(tmp_path, a="y,x,tip\n1,2,3\n", b="x,new,y\n4,5,6\n", c="x,new,y\n7,8,9\n")

    assert list(table.named) == ["x", "new", "y", "tip", "Source"]


def test_a_stack_s_line_counts_its_files_or_its_sheets(tmp_path):
    workbook(Jan=[["x", "y"], [1, 2]], Feb=[["x", "y"], [3, 4]]).save(tmp_path / "book.xlsx")

    sheets = read_all([tmp_path / "book.xlsx"], all_sheets=True)
    files = stack_of(tmp_path, jan=JANUARY, feb=FEBRUARY)

    assert [str(stack_text(table.source)) for table in (sheets, files)] == ["Stack 2 sheets", "Stack 2 files"]

"""Cells merged downwards fill their rows, and cells merged across head their columns, in every format."""

import datetime

import openpyxl
import pytest
from support.reading import rows_of, sentences, values_of
from support.tables import DATA, read
from support.workbooks import cells_of_rows, write_ods, write_xlsb

ROWS = [
    ["Region", "Shop", "Sales"],
    ["North", "a", 1],
    [None, "b", 2],
    [None, "c", 4],
    ["South", "d", 9],
    [None, "e", 3],
]
FILLED = "Cells that are merged downwards count in each of their rows: Region."


@pytest.fixture
def read_merged(tmp_path):
    def save_and_read(rows, *ranges):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cells in ranges:
            book.active.merge_cells(cells)
        book.save(tmp_path / "book.xlsx")
        return read(tmp_path / "book.xlsx")

    return save_and_read


def regions(table):
    return table.named["Region"].cells.to_pylist()


def test_a_merged_cell_fills_its_rows_and_no_others(read_merged):
    table = read_merged(ROWS, "A2:A4")

    assert regions(table) == ["North", "North", "North", "South", ""]
    assert sentences(table) == [FILLED]


def test_blanks_that_are_not_merged_stay_blank(read_merged):
    table = read_merged(ROWS)

    assert regions(table) == ["North", "", "", "South", ""]
    assert sentences(table) == []


def test_xlsb_has_merged_cells(tmp_path):
    cells = {place: cell for place, cell in cells_of_rows(ROWS).items() if cell[0] is not None}

    table = read(write_xlsb(tmp_path / "book.xlsb", cells, merges=[(1, 3, 0, 0), (4, 5, 0, 0)]))

    assert regions(table) == ["North", "North", "North", "South", "South"]


def test_xls_has_merged_cells():
    assert regions(read(DATA / "wild" / "merged_downwards.xls")) == ["North", "North", "North", "South", "South"]


def test_ods_has_merged_cells(tmp_path):
    def cell(text, span=""):
        return f'<table:table-cell office:value-type="string" {span}><text:p>{text}</text:p></table:table-cell>'

    rows = [
        cell("Region") + cell("Sales"),
        cell("North", 'table:number-rows-spanned="2"') + cell(1),
        "<table:covered-table-cell/>" + cell(2),
        "<table:table-cell/>" + cell(4),
    ]
    xml = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)

    assert regions(read(write_ods(tmp_path / "book.ods", Data=xml))) == ["North", "North", ""]


def test_a_filled_cell_has_the_type_and_format_that_an_export_needs(read_merged):
    day = datetime.date(2024, 1, 31)

    column = read_merged([["Day", "x"], [day, 1], [None, 2]], "A2:A3").named["Day"]

    assert column.stored.tolist() == [True, True]
    assert column.sheet_cells.serials.tolist() == [45322, 45322]
    assert len(set(column.sheet_cells.format_of_row)) == 1


def test_a_total_counts_a_merged_amount_once(read_merged):
    table = read_merged([["Shop", "Rent"], ["a", 10], ["b", None], ["c", 5], ["Total", 15]], "B2:B3")

    assert values_of(table.named["Rent"]) == [10, 10, 5]


def test_a_record_that_is_two_rows_high_is_one_row(read_merged):
    table = read_merged([["Shop", "x"], ["a", 1], [], ["b", 2], ["c", 4]], "A2:A3", "B2:B3")

    assert rows_of(table) == [["a", "1"], ["b", "2"], ["c", "4"]]


def test_a_merged_cell_may_start_in_a_row_that_is_skipped(read_merged):
    rows = [ROWS[0], ["North", "Total", 7], [None, "a", 1], *ROWS[2:4]]

    assert regions(read_merged(rows, "A2:A5")) == ["North"] * 3


def test_a_table_far_from_the_corner_is_filled_in_the_right_place(read_merged):
    rows = [*[[]] * 3_000, *([None] * 40 + row for row in ROWS)]

    assert regions(read_merged(rows, "AO3005:AO3006")) == ["North", "", "", "South", "South"]


def test_a_heading_covers_only_the_columns_across_which_it_is_merged(read_merged):
    rows = [["Shop", "Sales"], [None, "Online", "Till", "Staff"], ["a", 1, 2, 3], ["b", 5, 4, 9]]

    table = read_merged(rows, "A1:A2", "B1:C1")

    assert list(table.named) == ["Shop", "Sales Online", "Sales Till", "Staff"]
    assert table.rows == 2

"""Workbooks in which numbers look as they did, and text is never a formula."""

import datetime

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from support.exporting import export, first_sheet
from support.models import explanation_of, named, rows_of
from support.tables import DATA, write_csv

from core import UserError
from core.base.tasks import finish
from core.export import xlsx
from core.export.labelled_files import write_labelled
from core.export.xlsx_cells import typed_cells
from core.table.table import Column


def sheet_for(rows, folder):
    export(write_csv(folder / "in.csv", rows), folder / "out.xlsx")
    return first_sheet(folder / "out.xlsx")


def number_cell(text, value=1.0, decimal="."):
    (cell,) = typed_cells(Column("x", "number", pa.chunked_array([[text]]), np.array([value]), decimal=decimal))
    return cell


def cell_from_a_sheet(text, stored=True):
    (cell,) = typed_cells(Column("x", "text", pa.chunked_array([[text]]), stored=np.array([stored])))
    return cell


@pytest.mark.parametrize(
    ("text", "decimal", "code"),
    [
        ("42", ".", "General"),
        ("-42", ".", "General"),
        ("1.5e3", ".", "General"),
        ("12345678901", ".", "General"),
        ("123456789012", ".", "0"),
        ("3.50", ".", "0.00"),
        ("3,50", ",", "0.00"),
        ("1,234", ".", "#,##0"),
        ("1.234,5", ",", "#,##0.0"),
        ("1 234,5", ",", "#,##0.0"),
        ("1'234.5", ".", "#,##0.0"),
        ("15.8%", ".", "0.0%"),
        ("-$1,250.40", ".", '"$"#,##0.00'),
        ("12,50 €", ",", '0.00" €"'),
        ("(1,250)", ".", "#,##0;(#,##0)"),
        ("0.1234567890123456", ".", "0.0000000000000000"),
    ],
)
def test_a_number_gets_the_format_in_which_it_was_written(text, decimal, code):
    assert number_cell(text, decimal=decimal) == (1.0, code)


@pytest.mark.parametrize(("text", "value"), [("0.12345678901234567", 0.1), ("n/a", np.nan)])
def test_too_many_digits_or_no_number_stay_text(text, value):
    assert number_cell(text, value) == (text, "General")


@pytest.mark.parametrize(
    ("text", "value", "code"),
    [
        ("TRUE", True, "General"),
        ("FALSE", False, "General"),
        ("12345678.125", 12345678.125, "General"),
        ("12345678901", 12345678901.0, "General"),
        ("123456789012", 123456789012.0, "0"),
        ("08:30:00", datetime.time(8, 30), "hh:mm:ss"),
        ("1901-01-31", datetime.datetime(1901, 1, 31), "yyyy-mm-dd"),
        ("2024-01-31 08:30:00", datetime.datetime(2024, 1, 31, 8, 30), "yyyy-mm-dd hh:mm:ss"),
        ("1900-01-31", "1900-01-31", "General"),
        ("2024-01-31 08:30:00+01:00", "2024-01-31 08:30:00+01:00", "General"),
    ],
)
def test_what_a_sheet_stored_keeps_its_type_where_a_sheet_can_hold_it(text, value, code):
    cell = cell_from_a_sheet(text)

    assert cell == (value, code)
    assert type(cell[0]) is type(value)


def test_what_a_sheet_held_as_text_stays_text():
    assert cell_from_a_sheet("12", stored=False) == ("12", "General")


def test_percentages_and_accounts_reach_the_file_as_formatted_numbers(tmp_path):
    export(DATA / "import" / "currency_percent_accounting.csv", tmp_path / "out.xlsx")

    row = first_sheet(tmp_path / "out.xlsx")[4]

    assert [(cell.value, cell.number_format) for cell in row[2:4]] == [
        (0.158, "0.0%"),
        (-1250.4, '"$"#,##0.00;("$"#,##0.00)'),
    ]


def test_a_workbook_s_values_come_back_with_their_types(tmp_path):
    source = DATA / "import" / "numbers_as_text.xlsx"

    export(source, tmp_path / "out.xlsx")

    back = list(first_sheet(tmp_path / "out.xlsx").values)
    assert [row[:5] for row in back] == list(first_sheet(source).values)
    assert isinstance(back[1][2], datetime.datetime)


def test_truth_values_and_dates_reach_the_file_as_such(tmp_path):
    book = openpyxl.Workbook()
    days = [datetime.datetime(2024, 1, day) for day in (29, 30, 31)]
    for row in rows_of(x=[1.5, 2.5, 4.5], Member=[True, False, True], Joined=days):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")

    export(tmp_path / "in.xlsx", tmp_path / "out.xlsx")

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert sheet["B3"].value is False
    assert sheet["C3"].value == days[1]
    assert sheet["C3"].number_format == "yyyy-mm-dd"


def test_our_columns_are_numbers_and_a_row_that_was_left_out_has_empty_cells(tmp_path):
    explanation = named(explanation_of(rows_of(x=[100, 0, 10, 120, 20, 999]), excluded=(5,)), "Low", "High")

    finish(write_labelled(explanation.labelled, tmp_path / "out.xlsx"))

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert [cell.value for cell in sheet[2]] == [100, 2, "High", 0.889, None]
    assert sheet["D2"].number_format == "0.000"
    assert [cell.value for cell in sheet[7]] == [999, None, None, None, "It is an outlier"]


def test_text_is_never_a_formula_a_link_or_markup(tmp_path):
    texts = ["=1+1", "@SUM(A1)", "+49 30", "-A1", " =x", "<r><t>x</t></r>", "{=1}", "http://example.org", "-5", "007"]

    sheet = sheet_for(rows_of(**{"=name": texts, "x": [row * row for row in range(len(texts))]}), tmp_path)

    assert [cell.value for cell in sheet["A"]] == ["=name", *texts]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert {cell.hyperlink for cell in sheet["A"]} == {None}


def test_the_header_is_bold_stays_in_view_and_filters_every_row(tmp_path):
    sheet = sheet_for(rows_of(x=[1.5, 2.5, 4.5], note=["a" * 10, "b", "c" * 99]), tmp_path)

    assert sheet.title == "Rows"
    assert [cell.font.bold for cell in sheet["B"]] == [True, False, False, False]
    assert sheet.freeze_panes == "A2"
    assert sheet.auto_filter.ref == "A1:E4"
    assert [int(sheet.column_dimensions[letter].width) for letter in "AB"] == [6, 45]


def test_a_table_of_many_chunks_comes_out_complete_and_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "CHUNK_CELLS", 10)
    values = [row + 0.5 for row in range(20)]

    sheet = sheet_for(rows_of(x=values), tmp_path)

    assert [cell.value for cell in sheet["A"]] == ["x", *values]


def test_the_longest_text_that_a_cell_holds_is_written(tmp_path):
    sheet = sheet_for(rows_of(x=[1.5, 2.5, 4.5], note=["a", "b" * 32_767, "c"]), tmp_path)

    assert len(sheet["B3"].value) == 32_767


def test_a_longer_text_is_refused_rather_than_cut(tmp_path):
    with pytest.raises(UserError, match="A cell in row 2 is too long for a spreadsheet"):
        sheet_for(rows_of(x=[1.5, 2.5, 4.5], note=["a", "b" * 32_768, "c"]), tmp_path)

"""Workbooks in which numbers look as they did, and text is never a formula."""

import datetime

import openpyxl
import pytest
from support.exporting import export, first_sheet
from support.models import explanation_of, named, rows_of
from support.tables import DATA, write_csv

from core import UserError
from core.base.tasks import finish
from core.export import xlsx_cells
from core.export.labelled_files import write_labelled


def sheet_for(rows, folder):
    export(write_csv(folder / "in.csv", rows), folder / "out.xlsx")
    return first_sheet(folder / "out.xlsx")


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
    assert sheet["C3"].number_format == book.active["C3"].number_format


def test_our_columns_are_numbers_and_a_row_that_was_left_out_has_empty_cells(tmp_path):
    explanation = named(explanation_of(rows_of(x=[100, 0, 10, 120, 20, 999]), excluded=(5,)), "Low", "High")

    finish(write_labelled(explanation.labelled, tmp_path / "out.xlsx"))

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert [cell.value for cell in sheet[2]] == [100, 2, "High", 0.889, None]
    assert sheet["D2"].number_format == "0.000"
    assert [cell.value for cell in sheet[7]] == [999, None, None, None, "It was left out by choice"]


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
    monkeypatch.setattr(xlsx_cells, "BATCH_CELLS", 10)
    values = [row + 0.5 for row in range(50)]

    sheet = sheet_for(rows_of(x=values), tmp_path)

    assert [cell.value for cell in sheet["A"]] == ["x", *values]


def test_the_longest_text_that_a_cell_holds_is_written(tmp_path):
    sheet = sheet_for(rows_of(x=[1.5, 2.5, 4.5], note=["a", "b" * 32_767, "c"]), tmp_path)

    assert len(sheet["B3"].value) == 32_767


def test_a_longer_text_is_refused_rather_than_cut(tmp_path):
    with pytest.raises(UserError, match="A cell in row 2 is too long for a spreadsheet"):
        sheet_for(rows_of(x=[1.5, 2.5, 4.5], note=["a", "b" * 32_768, "c"]), tmp_path)

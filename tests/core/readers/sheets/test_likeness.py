"""The other sheets that have the same columns are found at a glance."""

import pytest
import xlsxwriter
from support.reading import sentences
from support.tables import read
from support.workbooks import workbook, write_ods

from core.readers.sheets.loading import Workbook

ROWS = [[f"S{row}", row, row % 5] for row in range(12)]
SHEETS = {
    "Jan": [["Shop", "Sales & tax", "Staff"], *ROWS],
    "Towns": [["Town", "People", "Staff"], *ROWS],
    "Feb": [["February"], ["Staff", "Shop", "Sales & tax", "Tip"], *([*row, 1] for row in ROWS)],
    "Empty": [],
    "Mar": [["Shop", "Sales & tax", "Staff"], *ROWS[:2]],
}


def with_shared_strings(path):
    workbook(**SHEETS).save(path)


def with_inline_strings(path):
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        for name, rows in SHEETS.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)


@pytest.mark.parametrize("write", [with_shared_strings, with_inline_strings])
def test_alike_sheets_are_named_without_being_loaded(tmp_path, monkeypatch, write):
    write(tmp_path / "a.xlsx")
    loaded = []
    load = Workbook.load
    monkeypatch.setattr(Workbook, "load", lambda book, name: loaded.append(name) or load(book, name))

    table = read(tmp_path / "a.xlsx")

    assert table.source.alike_sheets == ("Feb", "Mar")
    assert "The sheets “Feb”, “Mar” have the same or similar columns, and can be stacked with this one." in sentences(
        table
    )
    assert loaded == ["Jan"]


def test_they_are_found_in_a_workbook_that_is_loaded_at_once(tmp_path):
    def as_xml(rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        lines = ("".join(cell.format(value).replace("&", "&amp;") for value in row) for row in rows)
        return "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)

    path = write_ods(tmp_path / "a.ods", **{name: as_xml(rows) for name, rows in SHEETS.items()})

    assert read(path).source.alike_sheets == ("Feb", "Mar")


def test_nothing_is_said_of_hidden_sheets_or_where_the_user_chose_one(tmp_path):
    book = workbook(**SHEETS)
    book["Feb"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")

    assert read(tmp_path / "a.xlsx").source.alike_sheets == ("Mar",)
    assert read(tmp_path / "a.xlsx", sheet="Jan").notices == ()

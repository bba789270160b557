"""The sheet with the data is read, not the pages that describe it."""

import pytest
from support.tables import read
from support.workbooks import workbook

from core.readers.sheets.loading import Workbook

FIGURES = [["Place", "x", "y"], *([f"p{row}", row, row % 7] for row in range(15))]
ANSWERS = [["Way", "Drink", "Bike"], *([f"w{row % 3}", f"d{row % 4}", f"b{row % 2}"] for row in range(60))]


def descriptions(count):
    return [["Table", "Frequency", "Measure"], *([f"T{row}", "Annual", f"Item {row}"] for row in range(count))]


@pytest.fixture
def sheet_read(tmp_path):
    def save_and_read(**sheets):
        workbook(**sheets).save(tmp_path / "book.xlsx")
        return read(tmp_path / "book.xlsx").source.options.sheet

    return save_and_read


def test_figures_win_over_a_short_page_of_text(sheet_read):
    assert sheet_read(First=descriptions(60), Data=FIGURES) == "Data"


def test_figures_that_are_stored_as_text_count(sheet_read):
    assert sheet_read(First=descriptions(60), Data=[list(map(str, row)) for row in FIGURES]) == "Data"


@pytest.mark.parametrize("name", ["Contents", "目录", "Read me"])
def test_a_long_page_is_known_by_its_name_or_title(sheet_read, name):
    numbered = [[row, *cells] for row, cells in enumerate(descriptions(200))]

    assert sheet_read(**{name: numbered}, Data=FIGURES[:4]) == "Data"
    assert sheet_read(First=[[name], *numbered], Data=FIGURES) == "Data"


def test_a_long_page_is_known_by_listing_the_other_sheets(sheet_read):
    assert sheet_read(First=descriptions(200), T0=FIGURES, T1=FIGURES) == "T0"


def test_figures_about_the_other_sheets_are_data(sheet_read):
    assert sheet_read(All=FIGURES, p0=FIGURES, p1=FIGURES) == "All"


@pytest.mark.parametrize("rows", [ANSWERS, descriptions(200)])
def test_a_table_of_text_is_not_passed_over_for_later_figures(sheet_read, rows):
    assert sheet_read(First=rows, Summary=FIGURES) == "First"


def test_front_matter_is_read_if_there_is_nothing_else(sheet_read):
    assert sheet_read(Empty=[], Title=[["Report"]], Notes=descriptions(9)) == "Notes"


def test_the_sheets_after_the_data_are_not_loaded(sheet_read, monkeypatch):
    loaded = []
    load = Workbook.load
    monkeypatch.setattr(Workbook, "load", lambda book, name: loaded.append(name) or load(book, name))

    sheet_read(Contents=descriptions(60), Data=FIGURES, More=FIGURES)

    assert loaded == ["Contents", "Data"]

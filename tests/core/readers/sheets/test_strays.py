"""A cell far from the table costs neither the table nor the memory of all the space between them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import refusal, rows_of, sentences
from support.tables import read
from support.workbooks import FAULTS, cells_of_rows, every_kind, with_part_changed, write_ods, write_xlsb, write_xlsx

from core.readers.sheets import loading, squeezing

ROWS = [["name", "x", "y"], ["a", 1, 5], ["b", 2, 7], ["c", 4, 6], ["d", 8, 9]]
TEXTS = [[str(cell) for cell in row] for row in ROWS[1:]]
LAST_ROW = 2**20 - 1
LAST_COLUMN = 2**14 - 1
OOPS = ("oops", "General")


@pytest.fixture(autouse=True)
def small_rectangles(monkeypatch):
    """Fails a test in which calamine sets aside a large rectangle, for any sheet. That is what takes the memory."""
    opened = loading._opened

    class Watched:
        def __init__(self, data):
            self._book = opened(data)
            self.sheets_metadata = self._book.sheets_metadata

        def get_sheet_by_name(self, name, **options):
            sheet = self._book.get_sheet_by_name(name, **options)
            last_row, last_column = sheet.end or (0, 0)
            assert (last_row + 1) * (last_column + 1) < 1_100_000
            return sheet

    monkeypatch.setattr(loading, "_opened", Watched)


def test_the_table_is_read_and_the_stray_cell_is_named():
    table = read(FAULTS / "stray_cell.xlsx")

    assert table.rows == 99
    assert list(table.named) == ["a", "b", "c"]
    assert sentences(table) == ["Skipped 1 cell that lies far from the table: “x” in CA1048576."]


@pytest.mark.parametrize("suffix", ["xlsx", "xlsb", "xls", "ods"])
def test_so_it_is_in_every_format(tmp_path, suffix):
    table = read(every_kind(suffix, tmp_path))

    assert table.rows == 4
    assert sentences(table)[0] == "Skipped 1 cell that lies far from the table: “oops” in IV65536."


@pytest.mark.parametrize("write", [write_xlsx, write_xlsb])
@pytest.mark.parametrize(
    ("corner", "stray", "address"),
    [
        ((0, 0), (LAST_ROW, LAST_COLUMN), "XFD1048576"),
        ((0, 0), (LAST_ROW, 1), "B1048576"),
        ((0, 0), (2, LAST_COLUMN), "XFD3"),
        ((0, 0), (0, 40), "AO1"),
        ((0, 0), (500, LAST_COLUMN), "XFD501"),
        ((1_000_000, 16_000), (0, 0), "A1"),
        ((1_000_000, 0), (0, LAST_COLUMN), "XFD1"),
        ((0, 16_000), (LAST_ROW, 0), "A1048576"),
    ],
)
def test_in_any_direction(tmp_path, write, corner, stray, address):
    top, left = corner
    cells = cells_of_rows(ROWS, top, left) | {stray: OOPS}

    table = read(write(tmp_path / "a", cells, hidden_rows=[top + 2], hidden_columns=[left + 1]))

    assert list(table.named) == ROWS[0]
    assert rows_of(table) == TEXTS
    assert sentences(table) == [f"Skipped 1 cell that lies far from the table: “oops” in {address}."]
    assert table.source.options.header_row == top + 1
    assert table.hidden_rows == (1,)
    assert table.named["x"].hidden


@settings(max_examples=10)
@given(st.sets(st.tuples(st.integers(2_000, LAST_ROW), st.integers(0, LAST_COLUMN)), min_size=1, max_size=3))
def test_several_strays_leave_the_table_as_it_is(tmp_path, places):
    one_in_each_row = {place[0]: place for place in places}.values()

    table = read(write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS) | dict.fromkeys(one_in_each_row, OOPS)))

    assert rows_of(table) == TEXTS
    assert sentences(table)[0].count("“oops”") == len(one_in_each_row)


def test_the_header_row_is_chosen_by_its_number_in_the_sheet(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS, top=500_000) | {(0, 0): OOPS})

    assert list(read(path, header_row=500_002).named) == ["a", "1", "5"]
    assert read(path, header_row=0).rows == 5


def test_a_whole_row_is_kept_however_far_down(tmp_path):
    cells = cells_of_rows(ROWS) | cells_of_rows([["e", 3, "tbc"]], top=900_000)

    table = read(write_xlsx(tmp_path / "a.xlsx", cells))

    assert rows_of(table) == [*TEXTS, ["e", "3", "tbc"]]
    assert sentences(table) == [
        "Skipped 899,995 empty rows.",
        "“y” has 1 cell that is not a number and counts as blank: “tbc” in row 900,001.",
    ]


def test_a_named_column_is_kept_however_far_to_the_side(tmp_path):
    cells = cells_of_rows(ROWS) | cells_of_rows([["note"], [], ["late"]], left=LAST_COLUMN)

    table = read(write_xlsx(tmp_path / "a.xlsx", cells))

    assert table.named["note"].cells.to_pylist() == ["", "late", "", ""]
    assert sentences(table) == []


def test_a_cell_near_the_table_is_no_stray(tmp_path):
    table = read(write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS) | {(2, 10): OOPS}))

    assert table.named["Column 4"].cells.to_pylist() == ["", "oops", "", ""]
    assert sentences(table) == []


def test_empty_columns_beside_a_long_table_are_not_loaded(tmp_path):
    rows = [["x", "y"], *([row, row % 7] for row in range(100))]
    beside = [["z"], *([row % 5] for row in range(100))]

    table = read(write_xlsb(tmp_path / "a", cells_of_rows(rows) | cells_of_rows(beside, left=LAST_COLUMN)))

    assert table.named["z"].values.tolist() == [row % 5 for row in range(100)]


def test_a_false_extent_and_formatting_far_away_change_nothing(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS) | {(LAST_ROW, LAST_COLUMN): (None, "0.0%")})

    table = read(path)

    assert rows_of(table) == TEXTS
    assert sentences(table) == []


def test_an_extent_that_hides_the_stray_is_not_believed(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS) | {(LAST_ROW, 50): OOPS})
    with_part_changed(path, lambda xml: re.sub(r'ref="[\w:]+"', 'ref="A1:C5"', xml))

    assert rows_of(read(path)) == TEXTS


def test_a_stray_that_shows_nothing_needs_no_notice(tmp_path):
    table = read(write_xlsx(tmp_path / "a.xlsx", cells_of_rows(ROWS) | {(LAST_ROW, 50): (" ", "General")}))

    assert rows_of(table) == TEXTS
    assert sentences(table) == []


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods_cell(value=None, repeats=1):
    content = "" if value is None else f'office:value-type="float" office:value="{value}"'
    counted = f'table:number-columns-repeated="{repeats}"' if repeats > 1 else ""
    return f"<table:table-cell {content} {counted}/>"


def test_ods_closes_up_single_and_repeated_empty_cells_alike(tmp_path):
    gap = ods_row(ods_cell(repeats=16_384), repeats=1_000_000)
    stray = ods_row(ods_cell(repeats=16_000) + ods_cell(9))
    rows = ods_row(ods_cell() + ods_cell(1, repeats=2) + ods_cell() + ods_cell() + ods_cell(2), repeats=2)
    rows += ods_row(ods_cell(repeats=2) + ods_cell(3) + ods_cell(repeats=2) + ods_cell(4) + ods_cell(repeats=99))

    table = read(write_ods(tmp_path / "a.ods", A=rows + gap + stray), header_row=0)

    assert rows_of(table) == [["1", "1", "2"], ["1", "1", "2"], ["", "3", "4"]]
    assert sentences(table)[0] == "Skipped 1 cell that lies far from the table: “9” in WQK1000004."


def test_ods_finds_its_table_below_many_empty_rows_that_are_each_written_out(tmp_path):
    gap = (ods_row(ods_cell(repeats=5), repeats=900) + "<table:table-row/>" + ods_row(ods_cell())) * 3
    rows = ods_row(ods_cell(1) + ods_cell(2)) + ods_row(ods_cell(3) + ods_cell(5))

    table = read(write_ods(tmp_path / "a.ods", A=gap + rows), header_row=2_707)

    assert list(table.named) == ["1", "2"]
    assert rows_of(table) == [["3", "5"]]


def test_an_ods_cell_that_is_repeated_all_over_the_sheet_is_refused(tmp_path):
    path = write_ods(tmp_path / "a.ods", A=ods_row(ods_cell(1, repeats=16_384), repeats=2**20))

    assert refusal(read, path).startswith("The rows and columns in use on the sheet span more than 100,000,000 cells")


def test_cells_that_cannot_be_moved_together_are_refused_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(squeezing, "MOST_SHEET_CELLS", 399)
    path = write_xlsx(tmp_path / "a.xlsx", {(place, place): OOPS for place in range(20)})

    assert refusal(read, path) == (
        "The rows and columns in use on the sheet span more than 399 cells: delete what lies outside the table."
    )

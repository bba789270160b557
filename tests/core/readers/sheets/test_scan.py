"""Formats and what is hidden, in each format of workbook and however its XML is written."""

import datetime
import re

import openpyxl
import pytest
from support.reading import rows_of
from support.tables import read
from support.workbooks import (
    FAULTS,
    cells_of_rows,
    every_kind,
    with_part_changed,
    write_ods,
    write_xlsb,
    write_xlsx,
)

from core.readers.sheets import archive, xls

TEXTS = {
    "name": ["a", "b", "c", "d"],
    "share": ["0.158", "0.25", "-0.5", "1"],
    "secret": ["10", "20", "35", "45"],
    "day": ["2024-01-31", "2024-02-01", "2024-02-02 12:00:00", "2024-02-03"],
    "time": ["12:00:00", "06:00:00", "00:00:00", "18:00:00"],
    "lasted": ["36:00:00", "-6:00:00", "3:00:00", "240:00:00.5"],
    "zip": ["00501", "12345", "00007", "00099"],
    "digits": ["007", "12", "1e5", "+49"],
}
WIDE = [list("abcdef"), [1, 2, 3, 4, 5, 6], [7, 8, 9, 1, 2, 4], [3, 1, 4, 1, 5, 9]]


def texts_of(table):
    return {name: table.named[name].cells.to_pylist() for name in TEXTS}


def hidden_names(table):
    return [column.name for column in table.columns if column.hidden]


@pytest.mark.parametrize("suffix", ["xlsx", "xlsb", "xls", "ods"])
@pytest.mark.parametrize("chunk_bytes", [200, archive.CHUNK_BYTES])
def test_every_format_gives_the_same_table(tmp_path, monkeypatch, suffix, chunk_bytes):
    monkeypatch.setattr(archive, "CHUNK_BYTES", chunk_bytes)

    table = read(every_kind(suffix, tmp_path))

    assert texts_of(table) == TEXTS
    assert [column.name for column in table.columns if column.kind == "date"] == ["day", "time"]
    assert table.named["lasted"].values.tolist() == [129_600, -21_600, 10_800, 864_000.5]
    assert hidden_names(table) == ["secret"]
    assert table.hidden_rows == (2,)
    assert table.source.options.header_row == 3


def with_prefix(xml):
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace('xmlns="', 'xmlns:x="')


@pytest.mark.parametrize(
    "change",
    [
        with_prefix,
        lambda xml: xml.replace('"', "'"),
        lambda xml: re.sub(r'<c (r="\w+") (s="\d+")', r"<c \2\n\t\1", xml),
        lambda xml: re.sub(r"(<c |<v>|</c>|<row )", r"\n  \1", xml),
        lambda xml: xml.replace('hidden="1"', 'hidden="true"'),
        lambda xml: re.sub(r' r="[C-J][3-7]"', "", xml),
        lambda xml: re.sub(r' r="[4-7]"| r="[C-J][3-7]"', "", xml),
        lambda xml: re.sub(r'<dimension ref="[\w:]+"', '<dimension ref="A1:B2"', xml),
    ],
    ids=["prefix", "quotes", "order", "indented", "true", "no addresses", "no row numbers", "false extent"],
)
def test_the_same_xml_in_other_words_gives_the_same_table(tmp_path, change):
    table = read(with_part_changed(every_kind("xlsx", tmp_path), change))

    assert texts_of(table) == TEXTS
    assert hidden_names(table) == ["secret"]
    assert table.hidden_rows == (2,)


def test_a_sheet_without_any_address_keeps_its_formats(tmp_path):
    cells = cells_of_rows([["n", "day"], [1, 0], [2, 45323]]) | {(1, 1): (45322, 14)}
    path = with_part_changed(write_xlsx(tmp_path / "a.xlsx", cells), lambda xml: re.sub(r' r="\w+"', "", xml))

    assert rows_of(read(path)) == [["1", "2024-01-31"], ["2", "45323"]]


def test_xml_that_the_scan_does_not_know_still_gives_its_dates(tmp_path):
    cells = cells_of_rows([["n", "day"], [1, 0]]) | {(1, 1): (45322, 14)}

    def prefix_only_the_rows(xml):
        return re.sub("<sheetData>.*</sheetData>", lambda data: with_prefix(data[0]), xml)

    path = with_part_changed(write_xlsx(tmp_path / "a.xlsx", cells), prefix_only_the_rows)

    assert rows_of(read(path)) == [["1", "2024-01-31"]]


def test_an_xls_that_xlrd_refuses_still_gives_its_values(monkeypatch):
    monkeypatch.setattr(xls.xlrd, "open_workbook", None)

    table = read(FAULTS.parent / "import" / "legacy.xls")

    monkeypatch.undo()
    assert table.rows == read(FAULTS.parent / "import" / "legacy.xls").rows


def test_text_that_looks_like_markup_is_only_text(tmp_path):
    note = '<row r="9" hidden="1"><c r="A9" s="1">'
    book = openpyxl.Workbook()
    for row in [["note", "x"], [note, 1], [' hidden="1"', 2]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")

    table = read(tmp_path / "a.xlsx")

    assert rows_of(table) == [[note, "1"], [' hidden="1"', "2"]]
    assert table.hidden_rows == ()


@pytest.mark.parametrize(
    ("columns", "hidden"),
    [
        ('<cols><col min="2" max="4" width="9" hidden="1"/></cols>', "bcd"),
        ('<cols><col min="5" max="16384" hidden="1"/></cols>', "ef"),
        ('<cols><col min="1" max="1" width="0"/><col min="2" max="2" width="0.9"/></cols>', "a"),
        ('<cols><col min="2" max="3" hidden="1" outlineLevel="1"/><col min="4" max="4" collapsed="1"/></cols>', "bc"),
        ('<cols><col min="2" max="3" hidden="0" outlineLevel="1"/><col min="4" max="4" hidden="false"/></cols>', ""),
        ('<sheetFormatPr defaultColWidth="0"/><cols><col min="1" max="5" width="9"/></cols>', "f"),
    ],
    ids=["range", "all the rest", "no width", "closed group", "open group", "no width by default"],
)
def test_the_ways_to_hide_a_column(tmp_path, columns, hidden):
    path = write_xlsx(tmp_path / "a.xlsx", cells_of_rows(WIDE))
    with_part_changed(path, lambda xml: xml.replace("<sheetData>", columns + "<sheetData>"))

    assert hidden_names(read(path)) == list(hidden)


@pytest.mark.parametrize(("attribute", "hidden"), [('ht="0"', (1,)), ('ht="0.75"', ()), ('hidden="0"', ())])
def test_a_row_without_height_is_hidden(tmp_path, attribute, hidden):
    path = write_xlsx(tmp_path / "a.xlsx", cells_of_rows(WIDE))
    with_part_changed(path, lambda xml: xml.replace('<row r="3"', f'<row r="3" {attribute}'))

    assert read(path).hidden_rows == hidden


@pytest.mark.parametrize("write", [write_xlsx, write_xlsb])
def test_what_is_hidden_is_found_after_titles_gaps_and_totals_are_cut_away(tmp_path, write):
    rows = [["name", "x", "y"], ["a", 1, 5], ["b", 2, 6], [], ["c", 3, 7], ["d", 4, 9], ["Total", 10, 27]]
    # An empty column stands before the table, and another before y.
    cells = {(row, column + (column == 4)): cell for (row, column), cell in cells_of_rows(rows, top=2, left=2).items()}
    cells[0, 2] = ("Sales", "General")

    table = read(write(tmp_path / "a", cells, hidden_rows=[0, 4, 5, 7, 8], hidden_columns=[0, 4, 5]))

    assert [table.named["name"].cells[row].as_py() for row in table.hidden_rows] == ["b", "d"]
    assert hidden_names(table) == ["y"]


@pytest.mark.parametrize("write", [write_xlsx, write_xlsb])
def test_dates_may_count_from_1904(tmp_path, write):
    cells = cells_of_rows([["n", "day"], [1, 0]]) | {(1, 1): (43860, "yyyy-mm-dd")}

    assert rows_of(read(write(tmp_path / "a", cells, from_1904=True))) == [["1", "2024-01-31"]]


def test_a_number_beyond_the_calendar_and_text_in_a_date_s_format_stay_what_they_are(tmp_path):
    cells = cells_of_rows([["n", "day"], [1, 0], [2, 0], [3, 0]])
    cells |= {(1, 1): (45322, 14), (2, 1): (1e9, 14), (3, 1): ("45322", 14)}

    column = read(write_xlsx(tmp_path / "a.xlsx", cells)).named["day"]

    assert column.cells.to_pylist() == ["2024-01-31", "1000000000", "45322"]


def test_dates_that_are_written_out_are_read(tmp_path):
    book = openpyxl.Workbook(iso_dates=True)
    for row in [["n", "day"], [1, datetime.datetime(2024, 1, 31, 8, 30)]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")

    assert rows_of(read(tmp_path / "a.xlsx")) == [["1", "2024-01-31 08:30:00"]]


def test_a_column_s_numbers_read_alike_with_or_without_text_among_them(tmp_path):
    values = [0, -0.0, 1e-4, 9e-5, 1e-7, 0.1 + 0.2, 9_999_999_999.5, 1e10, 123456789012345, 1e21, -1.5e300]
    rows = [[value, value] for value in values]

    alone = read(write_xlsb(tmp_path / "a", cells_of_rows(rows)), header_row=0)
    mixed = read(write_xlsb(tmp_path / "b", cells_of_rows([["x", "y"], *rows])))

    assert rows_of(alone) == rows_of(mixed)
    assert [float(text) for text, _ in rows_of(alone)] == values


def number(value, repeats=1):
    attributes = f'office:value-type="float" office:value="{value}" table:number-columns-repeated="{repeats}"'
    return f"<table:table-cell {attributes}><text:p>{value}</text:p></table:table-cell>"


def test_ods_hides_repeated_filtered_and_grouped_rows_and_columns_of_its_own_sheet_only(tmp_path):
    hidden = (
        '<table:table-column/><table:table-column-group table:display="false">'
        '<table:table-column table:visibility="collapse" table:number-columns-repeated="2"/>'
        f"</table:table-column-group><table:table-row>{number(5, 4)}</table:table-row>"
        f'<table:table-row table:visibility="filter" table:number-rows-repeated="2">{number(7, 4)}</table:table-row>'
        f"<table:table-row>{number(9, 4)}</table:table-row>"
    )
    shown = f'<table:table-row table:number-rows-repeated="4">{number(5, 4)}</table:table-row>'
    path = write_ods(tmp_path / "a.ods", Shown=shown, **{"R&amp;D": hidden})

    table = read(path, sheet="R&D", header_row=0)
    other = read(path, sheet="Shown", header_row=0)

    assert [column.hidden for column in table.columns] == [False, True, True, False]
    assert table.hidden_rows == (1, 2)
    assert hidden_names(other) == []
    assert other.hidden_rows == ()


def test_a_workbook_s_hidden_cells_are_read():
    table = read(FAULTS / "hidden.xlsx")

    sheet = openpyxl.load_workbook(FAULTS / "hidden.xlsx").active
    assert table.rows == 60
    assert hidden_names(table) == [sheet["D1"].value]
    assert [row + 2 for row in table.hidden_rows] == [row for row in range(1, 62) if sheet.row_dimensions[row].hidden]

"""Which sheet holds the table, and where in it the table is."""

import datetime
import zipfile

import pytest
import xlsxwriter
from support.reading import IMPORT, read_bytes, refusal, rows_of, sentences, values_of
from support.tables import read
from support.workbooks import workbook

from core import UserError
from core.readers.sheets import archive

SMALL = [["name", "x"], ["a", 1], ["b", 2]]
LARGE = [["name", "x", "y"], *([f"shop {row}", row, row % 7] for row in range(20))]


@pytest.fixture
def read_book(tmp_path):
    def save_and_read(book, **options):
        book.save(tmp_path / "book.xlsx")
        return read(tmp_path / "book.xlsx", **options)

    return save_and_read


def test_a_single_sheet_needs_no_notice(read_book):
    table = read_book(workbook(Data=SMALL))

    assert rows_of(table) == [["a", "1"], ["b", "2"]]
    assert sentences(table) == []


def test_the_sheet_that_holds_a_table_is_read_with_a_notice(read_book):
    table = read_book(workbook(Cover=[["Annual report"]], Data=SMALL, Empty=[]))

    assert table.source.sheets == ("Cover", "Data", "Empty")
    assert sentences(table) == ["Read the sheet “Data”, one of 3 in the workbook."]
    assert table.notices[0].preview


def test_the_first_plain_table_is_preferred_to_a_larger_one(read_book):
    book = workbook(Small=SMALL, First=LARGE, Larger=LARGE + LARGE[1:])

    assert read_book(book).source.options.sheet == "First"


def test_a_hidden_sheet_is_read_only_if_it_is_chosen(read_book):
    book = workbook(Shown=SMALL, Hidden=LARGE)
    book["Hidden"].sheet_state = "hidden"

    chosen = read_book(book, sheet="Hidden")

    assert read_book(book).source.options.sheet == "Shown"
    assert chosen.rows == 20
    assert sentences(chosen) == []


def test_an_unknown_sheet_is_refused_with_the_names_of_the_others(read_book):
    assert refusal(read_book, workbook(A=SMALL, B=SMALL), sheet="C") == "There is no sheet “C”, only A, B."


def test_an_empty_workbook_or_sheet_is_refused(read_book):
    assert refusal(read_book, workbook(A=[], B=[])) == "The workbook is empty."
    assert refusal(read_book, workbook(A=SMALL, B=[]), sheet="B") == "The sheet is empty."


def test_a_sheet_that_cannot_be_read_still_offers_the_others(read_book):
    with pytest.raises(UserError, match="no data rows") as raised:
        read_book(workbook(A=SMALL, B=SMALL), header_row=3)

    assert raised.value.sheets == ("A", "B")


def test_the_header_row_can_be_given(read_book):
    assert list(read_book(workbook(A=SMALL), header_row=2).named) == ["a", "1"]
    assert read_book(workbook(A=SMALL), header_row=0).rows == 3


def test_a_table_away_from_the_corner_keeps_the_sheet_s_row_numbers_and_formats(read_book):
    book = workbook(A=[["zip", "x"], [501, 1], [12345, "tbc"], [7, 3]])
    book["A"].move_range("A1:B4", rows=100, cols=27)
    book["A"]["AB102"].number_format = "00000"

    table = read_book(book)

    assert table.source.options.header_row == 101
    assert table.named["zip"].cells.to_pylist() == ["00501", "12345", "7"]
    assert sentences(table) == ["“x” has 1 cell that is not a number and counts as blank: “tbc” in row 103."]


def test_zeros_that_a_format_adds_make_a_code(read_book):
    book = workbook(A=[["zip", "x"], [501, 1], [12345, 2], [7, 3]])
    for cell in book["A"]["A"]:
        cell.number_format = "00000"

    column = read_book(book).named["zip"]

    assert column.cells.to_pylist() == ["00501", "12345", "00007"]
    assert column.is_code


def test_ods_keeps_its_zeros_in_repeated_rows_and_columns(tmp_path):
    def cell(value, displayed, repeats=1):
        attributes = f'office:value-type="float" office:value="{value}" table:number-columns-repeated="{repeats}"'
        return f"<table:table-cell {attributes}><text:p>{displayed}</text:p></table:table-cell>"

    rows = (
        f'<table:table-row table:number-rows-repeated="2">{cell(7, "007", repeats=2)}{cell(5, "5")}</table:table-row>'
        f"<table:table-row>{cell(8, '8', repeats=2)}{cell(9, '09')}</table:table-row>"
    )
    with zipfile.ZipFile(IMPORT / "calc.ods") as original, zipfile.ZipFile(tmp_path / "a.ods", "w") as changed:
        for name in original.namelist():
            content = original.read(name)
            if name == "content.xml":
                start = content.partition(b"<office:body>")[0].decode()
                body = f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>'
                content = f"{start}<office:body>{body}</office:body></office:document-content>"
            changed.writestr(name, content)

    assert rows_of(read(tmp_path / "a.ods")) == [["007", "007", "5"], ["007", "007", "5"], ["8", "8", "09"]]


def test_a_formula_without_a_result_is_blank_with_a_warning(read_book):
    table = read_book(workbook(A=[["name", "x"], ["a", 1.5], ["b", "=1+1"], ["c", 3]]))

    assert values_of(table.named["x"]) == [1.5, None, 3]
    assert sentences(table) == [
        "Formulas with no saved result count as blank: B3. Open the workbook in a spreadsheet and save it."
    ]
    assert table.notices[0].warning


def test_stored_numbers_keep_their_value_beside_text_with_a_decimal_comma(read_book):
    column = read_book(workbook(A=[["name", "x"], ["a", 1.5], ["b", "2,5"], ["c", 1.125], ["d", 3.5]])).named["x"]

    assert values_of(column) == [1.5, 2.5, 1.125, 3.5]
    assert column.stored.tolist() == [True, False, True, True]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (12.0, "12"),
        (0.1, "0.1"),
        (1e21, "1e+21"),
        (True, "TRUE"),
        (False, "FALSE"),
        (datetime.date(2024, 1, 31), "2024-01-31"),
        (datetime.timedelta(hours=26, minutes=3, seconds=4), "26:03:04"),
        ("#DIV/0!", "#DIV/0!"),
    ],
)
def test_a_stored_value_s_text(read_book, value, text):
    assert rows_of(read_book(workbook(A=[["n", "x"], [1, value]]))) == [["1", text]]


def test_a_document_that_is_no_workbook_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        packed.writestr("[Content_Types].xml", "<Types/>")

    assert refusal(read, tmp_path / "a.zip").startswith("The file is a document or a project, not a table")


def test_a_workbook_with_a_password_is_refused(tmp_path):
    content = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")

    assert refusal(read_bytes, tmp_path, content) == "The workbook is protected by a password: save a copy without one."


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 100)

    assert refusal(read, IMPORT / "numbers_as_text.xlsx").startswith("The workbook unpacks to")


def test_a_skipped_row_does_not_shift_which_cells_were_stored(read_book):
    column = read_book(workbook(A=[["name", "x"], ["a", 1.5], [], ["b", "2.5"], ["c", 3]])).named["x"]

    assert column.stored.tolist() == [True, False, True]


def test_a_header_can_be_chosen_below_the_rows_that_are_searched(read_book):
    assert list(read_book(workbook(A=[["x", 1]] * 100 + SMALL), header_row=101).named) == ["name", "x"]


def test_a_bug_of_our_own_is_not_blamed_on_the_workbook(read_book, monkeypatch):
    monkeypatch.setattr("core.readers.sheets.workbook.trim", None)

    with pytest.raises(TypeError):
        read_book(workbook(A=SMALL))


@pytest.mark.parametrize("part", ["xl/sharedStrings.xml", "xl/worksheets/sheet1.xml", "xl/workbook.xml"])
def test_a_part_that_is_larger_than_the_workbook_states_is_damage(tmp_path, monkeypatch, part):
    monkeypatch.setattr(archive, "_HARMLESS_PACKED_BYTES", 0)
    with xlsxwriter.Workbook(tmp_path / "honest.xlsx") as book:
        book.add_worksheet().write_column("A1", ["x", *range(20)])
    with (
        zipfile.ZipFile(tmp_path / "honest.xlsx") as honest,
        zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as longer,
    ):
        for name in honest.namelist():
            longer.writestr(name, honest.read(name) + (b" " * 999 if name == part else b""))
        # The list of files keeps the size and the checksum of the part as it was.
        longer.getinfo(part).file_size = honest.getinfo(part).file_size
        longer.getinfo(part).CRC = honest.getinfo(part).CRC

    assert read(tmp_path / "honest.xlsx").rows == 20
    assert refusal(read, tmp_path / "book.xlsx").startswith("The workbook is damaged")
    # It must show before calamine, which finds the same only once it has unpacked everything.
    with pytest.raises(zipfile.BadZipFile):
        archive.Archive((tmp_path / "book.xlsx").read_bytes()).read("xl/styles.xml" if "Strings" in part else part)

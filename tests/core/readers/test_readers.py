"""Files as people save them."""

import datetime
import json
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support.tables import DATA, as_csv, read, said, table_of

from core import UserError
from core.base import limits
from core.readers import records
from core.readers.numbers import parse_numbers
from core.table.dates import as_days

IMPORT = DATA / "import"
EXPECTED = json.loads((IMPORT / "expected.json").read_text("utf-8"))
CAUSES = {
    "empty.csv": "is empty",
    "header_only.csv": "column names but no data rows",
    "picture.csv": r"an image \(PNG\)",
    "truncated.xlsx": "damaged or incomplete",
    "unclosed_quote.csv": "line 8 is never closed",
    "extra_field.csv": "Line 10 has 6 cells",
}


def check(table, expected):
    assert (table.rows, list(table.named)) == (expected["rows"], expected["columns"])
    for name, total in expected["numeric"].items():
        column = table.named[name]
        assert (column.kind, column.missing) == ("number", expected["missing"][name])
        assert np.nansum(column.values) == pytest.approx(total, rel=1e-9, abs=1e-9)


def cells(table):
    return [list(row) for row in zip(*(column.cells.to_pylist() for column in table.columns), strict=True)]


@pytest.mark.parametrize("name", EXPECTED)
def test_fixtures(name):
    if "refuse" in EXPECTED[name]:
        with pytest.raises(UserError, match=CAUSES[name]):
            read(IMPORT / name)
    else:
        check(read(IMPORT / name), EXPECTED[name])


def test_public_files(reference):
    for name, expected in json.loads((reference / "public" / "expected.json").read_text("utf-8")).items():
        check(read(reference / "public" / name), expected)
    assert read(reference / "public" / "readxl_deaths.xlsx").rows == 10


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("0.125", ".", 0.125),
        ("0,125", ",", 0.125),
        ("0,125", ".", None),
        ("0.125", ",", None),
        ("1,234.5", ".", 1234.5),
        ("1.234,5 €", ",", 1234.5),
        ("1'234.5", ".", 1234.5),
        ("12,34,567", ".", 1234567),
        ("($1,250.40)", ".", -1250.4),
        ("$ (3)", ".", -3),
        ("−5", ".", -5),
        ("5-", ".", -5),
        ("-$5", ".", -5),
        ("12.5%", ".", 0.125),
        ("1,5e-3", ",", 0.0015),
        (" +7 ", ".", 7),
        ("１２．５", ".", 12.5),
        ("kr. 5,50", ",", 5.5),
        ("1e-3 USD", ".", 0.001),
        ("31.01.2024", ",", None),
        ("2024_01", ".", None),
        ("inf", ".", None),
        ("1e999", ".", None),
        ("0x10", ".", None),
        ("1,2,3", ".", None),
        ("10²", ".", None),
        ("2-3", ".", None),
        ("(5", ".", None),
    ],
)
def test_number_styles(text, decimal, value):
    found = parse_numbers(pa.chunked_array([[text]]), decimal)[0]
    assert np.isnan(found) if value is None else found == pytest.approx(value)


def test_a_file_whose_only_evidence_is_a_group_of_three_says_so_and_takes_an_option(tmp_path):
    (tmp_path / "a.csv").write_text('shop,sales\nA,"1,234"\nB,"2,500"\nC,17\n')
    table = read(tmp_path / "a.csv")
    assert table.named["sales"].values.tolist() == [1234, 2500, 17]
    assert [(notice.warning, notice.preview) for notice in table.notices] == [(True, True)]
    table = read(tmp_path / "a.csv", decimal=",")
    assert table.named["sales"].values.tolist() == [1.234, 2.5, 17] and not table.notices


def test_a_stray_cell_is_pointed_to_and_the_column_stays_numbers():
    table = table_of("name,size\na,1\nb,2.5\n\nc,tbc\nd,4\n")
    assert (table.named["size"].kind, table.named["size"].missing) == ("number", 1)
    assert "“tbc” in line 5" in said(table.notices) and table.notices[-1].rows == (2,)


def test_a_rare_decimal_comma_or_leading_zero_is_found_beyond_the_sample():
    rows = [["a", "code"], *([str(i % 97), str(10_000 + i % 89)] for i in range(5_000))]
    rows[1_234] = ["1,5", "00501"]
    table = table_of(as_csv(rows, delimiter=";"))
    assert table.named["a"].values[1_233] == 1.5 and table.named["code"].is_code


BODY = "a,1,5\nb,2,7\nc,4,9\n"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (f"Sales, by shop\nYear:,2024\n\nname,x,y\n{BODY}", "2 lines above"),
        (f"# exported 2024-01-01\nname,x,y\n{BODY}", "1 line above"),
        (f"name,x,y\n,(cm),(kg)\n{BODY}", "units"),
        (f"name,x,y\n,-,-\n{BODY}", "units"),
        (f",Sizes,\nname,x,y\n{BODY}", "above"),
        (f"name,x,y\n{BODY}Total,7,21\nAverage,2.33,7\n", "totals in line 5, line 6"),
        (f"name,x,y\n{BODY}Total (3 shops),7,21\n\nRows:,3\n* provisional\n", "notes below"),
        ("name,x,y\na,1,5\nb,2,7\nSubtotal,3,12\nname,x,y\nc,4,9\n", "repeated"),
        (f"name,x,y\r{BODY}".replace("\n", "\r"), ""),
        ('name, x, y\n"a", "1", "5"\n"b", "2", "7"\n"c", "4", "9"\n', ""),
        ("name   x   y\na b    1   5\nc d    2   7\ne f    4   9\n", ""),
    ],
)
def test_the_table_is_found_and_what_is_skipped_is_said(text, skipped):
    table = table_of(text)
    assert list(table.named) == ["name", "x", "y"] and table.named["y"].values.tolist() == [5, 7, 9]
    assert skipped in said(table.notices)


@pytest.mark.parametrize("last", ["Total,3,6", "d,,", "d,n/a,n/a", "Average,9,1"])
def test_a_real_last_row_stays(last):
    assert table_of(f"name,x,y\n{BODY}{last}\n").rows == 4


def test_the_header_row_and_separator_can_be_given(tmp_path):
    (tmp_path / "a.txt").write_text("1:2\n3:4\n5:6\n")
    assert list(read(tmp_path / "a.txt", separator=":", header_row=2).named) == ["3", "4"]
    assert read(tmp_path / "a.txt", separator=":", header_row=0).rows == 3


def test_bytes_that_are_not_the_encoding_name_their_line(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"a,b\n1,2\n\xff,3\n")
    with pytest.raises(UserError, match="Line 3 is not valid utf-8"):
        read(tmp_path / "a.csv", encoding="utf-8")


def test_chinese_far_down_a_large_file_decides_its_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes(
        ("city,n\n" + "x,1\n" * 1_200_000 + "北京市朝阳区,2\n上海市浦东新区,3\n").encode("gbk")
    )
    assert read(tmp_path / "a.csv").named["city"].cells[-1].as_py() == "上海市浦东新区"


def test_an_unclosed_quote_in_the_last_column_does_not_swallow_rows():
    with pytest.raises(UserError, match="line 3 is never closed"):
        table_of('x,note\n1,a\n2,"b\n' + "3,c\n" * 5_000)


def test_day_and_month_are_never_guessed():
    assert as_days(table_of("d,x\n31/01/1970,1\n01/02/1970,2\n").named["d"]).tolist() == [30, 31]
    with pytest.raises(UserError, match="which number is the day"):
        as_days(table_of("d,x\n03/01/2024,1\n01/02/2024,2\n").named["d"])


def test_a_workbook_keeps_formatted_zeros_and_reports_formulas_without_results(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for row in (
        ["zip", "size", "day"],
        [501, 1.5, datetime.date(2024, 1, 31)],
        [12345, "=1+1", None],
        [7, "2,5", None],
        [8, 3, None],
    ):
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = "00000"
    book.save(tmp_path / "a.xlsx")
    table = read(tmp_path / "a.xlsx")
    assert table.named["zip"].cells.to_pylist() == ["00501", "12345", "00007", "00008"] and table.named["zip"].is_code
    assert np.array_equal(table.named["size"].values, [1.5, np.nan, 2.5, 3], equal_nan=True)
    assert "no saved result count as blank: B3" in said(table.notices)


def test_long_ids_survive_parquet(tmp_path):
    pq.write_table(
        pa.table({"id": [992320065892692667, None], "x": pa.array([0.1, 2], pa.float32())}), tmp_path / "a.parquet"
    )
    table = read(tmp_path / "a.parquet")
    assert cells(table) == [["992320065892692667", "0.1"], ["", "2"]] and table.named["x"].values[0] == 0.1


def test_files_that_cannot_be_read_name_the_cause(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_000_000, 16_000, 1)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", "a\n1\n")
    (tmp_path / "locked.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    (tmp_path / "new.mat").write_bytes(b"MATLAB 7.3".ljust(126) + b"IM")
    (tmp_path / "page.xls").write_text("<html><table>")
    (tmp_path / "wide.csv").write_text(as_csv([[f"c{i}" for i in range(5_001)], range(5_001)]))
    for name, cause in {
        "far.xlsx": "reaches to column WQK",
        "a.zip": "zip archive",
        "locked.xlsx": "password",
        "new.mat": "version 7.3",
        "page.xls": "web page",
        "wide.csv": "limit is 5,000",
        "absent.csv": "not found",
        "": "is a folder",
    }.items():
        with pytest.raises(UserError, match=cause):
            read(tmp_path / name)
    monkeypatch.setattr("core.readers.sheet_details.MOST_UNPACKED_BYTES", 100)
    with pytest.raises(UserError, match="unpacks to"):
        read(IMPORT / "numbers_as_text.xlsx")
    monkeypatch.setattr(limits, "MOST_ROWS", 10)
    with pytest.raises(UserError, match="more than 10 rows"):
        read(IMPORT / "clean.csv")
    monkeypatch.setattr(limits.psutil, "virtual_memory", lambda: type("Memory", (), {"available": 100}))
    with pytest.raises(UserError, match="of memory"):
        read(IMPORT / "clean.csv")


WORDS = st.sampled_from(["North", "South East", 'a "b" c', "x, y", "p;q", "two\nlines", "Köln", "O'Neil", "=1+1"])
VALUES = st.integers(-(10**8), 10**8).map(lambda cents: cents / 100)


@given(
    st.lists(st.tuples(WORDS, VALUES, st.one_of(st.none(), VALUES)), min_size=4, max_size=40),
    st.sampled_from(",;\t|"),
    st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\u00a0")]),
    st.sampled_from(["", "€", "%"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.sampled_from(["", "NA", "-"]),
)
def test_any_style_gives_the_same_table(
    tmp_path_factory, rows, separator, marks, unit, encoding, ending, titled, blank
):
    def styled(value):
        return blank if value is None else f"{value:,.2f}{unit}".translate({ord("."): marks[0], ord(","): marks[1]})

    written = [[word, styled(a), styled(b)] for word, a, b in [*rows, ("West", 1.25, 2.5)]]
    text = as_csv([["Place", "Sales", "Cost"], *written], delimiter=separator, lineterminator=ending)
    path = tmp_path_factory.mktemp("style") / "a.csv"
    path.write_text(f"Quarterly report{ending}{ending}" * titled + text, encoding, newline="")
    table = read(path)
    assert list(table.named) == ["Place", "Sales", "Cost"] and cells(table) == written
    expected = np.array([row[1:] for row in rows], float) / (100 if unit == "%" else 1)
    assert np.allclose(np.transpose([column.values[:-1] for column in table.columns[1:]]), expected, equal_nan=True)


@given(
    st.lists(st.tuples(WORDS, st.integers(0, 99), WORDS), min_size=1, max_size=30),
    st.integers(20, 900),
    st.integers(0, 900),
)
def test_the_fast_and_the_exact_parser_agree_wherever_the_stretches_fall(odd, stretch, place):
    rows = [["plain", str(i), "row"] for i in range(900)]
    rows[place:place] = [[a, str(n), b] for a, n, b in odd]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "STRETCH", 4 * stretch)
        patch.setattr(records, "SLOW_STRETCH", stretch)
        assert cells(table_of([["a", "b", "c"], *rows])) == rows


DAMAGE = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b"{"])),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize("suffixes", [(".csv",), (".txt", ".dat", ".tsv"), (".arff",), (".xlsx", ".ods", ".parquet")])
@given(data=st.data(), damage=DAMAGE)
def test_damaged_bytes_give_a_table_or_a_message(tmp_path_factory, suffixes, data, damage):
    name = data.draw(st.sampled_from([name for name in EXPECTED if name.endswith(suffixes)]))
    content = bytearray((IMPORT / name).read_bytes())
    for where, length, new in damage:
        start = int(where * len(content))
        content[start : start + length] = new
    path = tmp_path_factory.mktemp("damage") / name
    path.write_bytes(content)
    try:
        table = read(path)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert table.rows and all(len(column.cells) == table.rows for column in table.columns)

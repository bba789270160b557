"""Files as people save them, from their bytes to a table or a refusal."""

import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import IMPORT, read_bytes, refusal, rows_of
from support.tables import as_csv, read, table_of

from core import UserError
from core.base import limits
from core.readers.values.amounts import amounts
from core.table.table import ReadOptions

EXPECTED = json.loads((IMPORT / "expected.json").read_text("utf-8"))
CAUSES = {
    "empty.csv": "is empty",
    "header_only.csv": "column names but no data rows",
    "picture.csv": "an image (PNG)",
    "truncated.xlsx": "damaged or incomplete",
    "unclosed_quote.csv": "line 8 is never closed",
    "extra_field.csv": "Line 10 has 6 cells",
}
ONE_OF_EACH_FORMAT = ["clean.csv", "sparse.arff", "numbers_as_text.xlsx", "table.parquet", "survey.sav", "matrix.mat"]


def assert_as_expected(table, expected):
    assert table.rows == expected["rows"]
    assert list(table.named) == expected["columns"]
    for name, total in expected["numeric"].items():
        column = table.named[name]
        assert column.kind == "number"
        values = amounts(column, column.meaning.missing_codes)
        assert np.isnan(values).sum() == expected["missing"][name]
        assert np.nansum(values) == pytest.approx(total, rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refuse" not in EXPECTED[name]])
def test_a_sample_file_gives_its_known_columns_and_sums(name):
    assert_as_expected(read(IMPORT / name), EXPECTED[name])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refuse" in EXPECTED[name]])
def test_a_faulty_sample_file_is_refused_with_its_cause(name):
    assert CAUSES[name] in refusal(read, IMPORT / name)


def test_other_programs_files_give_their_known_columns_and_sums(reference):
    folder = reference / "public"

    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        assert_as_expected(read(folder / name), expected)
    assert read(folder / "readxl_deaths.xlsx").rows == 10


def test_a_clean_file_has_no_notices_and_records_how_it_was_read():
    table = read(IMPORT / "clean.csv")

    assert table.notices == ()
    assert table.source.name == "clean.csv"
    assert table.source.options == ReadOptions(encoding="utf-8", separator=",", header_row=1, decimal=".")


@pytest.mark.parametrize("name", ONE_OF_EACH_FORMAT)
def test_a_file_is_recognised_by_its_contents(tmp_path, name):
    assert rows_of(read_bytes(tmp_path, (IMPORT / name).read_bytes())) == rows_of(read(IMPORT / name))


def test_blank_and_repeated_names_are_made_distinct():
    assert list(table_of("a, a ,,b\n1,2,3,4\n5,6,7,9\n").named) == ["a", "a (2)", "Column 3", "b"]


def test_pasted_cells_have_a_name_but_no_path():
    source = table_of("a\tb\n1\t2\n").source

    assert source.name == "Pasted table"
    assert source.path is None


def test_an_empty_clipboard_is_refused():
    assert refusal(table_of, " \n") == "The clipboard holds no table: copy the cells, with their column names, first."


def test_the_end_of_file_mark_of_old_programs_is_not_a_row(tmp_path):
    assert rows_of(read_bytes(tmp_path, b"a,b\r\n1,2\r\n\x1a")) == [["1", "2"]]


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"\x89PNG\r\n", "an image (PNG)"),
        (b"\xff\xd8\xff\xe0", "an image (JPEG)"),
        (b"GIF89a", "an image (GIF)"),
        (b"%PDF-1.7", "a PDF document"),
        (b"7z\xbc\xaf", "a compressed archive"),
        (b"SQLite format 3\0", "a database"),
        (b"\n<HTML><table>", "a web page or XML"),
        (b"**COMPRESSED** **COMPRESSED**", "a SAS CPORT archive"),
        (bytes(12) + b"\xc2\xea\x81\x63", "a SAS catalogue"),
    ],
)
def test_a_file_that_is_no_table_is_called_what_it_is(tmp_path, content, what):
    assert refusal(read_bytes, tmp_path, content) == f"The file is {what}, not a table: save the table as CSV or XLSX."


@pytest.mark.parametrize(
    "name",
    ["<18", "{x}", "PAR1", "MATLAB score", "PK", "[Order Date]", "[1]", "#", "// a", "[[x]]", "BZh", "HEADER RECORD"],
)
def test_a_first_name_that_resembles_another_format_is_only_a_name(tmp_path, name):
    assert list(read_bytes(tmp_path, f"{name},b\n1,2\n").named) == [name, "b"]


def test_a_zero_byte_is_refused_with_its_line(tmp_path):
    assert refusal(read_bytes, tmp_path, b"a,b\n1,2\n3,\0\n").startswith("Line 3 holds a zero byte")


def test_a_file_of_empty_lines_is_empty(tmp_path):
    assert refusal(read_bytes, tmp_path, "\n,,\n \n") == "The file is empty."


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "not found" in refusal(read, tmp_path / "absent.csv")
    assert "is a folder" in refusal(read, tmp_path)


def test_too_many_columns_are_refused():
    rows = [[f"c{number}" for number in range(5_001)], range(5_001)]

    assert refusal(table_of, rows) == "The table has 5,001 columns, and the limit is 5,000."


@pytest.mark.parametrize("name", ONE_OF_EACH_FORMAT)
def test_too_many_rows_are_refused_in_every_format(monkeypatch, name):
    monkeypatch.setattr(limits, "MOST_ROWS", 2)

    assert "more than 2 rows" in refusal(read, IMPORT / name)


@pytest.mark.parametrize("free", [100, 2 * (IMPORT / "clean.csv").stat().st_size])
def test_a_file_that_would_not_fit_in_memory_is_refused(monkeypatch, free):
    monkeypatch.setattr(limits.psutil, "virtual_memory", lambda: SimpleNamespace(available=free))

    assert "of memory" in refusal(read, IMPORT / "clean.csv")


def test_a_plain_csv_file_loads_no_heavy_library():
    script = (
        "import pathlib, sys\n"
        "from core.base.tasks import finish\n"
        "from core.readers.reading import read_table\n"
        "finish(read_table(pathlib.Path(sys.argv[1])))\n"
        "print(*sys.modules)"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script, IMPORT / "clean.csv"], text=True).split()

    assert {"numba", "scipy", "sklearn", "clevercsv", "python_calamine", "pyreadstat", "xlrd"}.isdisjoint(loaded)


WORDS = st.sampled_from(["North", "South East", 'a "b" c', "x, y", "p;q", "two\nlines", "Köln", "O'Neil", "=1+1"])
VALUES = st.integers(-(10**8), 10**8).map(lambda cents: cents / 100)


@given(
    rows=st.lists(st.tuples(WORDS, VALUES, st.none() | VALUES), min_size=4, max_size=40),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\u00a0")]),
    unit=st.sampled_from(["", "€", "%"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    has_title=st.booleans(),
    blank=st.sampled_from(["", "NA", "-"]),
)
def test_any_style_gives_the_same_table(
    tmp_path_factory, rows, separator, marks, unit, encoding, ending, has_title, blank
):
    decimal, grouping = marks

    def styled(value):
        return blank if value is None else f"{value:,.2f}{unit}".translate({ord("."): decimal, ord(","): grouping})

    written = [[place, styled(sales), styled(cost)] for place, sales, cost in [*rows, ("West", 1.25, 2.5)]]
    title = f"Quarterly report{ending}{ending}" if has_title else ""
    text = title + as_csv([["Place", "Sales", "Cost"], *written], delimiter=separator, lineterminator=ending)

    table = read_bytes(tmp_path_factory.mktemp("style"), text.encode(encoding))

    assert list(table.named) == ["Place", "Sales", "Cost"]
    assert rows_of(table) == written
    expected = np.array([row[1:] for row in rows], float) / (100 if unit == "%" else 1)
    assert np.allclose(np.transpose([column.values[:-1] for column in table.columns[1:]]), expected, equal_nan=True)


NEW_BYTES = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b"{"])
#: Where in the file, how many bytes go, and what comes in their place.
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), NEW_BYTES), min_size=1, max_size=4)


@pytest.mark.parametrize("suffixes", [(".csv",), (".txt", ".dat", ".tsv"), (".arff",), (".xlsx", ".ods", ".parquet")])
@given(data=st.data(), damage=DAMAGE)
def test_damaged_bytes_give_a_table_or_a_message(tmp_path_factory, suffixes, data, damage):
    name = data.draw(st.sampled_from([name for name in EXPECTED if name.endswith(suffixes)]))
    content = bytearray((IMPORT / name).read_bytes())
    for share, length, new_bytes in damage:
        start = int(share * len(content))
        content[start : start + length] = new_bytes

    try:
        table = read_bytes(tmp_path_factory.mktemp("damage"), content)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert table.rows > 0
        assert {len(column.cells) for column in table.columns} == {table.rows}


def test_the_source_keeps_the_names_as_the_file_has_them(tmp_path):
    table = read_bytes(tmp_path, "a, b ,,,a\n1,2,,3,4\n5,6,,7,9\n")

    assert list(table.named) == ["a", "b", "Column 3", "a (2)"]
    assert table.source.header == ("a", " b ", None, "", "a")

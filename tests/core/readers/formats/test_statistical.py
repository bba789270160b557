"""SPSS, Stata and SAS files, written by pyreadstat and read back."""

import datetime
import struct
from functools import partial
from importlib.resources import files
from types import SimpleNamespace

import polars as pl
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import assert_table_or_message, damage, read_bytes, refusal, rows_of, sentences, values_of
from support.tables import DATA, read

from core import UserError
from core.base import limits

SURVEY = DATA / "import" / "survey.sav"
SAS7BDAT = files("resources") / "formats" / "shops.sas7bdat"
WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": partial(pyreadstat.write_sav, compress=True),
    **{f"dta {version}": partial(pyreadstat.write_dta, version=version) for version in (8, 10, 12, 13, 14, 15)},
    **{f"xpt {version}": partial(pyreadstat.write_xport, file_format_version=version) for version in (5, 8)},
}
SHOPS = {"Town": ["Leeds", "York", "Hull"], "Sales": [1.5, None, 30.0]}
#: From 1 January 1960, where Stata and SAS count from, and from 14 October 1582, where SPSS does.
DAYS = (datetime.date(2024, 1, 31) - datetime.date(1960, 1, 1)).days
SPSS_SECONDS = (datetime.date(2024, 1, 31) - datetime.date(1582, 10, 14)).days * 86_400
#: The calendar repeats after so many days.
FOUR_CENTURIES = 146_097


def written(folder, writer, columns, **details):
    frame = pl.DataFrame(columns, strict=False)
    WRITERS[writer](frame, folder / "written", **details)
    return (folder / "written").read_bytes()


@pytest.mark.parametrize("writer", WRITERS)
@settings(max_examples=10)
@given(
    rows=st.lists(
        st.tuples(st.text("abcXYZ,'", min_size=1, max_size=12), st.none() | st.integers(-(10**9), 10**9)),
        min_size=1,
        max_size=30,
    )
)
def test_what_was_written_is_read_back(tmp_path_factory, writer, rows):
    folder = tmp_path_factory.mktemp("written")
    names = ["first", *(name for name, _ in rows)]
    amounts = [0.5, *(None if eighths is None else eighths / 8 for _, eighths in rows)]

    table = read_bytes(folder, written(folder, writer, {"Name": names, "Amount": amounts}))

    assert list(table.named) == ["Name", "Amount"]
    assert table.named["Name"].cells.to_pylist() == names
    assert values_of(table.named["Amount"]) == amounts
    assert sentences(table) == []


def test_a_sas7bdat_file_is_read():
    table = read(SAS7BDAT)

    assert list(table.named) == ["Town", "Opened", "Visitors", "Sales"]
    assert rows_of(table)[0] == ["Leeds", "2020-01-31", "120", "1500.5"]
    assert [column.kind for column in table.columns[1:]] == ["date", "number", "number"]


@pytest.mark.parametrize(
    ("writer", "display_format", "number", "cell"),
    [
        ("sav", "EDATE10", SPSS_SECONDS, "2024-01-31"),
        ("sav", "DATETIME23.2", SPSS_SECONDS + 3_600.12, "2024-01-31 01:00:00.120000"),
        ("sav", "TIME8", 3_661, "01:01:01"),
        ("sav", "TIME8", -93_784, "-26:03:04"),
        ("sav", "DATE11", SPSS_SECONDS + 500 * FOUR_CENTURIES * 86_400, "202024-01-31"),
        ("sav", "DATE11", 1e300, "1e+300"),
        ("dta 15", "%td", DAYS, "2024-01-31"),
        ("dta 15", "%tdnn/dd/CCYY", -1, "1959-12-31"),
        ("dta 8", "%d", DAYS + 20 * FOUR_CENTURIES, "10024-01-31"),
        ("dta 15", "%tc", DAYS * 86_400_000 + 1_000, "2024-01-31 00:00:01"),
        ("dta 15", "%tcHH:MM", 60_000, "00:01:00"),
        ("dta 15", "%tcHH:MM", DAYS * 86_400_000, "2024-01-31 00:00:00"),
        ("dta 15", "%tw", 64 * 52 + 1, "2024-01-08"),
        ("dta 15", "%tm", 64 * 12 + 1, "2024-02-01"),
        ("dta 15", "%tq", -1, "1959-10-01"),
        ("dta 15", "%th", 1, "1960-07-01"),
        ("xpt 5", "YYMMDD10.", DAYS, "2024-01-31"),
        ("xpt 8", "DATE9.", DAYS + 100 * FOUR_CENTURIES, "42024-01-31"),
        ("xpt 8", "DATETIME20.", DAYS * 86_400 + 60, "2024-01-31 00:01:00"),
        ("xpt 8", "TIME8.", 93_784, "26:03:04"),
    ],
)
def test_a_date_or_time_is_read_however_far_it_lies(tmp_path, writer, display_format, number, cell):
    columns = {"At": [float(number), None], "n": [1.0, 2.0]}

    table = read_bytes(tmp_path, written(tmp_path, writer, columns, variable_format={"At": display_format}))

    assert table.named["At"].kind == ("number" if cell.endswith("26:03:04") else "date")
    assert rows_of(table) == [[cell, "1"], ["", "2"]]


@pytest.mark.parametrize(
    ("writer", "display_format"), [("sav", "DOLLAR8.2"), ("dta 15", "%ty"), ("dta 15", "%9.0g"), ("xpt 8", "BEST12.")]
)
def test_other_display_formats_leave_numbers_alone(tmp_path, writer, display_format):
    content = written(tmp_path, writer, {"x": [2024.0]}, variable_format={"x": display_format})

    assert values_of(read_bytes(tmp_path, content).named["x"]) == [2024]


def test_stata_s_lettered_missing_values_are_blank_but_keep_their_text(tmp_path):
    answers = pl.Series([1.0, "a", None, 4.0], dtype=pl.Object)
    content = written(tmp_path, "dta 15", {"q": answers}, missing_user_values={"q": ["a"]})

    column = read_bytes(tmp_path, content).named["q"]

    assert values_of(column) == [1, None, None, 4]
    assert column.cells.to_pylist() == ["1", ".a", "", "4"]


def test_labelled_values_stay_numbers(tmp_path):
    content = written(tmp_path, "dta 15", {"q": [1, 2]}, variable_value_labels={"q": {1: "Yes", 2: "No"}})

    assert values_of(read_bytes(tmp_path, content).named["q"]) == [1, 2]


def in_encoding(folder, writer, text, encoding):
    """pyreadstat writes only UTF-8, so other bytes are put in place of a stand-in."""
    encoded = text.encode(encoding)
    stand_in = "?" * len(encoded)
    return written(folder, writer, {"Town": [stand_in], "n": [1.0]}).replace(stand_in.encode(), encoded)


@pytest.mark.parametrize("writer", ["dta 12", "dta 13", "xpt 5"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("北京市朝阳区和上海市浦东新区", "gbk"), ("Köln und München", "cp1252"), ("Köln, 北京", "utf-8")],
)
def test_text_is_read_from_a_file_that_does_not_name_its_encoding(tmp_path, writer, text, encoding):
    assert rows_of(read_bytes(tmp_path, in_encoding(tmp_path, writer, text, encoding))) == [[text, "1"]]


@pytest.mark.parametrize("writer", ["sav", "dta 14"])
def test_text_that_is_not_in_the_file_s_encoding_is_read_once_that_is_chosen(tmp_path, writer):
    content = in_encoding(tmp_path, writer, "Köln und München", "cp1252")

    assert "save it again as UTF-8, or choose its encoding" in refusal(read_bytes, tmp_path, content)
    assert rows_of(read_bytes(tmp_path, content, encoding="windows-1252")) == [["Köln und München", "1"]]


@pytest.mark.parametrize("writer", ["xpt 5", "xpt 8"])
def test_of_several_xport_tables_the_largest_is_read_and_the_others_are_offered(tmp_path, writer):
    small = written(tmp_path, writer, {"k": [1.0, 2.0]}, table_name="CODES")
    large = written(tmp_path, writer, SHOPS, table_name="SHOPS")
    # The first three records head the whole file.
    content = small + large[240:]

    table = read_bytes(tmp_path, content)

    assert table.named["Town"].cells.to_pylist() == SHOPS["Town"]
    assert table.source.sheets == ("CODES", "SHOPS")
    assert sentences(table) == ["Read the table “SHOPS”. The file also holds “CODES”."]
    assert rows_of(read_bytes(tmp_path, content, sheet="CODES")) == [["1"], ["2"]]


@pytest.mark.parametrize(("writer", "what"), [("dta 8", "Stata"), ("dta 15", "Stata"), ("xpt 5", "SAS")])
def test_a_file_that_is_cut_short_is_refused(tmp_path, writer, what):
    content = written(tmp_path, writer, {"x": [float(each) for each in range(500)]})

    message = refusal(read_bytes, tmp_path, content[:-1_001])

    assert message == f"The {what} file is damaged or incomplete: save or download it again."


def test_value_labels_for_no_variable_are_refused_before_they_crash_the_parser(tmp_path):
    columns = {"Remark": ["a text of several records"], "q": [99.0]}
    content = written(tmp_path, "sav", columns, column_labels=["Why?", None], variable_value_labels={"q": {99: "None"}})
    # A record of type 4 lists one variable: the fifth record's.
    owners = struct.pack("<3i", 4, 1, 5)

    assert values_of(read_bytes(tmp_path, content).named["q"]) == [99]
    for stray in (2, 6):
        assert "is damaged" in refusal(read_bytes, tmp_path, content.replace(owners, struct.pack("<3i", 4, 1, stray)))


@pytest.mark.parametrize("writer", ["dta 15", "xpt 8"])
def test_too_many_rows_are_refused(tmp_path, monkeypatch, writer):
    monkeypatch.setattr(limits, "MOST_ROWS", 2)

    assert "more than 2 rows" in refusal(read_bytes, tmp_path, written(tmp_path, writer, SHOPS))


def test_a_file_that_fits_in_memory_is_refused_if_its_cells_would_not(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=SURVEY.stat().st_size))

    with pytest.raises(UserError, match="of memory"):
        read(SURVEY)


@pytest.mark.parametrize("writer", ["sav", "dta 8", "dta 15", "xpt 5", "xpt 8", "sas7bdat"])
def test_damaged_bytes_give_a_table_or_a_message(tmp_path, writer):
    content = SAS7BDAT.read_bytes() if writer == "sas7bdat" else written(tmp_path, writer, SHOPS)

    for seed in range(40):
        assert_table_or_message(tmp_path, damage(content, seed))


@pytest.mark.parametrize(("writer", "display_format"), [("sav", "DTIME11"), ("sav", "MTIME5"), ("xpt 8", "MMSS5.")])
def test_a_format_of_elapsed_time_gives_durations_however_short(tmp_path, writer, display_format):
    columns = {"At": [34_200.0, 36_000.0], "n": [1.0, 2.0]}

    table = read_bytes(tmp_path, written(tmp_path, writer, columns, variable_format={"At": display_format}))

    assert table.named["At"].kind == "number"

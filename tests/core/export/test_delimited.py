"""CSV that opens as the source did, and in which text stays text."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exporting import export
from support.models import explanation_of, rows_of
from support.tables import DATA, read_csv, said, write_csv

from core.base.tasks import finish
from core.export import delimited
from core.export.delimited import punctuation_for, write_rows
from core.export.labelled_files import write_labelled
from core.table.table import ReadOptions, Source


def field_for(text, separator=","):
    file = io.BytesIO()
    write_rows([[text]], file, separator)
    return file.getvalue().decode("utf-8-sig").removesuffix("\r\n")


def test_the_file_has_a_byte_order_mark_and_the_source_s_own_text(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text('Name;Spend\n"Ann; Bob";1,50\n李;2,5\nCy;\n', "utf-8")

    notices = export(source, tmp_path / "out.csv")

    assert notices == []
    assert (tmp_path / "out.csv").read_bytes().decode() == (
        "\ufeffName;Spend;Cluster;Cluster name;Confidence\r\n"
        '"Ann; Bob";1,50;1;All rows;1,000\r\n'
        "李;2,5;1;All rows;1,000\r\n"
        "Cy;;1;All rows;1,000\r\n"
    )


def test_a_european_file_stays_european(tmp_path):
    export(DATA / "import" / "thousands_points_euro.csv", tmp_path / "out.csv")

    header, *rows = read_csv(tmp_path / "out.csv", delimiter=";")

    assert header[0] == "Filiale"
    assert {row[-1] for row in rows} == {"1,000"}


@pytest.mark.parametrize(
    ("path", "separator", "decimal", "tabs", "expected"),
    [
        (Path("a.csv"), "|", ".", False, ("|", ".")),
        (Path("a.csv"), ";", ",", False, (";", ",")),
        (Path("a.csv"), ";", None, False, (";", ".")),
        (Path("a.csv"), ";", ",", True, ("\t", ",")),
        (Path("aligned.txt"), " ", ".", False, (",", ".")),
        (Path("aligned.txt"), " ", ",", False, (";", ",")),
        (Path("a.xlsx"), None, ",", False, (",", ".")),
        (None, "\t", ".", False, (",", ".")),
        (None, "\t", ",", False, (";", ",")),
    ],
)
def test_the_source_s_separator_is_kept_where_it_makes_a_csv_file(path, separator, decimal, tabs, expected):
    source = Source("name", path, ReadOptions(separator=separator, decimal=decimal))

    assert punctuation_for(source, tabs) == expected


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "+49 30", "-A1", " =x", "＝1+1", "＠a"])
def test_text_that_would_run_as_a_formula_gets_an_apostrophe(text):
    assert field_for(text) == "'" + text


@pytest.mark.parametrize("text", ["\tx", "\rx", "\n=x"])
def test_a_formula_cannot_hide_behind_a_control_character(text):
    assert field_for(text) == f'"\'{text}"'


@pytest.mark.parametrize(
    "text", ["-5", "+1.5", "-", "--", "007", "a=b", "{=1}", " x", "http://example.org", "（a）", ""]
)
def test_numbers_dashes_and_other_text_are_left_alone(text):
    assert field_for(text) == text


@pytest.mark.parametrize(
    ("text", "separator", "field"),
    [
        ("a,b", ",", '"a,b"'),
        ("a,b", ";", "a,b"),
        ("a|b", "|", '"a|b"'),
        ("a;=b", ",", '"a;=b"'),
        ("a\t=b", ",", '"a\t=b"'),
        ("a\nb", ",", '"a\nb"'),
        ('say "hi"', ",", '"say ""hi"""'),
    ],
)
def test_a_cell_is_quoted_if_any_spreadsheet_might_split_it(text, separator, field):
    assert field_for(text, separator) == field


def test_apostrophes_are_counted_in_the_header_and_in_columns_of_every_kind(tmp_path):
    amounts = [-row - 0.5 for row in range(40)]
    rows = rows_of(**{"=name": ["=a", "@b", *"c" * 38], "x": [*amounts[:-1], "=c"], "y": amounts})

    notices = export(write_csv(tmp_path / "in.csv", rows), tmp_path / "out.csv")

    header, *back = read_csv(tmp_path / "out.csv")
    assert header[0] == "'=name"
    assert back[0][:3] == ["'=a", "-0.5", "-0.5"]
    assert back[-1][:3] == ["c", "'=c", "-39.5"]
    assert said(notices) == (
        "4 cells that a spreadsheet would run as formulas got a leading apostrophe. XLSX keeps them as they are."
    )


def test_an_empty_column_raises_no_notice(tmp_path):
    explanation = explanation_of(rows_of(x=[0, 1, 9], note=[None] * 3), use=["x"])

    assert finish(write_labelled(explanation.labelled, tmp_path / "out.csv")) == []


def test_a_table_of_many_chunks_comes_out_complete_and_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CELLS", 1)
    monkeypatch.setattr(delimited, "FEWEST_CHUNK_ROWS", 3)
    rows = rows_of(x=range(500), note=["=a", "b"] * 250)
    explanation = explanation_of(rows, use=["x"], k=3)

    notices = finish(write_labelled(explanation.labelled, tmp_path / "out.csv"))

    _, *back = read_csv(tmp_path / "out.csv")
    assert [int(row[0]) for row in back] == list(range(500))
    assert [int(row[2]) - 1 for row in back] == explanation.result.labels.tolist()
    assert said(notices).startswith("250 cells")


CHARACTERS = st.characters(exclude_categories=["Cs", "Cc"], include_characters='\n\r\t",;')


@given(st.lists(st.text(CHARACTERS, max_size=8), min_size=4, max_size=9))
def test_any_text_comes_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("text")
    rows = [[row + 0.5, row * row, f"a{text}"] for row, text in enumerate(texts)]
    source = write_csv(folder / "in.csv", [["x", "y", "note"], *rows], quoting=csv.QUOTE_ALL)

    export(source, folder / "out.csv")

    assert [row[:3] for row in read_csv(folder / "out.csv")] == read_csv(source)


def test_zip_codes_come_back_cell_for_cell(reference, tmp_path):
    source = reference / "tables" / "zipcodes.csv"

    export(source, tmp_path / "out.csv")

    assert [row[:6] for row in read_csv(tmp_path / "out.csv")] == read_csv(source)

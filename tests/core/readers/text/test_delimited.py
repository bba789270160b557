"""Separators, quotes and ragged lines in text files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import read_bytes, refusal, rows_of, sentences
from support.tables import table_of

from core.readers.text import records, separators


@pytest.mark.parametrize(
    ("text", "separator", "first_row"),
    [
        pytest.param("a;b\n1,5;2,5\n3,5;4,5\n", ";", ["1,5", "2,5"], id="decimal commas"),
        pytest.param("a|b\nx, y|1\nz, w|2\n", "|", ["x, y", "1"], id="commas in text"),
        pytest.param("1,5;2,5\n3,5;4,25\n7,5;1,5\n", ";", ["1,5", "2,5"], id="no header to decide"),
        pytest.param("Sales; all\na,b,c\n1,2,4\n3,4,9\n5,6,1\n", ",", ["1", "2", "4"], id="another in the title"),
        pytest.param('a;b\n1;"x\ny\nz\nw"\n2;"x\ny\nz"\n', ";", ["1", "x\ny\nz\nw"], id="cells of many lines"),
        pytest.param("a;b\n\n\n1;2\n\n\n3;5\n\n\n", ";", ["1", "2"], id="mostly empty lines"),
        pytest.param("# a\na;b\n1;2\n3;5\n# b\n# c\n# d\n", ";", ["1", "2"], id="mostly comments"),
        pytest.param('note\n"a; b"\nc\nd\ne\n', ",", ["a; b"], id="only in one quoted cell"),
        pytest.param("a;b;c\n1,5;2;x\n3,5;4;y\n", ";", ["1,5", "2", "x"], id="the header decides"),
        pytest.param("1,5\n2,25\n3,5\n", ",", ["1", "5"], id="two columns without names"),
        pytest.param("sep=:\na:b\n1:2\n", ":", ["1", "2"], id="declared"),
        pytest.param('a, b\n"x, y", "1"\n"z", "2"\n', ",", ["x, y", "1"], id="spaces before quotes"),
        pytest.param("a,b\r1,2\r3,4\r", ",", ["1", "2"], id="carriage returns"),
        pytest.param("a,b\n1,2,\n3,4,\n", ",", ["1", "2"], id="closing separators"),
        pytest.param("size\n1,5\n2,25\n3,5\n", ";", ["1,5"], id="one column of decimal commas"),
        pytest.param("city\nNew York\nSan Jose\n", ",", ["New York"], id="one column of words"),
        pytest.param("day\n31 Jan 2024\n2 Feb 2024\n", ",", ["31 Jan 2024"], id="one column of dates"),
        pytest.param("price\n12 €\n15 €\n", ",", ["12 €"], id="one column of prices"),
        pytest.param("name   x\na b    1\nc d    2\ne f    4\n", " ", ["a b", "1"], id="wide gaps"),
        pytest.param('name x\n"a b" 1\n"c d" 2\n', " ", ["a b", "1"], id="single spaces and quotes"),
        pytest.param("a  b  c\n1  200 300\n2  400 700\n", " ", ["1", "200", "300"], id="numbers fill their columns"),
        pytest.param("1,5 2,5\n3,5 4,5\n", " ", ["1,5", "2,5"], id="spaces and decimal commas"),
    ],
)
def test_the_separator_is_found(text, separator, first_row):
    table = table_of(text)

    assert table.source.options.separator == separator
    assert rows_of(table)[0] == first_row


def test_r_s_row_names_get_a_column_of_their_own():
    table = table_of("x\ty\nfirst\t1\t5\nsecond\t2\t7\nthird\t4\t9\n")

    assert list(table.named) == ["Column 1", "x", "y"]
    assert rows_of(table)[0] == ["first", "1", "5"]


def test_the_separator_and_the_header_row_can_be_given(tmp_path):
    text = "1:2\n3:4\n5:6\n"

    assert list(read_bytes(tmp_path, text, separator=":", header_row=2).named) == ["3", "4"]
    assert read_bytes(tmp_path, text, separator=":", header_row=0).rows == 3


def test_the_sep_line_counts_as_a_line():
    assert table_of("sep=;\na;b\n1;2\n").source.options.header_row == 2


def test_a_separator_outside_ascii_can_be_given(tmp_path):
    assert rows_of(read_bytes(tmp_path, "a，b\n1，2\n", separator="，")) == [["1", "2"]]


@pytest.mark.parametrize("separator", ["::", '"', "\n"])
def test_an_impossible_separator_is_refused(tmp_path, separator):
    message = refusal(read_bytes, tmp_path, "a,b\n1,2\n", separator=separator)

    assert message == "The separator must be one character, such as a comma, or the word tab, space or fixed."


@pytest.mark.parametrize("line", [2, 9], ids=["within a cell", "past the end"])
def test_a_header_row_on_which_no_row_starts_is_refused(tmp_path, line):
    message = refusal(read_bytes, tmp_path, '"a\nb",c\n1,2\n', header_row=line)

    assert message == f"No row starts on line {line}, so it cannot be the header."


def test_short_lines_are_filled_out_with_a_warning():
    table = table_of('a,b,c\n"x\ny",1,2\nz,3\nv,5,6\nw,7\nu,8,9\n')

    (notice,) = table.notices
    assert rows_of(table)[1] == ["z", "3", ""]
    assert str(notice) == "Some lines end early, and their last cells count as blank: 4, 6."
    assert notice.warning
    assert notice.preview


def test_a_short_line_that_is_skipped_anyway_brings_no_warning():
    assert sentences(table_of("a,b,c\nx,1,2\ny,3,4\n* provisional\n")) == [
        "Skipped notes below the table: “* provisional”."
    ]


def test_a_short_line_between_spaces_is_refused():
    message = refusal(table_of, "a b c\n1 2 3\n4 6\n7 8 9\n3 5 1\n")

    assert message == "Line 3 has too few cells, and spaces do not show which is missing: fill it in."


def test_a_line_with_too_many_cells_is_refused():
    assert refusal(table_of, "a,b\nx,1\ny,2\nz, Inc,3\nw,4\n") == (
        "Line 4 has 3 cells, more than the 2 of the header: put quotes around any cell that holds the separator."
    )


def test_a_cell_after_the_closing_separator_is_not_lost():
    assert refusal(table_of, "a,b\n" + "1,2,\n" * 100 + "3,4,5\n").startswith("Line 102 has 3 cells")


@pytest.mark.parametrize("rows_after", [0, 5_000])
def test_an_unclosed_quote_in_the_last_column_does_not_swallow_rows(rows_after):
    message = refusal(table_of, 'x,note\n1,a\n2,"b\n' + "3,c\n" * rows_after)

    assert message == "A quotation mark on line 3 is never closed: close it or remove it."


def test_an_inch_mark_is_not_an_unclosed_quote():
    assert rows_of(table_of('x,size\n1,a\n2,5"\n'))[-1] == ["2", '5"']


def test_regular_lines_never_take_the_slow_parser(monkeypatch):
    monkeypatch.delattr(records, "_parse_with_csv")

    assert table_of("a,b\n" + '1,"x, y",\n' * 5_000).rows == 5_000


WORDS = st.sampled_from(["North", "South East", 'a "b" c', "x, y", "p;q", "two\nlines", "Köln", "O'Neil", "=1+1"])


@given(
    odd_rows=st.lists(st.tuples(WORDS, st.integers(0, 99).map(str), WORDS).map(list), min_size=1, max_size=30),
    stretch=st.integers(20, 900),
    place=st.integers(0, 900),
)
def test_the_fast_and_the_exact_parser_agree_wherever_the_stretches_fall(odd_rows, stretch, place):
    rows = [["plain", str(number), "row"] for number in range(900)]
    rows[place:place] = odd_rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "STRETCH", 4 * stretch)
        patch.setattr(records, "SLOW_STRETCH", stretch)
        table = table_of([["a", "b", "c"], *rows])

    assert rows_of(table) == rows


def test_lines_are_counted_across_both_parsers(monkeypatch):
    monkeypatch.setattr(records, "STRETCH", 200)
    monkeypatch.setattr(records, "SLOW_STRETCH", 50)

    table = table_of("a,b\n" + "x,1\n" * 200 + '"y\nz",2\n' + "x,1\n" * 200 + "x,tbc\n" + "x,1\n" * 200)

    assert "“tbc” in line 404." in sentences(table)[0]


def test_a_header_that_shows_the_separator_spares_the_slow_detector(monkeypatch):
    monkeypatch.delattr(separators, "_ask_clevercsv")

    assert table_of("a;b\n1,5;2,5\n3,5;4,5\n").source.options.separator == ";"


def test_the_separator_is_found_below_a_title_longer_than_the_usual_sample():
    assert list(table_of("word " * 5_000 + "\na;b\n1;2\n3;5\n4;9\n").named) == ["a", "b"]


def test_a_single_column_without_a_name_gets_no_column_of_row_names(tmp_path):
    assert sentences(read_bytes(tmp_path, "15\n27\n", separator="\t")) == [
        "The table has no column names, so its first row was read as data."
    ]


def test_a_header_can_be_chosen_below_the_rows_that_are_searched(tmp_path):
    assert list(read_bytes(tmp_path, "x,1\n" * 200 + "a,b\n1,2\n", header_row=201).named) == ["a", "b"]

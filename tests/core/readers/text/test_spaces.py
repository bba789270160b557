"""Tabs that only make room, and tabs that each end a cell."""

import pytest
from support.reading import read_bytes, rows_of
from support.tables import table_of

NUMBERS = [["1.5", "22", "3"], ["4.5", "5", "66"], ["7.5", "88", "9"], ["2.5", "1", "7"]]


@pytest.mark.parametrize("header", ["", "a b\tc\n"])
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(" 1.5\t22\t3 \n 4.5 5 66\n7.5\t88  9\n2.5\t1\t7\n", id="mixed"),
        pytest.param("1.5\t22\t3\n4.5\t\t5\t66\n7.5\t88\t9\n2.5\t1\t7\n", id="one doubled tab"),
        pytest.param("1.5 22\t3\n4.5 5\t66\n7.5 88\t9\n2.5 1\t7\n", id="a tab before the last only"),
        pytest.param("1.5 22\t3\n4.5\t5 66\n7.5 88\t9\n2.5\t1 7\n", id="one tab that moves"),
    ],
)
def test_tabs_and_spaces_part_numbers_alike(header, text):
    table = table_of(header + text)

    assert rows_of(table) == NUMBERS
    assert table.source.options.separator == " "


def test_tabs_that_align_text_leave_its_spaces_alone():
    table = table_of("Home town\tHomes\nAshford Cross\t5\nEly\t\t17\nRye\t\t3\nStoke on Trent\t9\n")

    assert list(table.named) == ["Home town", "Homes"]
    assert rows_of(table)[:2] == [["Ashford Cross", "5"], ["Ely", "17"]]


def test_a_quoted_name_may_follow_spaced_numbers():
    table = table_of('18.0   8   307.0\t"buick skylark 320"\n15.0   6   97.00\t"ford"\n24.0   4   113.0\t"vw golf"\n')

    assert rows_of(table)[0] == ["18.0", "8", "307.0", "buick skylark 320"]


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([["a", "b", "c"], ["1", "", "3"], ["", "5", "6"], ["7", "8", ""]], id="a blank in every row"),
        pytest.param([["Full name", "n"], ["Al Green", "1"], ["Bo Li", "2"], ["Cy Wu", "4"]], id="two words in each"),
        pytest.param([["Net sales", "n"], ["1 200.5", "1"], ["3 400.5", "2"], ["5 100.5", "4"]], id="thousands"),
        pytest.param([["Postal code", "n"], ["114 55", "1"], ["211 20", "2"], ["411 03", "4"]], id="codes"),
        pytest.param([["Place", "n"], ["51.5 0.12", "1"], ["48.8 2.35", "2"], ["52.5 13.4", "4"]], id="one name"),
        pytest.param([["a", "b", "c"], ["Ely", "1", "2"], ["New York", "3"], ["Rye", "5", "7"]], id="a short line"),
    ],
)
def test_a_tsv_keeps_its_spaces_and_blanks(rows):
    table = table_of("".join("\t".join(row) + "\n" for row in rows))

    assert table.source.options.separator == "\t"
    assert rows_of(table) == [row + [""] * (len(rows[0]) - len(row)) for row in rows[1:]]


def test_tabs_can_be_chosen_all_the_same(tmp_path):
    assert rows_of(read_bytes(tmp_path, "1.5 22\t3\n4.5 5\t66\n", separator="\t"))[0] == ["1.5 22", "3"]


@pytest.mark.parametrize(
    ("top", "gap"), [("a b c\n", "\t"), ("# a b c\n", " "), ("# Made by the model on Monday\n# a b c\n", " ")]
)
def test_names_may_be_parted_by_spaces_or_follow_a_comment_s_mark(top, gap):
    table = table_of(top + "".join(gap.join(row) + "\n" for row in NUMBERS))

    assert list(table.named) == ["a", "b", "c"]
    assert rows_of(table) == NUMBERS

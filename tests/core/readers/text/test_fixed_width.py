"""Columns that keep to their places in the line, and tables that are drawn with bars."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import read_bytes, refusal, rows_of, sentences
from support.tables import table_of

DOUBT = "Single spaces stand both between the columns and within them: check that they were split rightly."
NAMES = ["Area", "Homes", "Unit price"]
ROWS = [
    ["Ashford Cross", "570", "29.4"],
    ["Ely", "", "7.4"],
    ["Stoke on Trent", "12392", ""],
    ["Ash, upper", "16", "122.3"],
    ["", "582", "26.4"],
    ["Dunwick", "3", "5.8"],
]


def aligned(rows, alignments, gap="  "):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{alignment}{width}" for alignment, width in zip(alignments, widths, strict=True)]
    return [gap.join(map(format, row, formats)) for row in rows]


def text_of(lines):
    return "\n".join(lines) + "\n"


def everything_in(table):
    return [list(table.named), *rows_of(table)]


@pytest.mark.parametrize("alignments", ["<>>", "<<<", ">>>"])
@pytest.mark.parametrize("gap", [" ", "  ", "     "])
def test_cells_may_be_blank_or_hold_spaces(alignments, gap):
    table = table_of(text_of(aligned([NAMES, *ROWS], alignments, gap)))

    assert everything_in(table) == [NAMES, *ROWS]
    assert table.source.options.separator == "fixed"
    assert sentences(table) == ([DOUBT] if gap == " " else [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "Homes Rate Area\n  570 29.4 Ash Cross\n  464 17.4 Ashton\n   92 27.4 Ely\n",
            [["Homes", "Rate", "Area"], ["570", "29.4", "Ash Cross"], ["464", "17.4", "Ashton"], ["92", "27.4", "Ely"]],
            id="text last, after one space",
        ),
        pytest.param(
            "City     Homes\nNew York   570\nSan Jose     4\nLos Gato  1392\n",
            [["City", "Homes"], ["New York", "570"], ["San Jose", "4"], ["Los Gato", "1392"]],
            id="a space at the same place in every cell",
        ),
        pytest.param(
            "Day              Homes\n2024-01-31 10:00 57000\n2024-02-01 11:30     4\n2024-02-02 09:15\n",
            [["Day", "Homes"], ["2024-01-31 10:00", "57000"], ["2024-02-01 11:30", "4"], ["2024-02-02 09:15", ""]],
            id="dates with times",
        ),
        pytest.param(
            "Area  No of homes  Rate\nEly             5   1.5\nRye                 2.5\nLee             7   3.5\n",
            [["Area", "No of homes", "Rate"], ["Ely", "5", "1.5"], ["Rye", "", "2.5"], ["Lee", "7", "3.5"]],
            id="a name much wider than its cells",
        ),
        pytest.param(
            "Area   Note   Rate\nEly            1.5\nRye            2.5\nLee            3.5\n",
            [["Area", "Note", "Rate"], ["Ely", "", "1.5"], ["Rye", "", "2.5"], ["Lee", "", "3.5"]],
            id="an empty column",
        ),
        pytest.param(
            "        city  homes\n0   New York      5\n1        Ely     17\n2  Ash Cross\n",
            [["Column 1", "city", "homes"], ["0", "New York", "5"], ["1", "Ely", "17"], ["2", "Ash Cross", ""]],
            id="as pandas prints",
        ),
        pytest.param(
            "Name       Town\nAl Green   Ely\nBo         Ash Cross\nCy Young   Rye\n",
            [["Name", "Town"], ["Al Green", "Ely"], ["Bo", "Ash Cross"], ["Cy Young", "Rye"]],
            id="text alone",
        ),
        pytest.param(
            "Name         Spend\nGreen, Al    1,200\nLi, Bo          15\nYoung, Cy   12,050\n",
            [["Name", "Spend"], ["Green, Al", "1,200"], ["Li, Bo", "15"], ["Young, Cy", "12,050"]],
            id="commas in every row",
        ),
        pytest.param(
            'Part        Stock  Rate\n5" disk        12   1.5\nCable               2.5\nFan "XL"        3   3.5\n',
            [["Part", "Stock", "Rate"], ['5" disk', "12", "1.5"], ["Cable", "", "2.5"], ['Fan "XL"', "3", "3.5"]],
            id="quotation marks",
        ),
        pytest.param(
            "Ely        5  1.5\nAsh Cross     2.5\nRye       17  3.5\n",
            [["Column 1", "Column 2", "Column 3"], ["Ely", "5", "1.5"], ["Ash Cross", "", "2.5"], ["Rye", "17", "3.5"]],
            id="no names",
        ),
        pytest.param(
            "Mean rate Town\n     42.8 Ely\n    199.4 Ash Cross\n      9.5 Rye\n",
            [["Mean rate", "Town"], ["42.8", "Ely"], ["199.4", "Ash Cross"], ["9.5", "Rye"]],
            id="only numbers and then text",
        ),
        pytest.param(
            "Rate  No of items\n 1.5          S25\n22.5          S36\n 3.5          S04\n",
            [["Rate", "No of items"], ["1.5", "S25"], ["22.5", "S36"], ["3.5", "S04"]],
            id="a name that sticks out to the left",
        ),
        pytest.param(
            "Town         Code Rate\nAsh on Trent S25   1.5\nEly          S36  22.5\n"
            "Ash on Trent S04   3.5\nRye          S05   4.5\n",
            [
                ["Town", "Code", "Rate"],
                ["Ash on Trent", "S25", "1.5"],
                ["Ely", "S36", "22.5"],
                ["Ash on Trent", "S04", "3.5"],
                ["Rye", "S05", "4.5"],
            ],
            id="text that fills its column",
        ),
        pytest.param(
            "Area Homes Rate\nAshford Cross    570   29.4\nEly                     7.4\nRye                3    5.4\n",
            [["Area", "Homes", "Rate"], ["Ashford Cross", "570", "29.4"], ["Ely", "", "7.4"], ["Rye", "3", "5.4"]],
            id="names that are not aligned",
        ),
        pytest.param(
            "Homes Rate Area\n57000 29.4 Ash Cross\n46400 17.4 Ely\n92000 27.4 Rye\n",
            [
                ["Homes", "Rate", "Area"],
                ["57000", "29.4", "Ash Cross"],
                ["46400", "17.4", "Ely"],
                ["92000", "27.4", "Rye"],
            ],
            id="no padding at all",
        ),
        pytest.param(
            "Area   Sales  n\nEly    1 200  5\nAsh   13 400  6\nRye      900  7\n",
            [["Area", "Sales", "n"], ["Ely", "1 200", "5"], ["Ash", "13 400", "6"], ["Rye", "900", "7"]],
            id="spaces between thousands",
        ),
        pytest.param(
            "SQL> select * from emp;\n\n     EMPNO ENAME      JOB              SAL       COMM\n"
            + "      7369 SMITH      CLERK            800\n      7499 ALLEN      SALESMAN        1600        300\n" * 2
            + "\n4 rows selected.\n",
            [["EMPNO", "ENAME", "JOB", "SAL", "COMM"]]
            + [["7369", "SMITH", "CLERK", "800", ""], ["7499", "ALLEN", "SALESMAN", "1600", "300"]] * 2,
            id="a prompt and a count that fall within the columns",
        ),
    ],
)
def test_the_columns_are_found(text, expected):
    assert everything_in(table_of(text)) == expected


CHINESE = [["地区", "户数", "比率"], ["北京", "570", "29.4"], ["乌鲁木齐市", "", "7.4"], ["上海 浦东", "12", ""]]


def test_chinese_may_be_aligned_by_the_room_that_it_takes():
    text = "地区        户数  比率\n北京         570  29.4\n乌鲁木齐市         7.4\n上海 浦东     12\n"

    assert everything_in(table_of(text)) == CHINESE


def test_chinese_may_be_aligned_by_its_number_of_characters():
    assert everything_in(table_of(text_of(aligned(CHINESE, "<>>")))) == CHINESE


@pytest.mark.parametrize("rule", ["-" * 33, "=" * 33, "-------------- ------ -----------", "─" * 33])
def test_titles_rules_and_notes_are_not_rows(rule):
    names, *rows = aligned([NAMES, *ROWS], "<>>")
    lines = ["Homes in the county, by area, in 2024", "", rule, names, rule, *rows, rule, "", "(6 rows affected)"]

    table = table_of(text_of(lines))

    assert everything_in(table) == [NAMES, *ROWS]
    assert table.source.options.header_row == 4
    assert sentences(table) == [
        "Skipped 1 line above the table: “Homes in the county, by area, in 2024”.",
        "Skipped notes below the table: “(6 rows affected)”.",
    ]


def test_a_rule_with_a_run_for_each_column_settles_a_doubt():
    text = "Shop name Homes\n--------- -----\nShop 0001 57000\nShop 0002 46400\nShop 0003     3\n"

    assert everything_in(table_of(text))[:2] == [["Shop name", "Homes"], ["Shop 0001", "57000"]]


def test_dashes_that_stand_for_missing_values_are_no_rule():
    assert table_of("a  b\n1  2\n-  -\n3  5\n4  9\n").rows == 4


def test_the_first_blank_may_come_far_down():
    rows = [["Ely", str(number), "1.5"] for number in range(3_000)] + [["Ash Cross", "", "2.5"], ["Rye", "1", "3.5"]]

    assert rows_of(table_of(text_of(aligned([["Area", "Homes", "Rate"], *rows], "<>>")))) == rows


def test_a_value_that_overflows_its_column_pushes_the_others_aside():
    lines = aligned([NAMES, *ROWS * 60], "<>>")

    table = table_of(text_of([*lines, "Newcastle upon Tyne and Wear  12  1.5", lines[1]]))

    assert rows_of(table)[-2] == ["Newcastle upon Tyne and Wear", "12", "1.5"]


def test_a_row_that_cannot_be_placed_is_refused():
    lines = aligned([NAMES, *ROWS * 60], "<>>")

    message = refusal(table_of, text_of([*lines, "Newcastle upon Tyneside-and-Wear 12", lines[1]]))

    assert message == "Line 362 does not keep to the columns: align it, or choose another separator."


@pytest.mark.parametrize(
    ("text", "separator", "first_row"),
    [
        pytest.param("a,   b\n1,   22\n333, 4\n5,   6\n", ",", ["1", "   22"], id="a padded CSV"),
        pytest.param("1.5,  22\n3.5,   4\n5.5,   6\n", ",", ["1.5", "  22"], id="and without names"),
        pytest.param("city\n New York\n San Jose\n Los Gato\n", ",", [" New York"], id="one column"),
        pytest.param("note\nGo.  Now\nStop it.  Do\nNo\n", ",", ["Go.  Now"], id="sentences"),
        pytest.param("a  b c\n1  22 3\n4  5 666\n7  888 9\n", " ", ["1", "22", "3"], id="partly aligned"),
    ],
)
def test_other_text_is_not_taken_for_fixed_columns(text, separator, first_row):
    table = table_of(text)

    assert table.source.options.separator == separator
    assert rows_of(table)[0] == first_row


def test_fixed_width_can_be_chosen_and_overruled(tmp_path):
    unpadded = "a b c\n1 2 3\n4 6\n7 8 9\n"
    padded = "Name   Rate\nAl        7\nBo Li\nCy Wu     3\n"

    assert rows_of(read_bytes(tmp_path, unpadded, separator="fixed"))[1] == ["4", "6", ""]
    assert len(read_bytes(tmp_path, padded).columns) == 2
    assert len(read_bytes(tmp_path, padded, separator=",").columns) == 1


def test_choosing_fixed_width_for_other_text_is_refused(tmp_path):
    message = refusal(read_bytes, tmp_path, "a,b\n1,2\n3,4\n", separator="fixed")

    assert message == "The lines do not keep to columns of fixed width: choose another separator."


def drawn(template, rule, bar=" | "):
    names, *rows = (template.format(line) for line in aligned([NAMES, *ROWS], "<>>", bar))
    return names, rule, rows


def mysql():
    names, rule, rows = drawn("| {} |", "+----------------+-------+------------+")
    return ["mysql> select * from homes;", rule, names, rule, *rows, rule, "6 rows in set (0.00 sec)"]


def psql():
    names, rule, rows = drawn(" {}", "----------------+-------+------------")
    return [names, rule, *rows, "(6 rows)", ""]


def boxed():
    names, rule, rows = drawn("│ {} │", "├────────────────┼───────┼────────────┤", " │ ")
    return ["┌────────────────┬───────┬────────────┐", names, *(line for row in rows for line in (rule, row))]


def markdown(rule):
    names, *rows = (f"| {' | '.join(row)} |" for row in [NAMES, *ROWS])
    return [names, rule, *rows]


@pytest.mark.parametrize(
    "lines",
    [mysql(), psql(), boxed(), markdown("|---|--:|:-:|"), markdown("| - | - | - |")],
    ids=lambda lines: lines[1],
)
@pytest.mark.parametrize("separator", [None, "|", "fixed"])
def test_borders_are_not_cells(tmp_path, lines, separator):
    table = read_bytes(tmp_path, text_of(lines), separator=separator)

    assert everything_in(table) == [NAMES, *ROWS]
    assert not any(notice.warning or "empty" in str(notice) for notice in table.notices)


@pytest.mark.parametrize("cell", ["a\\|b", "a|b "])
def test_a_bar_may_stand_in_a_drawn_cell(cell):
    table = table_of(f"| x    | y |\n|------|---|\n| {cell} | 1 |\n| c    | 2 |\n")

    assert rows_of(table) == [["a|b", "1"], ["c", "2"]]


def test_bars_in_the_cells_of_a_csv_with_a_rule_draw_nothing():
    table = table_of("Report\n-----\nname,tags,n\nAl,a|b,1\nBo,b|c|d,2\nCy,a|c,4\n")

    assert rows_of(table)[0] == ["Al", "a|b", "1"]


def test_rules_do_not_upset_the_numbers_of_lines():
    lines = ["+---+-----+", "| a | b   |", "+---+-----+", *["| x | 1   |"] * 30, "| y | tbc |", "| x | 2   |"]

    assert "“tbc” in line 34." in sentences(table_of(text_of(lines)))[0]


TOWNS = st.sampled_from(["Ely", "New York", "San Jose", "Stoke on Trent", "Köln", "St Ives"])
FIGURES = st.integers(0, 99_999).map(str)


@given(
    rows=st.lists(st.tuples(TOWNS, FIGURES | st.just(""), FIGURES, TOWNS), min_size=1, max_size=20),
    order=st.permutations(range(4)),
    gap=st.sampled_from(["  ", "    "]),
)
def test_an_aligned_table_reads_as_it_was_written(rows, order, gap):
    whole = [("Home town", "Homes", "Mean rate", "Office"), ("Rye", "1", "22", "Ash Cross"), *rows]
    whole += [("Ash Cross", "333", "4", "Rye")] * 2
    whole = [[row[column] for column in order] for row in whole]

    table = table_of(text_of(aligned(whole, ["<>><"[column] for column in order], gap)))

    assert everything_in(table) == whole


def test_text_from_a_web_page_is_padded_with_no_break_spaces():
    names, *rows = aligned([NAMES, *ROWS], "<>>", gap="\u00a0\u00a0")

    assert everything_in(table_of(text_of([names, *rows]))) == [NAMES, *ROWS]


def test_a_no_break_space_within_a_number_parts_nothing():
    assert rows_of(table_of("1\u00a0200   5 x\n  300  16 y\n2\u00a0400   7 z\n"))[0] == ["1\u00a0200", "5", "x"]

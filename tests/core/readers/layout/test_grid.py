"""Totals, notes, empty rows and repeated names are left out with a notice, and real rows never are."""

import pytest
from support.reading import refusal, rows_of, sentences, values_of
from support.tables import table_of

TABLE = "name,x,y\na,1,5\nb,2,7\nc,4,9\n"


@pytest.mark.parametrize(
    "total",
    [
        "Total,7,21",
        " GRAND TOTAL: ,7,21",
        "Summe,7,21",
        "Итого,7,21",
        "合计：,7,21",
        "Total (3 shops),7,21",
        "Average,2.33,7",
        pytest.param("Total,7,3", id="one column adds up"),
        pytest.param("Total,7.05,", id="rounded"),
        pytest.param("Total,70,210", id="of rows that were filtered away"),
        pytest.param("Total,0,0", id="never calculated"),
    ],
)
def test_a_closing_total_is_skipped(total):
    table = table_of(f"{TABLE}{total}\n")

    assert values_of(table.named["y"]) == [5, 7, 9]
    assert sentences(table) == ["Skipped totals in line 5."]


def test_a_total_and_an_average_are_both_skipped():
    assert sentences(table_of(f"{TABLE}Total,7,21\nAverage,2.33,7\n")) == ["Skipped totals in line 5, line 6."]


def test_each_subtotal_adds_up_the_rows_since_the_last():
    table = table_of(f"{TABLE}Subtotal,7,21\nd,3,1\ne,5,2\nSubtotal,8,3\nf,1,1\ng,2,2\nh,1,4\ni,1,3\nTotal,20,34\n")

    assert table.named["name"].cells.to_pylist() == list("abcdefghi")
    assert sentences(table) == ["Skipped totals in line 5, line 8, line 13."]


def test_a_total_may_stand_first_and_have_its_label_in_the_second_column():
    table = table_of("code,name,x\n,Total,10\nA,a,1\nB,b,2\nC,c,3\nD,d,4\n")

    assert sentences(table) == ["Skipped totals in line 2."]


def test_a_total_is_added_up_with_the_file_s_decimal_comma():
    assert sentences(table_of("name;x\na;-1,5\nb;2,25\nSumme;0,75\n")) == ["Skipped totals in line 4."]


def test_a_last_row_without_a_label_is_a_total_only_if_it_is_exact():
    assert table_of(f"{TABLE}d,100,100\n,107,121\n").rows == 4
    assert table_of(f"{TABLE}d,100,100\n,107,121.1\n").rows == 5


def test_in_a_very_short_table_a_row_without_a_label_may_add_up_by_chance():
    assert table_of(f"{TABLE},7,21\n").rows == 4


@pytest.mark.parametrize("last", ["Total,3,6", "Total,7.1,6"])
def test_a_total_that_does_not_add_up_is_kept_with_a_warning(last):
    table = table_of(f"{TABLE}{last}\n")

    assert table.rows == 4
    assert sentences(table) == ["Kept line 5: it is labelled as a total but does not add up the rows."]
    assert table.notices[0].warning


@pytest.mark.parametrize("last", ["d,,", "d,n/a,n/a", "d,7,21", "Average,9,1", "Totally Toys,7,3", "Summer,70,210"])
def test_a_real_last_row_stays(last):
    table = table_of(f"{TABLE}{last}\n")

    assert table.rows == 4
    assert sentences(table) == []


def test_an_average_in_the_middle_of_a_table_is_a_row():
    assert table_of("name,x\na,1\nb,3\nAverage,2\nc,2\nd,1\ne,3\n").rows == 6


def test_a_label_that_many_rows_have_is_a_category():
    table = table_of("scope,x\nPart,5\nTotal,5\nPart,2\nTotal,2\nTotal,3\nPart,1\nPart,4\nPart,1\n")

    assert table.rows == 8


@pytest.mark.parametrize(
    ("notes", "quoted"),
    [
        ("* provisional", "“* provisional”"),
        ("Source census", "“Source census”"),
        ("数据来源统计局", "“数据来源统计局”"),
        ("Made by hand", "“Made by hand”"),
        ("Checked: yes", "“Checked: yes”"),
        ("Rows:,3", "“Rows: 3”"),
        (",estimated", "“estimated”"),
        ("\nConfidential", "“Confidential”"),
        ("Legend\n* provisional", "“Legend”, “* provisional”"),
    ],
)
def test_notes_below_the_table_are_skipped_and_quoted(notes, quoted):
    table = table_of(f"{TABLE}{notes}\n")

    assert table.rows == 3
    assert sentences(table) == [f"Skipped notes below the table: {quoted}."]


def test_a_total_is_found_above_notes():
    table = table_of(f"{TABLE}Total (3 shops),7,21\n\nRows:,3\n* provisional\n")

    assert sentences(table) == [
        "Skipped notes below the table: “Rows: 3”, “* provisional”.",
        "Skipped totals in line 5.",
    ]


def test_in_a_single_column_only_a_gap_sets_a_note_apart():
    assert table_of("answer\nyes\nno\nI do not know\n").rows == 3
    assert table_of("answer\nyes\nno\n\nI do not know\n").rows == 2


def test_repeated_names_are_skipped():
    table = table_of("name,x,y\na,1,5\nb,2,7\nSubtotal,3,12\nNAME, x,y\nc,4,9\n")

    assert values_of(table.named["y"]) == [5, 7, 9]
    assert sentences(table) == [
        "Skipped the column names where they are repeated, in line 5.",
        "Skipped totals in line 4.",
    ]


def test_a_row_that_repeats_only_one_name_is_data():
    assert table_of(f"{TABLE}name,3,3\n").rows == 4
    assert table_of("red\nblue\nred\nblue\n").rows == 3


@pytest.mark.parametrize(
    ("rest", "notices"),
    [
        ("\nd,1,1\n", ["Skipped 1 empty row."]),
        (",,\n , ,\nd,1,1\n\n", ["Skipped 2 empty rows."]),
        ("d,1,1\n\n,,\n", []),
    ],
)
def test_empty_rows_are_skipped_and_those_within_the_table_are_counted(rest, notices):
    table = table_of(TABLE + rest)

    assert values_of(table.named["y"]) == [5, 7, 9, 1]
    assert sentences(table) == notices


def test_a_column_is_dropped_only_if_it_has_neither_name_nor_cells():
    table = table_of("a,,b,,c\n" + "1,,,,2\n" * 150 + "3,,,late,4\n")

    assert list(table.named) == ["a", "b", "Column 3", "c"]
    assert rows_of(table)[-1] == ["3", "", "late", "4"]


@pytest.mark.parametrize("text", ["a,b\n", "a,b\n,\n,\n", "a,b\na,b\n"])
def test_names_without_data_are_refused(text):
    assert refusal(table_of, text) == "The table has column names but no data rows."


def test_a_last_row_that_holds_only_a_control_character_does_not_stop_the_reading():
    assert values_of(table_of(f"{TABLE}\n\x1f,,\n").named["y"])[:3] == [5, 7, 9]

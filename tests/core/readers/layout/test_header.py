"""The column names are found, and what stands above and below them is skipped with a notice."""

import pytest
from support.reading import refusal, rows_of, sentences, values_of
from support.tables import table_of

BODY = "a,1,5\nb,2,7\nc,4,9\n"
NO_NAMES = "The table has no column names, so its first row was read as data."


@pytest.mark.parametrize(
    ("above", "notice"),
    [
        ("# exported 2024-01-01\n", "Skipped 1 line above the table: “# exported 2024-01-01”."),
        (",Sizes,\n", "Skipped 1 line above the table: “Sizes”."),
        ("Year:,2024\n", "Skipped 1 line above the table: “Year: 2024”."),
        ("Sales, by shop\nYear:,2024\n\n", "Skipped 2 lines above the table: “Sales by shop”, “Year: 2024”."),
        ("Rows,3,4\n\n", "Skipped 1 line above the table: “Rows 3 4”."),
    ],
)
def test_titles_are_skipped_and_quoted(above, notice):
    table = table_of(f"{above}name,x,y\n{BODY}")

    assert list(table.named) == ["name", "x", "y"]
    assert values_of(table.named["y"]) == [5, 7, 9]
    assert sentences(table) == [notice]
    assert table.notices[0].preview
    assert table.source.options.header_row == above.count("\n") + 1


def test_many_titles_are_counted():
    table = table_of("A\nB\nC\nD\nname,x,y\n" + BODY * 4)

    assert sentences(table) == ["Skipped 4 lines above the table: “A”, “B”, “C” and 1 more."]


def test_empty_lines_above_the_names_need_no_notice():
    assert sentences(table_of(f"\n\nname,x,y\n{BODY}")) == []


@pytest.mark.parametrize(
    ("units", "quoted"),
    [(",(cm),(kg)", "(cm) (kg)"), (",-,-", "- -"), ("Shop,Width,Height", "Shop Width Height"), ("id,[cm],", "id [cm]")],
)
def test_units_under_the_names_are_skipped_and_quoted(units, quoted):
    table = table_of(f"name,x,y\n{units}\n{BODY}")

    assert list(table.named) == ["name", "x", "y"]
    assert table.rows == 3
    assert sentences(table) == [f"Skipped units or descriptions under the column names: “{quoted}”."]


@pytest.mark.parametrize("first", ["z,tbc,3", "z,tbc,", "z,-,-", "z,,"])
def test_a_first_row_with_a_stray_word_or_no_values_is_data(first):
    assert rows_of(table_of(f"name,x,y\n{first}\n{BODY}"))[0] == first.split(",")


def test_names_with_a_blank_corner_are_preferred_to_the_descriptions_below_them():
    assert list(table_of(f",x,y\nShop,Width,Height\n{BODY}").named) == ["Column 1", "x", "y"]


@pytest.mark.parametrize(
    "names", ["shop,2023,2024,2025", "shop,2025,2020,2010", "shop,10,20,30", "shop,2024,change,2025"]
)
def test_years_and_even_series_can_be_names(names):
    table = table_of(f"{names}\na,15,3.5,12\nb,21,7.5,10\nc,44,9.5,17\n")

    assert list(table.named) == names.split(",")


def test_pandas_numbered_columns_are_names():
    assert list(table_of("0,1,2\n15,3.5,12\n21,7.5,10\n").named) == ["0", "1", "2"]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(BODY, id="labels and values"),
        pytest.param("a,10,20,35\nb,14,11,19\n", id="an uneven series"),
        pytest.param("a,10,20,30\nb,15,25,35\n", id="a later series"),
        pytest.param("a,1,2,3\nb,5,1,4\n", id="ratings"),
        pytest.param("a,1990,2001\nb,1985,1985\n", id="columns of years"),
        pytest.param("1,2,3,4\n2,15,11,19\n", id="a row counter"),
        pytest.param("a,10,20\nb,15,11\n", id="two numbers are no series"),
        pytest.param("10,20,30\n15,11,19\n", id="a series without a label"),
        pytest.param("1.5,,,\n2,15,11,19\n3,12,17,14\n", id="a sparse first row"),
    ],
)
def test_a_first_row_of_data_is_kept_with_a_notice(text):
    table = table_of(text)

    assert table.rows == text.count("\n")
    assert table.columns[0].name == "Column 1"
    assert table.source.options.header_row == 0
    assert sentences(table) == [NO_NAMES]


def test_a_table_of_text_alone_is_named_by_its_first_full_row():
    table = table_of("Staff\n,team,town\nAda,red,Leeds\nBo,blue,York\n")

    assert list(table.named) == ["Column 1", "team", "town"]
    assert table.rows == 2


def test_a_header_may_name_only_a_few_columns():
    table = table_of("x,y,,,\n1,5,2,8,3\n2,7,4,1,9\n4,9,3,3,5\n")

    assert list(table.named) == ["x", "y", "Column 3", "Column 4", "Column 5"]


def test_years_are_names_above_amounts_that_only_start_like_years():
    assert list(table_of("shop,2023,2024\na,195,20\nb,20500,19\n").named) == ["shop", "2023", "2024"]


def test_names_that_are_wider_than_the_values_above_them_end_a_preamble():
    table = table_of(f"Year,2024\nname,x,y\n{BODY}")

    assert list(table.named) == ["name", "x", "y"]
    assert table.rows == 3


def test_in_a_table_without_names_a_gap_does_not_make_the_next_row_a_header():
    assert table_of(f"{BODY}\nd,tbc,3\n{BODY}").rows == 7
    assert table_of(f"{BODY}\nd,,\n{BODY}").rows == 7


def test_a_row_of_words_far_down_a_table_without_names_is_not_its_header():
    assert table_of(f"{BODY * 6}\nd,tbc,tbc\n{BODY}").rows == 22


def test_a_row_of_labels_and_one_word_is_not_a_header_below_a_preamble():
    assert table_of(f"{BODY}\nd,tbc,\n{BODY}").rows == 7


@pytest.mark.parametrize("comments", [4, 30])
def test_comments_may_outnumber_the_rows(comments):
    head = "# A report\n" * comments + "name,x,y\n"

    assert rows_of(table_of(head + "a,1,5\n")) == [["a", "1", "5"]]
    assert refusal(table_of, head) == "The table has column names but no data rows."


def test_a_row_that_names_the_labels_may_have_a_remark_like_all_others():
    table = table_of("TIME,2022,2023,Remarks\nGEO (Labels),,,ok\nAsh,1.5,5,ok\nElm,2.5,7,ok\nOak,4.5,9,ok\n")

    assert list(table.named) == ["GEO (Labels)", "2022", "2023", "Remarks"]
    assert table.rows == 3


def test_years_with_nothing_below_them_are_names_without_rows():
    assert refusal(table_of, "Country,2021,2022,2023\n") == "The table has column names but no data rows."

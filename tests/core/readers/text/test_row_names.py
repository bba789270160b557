"""A header with one name too few."""

import pytest
from support.reading import refusal, rows_of, sentences
from support.tables import table_of


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " "])
@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([["1", "66", "8"], ["2", "45", "7"], ["3", "46", "5"]], id="numbered"),
        pytest.param([["Fiat", "66", "8.7"], ["Audi", "45", "7.1"], ["Seat", "46", "5.4"]], id="named"),
        pytest.param([['"7"', "66", "8"], ['"3"', "45", "7"], ['"12"', "46", "5"]], id="quoted"),
    ],
)
def test_row_names_get_a_column_under_any_separator(separator, rows):
    table = table_of("".join(separator.join(row) + "\n" for row in [["mass", "length"], *rows]))

    assert list(table.named) == ["Column 1", "mass", "length"]
    assert table.named["mass"].values.tolist() == [66, 45, 46]
    assert sentences(table) == ["The header has one name too few, so the first column was read as row names."]


def test_the_last_column_may_have_blanks():
    assert rows_of(table_of("mass,length\n1,66,\n2,45,7.1\n3,46,5.4\n"))[0] == ["1", "66", ""]


def test_a_closing_separator_is_no_row_name():
    table = table_of("mass,length\n1,66,\n2,45,\n3,46,\n")

    assert list(table.named) == ["mass", "length"]
    assert sentences(table) == []


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("area,rate\nEly,29,4\nRye,17,5\nLee,3,25\n", id="decimal commas"),
        pytest.param("id,rate\n1,29,4\n2,17,5\n3,3,25\n", id="after an ID"),
        pytest.param("area,sales\nEly,1,200.50\nRye,17,050.00\nLee,3,250.25\n", id="thousands"),
        pytest.param("name,age\nGreen, Al,31\nLi, Bo,45\nWu, Cy,28\n", id="commas in text"),
    ],
)
def test_cells_that_may_have_been_split_are_refused(text):
    assert refusal(table_of, text) == (
        "From line 2 on, rows have one cell more than the header. If they start with row names, put a separator "
        "before the first column name. If not, put quotes around the cells that hold the separator."
    )


def test_row_names_do_not_repeat():
    assert refusal(table_of, "a,b\nx,1.5,p\nx,2.5,q\ny,3.5,r\n").startswith("Line 2 has 3 cells")


def test_counts_that_cannot_be_decimals_leave_no_doubt():
    assert rows_of(table_of("a,b\nBRCA,100,3\nTP53,0,32\nEGFR,12,0\n"))[0] == ["BRCA", "100", "3"]

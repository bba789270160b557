"""A single column whose cells have spaces, and the tables under a title that look like one."""

import pytest
from support.reading import rows_of
from support.tables import table_of


@pytest.mark.parametrize("form", ["{} - North", "name {} x", "{} High St", "Room {}", "{} to 99", "{} North"])
@pytest.mark.parametrize("last", [[], ["Other"], ["7 - Far North East"]])
@pytest.mark.parametrize("count", [6, 3_000])
def test_cells_with_spaces_under_one_word_are_one_column(form, last, count):
    cells = [form.format(row * 7 % 5) for row in range(count)] + last

    table = table_of("\n".join(["Place", *cells]))

    assert list(table.named) == ["Place"]
    assert table.columns[0].cells.to_pylist() == cells


@pytest.mark.parametrize(
    "cells",
    [
        "Not known|1 - North|2 - South|1 - North|3 - East",
        "Not yet known|name 1 x|name 2 x|Not yet known|name 3 x|name 4 x",
        "Flat 3 12 High St|Flat 4 1 Low Rd|Flat 5 7 Mill Lane East|Flat 1 2 Ash Rd",
    ],
)
def test_a_first_cell_of_words_is_no_header_and_an_address_no_record(cells):
    assert table_of(f"Place|{cells}".replace("|", "\n")).named["Place"].cells.to_pylist() == cells.split("|")


def test_codes_with_their_labels_may_have_a_longer_name():
    assert rows_of(table_of("Sales region\n1 - North\n2 - South\n3 - East\n"))[0] == ["1 - North"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        pytest.param("Results\n1 2 a\n4 5 b\n7 8 c\n", ["1", "2", "a"], id="a title over figures"),
        pytest.param("Results\nwho age sex\nAl 31 m\nBo 45 f\nCy 27 m\n", ["Al", "31", "m"], id="a title over names"),
        pytest.param("who age sex\nAl 31 m\nBo 45 f\nCy 27 m\n", ["Al", "31", "m"], id="a name for each word"),
        pytest.param("Results\n1 a 2.5\n2 b 3.5\n3 c 4.5\n", ["1", "a", "2.5"], id="a title over records"),
        pytest.param("age\nAl 31\nBo 45\nCy 27\n", ["Al", "31"], id="row names"),
    ],
)
def test_spaces_still_part_a_table(text, first):
    assert rows_of(table_of(text))[0] == first

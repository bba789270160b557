"""A comma between two digits may part cells, or be a decimal mark."""

import pytest
from support.tables import table_of


@pytest.mark.parametrize("first_cells", [["31 Jan 2024", "2 Feb 2024"], ["Marketing 24", "Sales 31"]])
def test_a_header_with_commas_shows_that_they_part_the_cells(first_cells):
    table = table_of("Name,Count\n" + "".join(f"{cell},7\n" for cell in first_cells))

    assert list(table.named) == ["Name", "Count"]
    assert table.named["Name"].cells.to_pylist() == first_cells


@pytest.mark.parametrize("title", ["", "Results, by shop\n"])
def test_without_such_a_header_they_are_decimal_marks(title):
    table = table_of(f"{title}Shop   Rate\nNorth  24,1\nSouth  31,5\nEast   12,5\nWest    2,5\n")

    assert table.named["Rate"].values.tolist() == [24.1, 31.5, 12.5, 2.5]

"""Which of a table's first cells count as data."""

import pytest

from core.readers.values.cell_kinds import cell_kind, kinds_of_rows


@pytest.mark.parametrize("text", ["71.2 p", "45 (e)", "12[1]", "12.3*", "-4 be", " $-  ", "- €"])
def test_a_flagged_figure_is_a_number_by_itself(text):
    assert cell_kind(text) == "number"


@pytest.mark.parametrize("text", ["2020 p", "2020*", "2020 (e)", "100 m", "0.5 m", "30 s", "65+", "<5", "3B", "12 Elm"])
def test_what_may_name_a_column_is_text_by_itself(text):
    assert cell_kind(text) == "text"


@pytest.mark.parametrize(
    ("column", "kinds"),
    [
        ("Weight|40 kg|900 g", "text number number"),
        ("Area|1950 sq ft|2010 sq ft", "text number number"),
        ("Worth|$1.2 M|$900 K", "text number number"),
        ("Took|1h 30m|45 min", "text number number"),
        ("100 m|10.5|11.2", "text number number"),
        ("100 m|10.5 s|11.2 s", "text number number"),
        ("2020 p|<5|<5|:|: c|(X)", "text number number missing missing missing"),
        ("Home|12 Elm Road|3 Elm Road", "text text text"),
    ],
)
def test_a_number_with_a_unit_is_one_where_its_column_has_more(column, kinds):
    rows = [["name", cell] for cell in column.split("|")]

    assert kinds_of_rows([["A title"], *rows]) == [["text"], *(["text", kind] for kind in kinds.split())]

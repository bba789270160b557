"""Debits and credits, and the crores and labels that look like them."""

from dataclasses import asdict

import pytest
from support.reading import sentences, table_of_cells, values_of
from support.tables import table_with

from core.project.number_styles import unpack_number_style


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,204.10|88.15 CR|310.00", [1204.1, -88.15, 310]),
        ("1200|85 Cr|310|40 cr", [1200, -85, 310, -40]),
        ("$19.50|$7.25CR|$3.00", [19.5, -7.25, 3]),
        ("₹1,204.10|₹88.15 Cr|₹310.00", [1204.1, -88.15, 310]),
        ("12.50 Dr|8.00 Cr|0.00|1,25,000.00 Dr.", [12.5, -8, 0, 125_000]),
        ("₹12.50 Dr|₹8.00 Cr", [12.5, -8]),
        ("1.234,56 S|78,90 H|5,00 S", [1234.56, -78.9, 5]),
        ("1.234,56 € S|78,90 € H", [1234.56, -78.9]),
        ("15,20 D|7,10 C", [15.2, -7.1]),
        ("500借|120贷", [500, -120]),
        pytest.param("900.00|45.10 DR|12.00", [900, -45.1, 12], id="only overdrafts are marked"),
        pytest.param("900.00 Cr|45.10 Cr|0.00", [900, 45.1, 0], id="always in credit"),
        pytest.param("900.00 Dr|45.10 Dr", [900, 45.1], id="always in debit"),
        pytest.param("900.00 Dr|-45.10 Cr|(3.00) Cr", [900, -45.1, -3], id="signed already"),
    ],
)
def test_a_mark_is_a_sign(cells, values):
    table = table_of_cells(cells, separator=";")

    assert values_of(table.columns[1]) == pytest.approx(values)
    assert [notice.warning for notice in table.notices] == [False]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("45 Lakh|1.2 Cr", [4.5e6, 1.2e7]),
        ("2 crore|1.2 CR", [2e7, 1.2e7]),
        ("₹1,250 Cr|₹3.5 Cr|Rs. 7 Cr", [1.25e10, 3.5e7, 7e7]),
        ("12 Cr INR|3.5 Cr INR", [1.2e8, 3.5e7]),
        ("₹85,00,000|₹1.2 Cr", [8.5e6, 1.2e7]),
    ],
)
def test_cr_is_a_crore_where_the_column_shows_it(cells, values):
    assert values_of(table_of_cells(cells).columns[1]) == pytest.approx(values)


def test_a_credit_among_magnitudes_is_never_a_crore():
    table = table_of_cells([*(f"${size}.5M" for size in range(20)), "$500 CR"])

    assert values_of(table.columns[1])[-1] is None
    assert table.notices[-1].warning


@pytest.mark.parametrize("cells", ["34C|36D|32D|38C", "7.25 H|3.10 L", "21.50 C|19.25 C", "12.50 N|33.10 S", "2 S|3 H"])
def test_other_letters_are_no_sides(cells):
    assert table_of_cells(cells.split("|") * 5).columns[1].kind == "category"


def test_the_notices_say_which_side_is_negative():
    table = table_with(firm="ab", start=["5.00 Dr", "7.50 Cr"], end=["1.00 CR", "2.00"], bank=["9.00", "3.25 DR"])

    assert sentences(table) == [
        "Credits are negative and debits positive in “start”, “end”: “7.50 Cr” was read as -7.5.",
        "Debits are negative and credits positive in “bank”: “3.25 DR” was read as -3.25.",
    ]


@pytest.mark.parametrize("cells", ["5.00 Dr|7.50 Cr", "9.00|3.25 DR", "45 Lakh|1.2 Cr"])
def test_a_saved_style_keeps_its_signs_and_crores(cells):
    style = table_of_cells(cells).columns[1].number_style

    assert unpack_number_style(asdict(style)) == style

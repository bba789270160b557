"""Which cells of a text file become numbers in a workbook, and how they then look."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.exporting import export, first_sheet
from support.reading import text_cells
from support.tables import DATA, read_csv

from core.export.xlsx_cells import CellTyper
from core.readers.values.numbers import parse_numbers
from core.table.table import Column


def cell_for(text, decimal=".", others=()):
    """In a column that was read as numbers."""
    cells = text_cells([text, *others])
    column = Column("x", "number", cells, parse_numbers(cells, decimal), decimal=decimal)
    return CellTyper(column).cells(slice(1))[0]


@pytest.mark.parametrize(
    ("text", "decimal", "value", "code"),
    [
        ("42", ".", 42, "General"),
        ("-42", ".", -42, "General"),
        ("0", ".", 0, "General"),
        (" 7 ", ".", 7, "General"),
        ("-0.00", ".", 0, "0.00"),
        (".05", ".", 0.05, "0.00"),
        ("01.50", ".", 1.5, "00.00"),
        ("+3.2%", ".", 0.032, "+0.0%;-0.0%"),
        ("+120", ".", 120, "+0;-0"),
        ("1.5e3", ".", 1500, "General"),
        ("1E-05", ".", 0.00001, "General"),
        ("1e5", ".", 100_000, "General"),
        ("6,02E+23", ",", 6.02e23, "General"),
        ("1.000000000000000056e-01", ".", 0.1, "General"),
        ("12345678901", ".", 12345678901, "General"),
        ("123456789012345", ".", 123456789012345, "0"),
        ("3.50", ".", 3.5, "0.00"),
        ("3,50", ",", 3.5, "0.00"),
        ("1,234", ".", 1234, "#,##0"),
        ("1.234,5", ",", 1234.5, "#,##0.0"),
        ("1 234,5", ",", 1234.5, "#,##0.0"),
        ("1'234.5", ".", 1234.5, "#,##0.0"),
        ("57.7%", ".", 0.577, "0.0%"),
        ("15.8%", ".", 0.158, "0.0%"),
        ("-$1,250.40", ".", -1250.4, '"$"#,##0.00'),
        ("12,50 €", ",", 12.5, '0.00" €"'),
        ("12 EUR", ".", 12, '0" EUR"'),
        ("(1,250)", ".", -1250, "#,##0;(#,##0)"),
        ("0.30000000000000004", ".", 0.1 + 0.2, "0." + "0" * 17),
        ("0,30000000000000004", ",", 0.1 + 0.2, "0." + "0" * 17),
        ("1.500000000000000000", ".", 1.5, "0." + "0" * 18),
    ],
)
def test_a_number_gets_the_format_in_which_it_was_written(text, decimal, value, code):
    assert cell_for(text, decimal) == (value, code)


@pytest.mark.parametrize(
    "text",
    [
        *("+491511234567", "+49 151 123 456", "12E3", "1E5", "12e3", "１２", "1２.5", "٤٢", "४२", "007", "-05", "'7"),
        *("-0", "1e400", "1e-400", "1e-320", "1234567890123456", "1234567890123456.5", "12345678901234.56"),
        *("0.12345678901234567", "0.33333333333333333333", "n/a", "inf", "=1+1", "2024-01-31", "1,2,3"),
    ],
)
def test_what_would_lose_something_as_a_number_stays_text(text):
    assert cell_for(text, others=["1.5", "-2"]) == (text, "General")


def test_the_column_decides_about_a_plus_or_an_exponent():
    assert cell_for("+12000000", others=["-34000000"]) == (12_000_000, "+0;-0")
    assert cell_for("12E3", others=["1.5E3", "2.2E4"]) == (12_000, "General")
    assert cell_for("1e5", others=["12E3"]) == ("1e5", "General")


@given(
    st.floats(-1e10, 1e10, allow_subnormal=False),
    st.sampled_from(["{!r}", "{:.2f}", "{:.17g}", "{:.18e}", "{:.3E}", "{:g}", "{:+.4f}"]),
)
def test_a_measurement_is_a_number_however_a_program_prints_it(number, style):
    text = style.format(number)

    value, _ = cell_for(text)

    is_minus_zero = text == "-0"
    assert value == (text if is_minus_zero else float(text))


def test_phone_numbers_and_lot_codes_reach_the_file_as_text_and_measurements_as_numbers(tmp_path):
    source = DATA / "faults" / "not_numbers.csv"

    export(source, tmp_path / "out.xlsx")

    _, *rows = read_csv(source)
    _, *back = first_sheet(tmp_path / "out.xlsx").values
    assert [row[1:5] for row in back] == [(phone, lot, float(x), float(y)) for _, phone, lot, x, y in rows]
    assert {"+4915112345678", "12E3", "1e5", "１２"} < {row[0] for row in back}
    assert math.isclose(back[3][0], 1.1)


def test_a_cell_that_says_more_than_its_value_stays_text_and_accounting_s_zero_keeps_its_dash(tmp_path):
    source = tmp_path / "source.csv"
    source.write_text("a,b,c,d,e\n71.2 p,900 g,6:18,$-,2500-\n64.5,2 kg,5:02,$7,2500-\n3.5,3 kg,0,$9,4100\n")

    export(source, tmp_path / "out.xlsx")
    export(source, tmp_path / "out.csv")

    sheet = first_sheet(tmp_path / "out.xlsx")
    assert [cell.value for cell in sheet[2]][:5] == ["71.2 p", "900 g", "6:18", 0, "2500-"]
    assert (sheet["A3"].value, sheet["D2"].number_format) == (64.5, 'General;-General;"$-"')
    assert [row[:5] for row in read_csv(tmp_path / "out.csv")] == read_csv(source)


def test_a_flagged_figure_that_a_spreadsheet_would_run_gets_its_apostrophe(tmp_path):
    source = tmp_path / "source.csv"
    source.write_text("a,b\n-1.5[1]+B2,1\n2.5,2\n3.5,3\n")

    export(source, tmp_path / "out.csv")

    assert read_csv(tmp_path / "out.csv")[1][0] == "'-1.5[1]+B2"

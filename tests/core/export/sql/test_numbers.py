"""A database reads the numbers that we read, whichever type its importer gave them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.models import model_from
from support.querying import check_column, labels_in, with_centres

PLAIN = ["1", "2.5", "-3", "40", "0.125", "7", "8", "9", "10", "11", "12", "13", "14", "15"]
FORMATTED = [
    *("1,234.50", "$5", "12%", "(3)", "-$1,000", "$ (1,200.75)", "5-", "−4", "+6", " 7.5 ", "'8", "1 234", "1'234.5"),
    *("12,34,567", "kr. 5", "-kr. 6", "9 kr.", "EUR 12", "13€", "1.5e3", "1E-2", ".5", "5.", "1\u00a0234", "-2.5 %"),
]
STRAYS = [
    "",
    " ",
    "NA",
    "n/a",
    "-",
    "tbc",
    "3+",
    "5-10",
    "<5",
    "12 kg",
    "5K",
    "1,2",
    "0,125",
    "1.2.3",
    "1e999",
    "NaN",
    "inf",
]
COMMAS = [
    "1,5",
    "1.234,5",
    "2.709",
    "3,125",
    "-0,5",
    "12,5 %",
    "1 234,5 €",
    "(3,5)",
    "2.000",
    "1,5E+03",
    "7",
    "",
    "k.A.",
]


def test_formatted_numbers_are_read(database):
    check_column(database, PLAIN + FORMATTED)


def test_blanks_and_stray_text_count_as_blank(database):
    check_column(database, PLAIN * 6 + STRAYS)


def test_a_style_that_was_never_seen_is_read_too(database):
    check_column(database, PLAIN, later=PLAIN * 5 + FORMATTED + STRAYS)


def test_full_width_digits_are_read(database):
    check_column(database, [*PLAIN, "１２３", "１，２３４．５", "－７"])


def test_decimal_commas_are_read(database):
    check_column(database, COMMAS, separator=";")


def test_sqlite_s_mix_of_text_and_misread_thousands_in_one_column_is_read(start):
    check_column(start("sqlite"), COMMAS, kind="REAL", separator=";")


@pytest.mark.parametrize("kind", [None, "DOUBLE PRECISION", "DECIMAL(10, 3)"])
def test_thousands_that_an_importer_took_for_decimals_are_put_right(database, kind):
    check_column(database, ["402", "2.709", "8.400", "2.000", "-1.001", "17", "3"], kind=kind, separator=";")


def test_decimal_commas_that_were_imported_rightly_are_left_alone(database):
    model = with_centres(model_from("x;y\n3,125;1\n2.709;2\n1,5;3\n", use=["x"]), [[3.125], [2709], [3125]])

    assert labels_in(database, model, [["x", "y"], [3.125, 1], [2709, 1]], ["DOUBLE PRECISION", "INTEGER"]) == [0, 1]


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("INTEGER", [1, 2, None, 2_000_000_000, -7]),
        ("BIGINT", [1, 2, 900_000_000_000_000]),
        ("DECIMAL(12, 4)", [1.2345, -0.0001, None, 12345678.5]),
        ("DOUBLE PRECISION", [0.1 + 0.2, 1e-7, 1.5e20, None, -3]),
        ("FLOAT", [0.1, 99.9, None]),
        ("CHAR(12)", [1, 2.5, None, "$3"]),
    ],
)
def test_each_type_of_number_is_worked_as_a_double(database, kind, cells):
    check_column(database, cells, kind=kind, scale="zscore")


@pytest.mark.parametrize("kind", [None, "category"])
def test_ones_and_zeros_may_be_stored_as_booleans(database, kind):
    if database.dialect == "spark":
        pytest.skip("Spark's importer stores NULL for a boolean that is written as a digit.")

    check_column(database, [1, 0, 0, None, 1, 0], kind="BOOLEAN", choices={"x": {"kind": kind}})


def test_the_word_true_among_ones_and_zeros_is_one(database):
    check_column(database, [0, 0, 0, 1, 1, "true"])


def test_postgresql_s_money_is_read(start):
    check_column(start("postgres"), ["$1,234.50", "-$5.00", "$7.25", None], kind="MONEY")


@st.composite
def written_numbers(draw):
    digits = draw(st.sampled_from(["{:.0f}", "{:.2f}", "{:,.0f}", "{:,.2f}"])).format(draw(st.floats(0, 1e7)))
    shapes = ["{}", "-{}", "${}", "-${}", "$-{}", "({})", "{} CHF", "{}%", "{}-", " {} ", "{}+", ">{}", "{} m", "{}/2"]
    return draw(st.sampled_from(shapes)).format(digits)


@settings(max_examples=max(1, settings().max_examples // 15))
@given(cells=st.lists(written_numbers(), min_size=20, max_size=30), has_commas=st.booleans())
def test_any_mix_of_styles_is_read_as_we_read_it(database, cells, has_commas):
    cells = PLAIN * 10 + cells
    if has_commas:
        cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells]

    check_column(database, cells, separator=";")

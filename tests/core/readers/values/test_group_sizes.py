"""Whether 5.100 is thousands or has three decimals, where no cell shows the file's decimal mark."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import sentences, table_of_cells, values_of
from support.tables import DATA, read, table_of

SEPARATORS = ["\t", "|", ",", ";"]


def warnings_of(table):
    return [str(notice) for notice in table.notices if notice.warning]


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("shape", ["{}", "{} €", "{} kg", "-{}"])
def test_beside_hundreds_a_point_parts_thousands(separator, shape):
    table = table_of_cells([shape.format(cell) for cell in ("517", "5.100", "799", "6.639")], separator=separator)

    assert list(map(abs, values_of(table.columns[1]))) == [517, 5_100, 799, 6_639]
    assert table.source.options.decimal == ","
    assert warnings_of(table) == []


def test_the_shared_file_says_how_it_was_read():
    table = read(DATA / "wild" / "thousands_points_tabs.tsv")

    assert table.named["Umsatz"].values.sum() == 283_390
    assert len(table.notices) == 1
    assert sentences(table)[0].endswith(": the other numbers in “Umsatz” show that it has no decimals.")


@pytest.mark.parametrize("text", ["shop sales\nA 517\nB 5.100\nC 799\n", '"shop","sales"\n"A","517"\n"B","5.100"\n'])
def test_spaces_and_quotes_make_no_difference(text):
    assert values_of(table_of(text).named["sales"])[:2] == [517, 5_100]


@pytest.mark.parametrize("separator", SEPARATORS[:3])
@pytest.mark.parametrize(
    "cells", ["0.125|5.100|517", "1234.567|5.100|517", "12.5|5.100|517", "5|7|5.100", "517|516.100|520", "1500|5.100"]
)
def test_real_decimals_never_become_thousands(cells, separator):
    table = table_of_cells(cells, separator=separator)

    assert values_of(table.columns[1]) == [float(cell) for cell in cells.split("|")]
    assert sentences(table) == []


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        ("\t", "1.234|2.500", [1.234, 2.5]),
        ("\t", "17|1.234", [17, 1.234]),
        ("\t", "517|5.123", [517, 5_123]),
        (",", "517|5.123", [517, 5.123]),
        (";", "5|7|5.100", [5, 7, 5.1]),
    ],
)
def test_what_cannot_be_told_brings_a_warning(separator, cells, values):
    table = table_of_cells(cells, separator=separator)

    assert values_of(table.columns[1]) == values
    assert len(warnings_of(table)) == 1


def test_the_other_columns_follow_unless_their_own_sizes_speak_against_it():
    table = table_of("a\tb\tc\n517\t12.400\t5\n5.100\t31.250\t5.125\n799\t18.000\t7\n")

    assert [values_of(column)[1] for column in table.columns] == [5_100, 31_250, 5.125]
    assert warnings_of(table)[0].endswith("“5.125” was read as 5.125.")


def test_where_another_column_shows_decimal_points_it_takes_many_numbers_to_overrule_it():
    def sales_in(count):
        rows = [f"0.5\t{500 + row}\n0.5\t5.{100 + row}\n" for row in range(count)]
        table = table_of("share\tsales\n" + "".join(rows))
        assert len(warnings_of(table)) == 1
        return table.named["sales"].values[1]

    assert (sales_in(3), sales_in(30)) == (5.1, 5_100)


def test_a_decimal_beyond_the_sample_does_not_go_unnoticed():
    cells = ["517", "5.100", "799"] * 2_000
    cells[4_321] = "12.5"

    table = table_of_cells(cells, separator="\t")

    assert values_of(table.columns[1])[:2] == [517, 5.1]
    assert sentences(table) == []


@given(
    thousandths=st.lists(st.integers(0, 2_000_000), min_size=1, max_size=40), separator=st.sampled_from(SEPARATORS[:3])
)
def test_numbers_that_a_program_wrote_with_three_decimals_keep_them(thousandths, separator):
    values = [count / 1_000 for count in thousandths]

    table = table_of_cells([f"{value:.3f}" for value in values], separator=separator)

    assert values_of(table.columns[1]) == values


@pytest.mark.parametrize("codes", [["999"], ["-999", "998", "888"], ["500", "500"]])
def test_a_code_or_a_limit_among_readings_makes_them_no_thousands(codes):
    readings = [f"{1 + row / 20:.3f}" for row in range(40)]

    table = table_of_cells([*readings, *codes])

    assert values_of(table.columns[1])[:2] == [1, 1.05]
    assert sentences(table) == []


@pytest.mark.parametrize(
    ("bound", "separator", "value"),
    [("250,000+", ",", 250_000), ("250.000+", ";", 250_000), ("<1,000", ";", 1_000), ("$9,500+", "\t", 9_500)],
)
def test_a_round_bound_among_whole_numbers_is_in_thousands_beyond_doubt(bound, separator, value):
    table = table_of_cells([*range(4_100, 90_000, 2_345), *[bound] * 4], separator=separator)

    assert table.columns[1].values[-1] == value
    assert not any(notice.warning for notice in table.notices)


@pytest.mark.parametrize("cell", ["250,125+", "250,000"])
def test_other_marked_numbers_among_them_leave_the_doubt(cell):
    assert table_of_cells([*range(4_100, 90_000, 2_345), *[cell] * 4]).notices[0].warning

"""Columns that read as numbers and hold none."""

import pytest
from support.reading import column_of, read_bytes, values_of
from support.tables import DATA, read

from core.base.tasks import finish
from core.prepare.inspection import inspect_table


def test_phone_numbers_and_lot_codes_are_not_clustered_on():
    recipe = finish(inspect_table(read(DATA / "faults" / "not_numbers.csv"))).recipe

    assert [recipe.role(name) for name in ("phone", "lot", "x", "y")] == ["ignore", "ignore", "use", "use"]


@pytest.mark.parametrize(
    "cells",
    [
        ["+491511234567", "+33612345678", "+14155550123"],
        ["+49 151 123 456", "+44 207 946 095", "+1 415 555 012"],
        ["+4930123456", "4930123457", "4930123458"],
        ["12E3", "10E1", "47E2"],
        ["1E1", "2E4", "3E7"],
        ["12e3", "1234", "5678"],
    ],
)
def test_these_are_codes(cells):
    column = column_of(cells)

    assert column.is_code
    assert column.values is None


@pytest.mark.parametrize(
    "cells",
    [
        ["+5", "+120", "+3400"],
        ["+12000000", "-34000000", "+56000000"],
        ["+1234567.5", "+7654321.25", "+1111111.75"],
        ["1e5", "2e6", "5e3"],
        ["1.5E3", "2.5E4", "12E3"],
        ["1E+05", "2E+06", "3E-04"],
        ["12E3", "1", "2", "3", "4", "5"],
    ],
)
def test_these_are_amounts(cells):
    assert values_of(column_of(cells)) == [float(cell) for cell in cells]


def column_in_a_file(folder, cells, separator):
    lines = [f"n{separator}x", *(f'{row}{separator}"{cell}"' for row, cell in enumerate(cells))]
    return read_bytes(folder, "\n".join(lines)).named["x"]


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["1,2", "3", "2,4", "1"], ","),
        (["1,2", "3", "1,2,4", "1"], ";"),
        (["2,1", "3,1,2", "4,2,1", "1"], ";"),
    ],
)
def test_ticked_options_are_no_numbers(tmp_path, cells, separator):
    assert column_in_a_file(tmp_path, cells, separator).values is None


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["1,2", "3", "2,4", "1"], ";"),
        (["1,5", "3", "2,5", "1"], ","),
        (["1,2", "3", "4,1", "1"], ","),
        (["1,25", "3", "2,99", "1"], ","),
    ],
)
def test_decimal_commas_are_numbers(tmp_path, cells, separator):
    assert values_of(column_in_a_file(tmp_path, cells, separator)) == [float(cell.replace(",", ".")) for cell in cells]

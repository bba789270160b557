"""A column's amounts, and how they are shown."""

import numpy as np
import pytest
from support.reading import column_of, number_column

from core.prepare.recipe import ColumnChoice
from core.prepare.styles import formatter_for, shown, style_of
from core.prepare.values import is_amount
from core.readers.values.amounts import amounts


@pytest.mark.parametrize(
    ("cells", "as_category", "expected"),
    [
        ([1, 2, 3], False, True),
        ([1, 2, 3], True, False),
        (["2024-01-31", "2024-02-01"], False, True),
        (["a", "a", "a"], False, False),
    ],
)
def test_numbers_and_dates_are_amounts_unless_chosen_as_categories(cells, as_category, expected):
    assert is_amount(column_of(cells), ColumnChoice(kind="category" if as_category else None)) == expected


def test_a_code_for_missing_becomes_a_blank_without_changing_the_table():
    column = number_column([1, 0, 3])

    values = amounts(column, missing_codes=(0,))

    assert np.array_equal(values, [1, np.nan, 3], equal_nan=True)
    assert column.values.tolist() == [1, 0, 3]


def test_a_date_s_amount_is_its_days():
    assert amounts(column_of(["1970-01-02", "1970-02-01"])).tolist() == [1, 31]


@pytest.mark.parametrize(
    ("cells", "style"),
    [
        ([1801, "", 2099], "year"),
        ([1800, 2024], "number"),
        ([2024, 2100], "number"),
        ([1999.5, 2024], "number"),
        (["", "12% ", "5%"], "percent"),
        (["2024-01-31", "2024-02-01"], "date"),
    ],
)
def test_a_column_s_style_follows_its_cells(cells, style):
    assert style_of(column_of(cells)) == style


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (2023.6, "number", "2,024"),
        (2023.6, "year", "2024"),
        (0.125, "percent", "12.5%"),
        (31, "date", "1970-02-01"),
        (np.nan, "date", "–"),
        (np.nan, "percent", "–"),
    ],
)
def test_an_amount_is_shown_in_its_column_s_style(value, style, text):
    assert shown(value, style) == text


def test_an_axis_needs_a_formatter_only_for_a_special_style():
    assert formatter_for("number") is None
    assert formatter_for("percent")(0.5) == "50%"

"""A column's categories and blanks."""

import numpy as np
import pytest
from support.reading import category_column, number_column, text_cells

from core.table.table import Column, ReadOptions, Source, Table


def test_spellings_of_a_category_merge_and_the_commonest_is_shown():
    categories = category_column(["north ", "South", "North", "NORTH", "North", "Ｎｏｒｔｈ"]).categories

    assert categories.levels == ("North", "South")
    assert categories.codes.tolist() == [0, 1, 0, 0, 0, 0]


def test_spellings_that_differ_only_in_spaces_are_counted_together():
    cells = ["New York", "New  York", " New York", "NEW YORK", "NEW YORK"]

    assert category_column(cells).categories.levels == ("New York",)


def test_single_letters_keep_their_case():
    assert category_column(["a", "A", "a"]).categories.levels == ("A", "a")


def test_the_levels_do_not_depend_on_the_order_of_the_rows():
    cells = ["red", "Red", "blue"]

    assert category_column(cells).categories.levels == ("blue", "red")
    assert category_column(cells[::-1]).categories.levels == ("blue", "red")


@pytest.mark.parametrize("cell", ["", "  ", "?", "N/A", "#N/A", "null", "NaN", "#DIV/0!"])
def test_a_mark_for_no_value_is_a_blank_among_categories(cell):
    column = category_column(["yes", cell])

    assert column.categories.codes.tolist() == [0, -1]
    assert column.missing == 1


@pytest.mark.parametrize("cell", ["NA", "None", "-"])
def test_what_is_missing_among_numbers_may_be_a_real_category(cell):
    assert category_column(["yes", cell]).missing == 0


def test_numbers_as_categories_are_in_numeric_order():
    column = number_column([10, 2.5, np.nan, -0.0, 10])

    assert column.categories.levels == ("0", "2.5", "10")
    assert column.categories.codes.tolist() == [2, 1, -1, 0, 2]
    assert column.missing == 1


def test_in_free_text_only_empty_cells_are_missing():
    assert Column("x", "text", text_cells(["", " ", "n/a", "word"])).missing == 2


def test_hidden_rows_follow_the_rows_that_are_taken():
    table = Table((number_column([10, 11, 12, 13]),), Source("t", None, ReadOptions()), hidden_rows=(1, 3))

    taken = table.take(np.array([3, 0, 1]))

    assert taken.columns[0].values.tolist() == [13, 10, 11]
    assert taken.hidden_rows == (0, 2)

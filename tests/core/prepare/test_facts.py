"""The figures and the small histogram beside each column, and codes for "missing"."""

import numpy as np
import pytest
from support.reading import category_column, number_column, text_cells

from core.prepare.facts import facts_of
from core.table.table import Column


def test_a_number_column_s_figures_leave_out_its_blanks():
    facts = facts_of(number_column([7, np.nan, 1, 1, 3]))

    assert facts.missing == 1
    assert facts.distinct == 3
    assert facts.mean == 3
    assert (facts.low, facts.high) == (1, 7)


@pytest.mark.parametrize(("values", "expected"), [([1, -2, np.nan], True), ([1, 2.5], False)])
def test_whole_numbers_are_noticed(values, expected):
    assert facts_of(number_column(values)).is_integer == expected


def test_a_number_column_of_blanks_has_no_values():
    facts = facts_of(number_column([np.nan, np.nan]))

    assert facts.missing == 2
    assert facts.distinct == 0


def test_the_histogram_is_numpy_s():
    values = np.random.default_rng(0).normal(size=150)

    assert facts_of(number_column(values)).histogram.tolist() == np.histogram(values, 16)[0].tolist()


def test_a_few_values_get_a_bar_each():
    assert facts_of(number_column([1, 1, 1, 2, 3, 3])).histogram.tolist() == [3, 1, 2]


def test_one_outlier_does_not_flatten_the_histogram():
    histogram = facts_of(number_column([*range(319), 1e9])).histogram

    assert histogram.tolist() == [21, *[20] * 4, 19, *[20] * 4, 19, *[20] * 4, 21]


def test_a_category_s_bars_are_its_commonest_levels():
    facts = facts_of(category_column(["", *(f"level {size}" for size in range(1, 19) for _ in range(size))]))

    assert facts.missing == 1
    assert facts.distinct == 18
    assert facts.histogram.tolist() == list(range(18, 2, -1))


def test_free_text_is_not_counted():
    facts = facts_of(Column("x", "text", text_cells(["a", "b", ""])))

    assert facts.missing == 1
    assert facts.distinct is None

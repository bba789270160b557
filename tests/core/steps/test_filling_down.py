"""FILLDOWN gives a row the cell of one above it."""

import pytest
from support.stepping import cells, stepped, values
from support.tables import table_with

from core.steps.steps import Compute, FormulaFilter, StepError

LINES = table_with(
    Day=["", "2024-01-05", "", "2024-01-06", "", "2024-01-07", ""],
    Who=["", "Ann", "", "", "", "Bob", ""],
    Order=["", 1, "", 2, "", 3, ""],
    Sales=[1, 2, 3, 4, 5, 6, 7],
)


def test_a_blank_gets_the_last_value_above_it():
    table = stepped(LINES, *(Compute(name, f"FILLDOWN([{name}])") for name in ("Who", "Order", "Day")))

    assert cells(table, "Who") == ["", "Ann", "Ann", "Ann", "Ann", "Bob", "Bob"]
    assert values(table, "Order") == [None, 1, 1, 2, 2, 3, 3]
    assert cells(table, "Day")[:3] == ["", "2024-01-05", "2024-01-05"]


def test_a_guide_says_which_rows_have_their_own_value():
    table = stepped(LINES, Compute("Who", "FILLDOWN([Who], [Day])"))

    assert cells(table, "Who") == ["", "Ann", "Ann", "", "", "Bob", "Bob"]


def test_only_the_rows_that_enter_the_step_count():
    table = stepped(LINES, FormulaFilter("[Sales] <> 6"), Compute("Next", "FILLDOWN([Order]) + 1"))

    assert values(table, "Next") == [None, 2, 2, 3, 3, 3]


@pytest.mark.parametrize("formula", ["FILLDOWN([Order] + 1)", "FILLDOWN([Who], 1)"])
def test_it_takes_nothing_but_columns(formula):
    with pytest.raises(StepError, match="FILLDOWN needs a column"):
        stepped(LINES, Compute("Filled", formula))

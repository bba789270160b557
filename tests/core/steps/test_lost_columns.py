"""A step names a column that an earlier roll-up did not keep."""

import pytest
from support.stepping import per, stepped
from support.tables import table_with

from core.steps.formulas.mistakes import NoSuchColumn
from core.steps.steps import Compute, FormulaFilter, RangeFilter, StepError, ValueFilter

LOG = table_with(
    Who=["a", "b", "a", "b"],
    Day=["2024-01-01", "2024-01-05", "2024-02-01", "2024-03-01"],
    Kind=["Tea", "Cake", "Cake", "Tea"],
    Profit=[1, 2, 3, 5],
    Online=[0, 0, 1, 0],
)
ORDERS = per("Who", Orders="count()")


def refusal(table, *steps):
    with pytest.raises(StepError) as raised:
        stepped(table, *steps)
    assert isinstance(raised.value.__cause__, NoSuchColumn)
    return raised.value.__cause__


@pytest.mark.parametrize(
    ("step", "name", "measure"),
    [
        (Compute("Each", "[Profit] / [Orders]"), "Profit", "sum([Profit])"),
        (Compute("Each", "profit / Orders"), "Profit", "sum([Profit])"),
        (FormulaFilter("YEAR(Day) = 2024"), "Day", "max([Day])"),
        (RangeFilter(column="Profit", low=2), "Profit", "sum([Profit])"),
        (ValueFilter(column="Kind", values=("tea",)), "Kind", "countd([Kind])"),
        (per("Orders", Earned="sum(Profit)"), "Profit", "sum([Profit])"),
    ],
)
def test_the_roll_up_is_named_with_what_to_do(step, name, measure):
    sentence = (
        f"The roll-up to one row for each Who did not keep “{name}”. "
        f"Add a measure such as {measure} to it, or put this step before it."
    )

    assert str(refusal(LOG, ORDERS, step)) == sentence
    # As an editor tries it: alone, on the table that enters it.
    assert str(refusal(stepped(LOG, ORDERS), step)) == sentence


def test_a_key_that_was_not_kept_must_be_a_key_of_the_earlier_roll_up_too():
    assert str(refusal(LOG, ORDERS, per("Kind", Buyers="count()"))) == (
        "The roll-up to one row for each Who did not keep “Kind”. Roll up by “Kind” there too."
    )


def test_the_name_is_still_underlined():
    mistake = refusal(LOG, ORDERS, Compute("Each", "2 * [Profit]"))

    assert mistake.formula[mistake.start : mistake.end] == "[Profit]"


def test_computed_columns_and_earlier_measures_are_lost_too():
    steps = (Compute("Next", "Day + 1"), per("Kind", "Online", Earned="sum(Profit)"), per("Kind", Ways="count()"))

    assert "each Kind, Online did not keep “Next”. Add a measure such as max([Next])" in str(
        refusal(LOG, *steps, Compute("A", "Next"))
    )
    assert "each Kind did not keep “Earned”" in str(refusal(LOG, *steps, Compute("A", "Earned")))


def test_a_measure_that_was_made_of_the_column_is_suggested():
    steps = (per("Who", Orders="count()", Earned="SUM( profit )"), Compute("Each", "Profit / Orders"))

    assert str(refusal(LOG, *steps)) == (
        "The roll-up to one row for each Who did not keep “Profit”. "
        "Use its measure [Earned], or put this step before it."
    )


def test_a_column_that_is_called_by_its_label_is_suggested():
    steps = (per("Who", Recency="days_since(max(Day))"), FormulaFilter("[Days since last activity] > 9"))

    assert str(refusal(LOG, *steps)).endswith("Did you mean [Recency]?")


def test_a_name_that_was_never_there_blames_no_roll_up():
    assert str(refusal(LOG, ORDERS, Compute("A", "[Ordres]"))) == "There is no column “Ordres”. Did you mean [Orders]?"

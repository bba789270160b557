"""The defaults of a table that steps have made."""

import numpy as np
import pytest
from support.offers import TOWNS, after_steps, after_the_offer, inspected, long_lines, order_lines

from core.base.tasks import finish
from core.prepare.preparing import prepare
from core.steps.steps import Compute, FormulaFilter, Measure, RollUp

LOG = order_lines()
NUMBERS = [int(cell[1:]) - 1000 for cell in LOG["Customer ID"]]
SPEND = Measure("Spend", "sum([Sales])")
MEASURE = ("use", "A measure of the roll-up")
CAME_ALONG = ("describe", "The same in all the lines of a row")


def per_customer(*measures):
    return RollUp(keys=("Customer ID",), measures=measures)


def roles(inspection):
    return {name: (default.choice.role, str(default.reason)) for name, default in inspection.defaults.items()}


def weights(inspection):
    return {name: choice.weight for name, choice in inspection.recipe.preparation.columns.items()}


def with_one_line_each(values):
    """The inspection of these values as a measure."""
    lines = {"Customer ID": [f"C{row}" for row in range(len(values))], "Sales": [value + 0.25 for value in values]}
    return after_steps(lines, per_customer(Measure("Sales", "sum([Sales]) - 0.25")))


def test_only_the_measures_of_a_roll_up_are_used():
    traits = {"Age": [20.5 + number for number in NUMBERS], "Segment": ["AB"[number % 2] for number in NUMBERS]}

    inspection = after_steps(LOG | traits, per_customer(SPEND, Measure("First", "min([Order Date])")))

    assert roles(inspection) == {
        "Customer ID": ("ignore", "Says what each row is for"),
        "Customer Name": ("ignore", "IDs or free text"),
        "Age": CAME_ALONG,
        "Segment": CAME_ALONG,
        "Spend": MEASURE,
        "First": ("describe", "Dates or times"),
    }


def test_a_key_of_numbers_is_not_used_and_a_second_key_describes():
    steps = [Compute("Quarter", "QUARTER([Order Date])"), RollUp(keys=("Buyer", "Quarter"), measures=(SPEND,))]

    inspection = after_steps({"Buyer": [number**2 + 0.5 for number in NUMBERS], **LOG}, *steps)

    assert inspection.recipe.names("use") == ["Spend"]
    assert inspection.recipe.role("Quarter") == "describe"


@pytest.mark.parametrize(
    "name", ["Total", "Count", "Year", "Class", "Customer no", "Survey weight", "Zip code", "Region"]
)
def test_a_made_number_is_used_whatever_it_is_called(name):
    inspection = after_steps(
        LOG, per_customer(SPEND, Measure(name, "countd([Order ID])")), Compute("ID", "[Spend] / 2")
    )

    assert roles(inspection)[name] == MEASURE
    assert roles(inspection)["ID"] == ("use", "Computed by a formula")
    assert inspection.recipe.truth is None


@pytest.mark.parametrize(
    "values",
    [[*range(10, 60), 5_000_000], [1, 2, 3, 4, 5] * 10 + [99] * 4, [*range(100, 150), 0, 0, 0, 0, 0], [1, 2, 3] * 10],
)
def test_nothing_is_guessed_from_a_measure(values):
    as_read = inspected({"Sales": values})

    made = with_one_line_each(values)

    assert as_read.notices(as_read.recipe)
    assert made.notices(made.recipe) == []
    assert made.facts["Sales"].mean == pytest.approx(np.mean(values))


def test_nobody_is_a_dropout_from_spread_measures():
    lines = long_lines(Place=TOWNS, Indicator=["Q1", "Q2", "Q3", "Q4"])
    lines["Value"] = ["" if row < 3 else 1 + row % 5 for row in range(48)]

    inspection = after_the_offer(lines)

    assert len(inspection.recipe.names("use")) == 4
    assert len(inspection.dropouts(inspection.recipe)) == 0


def test_a_group_of_countries_is_still_an_aggregate():
    countries = ["Chile", "France", "Italy", "Japan", "Kenya", "OECD - Total"]

    inspection = after_the_offer(long_lines(Country=countries, Indicator=["Life span", "Income"]))

    assert inspection.recipe.preparation.aggregates == (5,)


def test_a_made_label_names_no_aggregate():
    countries = ["Chile", "France", "Italy", "Japan", "Kenya", "Elsewhere"]
    label = Compute("Label", 'IF([Where] = "Elsewhere", "World", [Where])')

    assert after_steps({"Where": countries, "Sales": range(6)}, label).recipe.preparation.aggregates == ()


def test_spread_columns_share_the_weight_of_one_measure():
    by_quarter = Measure("Q", "sum([Sales])", "QUARTER([Order Date])")

    beside_another = weights(after_steps(LOG, per_customer(SPEND, by_quarter)))
    alone = weights(after_steps(LOG, per_customer(by_quarter), Compute("Half", "[Q: 1] + [Q: 2]")))

    assert beside_another == {"Spend": 1, "Q: 1": 0.25, "Q: 2": 0.25, "Q: 3": 0.25, "Q: 4": 0.25}
    assert set(alone.values()) == {1}


def test_alike_columns_of_a_spread_keep_the_weight_that_they_share():
    steady = Measure("Level", "sum([Sales]) / sum([Sales]) * max([Size])", "[Half]")
    log = LOG | {"Size": NUMBERS, "Half": ["ab"[row % 2] for row in range(len(NUMBERS))]}

    inspection = after_steps(log, per_customer(steady, SPEND))

    assert inspection.recipe.preparation.weights == {"Level: a": 0.5, "Level: b": 0.5, "Spend": 1}
    assert not any("nearly the same" in str(notice) for notice in inspection.notices(inspection.recipe))


def test_a_mostly_blank_measure_is_used_only_if_there_is_no_other():
    rare = Measure("Big", "avg(IF([Sales] > 400, [Sales], BLANK))")

    assert roles(after_steps(LOG, per_customer(SPEND, rare)))["Big"] == ("describe", "Mostly blank")
    assert after_steps(LOG, per_customer(rare)).recipe.names("use") == ["Big"]


def test_made_text_is_used_only_if_there_is_no_number():
    shop = Measure("Shop", 'IF(count() > 10, "Often", "Seldom")')

    assert after_steps(LOG, per_customer(SPEND, shop)).recipe.role("Shop") == "describe"
    assert after_steps(LOG, per_customer(shop)).recipe.names("use") == ["Shop"]


def test_after_a_filter_the_roles_are_those_of_any_table():
    assert roles(after_steps(LOG, FormulaFilter("[Sales] > 0"))) == roles(inspected(LOG))


def test_a_few_who_returned_more_than_they_bought_leave_a_long_tail_compressed():
    spends = np.random.default_rng(0).lognormal(5, 1.5, 200).round(2).tolist()

    def is_compressed(inspection):
        (feature,) = finish(prepare(inspection.table, inspection.recipe.preparation)).transform.features
        return feature.log_unit is not None

    assert is_compressed(with_one_line_each([*spends, -20, -3.5]))
    assert not is_compressed(with_one_line_each([*spends, *range(-40, 0)]))
    assert not is_compressed(inspected({"Sales": [*spends, -20, -3.5]}))


def test_a_column_of_a_spread_is_not_called_a_measure():
    inspection = after_the_offer(long_lines(Place=TOWNS, Indicator=["Life span", "In work", "Income"]))

    assert roles(inspection)["Income"] == ("use", "A column of the spread")

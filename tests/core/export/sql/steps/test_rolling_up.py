"""A database rolls a log up as Apply does."""

from datetime import date

import numpy as np
import pytest
from support.models import rows_of
from support.querying import result_in
from support.querying_steps import check_steps, columns_of, model_with_steps, per

from core.steps.steps import Compute, FormulaFilter, Measure, RangeFilter, RollUp, ValueFilter

#: One line is cancelled, one has no customer, one has no amount, and Bob has returned something.
LOG = [
    ["Order", "Day", "Customer", "Region", "Kind", "Status", "Sales"],
    ["A1", "2024-03-01", "Ann", "North", "Tea", "paid", 10],
    ["A2", "2024-02-02", "Di", "South", "Tea", "paid", 400],
    ["A3", "2024-03-03", "Bob", "West", "Tea", "paid", 20],
    ["A3", "2024-03-03", "Bob", "", "Cake", "paid", -5],
    ["A4", "2024-02-04", "Di", "South", "", "paid", 100],
    ["A5", "2024-03-11", "Cy", "North", "Cake", "paid", ""],
    ["A6", "2024-04-12", "Di", "South", "Tea", "cancelled", 9000],
    ["A7", "2024-03-31", "", "North", "Tea", "paid", 7],
    ["A8", "2024-03-21", "Ann", "North", "Cake", "paid", 20.5],
    ["A9", "2024-03-26", "Di", "South", "Tea", "paid", 700],
]
#: Ann has moved, Cy has gone, and Ed and jam are new.
NEXT_LOG = [
    LOG[0],
    ["B1", "2024-05-01", "Ann", "West", "Jam", "paid", 30],
    ["B2", "2024-05-02", "Ann", "north", "Tea", "paid", 10],
    ["B3", "2024-05-03", "Ann", "South", "Tea", "paid", 20],
    ["B4", "2024-05-11", "Ed", "East", "Cake", "paid", 8],
    ["B5", "2024-05-21", "Bob", "West", "Jam", "paid", 2],
]
PAID = FormulaFilter('[Status] = "paid"')
RECENCY = per("Customer", Recency="days_since(max([Day]))")


def test_each_kind_of_measure_has_the_value_that_is_worked_out_by_hand(database):
    measures = per(
        "Customer",
        Spend="sum([Sales])",
        Mean="avg([Sales])",
        Middle="median([Sales])",
        Least="min([Sales])",
        Lines="count()",
        Priced="count([Sales])",
        Orders="countd([Order])",
        Last="max([Day])",
        Basket="sum([Sales]) / countd([Order])",
    )

    columns = check_steps(database, LOG, PAID, measures)

    assert list(columns)[:4] == ["Customer", "Region", "Status", "Spend"]
    assert columns["Region"] == {"Ann": "North", "Bob": "West", "Cy": "North", "Di": "South"}
    assert columns["Spend"] == {"Ann": 30.5, "Bob": 15, "Cy": 0, "Di": 1200}
    assert columns["Mean"] == {"Ann": 15.25, "Bob": 7.5, "Cy": None, "Di": 400}
    assert columns["Middle"] == {"Ann": 15.25, "Bob": 7.5, "Cy": None, "Di": 400}
    assert columns["Least"] == {"Ann": 10, "Bob": -5, "Cy": None, "Di": 100}
    assert columns["Lines"] == {"Ann": 2, "Bob": 2, "Cy": 1, "Di": 3}
    assert columns["Priced"] == {"Ann": 2, "Bob": 2, "Cy": 0, "Di": 3}
    assert columns["Orders"] == {"Ann": 2, "Bob": 1, "Cy": 1, "Di": 3}
    assert columns["Last"] == {"Ann": "2024-03-21", "Bob": "2024-03-03", "Cy": "2024-03-11", "Di": "2024-03-26"}
    assert columns["Basket"] == {"Ann": 15.25, "Bob": 15, "Cy": 0, "Di": 400}


def test_a_median_passes_over_blanks_and_the_lines_that_a_filter_left_out(database):
    rows = rows_of(
        Shop=[*"aaaaaaabbbb"],
        Sales=[1, "", 100, 2, "", 7, 3, 5, 5, 9, 1],
        Open=["y", "y", "y", "y", "y", "y", "n", "y", "y", "y", "n"],
    )

    columns = check_steps(database, rows, ValueFilter(column="Open", values=("y",)), per("Shop", M="median([Sales])"))

    assert columns["M"] == {"a": 4.5, "b": 5}


def test_a_spread_has_the_first_table_s_columns_for_next_month_s_lines_too(database):
    spread = per("Customer", spread_by="[Kind]", Spend="sum([Sales])", Share="share([Sales])", M="median([Sales])")

    first = check_steps(database, LOG, PAID, spread)
    later = check_steps(database, LOG, PAID, spread, later=NEXT_LOG)

    assert first["Spend: Tea"] == {"Ann": 10, "Bob": 20, "Cy": 0, "Di": 1100}
    assert first["Spend: (blank)"] == {"Ann": 0, "Bob": 0, "Cy": 0, "Di": 100}
    assert first["M: Tea"] == {"Ann": 10, "Bob": 20, "Cy": None, "Di": 550}
    assert list(later) == list(first)
    assert later["Share: Tea"] == {"Ann": 0.5, "Bob": 0, "Ed": 0}


@pytest.mark.parametrize("by", ["MONTH([Day])", "YEARMONTH([Day])", "[Day]", 'IF([Sales] > 50, "É", "e")'])
def test_measures_are_spread_by_a_formula_beside_one_that_is_not(database, by):
    measures = (Measure("Lines", "count()", by), Measure("Spend", "sum([Sales])"), Measure("N", "count()", "[Kind]"))

    columns = check_steps(database, LOG, RollUp(keys=("Customer",), measures=measures))

    assert sum(cells["Di"] for name, cells in columns.items() if name.startswith("Lines")) == 4


def test_a_column_that_is_no_longer_constant_gives_its_least_value_whatever_its_case(database):
    columns = check_steps(database, LOG, per("Customer", Spend="sum([Sales])"), use=["Region"], later=NEXT_LOG)

    assert columns["Region"] == {"Ann": "north", "Bob": "West", "Ed": "East"}


def test_a_number_that_is_no_longer_constant_gives_its_least_value_also_if_it_is_stored_as_text(database):
    first = rows_of(Shop=[*"aabb"], Staff=[9, 9, 4, 4], Sales=[1, 2, 3, 4])
    later = rows_of(Shop=[*"aaabb"], Staff=[10, "", 9, 4, 4], Sales=[1, 2, 3, 4, 5])

    columns = check_steps(database, first, per("Shop", N="count()"), use=["Staff"], later=later)

    assert columns["Staff"] == {"a": 9, "b": 4}


def test_a_line_that_lacks_either_of_two_keys_is_left_out(database):
    model = model_with_steps(LOG, per("Customer", "Kind", Lines="count()"))

    header, *rows = result_in(database, model, LOG)

    lines = {(row[0], row[1]): float(row[header.index("Lines")]) for row in rows}
    assert lines.pop(("Di", "Tea")) == 3
    assert lines == dict.fromkeys([("Ann", "Tea"), ("Ann", "Cake"), ("Bob", "Tea"), ("Bob", "Cake"), ("Cy", "Cake")], 1)


def test_a_roll_up_of_a_roll_up_with_steps_between_and_after(database):
    steps = [
        Compute("Net", "[Sales] * 0.8"),
        per("Order", Total="sum([Net])"),
        RangeFilter(column="Total", high=1_000),
        per("Customer", Middle="median([Total])", Orders="count()", Recency="days_since(max([Day]))"),
        Compute("Pace", "[Orders] / [Recency]"),
        FormulaFilter("[Middle] > 0"),
    ]

    columns = check_steps(database, LOG, *steps)

    assert columns["Middle"] == {"Ann": 12.2, "Bob": 12, "Di": 320}
    assert columns["Pace"] == {"Ann": 0.2, "Bob": pytest.approx(1 / 28), "Di": 0.6}


def test_a_computed_column_can_be_the_key_or_come_along(database):
    steps = [Compute("Month", "DATE(YEAR([Day]), MONTH([Day]), 1)"), Compute("Name", '"M" & MONTH([Day])')]

    columns = check_steps(database, LOG, *steps, per("Month", Lines="count()"), use=["Month", "Name", "Lines"])

    assert columns["Lines"] == {"2024-02-01": 2, "2024-03-01": 7, "2024-04-01": 1}
    assert columns["Name"] == {"2024-02-01": "M2", "2024-03-01": "M3", "2024-04-01": "M4"}


def test_days_count_to_the_latest_date_that_enters_the_step_even_of_a_line_without_a_key(database):
    columns = check_steps(database, LOG, PAID, RECENCY)

    assert columns["Recency"] == {"Ann": 10, "Bob": 28, "Cy": 20, "Di": 5}


def test_days_are_counted_inside_an_aggregate_and_in_a_filter_each_to_its_own_latest_date(database):
    recent = FormulaFilter("days_since([Day]) > 15")

    columns = check_steps(database, LOG, recent, per("Customer", Age="min(days_since([Day]))"))

    assert columns["Age"] == {"Ann": 5, "Bob": 23, "Cy": 15, "Di": 0}


@pytest.mark.parametrize(("later", "days"), [(LOG, 11), (NEXT_LOG, 18)])
def test_a_date_that_was_set_holds_until_the_lines_go_past_it(database, later, days):
    columns = check_steps(database, LOG, RECENCY, as_of=date(2024, 4, 1), later=later)

    assert columns["Recency"]["Ann"] == days


def test_sums_of_money_that_net_to_nothing_are_zero_and_others_are_exact(database):
    rng = np.random.default_rng(0)
    amounts = {
        "dimes": [0.1, 0.2, -0.3],
        "large": [123456789012.1, 0.2, -123456789012.3],
        "many": [19.99] * 2_000 + [-39.98] * 1_000,
        "mixed": [*(prices := rng.uniform(0, 500, 300).round(2).tolist()), -round(sum(prices), 2)],
        "hundred": [0.1] * 1_000,
        "tiny": [1e-20, 2e-20],
    }
    rows = [["Who", "Price", "Count"], *([who, each, 3] for who, own in amounts.items() for each in own)]
    steps = [per("Who", Net="sum([Price])", Gross="sum([Price] * [Count])"), Compute("Ratio", "1 / [Gross]")]

    columns = columns_of(result_in(database, model_with_steps(rows, *steps, use=["Net"]), rows))

    nothing = dict.fromkeys(["dimes", "large", "many", "mixed"], 0)
    assert columns["Net"] == {**nothing, "hundred": 100, "tiny": pytest.approx(3e-20, rel=1e-13, abs=0)}
    assert {who for who, ratio in columns["Ratio"].items() if ratio is None} == set(nothing)


LONG = rows_of(
    Country=["Peru", "Peru", "Chad", "Chad", "Chad", "Fiji"],
    Zone=["West", "West", "East", "East", "East", "East"],
    Indicator=["Jobs", "Air", "Jobs", "Air", "Air", "Air"],
    Value=[1.5, 2, 3, 4, 4, 5],
    Grade=["ok", "Bad", "ok", "Fair", "fair", "Bad"],
)
WIDENED = per("Country", spread_by="[Indicator]", Value="only([Value])")


def test_a_long_table_is_widened(database):
    columns = check_steps(database, LONG, per("Country", spread_by="[Indicator]", V="only([Value])", G="only([Grade])"))

    assert columns["V: Air"] == {"Peru": 2, "Chad": 4, "Fiji": 5}
    assert columns["V: Jobs"] == {"Peru": 1.5, "Chad": 3, "Fiji": None}
    assert columns["G: Air"] == {"Peru": "Bad", "Chad": "Fair", "Fiji": "Bad"}


@pytest.mark.parametrize(
    ("after", "crowded", "others"),
    [
        ([], "Peru", {"Chad", "Fiji"}),
        ([FormulaFilter("[Air] < 4.5")], "Peru", {"Chad"}),
        ([per("Zone", Air="sum([Air])")], "West", {"East"}),
    ],
    ids=["alone", "filtered", "rolled up again"],
)
def test_a_row_with_different_values_in_one_cell_gets_no_cluster(database, after, crowded, others):
    model = model_with_steps(LONG, WIDENED, *after)

    clusters = columns_of(result_in(database, model, [*LONG, ["Peru", "West", "Air", 9, "ok"]]))["Cluster"]

    assert clusters == {crowded: None, **dict.fromkeys(others, 1)}


def test_lines_of_an_indicator_that_has_no_column_crowd_no_cell(database):
    later = [*LONG, ["Peru", "West", "Rain", 1, "ok"], ["Peru", "West", "Rain", 2, "ok"]]

    assert None not in check_steps(database, LONG, WIDENED, later=later)["Cluster"].values()


def test_a_blank_line_in_a_cell_neither_crowds_it_nor_hides_that_it_is_crowded(database):
    blanks = [["Peru", "West", "Air", "", "ok"], ["Chad", "East", "Air", "", "ok"]]
    rows = [*LONG, *blanks, ["Peru", "West", "Air", 9, "ok"]]

    clusters = columns_of(result_in(database, model_with_steps(LONG, WIDENED), rows))["Cluster"]

    assert clusters == {"Peru": None, "Chad": 1, "Fiji": 1}

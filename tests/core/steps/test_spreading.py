import pytest
from support.stepping import cells, order_lines, per, stepped, values
from support.tables import said, table_of, table_with

from core.steps import spreading
from core.steps.steps import Measure, RollUp, StepError, ValueFilter

THE_VALUE = per("Place", by="[Indicator]", Value="only([Value])")


def long_table(sexes=("Total",), years=(2020,)):
    rows = [["Place", "SEX", "Sex", "Year", "Indicator", "Error", "Value"]]
    for place in ("Oslo", "Rome"):
        for sex in sexes:
            for year in years:
                for indicator in ("Income", "Life span"):
                    rows.append([place, sex[0], sex, year, indicator, len(rows) / 7, 10 * len(rows)])
    return rows


def test_a_long_table_gets_a_column_for_each_indicator_and_a_gap_stays_blank():
    table = stepped(table_of(long_table()[:-1]), THE_VALUE)

    assert cells(table, "Place") == ["Oslo", "Rome"]
    assert values(table, "Income") == [10, 30]
    assert values(table, "Life span") == [20, None]
    assert table.notices == ()


def test_a_line_that_is_there_twice_is_one_value():
    rows = long_table()

    assert values(stepped(table_of([*rows, rows[1]]), THE_VALUE), "Income") == [10, 30]


def test_the_column_that_tells_crowded_lines_apart_is_named_by_its_label():
    with pytest.raises(StepError, match="“Sex” tells them apart, with “Men”, “Total”, “Women”") as refusal:
        stepped(table_of(long_table(sexes=("Total", "Men", "Women"))), THE_VALUE)

    assert refusal.value.__cause__.columns == ["Sex"]


def test_two_columns_may_be_needed_to_tell_them_apart():
    with pytest.raises(StepError, match="“Year”, “Sex” tell them apart"):
        stepped(table_of(long_table(sexes=("Men", "Women"), years=(2020, 2021, 2022))), THE_VALUE)


def test_lines_that_nothing_tells_apart_are_counted():
    log = table_with(Place=["a", "a", "b"], Indicator=["x", "x", "x"], Value=[1, 2, 3])

    with pytest.raises(StepError, match="fall into 1 cell, and no column tells them apart"):
        stepped(log, THE_VALUE)


def test_a_filter_leaves_one_line_in_each_cell():
    lines = table_of(long_table(sexes=("Total", "Men")))

    table = stepped(lines, ValueFilter(column="Sex", values=("Men",)), THE_VALUE)

    assert values(table, "Income") == [30, 70]


def test_a_mean_over_a_long_table_s_lines_says_what_it_mixes():
    table = stepped(table_of(long_table(sexes=("Total", "Men"))), per("Place", by="[Indicator]", Mean="avg([Value])"))

    assert values(table, "Mean: Income") == [20, 60]
    assert "“Mean” combines several lines in one cell, which “Sex” tells apart" in said(table.notices)


def test_a_sum_over_a_log_s_lines_does_not():
    table = stepped(table_of(order_lines()), per("Customer", by="[Category]", Spend="sum([Sales])"))

    assert "combines" not in said(table.notices)


def test_a_spread_measure_stands_beside_plain_ones_and_blanks_get_a_column():
    log = table_with(Who=["a", "a", "a", "b", ""], Kind=["Toys", "toys ", "", "Books", "Food"], Sales=[1, 2, 5, 8, 16])
    step = RollUp(keys=("Who",), measures=(Measure("Share", "share([Sales])", "[Kind]"), Measure("Lines", "count()")))

    table = stepped(log, step)

    assert {name: values(table, name) for name in table.named if name in table.made} == {
        "Share: Books": [0, 1],
        "Share: Toys": [0.375, 0],
        "Share: (blank)": [0.625, 0],
        "Lines": [3, 1],
    }


def test_the_next_table_gets_the_same_columns_and_new_values_are_reported():
    step = per("Who", by="[Kind]", Spend="sum([Sales])")
    first = stepped(table_with(Who=["a", "b"], Kind=["Toys", "Books"], Sales=[1, 2]), step)

    table = stepped(table_with(Who=["c", "c"], Kind=["TOYS", "Food"], Sales=[4, 8]), step, like=first.plan)

    assert {name: values(table, name) for name in table.made} == {"Spend: Books": [0], "Spend: Toys": [4]}
    assert "1 line counts in none of the columns for “Kind”, since the first table did not have “Food”" in said(
        table.notices
    )


def test_too_many_values_are_refused():
    count = spreading.MOST_VALUES + 1
    log = table_with(Who=["a"] * count, Item=[f"I{item}" for item in range(count)], Sales=[1] * count)

    with pytest.raises(StepError, match="“Item” has 1,201 different values"):
        stepped(log, per("Who", by="[Item]", Spend="sum([Sales])"))

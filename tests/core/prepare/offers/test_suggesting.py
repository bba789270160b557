"""Whatever is suggested can be taken, and gives the figures that another program does."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.offers import (
    TOWNS,
    after_steps,
    after_the_offer,
    cells_by_key,
    day,
    inspected,
    long_lines,
    order_lines,
)

from core.prepare.offers.suggesting import suggested_measures
from core.steps.steps import RollUp

SURVEY = long_lines(Place=TOWNS, Indicator=["Life span", "Income"], Sex=["Men", "Total"], Year=[2020, 2021])
SURVEY["Region"] = [place[:3] for place in SURVEY["Place"]]
WANTED = pl.DataFrame(SURVEY).filter(Sex="Total", Year=2021, Indicator="Income")

CELLS = {
    "Customer ID": st.sampled_from(["C1", "C2", "c2 ", "C3", "C4", "C5", ""]),
    "Order": st.sampled_from(["101", "102", "103", "C104", ""]),
    "Date": st.sampled_from([day(0), day(1), day(40), ""]),
    "Year": st.sampled_from([2020, 2021]),
    "Indicator": st.sampled_from(["a", 'b"]', ""]),
    "Type": st.sampled_from(["Sale", "Return", "Void"]),
    "Quantity": st.sampled_from([1, 2, -1, ""]),
    "Price": st.sampled_from([0, 2.5, 10]),
    "Profit": st.sampled_from([0, -1.5, 3]),
    "Value": st.sampled_from([0, 1.5, 900, -3, ""]),
}


@st.composite
def tables(draw):
    names = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, unique=True))
    rows = draw(st.integers(3, 14))
    columns = {name: draw(st.lists(CELLS[name], min_size=rows, max_size=rows)) for name in names}
    return {"Key": [f"K{row % 4}" for row in range(rows)]} | columns


def by_suggestion(table, *keys, spread_by=None):
    return after_steps(table, RollUp(keys=keys, measures=suggested_measures(inspected(table), keys, spread_by)))


def test_the_offered_measures_are_those_that_polars_gives():
    log = order_lines()
    lines = pl.DataFrame(log).with_columns(pl.col("Order Date").str.to_date())
    expected = lines.group_by("Customer ID").agg(
        (lines["Order Date"].max() - pl.col("Order Date").max()).dt.total_days().alias("Recency"),
        pl.col("Order ID").n_unique().alias("Frequency"),
        pl.col("Sales").sum().alias("Spend"),
        (pl.col("Sales").sum() / pl.col("Order ID").n_unique()).alias("Average order"),
    )

    inspection = after_the_offer(log)

    assert inspection.recipe.names("use") == expected.columns[1:]
    for name in expected.columns[1:]:
        assert cells_by_key(inspection, name) == pytest.approx(dict(expected["Customer ID", name].rows()))


def test_one_click_spreads_a_table_with_breakdowns_and_years():
    assert cells_by_key(after_the_offer(SURVEY), "Income") == dict(WANTED["Place", "Value"].rows())


def test_a_long_table_s_key_alone_gets_the_same_figures():
    assert cells_by_key(by_suggestion(SURVEY, "Place"), "Income") == dict(WANTED["Place", "Value"].rows())


def test_a_broader_key_gets_the_means_of_its_places():
    expected = dict(WANTED.group_by("Region").agg(pl.col("Value").mean()).rows())

    assert cells_by_key(by_suggestion(SURVEY, "Region"), "Value: Income") == pytest.approx(expected)


def test_a_year_among_the_keys_is_not_narrowed_away():
    inspection = by_suggestion(SURVEY, "Place", "Year")

    assert inspection.table.rows == 2 * len(TOWNS)
    assert inspection.table.named["Income"].missing == 0


@settings(max_examples=20, deadline=None)
@given(tables(), st.data())
def test_any_key_of_any_table_gets_measures_that_can_be_taken(table, data):
    inspection = inspected(table)
    key = data.draw(st.sampled_from([column.name for column in inspection.table.columns if not column.missing]))

    rolled_up = by_suggestion(table, key)

    assert rolled_up.table.rows == len({str(cell).strip().lower() for cell in table[key]})
    assert rolled_up.table.made
    if inspection.offer:
        assert after_the_offer(table).offer is None

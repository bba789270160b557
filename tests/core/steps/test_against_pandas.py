"""Every aggregate, checked against pandas on a made-up log."""

import json
import subprocess
import sys

import pytest
from support.stepping import cells, order_lines, per, stepped, values
from support.tables import read, write_csv

from core.steps.steps import Compute, FormulaFilter

SCRIPT = """
import json, sys
import pandas as pd

lines = pd.read_csv(sys.argv[1], parse_dates=["Date"])
by = lines.groupby("Customer")
kept = lines[lines.Sales > 0].assign(Price=lambda kept: kept.Sales / kept.Quantity)
spend = lines.pivot_table(index="Customer", columns="Category", values="Sales", aggfunc="sum", fill_value=0)
mean = lines.pivot_table(index="Customer", columns="Category", values="Sales", aggfunc="mean")
monthly = lines.pivot_table(
    index="Customer", columns=lines.Date.dt.strftime("%Y-%m"), values="Quantity", aggfunc="sum", fill_value=0
)
answers = {
    "customers": by.size().index.to_series(),
    "sum([Sales])": by.Sales.sum(),
    "avg([Sales])": by.Sales.mean(),
    "min([Sales])": by.Sales.min(),
    "max([Sales])": by.Sales.max(),
    "median([Sales])": by.Sales.median(),
    "count()": by.size(),
    "count([Sales])": by.Sales.count(),
    "countd([Order])": by.Order.nunique(),
    "countd([Date])": by.Date.nunique(),
    "countd([Quantity])": by.Quantity.nunique(),
    "days_since(max([Date]))": (lines.Date.max() - by.Date.max()).dt.days,
    "max([Date]) - min([Date])": (by.Date.max() - by.Date.min()).dt.days,
    "sum([Sales]) / countd([Order])": by.Sales.sum() / by.Order.nunique(),
    "sum([Sales] * [Quantity])": (lines.Sales * lines.Quantity).groupby(lines.Customer).sum(),
    "avg(IF([Quantity] < 0, 1, 0))": (lines.Quantity < 0).groupby(lines.Customer).mean(),
    "last day": by.Date.max().dt.strftime("%Y-%m-%d"),
    "kept price": kept.groupby("Customer").Price.mean(),
    "kept recency": (kept.Date.max() - kept.groupby("Customer").Date.max()).dt.days,
    "by region and category": lines.groupby(["Region", "Category"]).Sales.sum(),
}
answers |= {f"Spend: {name}": spend[name] for name in spend}
answers |= {f"Share: {name}": spend[name] / by.Sales.sum() for name in spend}
answers |= {f"Mean: {name}": mean[name] for name in mean}
answers |= {f"Units: {name}": monthly[name] for name in monthly}
json.dump({name: [None if pd.isna(v) else v for v in answer.tolist()] for name, answer in answers.items()}, sys.stdout)
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write_csv(tmp_path_factory.mktemp("log") / "orders.csv", order_lines(customers=80))


@pytest.fixture(scope="module")
def log(path):
    return read(path)


@pytest.fixture(scope="module")
def pandas(path):
    return json.loads(subprocess.run([sys.executable, "-c", SCRIPT, path], capture_output=True, check=True).stdout)


def close_to(expected):
    return [None if value is None else pytest.approx(value, rel=1e-12, abs=1e-12) for value in expected]


@pytest.mark.parametrize(
    "formula",
    [
        "sum([Sales])",
        "avg([Sales])",
        "min([Sales])",
        "max([Sales])",
        "median([Sales])",
        "count()",
        "count([Sales])",
        "countd([Order])",
        "countd([Date])",
        "countd([Quantity])",
        "days_since(max([Date]))",
        "max([Date]) - min([Date])",
        "sum([Sales]) / countd([Order])",
        "sum([Sales] * [Quantity])",
        "avg(IF([Quantity] < 0, 1, 0))",
    ],
)
def test_a_measure(log, pandas, formula):
    table = stepped(log, per("Customer", Answer=formula, Beside="sum([Quantity])"))

    assert cells(table, "Customer") == pandas["customers"]
    assert values(table, "Answer") == close_to(pandas[formula])


def test_a_date(log, pandas):
    table = stepped(log, per("Customer", Last="max([Date])"))

    assert table.named["Last"].kind == "date"
    assert cells(table, "Last") == pandas["last day"]


def test_measures_after_a_filter_and_a_formula(log, pandas):
    table = stepped(
        log,
        FormulaFilter("Sales > 0"),
        Compute("Price", "[Sales] / [Quantity]"),
        per("Customer", Price="avg([Price])", Recency="days_since(max([Date]))"),
    )

    assert values(table, "Price") == close_to(pandas["kept price"])
    assert values(table, "Recency") == pandas["kept recency"]


def test_two_keys(log, pandas):
    table = stepped(log, per("Region", "Category", Spend="sum([Sales])"))

    assert values(table, "Spend") == close_to(pandas["by region and category"])


def test_spreads_by_a_column(log, pandas):
    step = per("Customer", by="[Category]", Spend="sum([Sales])", Share="share([Sales])", Mean="avg([Sales])")

    table = stepped(log, step)

    expected = {name: answer for name, answer in pandas.items() if name.startswith(("Spend:", "Share:", "Mean:"))}
    assert list(table.named) == ["Customer", "Name", "Region", *expected]
    assert any(None in answer for answer in expected.values())
    for name, answer in expected.items():
        assert values(table, name) == close_to(answer), name


def test_a_spread_by_month(log, pandas):
    table = stepped(log, per("Customer", by="YEARMONTH([Date])", Units="sum([Quantity])"))

    expected = {name: answer for name, answer in pandas.items() if name.startswith("Units:")}
    assert {name: values(table, name) for name in table.made} == expected

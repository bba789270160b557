"""How the columns that formulas make are spoken of: recency, days and shares."""

import pytest
from support.stepping import cells, per, stepped
from support.tables import table_with

from core.prepare.styles import style_of
from core.steps.steps import Compute, FormulaFilter

COLUMNS = {
    "Who": ["a", "b", "a", "b"],
    "Order Date": ["2024-01-01", "2024-01-05", "2024-02-01", "2024-03-01"],
    "Login": ["2024-01-02", "2024-01-06", "2024-02-02", "2024-03-02"],
    "Kind": ["Tea", "Cake", "Cake", "Tea"],
    "Sales": [10, 20, 30, -5],
    "Quantity": [1, 2, 3, 4],
    "Profit": [1, 2, 3, -1],
    "Discount": ["10%", "0%", "20%", "5%"],
    "Online": [0, 1, 1, 1],
}
LOG = table_with(**COLUMNS)


def spoken_of(table, name):
    wording = table.named[name].meaning.wording
    return wording.label, wording.unit


@pytest.mark.parametrize(
    ("name", "formula", "label", "unit"),
    [
        ("Recency", "days_since(max([Order Date]))", "Days since last order", ""),
        ("recency", " DAYS_SINCE([Order Date])", "Days since last order", ""),
        ("Overall Recency", "days_since(max([Order Date]))", "Days since last order", ""),
        (
            "Recency",
            "days_since(IFBLANK(max(IF(Sales < 0, BLANK, [Order Date])), min([Order Date])))",
            "Days since last order",
            "",
        ),
        ("Recency", "days_since(max(Login))", "Days since last activity", ""),
        ("Recency", "days_since(min([Order Date]))", "", "days"),
        ("Recency", "days_since(max([Order Date])) / 7", "", ""),
        ("Away", "days_since(max([Order Date]))", "", "days"),
        ("Days away", "days_since(max([Order Date]))", "", ""),
    ],
)
def test_recency_says_which_way_it_runs_unless_it_has_another_name(name, formula, label, unit):
    assert spoken_of(stepped(LOG, per("Who", **{name: formula})), name) == (label, unit)


@pytest.mark.parametrize(("other", "label"), [("InvoiceNo", "order"), ("Bestellung", "order"), ("Page", "activity")])
def test_a_log_s_only_date_is_that_of_its_orders_if_it_has_any(other, label):
    log = table_with(Who=COLUMNS["Who"], Date=COLUMNS["Login"], **{other: COLUMNS["Kind"]})

    table = stepped(log, per("Who", Recency="days_since(max(Date))"))

    assert spoken_of(table, "Recency") == (f"Days since last {label}", "")


def test_each_column_of_a_spread_recency_keeps_its_value():
    table = stepped(LOG, per("Who", by="Kind", Recency="days_since(max([Order Date]))"))

    assert spoken_of(table, "Recency: Tea") == ("Days since last order: Tea", "")


def test_a_label_outlasts_a_filter_and_is_not_copied():
    recency = per("Who", Recency="days_since(max([Order Date]))")

    table = stepped(LOG, recency, FormulaFilter("Recency > 0"), Compute("Copy", "Recency"))

    assert [spoken_of(table, name)[0] for name in ("Recency", "Copy")] == ["Days since last order", ""]


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("A", "avg(Sales < 0)"),
        ("A", "AVERAGE(IF(Sales < 0, 1, 0))"),
        ("A", 'avg(CONTAINS(Kind, "a"))'),
        ("A", 'avg(Kind NOT IN ("Tea"))'),
        ("A", "avg(Online)"),
        ("A", "avg(Discount)"),
        ("A", "1 - max(Discount)"),
        ("A", "ROUND((avg(Sales < 0)), 2)"),
        ("A", "count(Sales < 0) / count()"),
        ("A", "sum(Online) / count()"),
        ("A", 'sum(IF(Kind = "Tea", Sales, 0)) / sum([sales])'),
        ("A", "sum(Profit) / sum(Sales)"),
        ("Margin", "sum(IF(Sales < 0, 0, Profit)) / sum(IF(Sales < 0, 0, Quantity * Sales))"),
        ("利润率（汇总）", "sum(Profit) / sum(Quantity * Sales)"),
    ],
)
def test_a_share_is_shown_as_a_percentage(name, formula):
    assert style_of(stepped(LOG, per("Who", **{name: formula})).named[name]) == "percent"


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("A", "avg(Sales)"),
        ("A", "avg(IF(Sales < 0, 5, 0))"),
        ("A", "100 * avg(Sales < 0)"),
        ("A", "sum(Sales < 0)"),
        ("A", "max(Online)"),
        ("A", "sum(Discount)"),
        ("A", "sum(Sales) / count()"),
        ("A", "count(Sales < 0) / countd(Kind)"),
        ("A", "sum(Profit) / sum(Quantity)"),
        ("A", 'sum(IF(Kind = "Tea", Sales, 0)) / sum(Quantity)'),
        ("Margin", "sum(Profit)"),
        ("Margin", "100 * sum(Profit) / sum(Sales)"),
        ("Average margin", "sum(Profit) / count()"),
        ("Margin per unit", "sum(Profit) / sum(Quantity)"),
    ],
)
def test_any_other_number_is_not(name, formula):
    assert style_of(stepped(LOG, per("Who", **{name: formula})).named[name]) == "number"


def test_each_column_of_a_share_is_one_and_its_cells_stay_plain():
    table = stepped(LOG, per("Who", by="Kind", Share="share(Sales)"))

    assert [style_of(table.named[name]) for name in ("Share: Cake", "Share: Tea")] == ["percent", "percent"]
    assert cells(table, "Share: Tea")[0] == "0.25"


def test_a_computed_margin_is_a_share_through_later_steps():
    steps = (Compute("Kept", "Profit / Sales"), per("Who", Usual="median(Kept)"), Compute("Double", "2 * Usual"))

    assert style_of(stepped(LOG, steps[0]).named["Kept"]) == "percent"
    assert [style_of(stepped(LOG, *steps).named[name]) for name in ("Usual", "Double")] == ["percent", "number"]


def test_the_longest_sum_is_looked_at_without_recursion():
    assert style_of(stepped(LOG, Compute("A", "+".join(["Online"] * 1_100))).named["A"]) == "number"

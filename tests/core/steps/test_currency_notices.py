"""Amounts in several currencies are never added up in silence."""

import pytest
from support.stepping import per, stepped
from support.tables import table_with

from core.steps.steps import Compute, FormulaFilter

LOG = {
    "Customer": ["Ann", "Ann", "Bob", "Cy"],
    "Order": [1, 2, 3, 4],
    "Amount": [10.5, 20, 3000, 7],
    "Amount EUR": [10.5, 20, 19, 7],
    "Currency": ["EUR", "eur", "JPY", "EUR"],
}
SPEND = per("Customer", Spend="sum([Amount])")


def warnings(log, *steps):
    return [str(notice) for notice in stepped(table_with(**log), *steps).notices if "currencies" in str(notice)]


@pytest.mark.parametrize("name", ["Currency", "currency_code", "Währung", "交易币种"])
def test_a_sum_of_several_currencies_is_warned_of(name):
    log = {name if key == "Currency" else key: cells for key, cells in LOG.items()}

    (warning,) = warnings(log, SPEND)

    assert all(part in warning for part in (f"“{name}”", "“Amount”", "“EUR”", "“JPY”"))


@pytest.mark.parametrize(
    "steps",
    [
        [FormulaFilter('[Currency] = "EUR"'), SPEND],
        [Compute("Amount", 'IF([Currency] = "JPY", [Amount] / 160, [Amount])'), SPEND],
        [per("Customer", by="[Currency]", Spend="sum([Amount])")],
        [per("Customer", "Currency", Spend="sum([Amount])")],
        [per("Customer", Spend="sum([Amount EUR])")],
        [per("Customer", Orders="countd([Order])")],
    ],
)
def test_currencies_that_are_kept_apart_or_converted_are_not(steps):
    assert warnings(LOG, *steps) == []


def test_the_currency_of_a_line_without_a_key_does_not_matter():
    assert warnings(LOG | {"Customer": ["Ann", "Ann", "", "Cy"]}, SPEND) == []

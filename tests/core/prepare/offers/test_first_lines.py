"""What is about an order may stand on its first line only, or be repeated on all. Either way it counts once."""

from collections import defaultdict

import numpy as np
import pytest
from support.offers import after_the_offer, cells_by_key, inspected, length, lines_at, order_lines, without

from core.steps.steps import RollUp

LOG = without(order_lines(), "Customer Name", "Shop ID")
ORDERS = LOG["Order ID"]
IS_FIRST = [order != before for order, before in zip(ORDERS, ["", *ORDERS], strict=False)]
STATUSES = ["voided" if order.endswith("3") else "paid" for order in ORDERS]


def on_first_lines(log, *names):
    return log | {
        name: [cell if is_first else "" for cell, is_first in zip(log[name], IS_FIRST, strict=True)] for name in names
    }


def with_totals(log):
    totals = defaultdict(float)
    for order, sales in zip(ORDERS, LOG["Sales"], strict=True):
        totals[order] += sales
    return without(log, "Sales", "Unit Price") | {"Order Total": [round(totals[order], 2) for order in ORDERS]}


def check_against_the_full_lines(log, full):
    """`full` has every cell on every line."""
    spends = defaultdict(float)
    orders = defaultdict(set)
    latest = {}
    for line, customer in enumerate(full["Customer ID"]):
        if customer and full.get("Status", ORDERS)[line] != "voided":
            spends[customer] += full["Sales"][line]
            orders[customer].add(ORDERS[line])
            latest[customer] = max(latest.get(customer, ""), full["Order Date"][line])
    end = np.datetime64(max(full["Order Date"]))
    expected = {
        "Spend": spends,
        "Frequency": {customer: len(own) for customer, own in orders.items()},
        "Recency": {customer: (end - np.datetime64(day)).astype(int) for customer, day in latest.items()},
    }

    rolled = after_the_offer(log)

    for name, by_customer in expected.items():
        found = cells_by_key(rolled, name)
        assert {customer: found[customer] for customer in by_customer} == pytest.approx(dict(by_customer)), name


@pytest.mark.parametrize(
    "log",
    [
        on_first_lines(LOG | {"Status": STATUSES}, "Status"),
        on_first_lines(without(LOG, "Sales") | {"Status": STATUSES}, "Status"),
        on_first_lines(with_totals(LOG) | {"Status": STATUSES}, "Status", "Order Total"),
        on_first_lines(LOG | {"Status": STATUSES}, "Status", "Customer ID", "Order Date"),
        on_first_lines(LOG | {"Status": STATUSES}, "Customer ID"),
        with_totals(LOG) | {"Status": STATUSES},
    ],
)
def test_numbered_orders_are_rolled_up_first_with_their_lines_in_any_order(log):
    shuffled = lines_at(log, np.random.default_rng(0).permutation(length(log)))

    check_against_the_full_lines(shuffled, LOG | {"Status": STATUSES})


def test_a_margin_and_a_returned_line_outlast_the_orders_roll_up():
    sales = [-sales if line % 50 == 0 else sales for line, sales in enumerate(LOG["Sales"])]
    full = LOG | {"Sales": sales, "Profit": [round(0.3 * abs(amount) - 2, 2) for amount in sales]}

    rolled = after_the_offer(on_first_lines(full, "Customer ID"))

    assert cells_by_key(rolled, "Spend") == pytest.approx(cells_by_key(after_the_offer(full), "Spend"))
    assert "Margin" in rolled.table.named


@pytest.mark.parametrize("numbers", [False, True])
def test_lines_without_an_order_number_continue_the_line_above(numbers):
    full = LOG | {"Status": STATUSES}
    log = full | {"Order ID": [int(order[3:]) for order in ORDERS]} if numbers else full

    check_against_the_full_lines(on_first_lines(log, "Order ID", "Order Date", "Customer ID", "Status"), full)


def test_a_guest_s_order_is_not_given_to_the_customer_above():
    customers = zip(ORDERS, LOG["Customer ID"], strict=True)
    full = LOG | {"Customer ID": ["" if order.endswith("5") else customer for order, customer in customers]}

    check_against_the_full_lines(on_first_lines(full, "Order ID", "Order Date", "Customer ID"), full)


def with_subtotals():
    log = {name: [] for name in LOG}
    for line in range(length(LOG)):
        for name, cells in log.items():
            cells.append(LOG[name][line])
            if line % 5 == 4:
                cells.append({"Product ID": "Sum", "Sales": sum(LOG["Sales"][line - 4 : line + 1])}.get(name, ""))
    return log


@pytest.mark.parametrize(
    "log",
    [
        LOG | {"Status": STATUSES},
        LOG | {"Type": ["Return" if line % 9 == 0 else "" for line in range(length(LOG))]},
        LOG
        | {
            "Customer ID": [
                "" if order[-1] < "6" else who for order, who in zip(ORDERS, LOG["Customer ID"], strict=True)
            ]
        },
        with_subtotals(),
    ],
)
def test_other_blanks_call_for_no_further_step(log):
    assert [type(step) for step in inspected(log).offer.steps] == [RollUp]

"""However a return is written, it nets off and is no order."""

import pytest
from support.offers import after_the_offer, cells_by_key, day, length, order_lines, suggested, without

LOG = without(order_lines(), "Customer Name", "Shop ID", "Product ID")
#: Ann buys twice, and returns one of her three lines. Bob only returns.
CUSTOMERS = ["Ann", "Ann", "Ann", "Ann", "Bob"]
ORDERS = ["A1", "A1", "A2", "R1", "R2"]
SIGNS = [1, 1, 1, -1, -1]
PIECES = [1, 2, 3, 2, 1]
PRICE = 10


def log_with(signed, marks=None):
    """`signed` are the columns in which a return is negative. `marks` has the cells for a sale and for a return."""
    lines = {
        "Order ID": ORDERS,
        "Order Date": [day(1), day(1), day(5), day(9), day(9)],
        "Customer ID": CUSTOMERS,
        "Quantity": PIECES,
        "Unit Price": [PRICE] * 5,
        "Sales": [PRICE * pieces for pieces in PIECES],
    }
    for name in signed:
        lines[name] = [sign * value for sign, value in zip(SIGNS, lines[name], strict=True)]
    log = {name: [*LOG[name], *cells] for name, cells in lines.items()}
    for name, (sale, taken_back) in (marks or {}).items():
        log[name] = [sale] * length(LOG) + [sale if sign > 0 else taken_back for sign in SIGNS]
    return log


def of_ann_and_bob(log, *names):
    inspection = after_the_offer(log)
    return [tuple(cells_by_key(inspection, name)[customer] for name in names) for customer in ("Ann", "Bob")]


@pytest.mark.parametrize(
    "log",
    [
        log_with(["Sales"]),
        log_with(["Sales", "Quantity"]),
        log_with(["Quantity"]),
        without(log_with(["Quantity"]), "Sales"),
        without(log_with(["Unit Price"]), "Sales"),
        without(log_with(["Quantity", "Unit Price"]), "Sales"),
        log_with([], {"Type": ("Sale", "Credit Note")}),
        log_with([], {"Type": ("", "RETURN")}),
        log_with([], {"类型": ("销售", "退货")}),
        log_with([], {"Belegart": ("Rechnung", "Gutschrift")}),
        log_with([], {"Is return": ("No", "Yes")}),
        log_with([], {"is_refund": (0, 1)}),
        log_with(["Sales"], {"Type": ("Sale", "Return")}),
        log_with(["Sales"], {"Status": ("Paid", "Refunded")}),
    ],
)
def test_a_return_nets_off_and_is_no_order(log):
    ann, bob = of_ann_and_bob(log, "Frequency", "Spend", "Average order")

    assert ann == (2, 40, 30)
    assert bob == (0, -10, None)


@pytest.mark.parametrize(
    "marks", [{"Status": ("Delivered", "Cancelled")}, {"Cancelled": ("false", "true")}, {"Event": ("purchase", "view")}]
)
def test_a_sale_that_did_not_stand_counts_for_nothing(marks):
    assert of_ann_and_bob(log_with([], marks), "Frequency", "Spend") == [(2, 60), (0, 0)]


def test_cancelled_invoices_among_numbered_ones_are_no_orders():
    log = without(log_with(["Quantity"]), "Sales")
    log["Order ID"] = [order[3:] for order in LOG["Order ID"]] + ["9001", "9001", "9002", "C9003", "C9004"]

    assert of_ann_and_bob(log, "Frequency", "Spend") == [(2, 40), (0, -10)]


def test_returns_do_not_blow_up_a_margin():
    log = log_with(["Sales"])
    log["Profit"] = [sales / 2 - 2 for sales in log["Sales"]]

    assert of_ann_and_bob(log, "Margin") == [(24 / 60,), (None,)]


def test_a_ledger_s_outgoings_are_no_returns():
    signs = [-1 if int(order[3:]) % 4 else 1 for order in LOG["Order ID"]]
    log = without(LOG, "Sales", "Quantity", "Unit Price")

    measures = suggested(log | {"Amount": [sign * sales for sign, sales in zip(signs, LOG["Sales"], strict=True)]})

    assert measures["Frequency"] == "countd([Order ID])"
    assert measures["Total Amount"] == "sum([Amount])"


@pytest.mark.parametrize("is_a_trait", [False, True])
def test_the_share_returned_is_measured_only_where_some_customers_return_more_than_others(is_a_trait):
    pairs = zip(LOG["Customer ID"], LOG["Order ID"], LOG["Sales"], strict=True)
    sales = [-sales if (customer if is_a_trait else order)[-1] == "7" else sales for customer, order, sales in pairs]

    assert ("Share returned" in suggested(LOG | {"Sales": sales})) == is_a_trait


@pytest.mark.parametrize("kinds", [("Single", "Return"), ("Cart", "Ladder", "Ladder", "Shelf")])
def test_a_kind_of_product_is_no_return_and_no_mere_look(kinds):
    log = LOG | {"Kind": [kinds[row % len(kinds)] for row in range(length(LOG))]}

    assert suggested(log)["Spend"] == "sum([Sales])"


def with_statuses(log, *statuses):
    """For the lines of Ann and Bob. All others are completed."""
    return log | {"Status": ["Completed"] * length(LOG) + list(statuses)}


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (("Cancelled", "Cancelled", "Completed", "Returned", "Returned"), [(1, 10), (0, -10)]),
        (("Cancelled", "Cancelled", "Completed", "Completed", "Cancelled"), [(1, 10), (0, 0)]),
        (("Cancelled", "Cancelled", "Completed", "Cancelled", "Cancelled"), [(1, 30), (0, 0)]),
    ],
)
def test_a_cancelled_order_counts_for_nothing_beside_negative_returns(statuses, expected):
    assert of_ann_and_bob(with_statuses(log_with(["Sales"]), *statuses), "Frequency", "Spend") == expected


@pytest.mark.parametrize(
    "log",
    [
        log_with(["Sales"]),
        log_with([], {"Status": ("Paid", "Failed")}),
        log_with([], {"Event": ("purchase", "view")}),
    ],
)
def test_recency_is_since_the_last_purchase_or_else_since_the_first_line(log):
    log = log | {"Order Date": [*LOG["Order Date"], day(1), day(1), day(5), day(400), day(9)]}

    assert of_ann_and_bob(log, "Recency") == [(395,), (391,)]
    assert after_the_offer(log).table.named["Recency"].meaning.wording.label.startswith("Days since last ")


@pytest.mark.parametrize("other", ["Closed Lost", "Prospecting", ""])
def test_only_the_deals_that_were_won_are_spend(other):
    log = log_with([], {"Stage": ("Closed Won", other)})

    assert of_ann_and_bob(log, "Frequency", "Spend") == [(2, 60), (0, 0)]


def test_a_bet_that_was_lost_was_paid_for():
    assert suggested(log_with([], {"Result": ("Won", "Lost")}))["Spend"] == "sum([Sales])"


@pytest.mark.parametrize("nothing", ["", 0])
@pytest.mark.parametrize(("out", "into"), [("Debit", "Credit"), ("Withdrawal Amount", "Deposit Amount")])
def test_what_is_paid_into_an_account_is_no_purchase(out, into, nothing):
    log = without(log_with(["Sales"]), "Quantity", "Unit Price")
    amounts = log.pop("Sales")
    amounts[:200] = [-amount for amount in amounts[:200]]
    log[into] = [-amount if amount < 0 else nothing for amount in amounts]
    log[out] = [amount if amount > 0 else nothing for amount in amounts]

    ann, bob = of_ann_and_bob(log, "Frequency", "Spend", "Average order", f"Total {into}")

    assert ann == (2, 60, 30, 20)
    assert bob == (0, 0, None, 10)


@pytest.mark.parametrize(
    ("name", "cells", "spend"),
    [
        ("Discount", [0.5, 0.25, "", 0, 0], 70),
        ("Discount %", [50, 25, 0, 0, 0], 70),
        ("Rabatt", ["50%", "25%", "0%", "0%", "0%"], 70),
        ("Discount", [1, 1, 0, 0, 0], 80),
    ],
)
def test_a_rate_of_discount_comes_off_quantity_times_price(name, cells, spend):
    log = without(log_with([]), "Sales")
    log[name] = [cells[row % 5] for row in range(length(LOG))] + cells

    assert of_ann_and_bob(log, "Spend")[0] == (spend,)


def test_a_total_has_had_its_discount():
    log = log_with([])

    assert suggested(log | {"Discount": [row % 3 / 10 for row in range(length(log))]})["Spend"] == "sum([Sales])"

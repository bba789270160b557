"""A made-up log of orders with three kinds of customer, and each customer's figures worked out without the product."""

import random
from collections import defaultdict
from datetime import date, timedelta

from core.steps.steps import Measure, RollUp

HEADER = ["Order ID", "Order Date", "Customer ID", "Region", "Category", "Sales"]
LAST_DAY = date(2024, 12, 31)
#: For each kind: its customers, their orders, the days before the last day that those lie between, and a line's sales.
KINDS = {
    "loyal": (24, 10, (0, 40), (380, 420)),
    "new": (20, 4, (60, 90), (90, 110)),
    "lapsed": (16, 2, (560, 600), (18, 22)),
}
LINES_IN_AN_ORDER = 2

PER_CUSTOMER = RollUp(
    keys=("Customer ID",),
    measures=(
        Measure("Recency", "days_since(max([Order Date]))"),
        Measure("Orders", "countd([Order ID])"),
        Measure("Spend", "sum([Sales])"),
    ),
)


def kind_of(customer):
    """An ID gives no hint of it."""
    return _KIND_OF[customer]


def _deal_kinds():
    kinds = [kind for kind, (customers, *_) in KINDS.items() for _ in range(customers)]
    random.Random(0).shuffle(kinds)
    return {f"C-{1000 + 7 * number}": kind for number, kind in enumerate(kinds)}


_KIND_OF = _deal_kinds()


def order_log():
    """The header, and then the lines in the order of their dates."""
    chance = random.Random(1)
    orders = []
    for number, (customer, kind) in enumerate(_KIND_OF.items()):
        _, order_count, days_ago, sales = KINDS[kind]
        region = ("North", "South", "West")[number % 3]
        for _ in range(order_count):
            orders.append((LAST_DAY - timedelta(chance.randint(*days_ago)), customer, region, sales))
    lines = []
    for number, (day, customer, region, sales) in enumerate(sorted(orders)):
        for _ in range(LINES_IN_AN_ORDER):
            category = chance.choice(["Books", "Garden", "Toys"])
            amount = f"{chance.uniform(*sales):.2f}"
            lines.append([f"O-{5000 + number}", day.isoformat(), customer, region, category, amount])
    return [HEADER, *lines]


def figures_by_customer(log):
    """Days since the last order, orders and spend."""
    lines_of = defaultdict(list)
    for line in log[1:]:
        lines_of[line[2]].append(line)
    latest = max(date.fromisoformat(line[1]) for line in log[1:])
    return {
        customer: (
            (latest - max(date.fromisoformat(line[1]) for line in lines)).days,
            len({line[0] for line in lines}),
            round(sum(float(line[5]) for line in lines), 2),
        )
        for customer, lines in lines_of.items()
    }

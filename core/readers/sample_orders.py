"""A made-up shop's log of order lines, with customers of four kinds."""

import datetime
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


@dataclass(frozen=True, kw_only=True)
class Kind:
    """How one kind of customer buys."""

    customers: int
    #: The mean numbers of orders, of lines in an order, and of items in a line.
    orders: float
    lines: float
    quantity: float
    #: Its orders lie between these days of the log.
    first_day: int
    last_day: int
    #: The chance of each of the categories.
    tastes: tuple[float, ...]


class Customer(NamedTuple):
    id: str
    name: str
    region: str
    kind: Kind


class _Line(NamedTuple):
    category: str
    quantity: int
    price: float


class _Order(NamedTuple):
    day: int
    #: None for a sale over the counter.
    customer: Customer | None
    lines: list[_Line]


_START = datetime.date(2023, 1, 1)
_LAST_DAY = 730
#: The typical price of an item.
_PRICES = {"Coffee": 12.0, "Tea": 8.0, "Snacks": 5.0, "Equipment": 55.0}

KINDS = {
    "loyal": Kind(
        customers=110, orders=20, lines=2.2, quantity=2, first_day=0, last_day=_LAST_DAY, tastes=(0.55, 0.2, 0.2, 0.05)
    ),
    "lapsed": Kind(
        customers=120, orders=5, lines=2, quantity=1.6, first_day=0, last_day=280, tastes=(0.3, 0.4, 0.25, 0.05)
    ),
    "new": Kind(
        customers=110, orders=2, lines=2, quantity=1.4, first_day=660, last_day=_LAST_DAY, tastes=(0.4, 0.25, 0.3, 0.05)
    ),
    "big occasional": Kind(
        customers=60, orders=4, lines=4, quantity=10, first_day=250, last_day=_LAST_DAY, tastes=(0.3, 0.1, 0.1, 0.5)
    ),
}

_FIRST_NAMES = (
    "Ada Ben Carla Dev Elif Farid Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Priya Rosa Sven Tariq Uma Wei"
)
_LAST_NAMES = (
    "Abara Berg Chen Diaz Evans Fischer Gupta Haddad Ito Jones Kim Lopez Moreau Novak Okafor Park Quinn Rossi Silva Tan"
)
_REGIONS = ("North", "South", "East", "West")
#: Coprime to the number of names, so that stepping by it meets each name once.
_NAME_STRIDE = 47

_COUNTER_SALES = 20
_RETURN_CHANCE = 0.02
_MOST_DAYS_TO_RETURN = 14
_PRICE_SPREAD = 0.15
_FIRST_ORDER_NUMBER = 10_001


def customers() -> list[Customer]:
    rng = np.random.default_rng(11)
    kinds = [kind for kind in KINDS.values() for _ in range(kind.customers)]
    names = [" ".join(name) for name in itertools.product(_FIRST_NAMES.split(), _LAST_NAMES.split())]
    return [
        Customer(f"C-{number:04}", names[number * _NAME_STRIDE % len(names)], rng.choice(_REGIONS), kinds[place])
        for number, place in enumerate(rng.permutation(len(kinds)), 1)
    ]


def order_log() -> Iterator[list[object]]:
    """The column names, and then each line, by date."""
    rng = np.random.default_rng(12)
    orders = [order for customer in customers() for order in _orders_of(customer, rng)]
    for day in rng.integers(_LAST_DAY, size=_COUNTER_SALES).tolist():
        orders.append(_Order(day, None, _lines(KINDS["new"], rng)))

    yield ["Order ID", "Order Date", "Customer ID", "Customer Name", "Region", "Category", "Quantity", "Amount"]
    for number, order in enumerate(sorted(orders, key=lambda order: order.day), _FIRST_ORDER_NUMBER):
        date = _START + datetime.timedelta(order.day)
        customer = order.customer
        who = [customer.id, customer.name, customer.region] if customer else ["", "", ""]
        for line in order.lines:
            yield [f"SO-{number}", date, *who, line.category, line.quantity, f"{line.quantity * line.price:.2f}"]


def _orders_of(customer: Customer, rng: np.random.Generator) -> Iterator[_Order]:
    """A return is an order of its own, with a negative quantity."""
    kind = customer.kind
    for day in rng.integers(kind.first_day, kind.last_day + 1, size=_count(kind.orders, rng)).tolist():
        lines = _lines(kind, rng)
        yield _Order(day, customer, lines)
        if len(lines) > 1 and rng.random() < _RETURN_CHANCE * len(lines):
            return_day = min(day + int(rng.integers(1, _MOST_DAYS_TO_RETURN)), _LAST_DAY)
            yield _Order(return_day, customer, [lines[0]._replace(quantity=-1)])


def _lines(kind: Kind, rng: np.random.Generator) -> list[_Line]:
    categories = rng.choice(list(_PRICES), _count(kind.lines, rng), p=kind.tastes).tolist()
    return [
        _Line(category, _count(kind.quantity, rng), round(_PRICES[category] * rng.lognormal(0, _PRICE_SPREAD), 2))
        for category in categories
    ]


def _count(mean: float, rng: np.random.Generator) -> int:
    """At least one. It varies less than a Poisson count, which would blur the kinds."""
    return 1 + int(rng.binomial(round(2 * (mean - 1)), 0.5))

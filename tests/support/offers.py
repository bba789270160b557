"""Made-up logs and long tables, as columns by name, and what is offered for them."""

import datetime
from itertools import product

import numpy as np

from core.base.tasks import finish
from core.jobs.stepping import with_steps
from core.prepare.inspection import inspect_table
from core.prepare.offers.suggesting import suggested_measures
from core.steps.steps import Stepping
from support.tables import table_with

FIRST_DAY = datetime.date(2023, 1, 1)
TOWNS = [f"{start}{end}" for start in ("Ash", "Bir", "Col", "Dun") for end in ("ford", "ton", "by")]
_SYLLABLES = ("an", "bel", "cor", "da", "el", "fin", "gus", "hal", "iv", "jo")


def day(number):
    return (FIRST_DAY + datetime.timedelta(int(number))).isoformat()


def word(number):
    """A different one for each number, without digits."""
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:02}").title()


def order_lines(customers=60, orders=300, seed=0):
    """Each order has one customer, one shop and one date, and each product has one price."""
    rng = np.random.default_rng(seed)
    order = np.repeat(np.arange(orders), rng.integers(1, 5, orders))
    customer = rng.integers(customers, size=orders)[order]
    days = rng.integers(365, size=orders)[order]
    item = rng.integers(80, size=len(order))
    quantity = rng.geometric(0.4, len(order))
    price = rng.lognormal(2.5, 1, 80).round(2)[item]
    return {
        "Order ID": [f"SO-{5000 + number}" for number in order],
        "Order Date": [day(number) for number in days],
        "Shop ID": [f"S{number}" for number in rng.integers(12, size=orders)[order]],
        "Product ID": [f"P-{number}" for number in item],
        "Customer Name": [f"{word(number)} {word(number + 7)}" for number in customer],
        "Customer ID": [f"C{1000 + number}" for number in customer],
        "Quantity": quantity.tolist(),
        "Unit Price": price.tolist(),
        "Sales": (quantity * price).round(2).tolist(),
    }


def panel(key, keys, time, times, **numbers):
    """A line for each key and time. Each of `numbers` is given by its typical size."""
    rng = np.random.default_rng(0)
    pairs = list(product(keys, times))
    columns = {key: [pair[0] for pair in pairs], time: [pair[1] for pair in pairs]}
    return columns | {
        name: (size * rng.lognormal(0, 0.3, len(pairs))).round(2).tolist() for name, size in numbers.items()
    }


def long_lines(value="Value", **dimensions):
    """A line for each combination. The second dimension's levels differ in scale, as indicators do."""
    rng = np.random.default_rng(0)
    lines = list(product(*dimensions.values()))
    columns = {name: [line[place] for line in lines] for place, name in enumerate(dimensions)}
    indicators = list(list(dimensions.values())[1])
    return columns | {value: [round(20 ** indicators.index(line[1]) * rng.uniform(1, 2), 3) for line in lines]}


def length(columns):
    return len(next(iter(columns.values())))


def without(columns, *names):
    return {name: cells for name, cells in columns.items() if name not in names}


def renamed(columns, names):
    return {names.get(name, name): cells for name, cells in columns.items()}


def lines_at(columns, places):
    return {name: [cells[place] for place in places] for name, cells in columns.items()}


def inspected(columns):
    return finish(inspect_table(table_with(**columns)))


def offered_key(columns):
    offer = inspected(columns).offer
    return offer and offer.steps[-1].keys[0]


def suggested(columns, *keys, spread_by=None):
    """The formulas by name."""
    measures = suggested_measures(inspected(columns), keys or ["Customer ID"], spread_by)
    return {measure.name: measure.formula for measure in measures}


def after_steps(columns, *steps):
    """The inspection of the table that the steps make."""
    inspection = inspected(columns)
    return finish(with_steps(inspection, inspection.recipe, Stepping(steps=steps))).inspection


def after_the_offer(columns):
    return after_steps(columns, *inspected(columns).offer.steps)


def cells_by_key(inspection, name):
    """A number column's values by the first column's cells, with None for a blank."""
    table = inspection.table
    values = [None if np.isnan(value) else value for value in table.named[name].values.tolist()]
    return dict(zip(table.columns[0].cells.to_pylist(), values, strict=True))

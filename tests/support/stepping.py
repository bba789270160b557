"""Steps on tables, for tests."""

import math
from datetime import date, timedelta

import numpy as np

from core.base.tasks import finish
from core.steps.running import take_steps
from core.steps.steps import Measure, RollUp, Stepping

HEADER = ["Order", "Date", "Customer", "Name", "Region", "Category", "Quantity", "Sales"]


def stepped(table, *steps, like=None, **settings):
    return finish(take_steps(table, Stepping(steps=steps, **settings), like))


def per(*keys, by=None, **formulas):
    return RollUp(keys=keys, measures=tuple(Measure(name, formula, by) for name, formula in formulas.items()))


def cells(table, name):
    return table.named[name].cells.to_pylist()


def values(table, name):
    """With None for a blank."""
    return [None if math.isnan(value) else value for value in table.named[name].values.tolist()]


def order_lines(customers=40, orders=300, seed=0):
    """With the header. Some lines are returns, some have no customer, and some no amount."""
    rng = np.random.default_rng(seed)
    rows = [HEADER]
    for order in range(orders):
        customer = int(rng.integers(customers))
        day = date(2023, 1, 1) + timedelta(int(rng.integers(700)))
        who = [f"C{customer:04}", f"Name {customer}", ["North", "South", "West"][customer % 3]]
        if rng.random() < 0.04:
            who = ["", "", ""]
        for _ in range(rng.integers(1, 5)):
            sign = -1 if rng.random() < 0.08 else 1
            sales = "" if rng.random() < 0.03 else f"{sign * rng.lognormal(3, 1.5):.2f}"
            category = str(rng.choice(["Toys", "Books", "Garden", "Food"]))
            rows.append([f"O{order:05}", day.isoformat(), *who, category, sign * int(rng.integers(1, 9)), sales])
    return rows

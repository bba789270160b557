"""Small logs whose roll-ups can be worked out by hand, and runs on them."""

from datetime import date, timedelta

from core.base.tasks import finish
from core.jobs.running import find_clusters
from core.prepare.inspection import inspect_table
from core.steps.running import take_steps
from core.steps.steps import FormulaFilter, Measure, RollUp, Stepping
from support.models import recipe_for
from support.tables import table_of

#: Three small spenders and three large ones. One line is cancelled, and one has no customer.
#:
#:             Ann  Bob  Cy  Di    Ed    Flo
#:   Spend     30   25   12  1000  1100  950
#:   Orders    2    1    1   2     1     2
#:   Recency   10   28   20  0     5     3      to 2024-03-31
LOG = [
    ["Order", "Day", "Customer", "Region", "Kind", "Status", "Sales"],
    ["A1", "2024-03-01", "Ann", "North", "Tea", "paid", 10],
    ["A2", "2024-03-02", "Di", "South", "Tea", "paid", 400],
    ["A3", "2024-03-03", "Bob", "North", "Tea", "paid", 20],
    ["A3", "2024-03-03", "Bob", "North", "Cake", "paid", 5],
    ["A4", "2024-03-04", "Flo", "South", "Cake", "paid", 450.5],
    ["A5", "2024-03-11", "Cy", "North", "Cake", "paid", 12],
    ["A6", "2024-03-12", "Cy", "North", "Tea", "cancelled", 9000],
    ["A7", "2024-03-15", "", "North", "Tea", "paid", 7],
    ["A8", "2024-03-21", "Ann", "North", "Cake", "paid", 20],
    ["A9", "2024-03-26", "Ed", "South", "Tea", "paid", 1100],
    ["B1", "2024-03-28", "Flo", "South", "Tea", "paid", 499.5],
    ["B2", "2024-03-31", "Di", "South", "Cake", "paid", 600],
]
SMALL_SPENDERS = {"Ann", "Bob", "Cy"}

PAID = FormulaFilter('[Status] = "paid"')
SPEND = Measure("Spend", "sum([Sales])")
ORDERS = Measure("Orders", "countd([Order])")
RECENCY = Measure("Recency", "days_since(max([Day]))")
PER_CUSTOMER = RollUp(keys=("Customer",), measures=(SPEND, ORDERS, RECENCY))


def daily_log(first, last):
    """Two lines a day: one of five small spenders', and one of five large ones'."""
    start = date.fromisoformat(first)
    lines = [["Order", "Day", "Customer", "Status", "Sales"]]
    for place in range((date.fromisoformat(last) - start).days + 1):
        day = start + timedelta(place)
        turn = day.toordinal() % 5
        lines.append([f"S{day}", day.isoformat(), f"C{turn}", "paid", 10 + turn])
        lines.append([f"L{day}", day.isoformat(), f"C{5 + turn}", "paid", 500 + 50 * turn])
    return lines


def per_customer(*measures):
    return RollUp(keys=("Customer",), measures=measures)


def stepped(lines, *steps, **stepping):
    """`lines` are a table, its rows or its text."""
    table = table_of(lines) if isinstance(lines, list | str) else lines
    return finish(take_steps(table, Stepping(steps=steps, **stepping)))


def run_on(table, use=("Spend",), **settings):
    inspection = finish(inspect_table(table))
    return finish(find_clusters(table, recipe_for(inspection, use=use, **settings)))


def customer_run(lines=LOG, use=("Spend", "Orders", "Recency"), **stepping):
    return run_on(stepped(lines, PAID, PER_CUSTOMER, **stepping), use)


def by_key(table, name, key="Customer"):
    return dict(zip(table.named[key].cells.to_pylist(), table.named[name].values.tolist(), strict=True))


def with_column(rows, name, cells):
    """In place of the column of that name, or else after the others. `cells` may be a function of the old cell."""
    header = rows[0] if name in rows[0] else [*rows[0], name]
    place = header.index(name)
    if callable(cells):
        cells = [cells(row[place]) for row in rows[1:]]
    return [header, *([*row[:place], cell, *row[place + 1 :]] for row, cell in zip(rows[1:], cells, strict=True))]


def without_columns(rows, *names):
    return [[cell for name, cell in zip(rows[0], row, strict=True) if name not in names] for row in rows]


def with_names(rows, **new_names):
    return [[new_names.get(name, name) for name in rows[0]], *rows[1:]]

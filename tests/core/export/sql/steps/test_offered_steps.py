"""A database takes the steps that are offered for a shop's export as Apply does."""

from support.offers import inspected, order_lines, without
from support.querying_steps import check_steps


def test_orders_with_their_status_on_the_first_line_are_rolled_up_twice(database):
    log = without(order_lines(customers=12, orders=60), "Customer Name", "Shop ID", "Sales")
    orders = log["Order ID"]
    statuses = ["voided" if order[-1] in "37" else "paid" for order in orders]
    log["Status"] = [status if orders.index(orders[line]) == line else "" for line, status in enumerate(statuses)]
    steps = inspected(log).offer.steps

    assert len(steps) == 2
    check_steps(database, [list(log), *map(list, zip(*log.values(), strict=True))], *steps)

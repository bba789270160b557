"""Logs whose lines must become orders before they become customers.

A shop's export may have an order's status or customer on its first line only, or its total on every line. A roll-up by
the order number brings such cells together, in whichever order the lines are.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Indices
from core.base.text import tr
from core.prepare.offers import groups
from core.prepare.offers.conditions import any_of
from core.prepare.offers.logs import SLIP_SHARE, Log
from core.prepare.offers.measures import BUYERS, is_measured, named_apart, purchase_measures
from core.prepare.offers.returns import Netting, netting_of
from core.prepare.offers.sales import Sale, adds_up, sale_in, sale_of_whole_orders
from core.prepare.offers.sampling import Sample, sample_by
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference
from core.steps.steps import Measure, RollUp

#: Lines without an order number would be left out, so hardly any may lack one.
_MOST_UNNUMBERED_SHARE = 0.01
#: So many orders of several lines show where their cells stand.
_FEWEST_LONG_ORDERS = 5


@dataclass(frozen=True, kw_only=True)
class ByOrder:
    #: The one to orders, and the one to the log's keys.
    roll_ups: tuple[RollUp, RollUp]
    #: A column that stands on first lines only, if that is what calls for them.
    of_first_lines: Evidence | None
    #: Or else the total that every line repeats.
    money: Evidence


class _Orders:
    """The lines of some orders, or of all."""

    def __init__(self, sample: Sample, keys: list[Evidence]) -> None:
        self._sample = sample
        self._keys = keys

    @cached_property
    def _codes(self) -> Indices:
        return groups.crossed(*map(self._sample.codes, self._keys))

    def are_single_lines(self) -> bool:
        return groups.mean_size(self._codes) <= 1 + SLIP_SHARE

    def have_one(self, column: Evidence) -> bool:
        """Whether it would come along."""
        return groups.follows(self._sample.codes(column), self._codes)

    def write_once(self, column: Evidence, *, in_share: float) -> bool:
        """Whether orders of several lines have it in one line at most, and at least this share of them do have it."""
        lines = groups.sums(self._codes, np.ones(len(self._codes)))
        filled = groups.sums(self._codes, (self._sample.codes(column) >= 0).astype(float))[lines > 1]
        once = np.count_nonzero(filled == 1)
        is_common = once >= max(_FEWEST_LONG_ORDERS, in_share * len(filled))
        return bool(is_common and np.count_nonzero(filled > 1) <= SLIP_SHARE * once)


def roll_ups_by_order(log: Log) -> ByOrder | None:
    """None where one roll-up can do it."""
    order = log.order
    if not order or log.thing not in BUYERS or order.facts.missing > _MOST_UNNUMBERED_SHARE * order.rows:
        return None
    of_lines = sale_in(log)
    of_orders = None if of_lines and of_lines.is_named else sale_of_whole_orders(log)
    sale = of_orders or of_lines
    if not sale or sale.money_in:
        return None
    some = _some_orders(log, order)
    # Most orders may be guests'. But a word that few orders have, such as "Return", is about its own line.
    sparse_keys = [key for key in log.keys if key.facts.missing and some.write_once(key, in_share=0)]
    with_blanks = [column for column in log.columns.varying if column.facts.missing]
    sparse = [column for column in with_blanks if some.write_once(column, in_share=1 / 2)]
    if not (of_orders or sparse_keys or sparse):
        return None
    marks = [column for column in netting_of(sale, log).marks if column not in (sale.money, sale.quantity)]
    sparse_marks = [column for column in marks if column in sparse]
    if not (of_orders or sparse_keys or sparse_marks):
        return None

    order_keys = [*(key for key in log.keys if key not in sparse_keys), order]
    every = _Orders(Sample(log.columns, np.arange(order.rows)), order_keys)
    if not all(map(every.have_one, sparse_keys)):
        return None
    order_marks = [column for column in marks if column in sparse_marks or not column.facts.missing]
    order_marks = list(filter(every.have_one, order_marks))
    return ByOrder(
        roll_ups=_roll_ups(log, sale, order_keys=order_keys, order_marks=order_marks, is_repeated=bool(of_orders)),
        of_first_lines=next(iter([*sparse_keys, *sparse_marks]), None),
        money=sale.money,
    )


def _some_orders(log: Log, order: Evidence) -> _Orders:
    """With all their lines. The log's own sample lacks those without a key, which may be most of each order's."""
    keyed = _Orders(log.sample, [*log.keys, order])
    if any(key.facts.missing for key in log.keys) and keyed.are_single_lines():
        return _Orders(sample_by(log.columns, [order], then_by=[]), [order])
    return keyed


def _roll_ups(
    log: Log, sale: Sale, *, order_keys: list[Evidence], order_marks: list[Evidence], is_repeated: bool
) -> tuple[RollUp, RollUp]:
    """`order_marks` say of entire orders that they are no purchase. `is_repeated` is about the sale's money."""
    of_lines = netting_of(sale, log, heeds=lambda column: column not in order_marks)
    formula = f"max({of_lines.amount})" if is_repeated else f"sum({of_lines.amount})"
    value = Measure(sale.money.name, formula)
    if sale.is_per_piece:
        (value,) = named_apart([Measure(tr("Order value"), formula)], log)

    summed = replace(sale, summed_as=value.name)
    of_orders = netting_of(summed, log, heeds=order_marks.__contains__)
    measures = named_apart(purchase_measures(log, summed, _after_the_lines(of_orders, of_lines, value)), log)
    others = [column for column in log.amounts if column.name != value.name and column not in order_marks]
    needed = [_of_an_order(column) for column in others if is_measured(column.name, measures)]
    if log.date:
        needed.append(Measure(log.date.name, f"max({reference(log.date.name)})"))
    return (
        RollUp(keys=tuple(key.name for key in order_keys), measures=(value, *needed)),
        RollUp(keys=tuple(key.name for key in log.keys), measures=measures),
    )


def _after_the_lines(of_orders: Netting, of_lines: Netting, value: Measure) -> Netting:
    """An order of nothing but returns and cancelled lines is no purchase either."""
    if not of_lines.is_no_purchase:
        return of_orders
    return replace(
        of_orders,
        is_no_purchase=any_of(filter(None, [of_orders.is_no_purchase, f"{reference(value.name)} <= 0"])),
        no_purchases=np.concatenate([of_orders.no_purchases, of_lines.no_purchases]),
        is_rewritten=of_orders.is_rewritten or of_lines.is_rewritten,
    )


def _of_an_order(column: Evidence) -> Measure:
    function = "sum" if adds_up(column) else "avg"
    return Measure(column.name, f"{function}({reference(column.name)})")

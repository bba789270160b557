"""The measures that an analyst would take from a log. Each says something that the others do not."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from core.base.arrays import Indices
from core.base.names import name_key
from core.base.text import tr
from core.prepare.offers import groups
from core.prepare.offers.columns import is_called
from core.prepare.offers.differences import are_near_copies, do_keys_differ
from core.prepare.offers.logs import SLIP_SHARE, Log
from core.prepare.offers.returns import Netting, netting_of
from core.prepare.offers.sales import Sale, adds_up, is_of_whole_orders, is_state, sale_in
from core.prepare.offers.things import Thing
from core.prepare.roles.evidence import Evidence
from core.steps.references import reference
from core.steps.steps import Measure

#: Beside recency, frequency and spend, so many more. Further ones would outvote them.
_MOST_EXTRAS = 3
#: With no more numbers than this, a mean alone says too little of a series, and its ups and downs are measured too.
_FEW_NUMBERS = 3
#: Lines that share their key and their time are one purchase, if more than this share of them do.
_SHARED_TIME_SHARE = 0.1
#: With fewer purchases for each of its customers, nobody is loyal to a product or a shop.
_LOYAL_PURCHASES = 1.5
#: A table without numbers gets a count of the different values of so many columns.
_MOST_COUNTED = 3

BUYERS = (Thing.CUSTOMER, Thing.UNKNOWN)


def measures_of(log: Log) -> tuple[Measure, ...]:
    sale = sale_in(log)
    if log.is_panel:
        measures = [*_lapse(log), *_summaries(log, sale)]
    elif sale:
        measures = purchase_measures(log, sale, netting_of(sale, log))
    elif _is_of_visits(log) or not log.amounts:
        measures = [*_recency(log, None), *_frequency(log, None), *_summaries(log, None)]
    else:
        measures = list(_summaries(log, None))
    if not log.amounts:
        measures += _variety(log)
    return named_apart(measures or [_lines()], log)


def spread_measure_of(log: Log) -> Measure:
    """What is worth having once for each category or month."""
    if sale := sale_in(log):
        measure = _spend(log, sale, netting_of(sale, log))
    elif log.amounts:
        measure = _summary(min(log.amounts, key=lambda column: not adds_up(column)), log)
    else:
        measure = _lines()
    return named_apart([measure], log)[0]


def would_have_recency(log: Log) -> bool:
    """If its dates could be read."""
    return log.thing == Thing.CUSTOMER or _is_of_visits(log) or (not log.is_panel and sale_in(log) is not None)


def is_measured(name: str, measures: Iterable[Measure]) -> bool:
    return any(reference(name) in measure.formula for measure in measures)


def _is_of_visits(log: Log) -> bool:
    """Whether it tells something that a key has a line, as it does not for a sensor's readings."""
    return not log.is_panel and (log.thing == Thing.CUSTOMER or log.order is not None)


def purchase_measures(log: Log, sale: Sale, netting: Netting) -> list[Measure]:
    extras = [
        *_average_order(log, sale, netting),
        *_paid_in(sale),
        *_margin(log, sale, netting),
        *_loyalty(log, netting),
        *_tenure(log),
        *_share_returned(log, netting),
        *_habits(log, sale),
    ]
    core = [*_recency(log, netting), *_frequency(log, netting), _spend(log, sale, netting)]
    return core + extras[:_MOST_EXTRAS]


def _recency(log: Log, netting: Netting | None) -> Iterator[Measure]:
    """Whoever has bought nothing has not done so since they were first seen."""
    if not log.date:
        return
    date = reference(log.date.name)
    latest = f"max({date})"
    if netting and netting.is_no_purchase:
        latest = f"IFBLANK(max(IF({netting.is_no_purchase}, BLANK, {date})), min({date}))"
    yield Measure(tr("Recency"), f"days_since({latest})")


def _tenure(log: Log) -> Iterator[Measure]:
    """Where all buy throughout the log, the first date only shows who buys seldom."""
    if not log.date or log.thing not in BUYERS:
        return
    days = log.sample.numbers(log.date)
    if do_keys_differ(log, days) and not are_near_copies(*groups.extremes(log.key_codes, days)):
        yield Measure(tr("Tenure"), f"days_since(min({reference(log.date.name)}))")


def _lapse(log: Log) -> Iterator[Measure]:
    """In a panel, only customers stop coming, and then not all of them have the last date."""
    if log.thing != Thing.CUSTOMER or not log.date:
        return
    days = log.sample.day_codes(log.date)
    if groups.count(log.key_codes[days == days.max()]) < groups.count(log.key_codes):
        yield from _recency(log, None)


def _frequency(log: Log, netting: Netting | None) -> Iterator[Measure]:
    if log.thing == Thing.ORDER:
        yield _lines()
    elif log.date or groups.mean_size(log.key_codes) > 1:
        yield Measure(tr("Frequency"), _purchases(log, netting))


def _purchases(log: Log, netting: Netting | None) -> str:
    """Orders, or else the days with a purchase, or else lines. A return is none of them."""
    counted = _counted(log)
    is_no_purchase = netting.is_no_purchase if netting else None
    if counted and is_no_purchase:
        return f"countd(IF({is_no_purchase}, BLANK, {reference(counted.name)}))"
    if counted:
        return f"countd({reference(counted.name)})"
    return _sum_of_purchases("1", netting) if netting and is_no_purchase else "count()"


def _counted(log: Log) -> Evidence | None:
    """The column whose different values are a key's purchases. None if each line is one."""
    return log.order or (log.date if _lines_share_times(log) else None)


def _purchase_codes(log: Log) -> Indices:
    counted = _counted(log)
    return log.sample.day_codes(counted) if counted else np.arange(len(log.key_codes))


def _sum_of_purchases(amount: str, netting: Netting) -> str:
    return f"sum(IF({netting.is_no_purchase}, 0, {amount}))" if netting.is_no_purchase else f"sum({amount})"


def _lines_share_times(log: Log) -> bool:
    if log.time_codes is None:
        return False
    return groups.mean_size(groups.crossed(log.key_codes, log.time_codes)) > 1 + _SHARED_TIME_SHARE


def _spend(log: Log, sale: Sale, netting: Netting) -> Measure:
    if netting.is_ledger or not (sale.is_named or sale.is_per_piece):
        name = _name_of_sum(sale.money)
    elif log.thing in (*BUYERS, Thing.ORDER):
        name = tr("Spend")
    elif log.thing == Thing.OTHER and not (sale.is_per_piece or is_called(sale.money, "logs.sales")):
        name = _name_of_sum(sale.money)
    else:
        name = tr("Revenue")
    return Measure(name, f"sum({netting.amount})")


def _average_order(log: Log, sale: Sale, netting: Netting) -> Iterator[Measure]:
    """Of the purchases alone, so it is blank for whoever only returned. With one order each, it is the spend."""
    if log.thing == Thing.ORDER:
        return
    spends = groups.sums(log.key_codes, sale.values(log.sample.rows))
    purchases = np.maximum(groups.variety(log.key_codes, _purchase_codes(log)), 1)
    if not are_near_copies(spends, spends / purchases):
        formula = f"{_sum_of_purchases(sale.formula, netting)} / {_purchases(log, netting)}"
        yield Measure(tr("Average order") if log.order else tr("Average amount"), formula)


def _paid_in(sale: Sale) -> Iterator[Measure]:
    if sale.money_in:
        yield Measure(_name_of_sum(sale.money_in), f"sum({reference(sale.money_in.name)})")


def _share_returned(log: Log, netting: Netting) -> Iterator[Measure]:
    """Of the lines. A share of the money would have nothing to divide by for whoever only returned."""
    if netting.is_no_purchase and do_keys_differ(log, np.isin(log.sample.rows, netting.no_purchases).astype(float)):
        name = tr("Share not bought") if netting.has_other_lines else tr("Share returned")
        yield Measure(name, f"avg(IF({netting.is_no_purchase}, 1, 0))")


def _margin(log: Log, sale: Sale, netting: Netting) -> Iterator[Measure]:
    """Profit itself would mostly repeat the spend."""
    profits = [column for column in log.amounts if is_called(column, "logs.profit") and not is_state(column)]
    if not profits or netting.is_rewritten or netting.is_ledger:
        return
    profit = profits[0]
    sales = sale.values(log.sample.rows)
    with np.errstate(all="ignore"):
        margins = np.round(log.sample.numbers(profit) / sales, 2)
    if groups.count(groups.codes_of(np.where(np.isfinite(margins), margins, np.nan))) < 2:
        return
    # Returns could bring the net sales near 0, and the margin to any size.
    earned = _sum_of_purchases(reference(profit.name), netting)
    yield Measure(tr("Margin"), f"{earned} / {_sum_of_purchases(sale.formula, netting)}")


def _habits(log: Log, sale: Sale) -> Iterator[Measure]:
    """Discounts and ratings, where they are a trait. Otherwise they would only blur the segments."""
    for column in log.amounts:
        is_habit = is_called(column, "logs.discount") or is_called(column, "logs.opinion")
        if is_habit and column not in sale.factors and do_keys_differ(log, log.sample.numbers(column)):
            yield _mean(column)


def _loyalty(log: Log, netting: Netting) -> Iterator[Measure]:
    """Of the customers of a product or a shop. Their number itself would be a copy of its frequency."""
    customers = [
        column for column in log.identifying(Thing.CUSTOMER) if column.present > (1 - SLIP_SHARE) * column.rows
    ]
    if not customers or log.thing in BUYERS or not log.varies(customers[0]):
        return
    pairs = groups.crossed(log.key_codes, log.sample.codes(customers[0]))
    if groups.variety(pairs, _purchase_codes(log)).mean() >= _LOYAL_PURCHASES:
        formula = f"{_purchases(log, netting)} / countd({reference(customers[0].name)})"
        yield Measure(tr("Purchases per customer"), formula)


def _summaries(log: Log, sale: Sale | None) -> Iterator[Measure]:
    """A sum or a mean of each number."""
    if sale:
        yield _spend(log, sale, netting_of(sale, log))
    others = [column for column in log.amounts if not sale or sale.is_per_piece or column is not sale.money]
    yield from (_summary(column, log) for column in others)
    if log.time_codes is not None and not _is_of_visits(log) and len(log.amounts) <= _FEW_NUMBERS:
        yield from (_swing(column) for column in log.amounts if column.distinct > 2 and log.varies(column))


def _summary(column: Evidence, log: Log) -> Measure:
    if adds_up(column) and not is_of_whole_orders(column, log):
        return Measure(_name_of_sum(column), f"sum({reference(column.name)})")
    return _mean(column)


def _mean(column: Evidence) -> Measure:
    return Measure(tr("Mean {name}", name=column.name), f"avg({reference(column.name)})")


def _swing(column: Evidence) -> Measure:
    """The range of sales would mostly repeat their sum, so they are held against their own mean."""
    value = reference(column.name)
    if adds_up(column) and column.facts.low >= 0:
        return Measure(tr("Peak to mean {name}", name=column.name), f"max({value}) / avg({value})")
    return Measure(tr("Range of {name}", name=column.name), f"max({value}) - min({value})")


def _variety(log: Log) -> list[Measure]:
    others = [column for column in log.columns.labels if column not in (*log.keys, log.order)]
    repeating = [column for column in others if groups.mean_size(log.sample.codes(column)) > 1 and log.varies(column)]
    return [
        Measure(tr("Different {name}", name=column.name), f"countd({reference(column.name)})")
        for column in repeating[:_MOST_COUNTED]
    ]


def _lines() -> Measure:
    return Measure(tr("Lines"), "count()")


def _name_of_sum(column: Evidence) -> str:
    if column.own_name.starts_with("names.counting"):
        return tr("Sum of {name}", name=column.name)
    return tr("Total {name}", name=column.name)


def named_apart(measures: Sequence[Measure], log: Log) -> tuple[Measure, ...]:
    """From each other and from the table's columns, whatever their case."""
    taken = set(map(name_key, log.columns.named))
    apart = []
    for measure in measures:
        name = next(name for name in _names_for(measure.name) if name_key(name) not in taken)
        taken.add(name_key(name))
        apart.append(Measure(name, measure.formula))
    return tuple(apart)


def _names_for(name: str) -> Iterator[str]:
    yield name
    yield tr("Overall {name}", name=name)
    yield from (f"{name} ({number})" for number in itertools.count(2))

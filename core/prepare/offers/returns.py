"""The lines of a log that take back a sale, or whose sale did not stand.

They may be too rare to be in a sample, so the entire columns are asked.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices
from core.prepare.offers.columns import is_called
from core.prepare.offers.conditions import any_of, has_value
from core.prepare.offers.logs import Log
from core.prepare.offers.sales import Sale, numbers_of
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.names import Name
from core.steps.references import reference
from core.steps.steps import Value
from core.table.levels import truth_of

#: Where more of the lines are negative, the log is a ledger of money in and out, and they are no returns.
_MOST_RETURNS_SHARE = 0.4
#: A column of types or states has no more values than this.
_MOST_TYPES = 15
#: Lines that say "Refunded" take back a sale with a line of its own, if more than this share of them are negative.
#: Where a cancelled order and its reversal both say so, half are.
_TAKING_BACK_SHARE = 0.75

_NO_ROWS: Indices = np.empty(0, int)


@dataclass(frozen=True, kw_only=True)
class Netting:
    #: What each line counts for: less than 0 for a return, and 0 for a sale that did not stand.
    amount: str
    #: Holds for the lines that are no purchase. None if all are.
    is_no_purchase: str | None
    #: Those lines, as places among the table's rows.
    no_purchases: Indices
    #: The columns that tell them.
    marks: tuple[Evidence, ...] = ()
    #: Whether any amount is counted otherwise than it is written.
    is_rewritten: bool = False
    is_ledger: bool = False
    #: Whether some lines were never a sale: a look at a product, an open deal or a deposit.
    has_other_lines: bool = False


@dataclass(frozen=True)
class _Marked:
    column: Evidence
    condition: str
    rows: Indices


def netting_of(sale: Sale, log: Log, heeds: Callable[[Evidence], bool] = lambda _: True) -> Netting:
    """Only what the columns say that it `heeds`."""
    if np.mean(sale.values(log.sample.rows) < 0) > _MOST_RETURNS_SHARE:
        return Netting(amount=sale.formula, is_no_purchase=None, no_purchases=_NO_ROWS, is_ledger=True)
    signed = [column for column in (sale.quantity, sale.money) if column and column.facts.low < 0]
    negative = {column: _negative(column) for column in signed if heeds(column)}
    returns = [
        *(marked for column, marked in negative.items() if column is sale.quantity),
        *_marked(log, "logs.return"),
    ]
    # Half of all tickets may be of the type "Return".
    returns = [marked for marked in returns if len(marked.rows) <= _MOST_RETURNS_SHARE * marked.column.rows]
    written_positive = [marked for marked in returns if heeds(marked.column) and (sale.values(marked.rows) > 0).any()]
    undone = [marked for marked in _marked(log, "logs.undone") if not _takes_back(marked, sale)]
    with_purchases = [marked.column for marked in _marked(log, "logs.purchase")]
    browsing = [marked for marked in _marked(log, "logs.browsing") if marked.column in with_purchases]
    never_sales = [*browsing, *_not_won(log)]
    undone = [marked for marked in (*undone, *never_sales) if heeds(marked.column)]
    paid_in = [_positive(sale.money_in)] if sale.money_in else []

    amount = sale.formula
    if written_positive:
        amount = f"IF({_any_of(written_positive)}, -ABS({amount}), {amount})"
    if undone:
        amount = f"IF({_any_of(undone)}, 0, {amount})"
    written_negative = [negative[column] for column in sale.factors if column in negative]
    every = [*written_positive, *undone, *written_negative, *paid_in]
    return Netting(
        amount=amount,
        is_no_purchase=_any_of(every) or None,
        no_purchases=np.concatenate([_NO_ROWS, *(marked.rows for marked in every)]),
        marks=tuple(dict.fromkeys(marked.column for marked in every)),
        is_rewritten=bool(written_positive or undone),
        has_other_lines=bool(never_sales or paid_in),
    )


def _any_of(marked: Iterable[_Marked]) -> str:
    return any_of(dict.fromkeys(each.condition for each in marked))


def _negative(column: Evidence) -> _Marked:
    return _Marked(column, f"{reference(column.name)} < 0", np.flatnonzero(numbers_of(column) < 0))


def _positive(column: Evidence) -> _Marked:
    return _Marked(column, f"{reference(column.name)} > 0", np.flatnonzero(numbers_of(column) > 0))


def _takes_back(marked: _Marked, sale: Sale) -> bool:
    is_negative = sale.values(marked.rows) < 0
    if sale.quantity:
        is_negative |= numbers_of(sale.quantity)[marked.rows] < 0
    return bool(np.count_nonzero(is_negative) > _TAKING_BACK_SHARE * len(marked.rows))


def _not_won(log: Log) -> list[_Marked]:
    """Each firm names its open stages as it likes. A bet is won or lost too, but it is paid for either way."""
    if not any(is_called(column, "logs.deal") for column in log.columns.varying):
        return []
    marked = list(_marked(log, "logs.won"))
    won = [each for each in marked if each.column is marked[0].column]
    if not won:
        return []
    is_won = np.zeros(log.columns.table.rows, bool)
    is_won[np.concatenate([each.rows for each in won])] = True
    return [_Marked(won[0].column, f"NOT({_any_of(won)})", np.flatnonzero(~is_won))]


def _marked(log: Log, kind: str) -> Iterator[_Marked]:
    """For each value that is a word of this list, or a yes in a column that is named so."""
    for column in log.columns.varying:
        is_flag = column.distinct <= 2 and any(name.without("names.asking").is_one_of(kind) for name in column.names)
        if column in log.keys or not (is_flag or column.is_category) or not 0 < column.distinct <= _MOST_TYPES:
            continue
        categories = column.column.categories
        labels = column.column.meaning.wording.value_labels
        words = [labels.get(level, level) for level in categories.levels]
        for code, word in enumerate(words):
            if Name.of(word).is_one_of(kind) or (is_flag and truth_of(word)):
                condition = has_value(column.column, [_value_of(categories.levels[code], column)])
                yield _Marked(column, condition, np.flatnonzero(categories.codes == code))


def _value_of(level: str, column: Evidence) -> Value:
    return level if column.column.values is None else float(level)

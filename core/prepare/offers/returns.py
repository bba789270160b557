"""The lines of a log that take back a sale, or whose sale did not stand.

They may be too rare to be in a sample, so the entire columns are asked.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices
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

_NO_ROWS: Indices = np.empty(0, int)


@dataclass(frozen=True, kw_only=True)
class Netting:
    #: What each line counts for: less than 0 for a return, and 0 for a sale that did not stand.
    amount: str
    #: Holds for the lines that are no purchase. None if all are.
    is_no_purchase: str | None
    #: Those lines, as places among the table's rows.
    no_purchases: Indices
    #: Whether any amount is counted otherwise than it is written.
    is_rewritten: bool = False
    is_ledger: bool = False
    #: Whether some lines only say that somebody looked at a product.
    has_browsing: bool = False


@dataclass(frozen=True)
class _Marked:
    column: Evidence
    condition: str
    rows: Indices


def netting_of(sale: Sale, log: Log) -> Netting:
    if np.mean(sale.values(log.sample.rows) < 0) > _MOST_RETURNS_SHARE:
        return Netting(amount=sale.formula, is_no_purchase=None, no_purchases=_NO_ROWS, is_ledger=True)
    negative = {column: _negative(column) for column in (sale.quantity, sale.money) if column and column.facts.low < 0}
    returns = [
        *(marked for column, marked in negative.items() if column is sale.quantity),
        *_marked(log, "logs.return"),
    ]
    # Half of all tickets may be of the type "Return".
    returns = [marked for marked in returns if len(marked.rows) <= _MOST_RETURNS_SHARE * marked.column.rows]
    written_positive = [marked for marked in returns if (sale.values(marked.rows) > 0).any()]
    # Where such lines are negative, they take back a sale that has a line of its own.
    undone = [marked for marked in _marked(log, "logs.undone") if not (sale.values(marked.rows) < 0).any()]
    with_purchases = [marked.column for marked in _marked(log, "logs.purchase")]
    browsing = [marked for marked in _marked(log, "logs.browsing") if marked.column in with_purchases]
    undone += browsing

    amount = sale.formula
    if written_positive:
        amount = f"IF({_any_of(written_positive)}, -ABS({amount}), {amount})"
    if undone:
        amount = f"IF({_any_of(undone)}, 0, {amount})"
    every = [*written_positive, *undone, *(negative[column] for column in sale.factors if column in negative)]
    return Netting(
        amount=amount,
        is_no_purchase=_any_of(every) or None,
        no_purchases=np.concatenate([_NO_ROWS, *(marked.rows for marked in every)]),
        is_rewritten=bool(written_positive or undone),
        has_browsing=bool(browsing),
    )


def _any_of(marked: Iterable[_Marked]) -> str:
    return any_of(dict.fromkeys(each.condition for each in marked))


def _negative(column: Evidence) -> _Marked:
    return _Marked(column, f"{reference(column.name)} < 0", np.flatnonzero(numbers_of(column) < 0))


def _marked(log: Log, kind: str) -> Iterator[_Marked]:
    """By a cell that is a word of this list, or by a yes in a column that is named so."""
    for column in log.columns.varying:
        is_flag = column.distinct <= 2 and any(name.without("names.asking").is_one_of(kind) for name in column.names)
        if column in log.keys or not (is_flag or column.is_category) or not 0 < column.distinct <= _MOST_TYPES:
            continue
        categories = column.column.categories
        labels = column.column.meaning.wording.value_labels
        words = [labels.get(level, level) for level in categories.levels]
        codes = [
            code for code, word in enumerate(words) if Name.of(word).is_one_of(kind) or (is_flag and truth_of(word))
        ]
        if codes:
            values = [_value_of(categories.levels[code], column) for code in codes]
            yield _Marked(column, has_value(column.column, values), np.flatnonzero(np.isin(categories.codes, codes)))


def _value_of(level: str, column: Evidence) -> Value:
    return level if column.column.values is None else float(level)

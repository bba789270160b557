"""The lines of a log that take back a sale, or whose sale did not stand.

They may be too rare to be in a sample, so the entire columns are asked.
"""

from collections.abc import Iterator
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


@dataclass(frozen=True, kw_only=True)
class Netting:
    #: What each line counts for: less than 0 for a return, and 0 for a sale that did not stand.
    amount: str
    #: Holds for the lines that are no purchase. None if all are.
    is_no_purchase: str | None
    #: Whether any amount is counted otherwise than it is written.
    is_rewritten: bool
    is_ledger: bool = False


@dataclass(frozen=True)
class _Marked:
    condition: str
    rows: Indices


def netting_of(sale: Sale, log: Log) -> Netting:
    if np.mean(sale.values(log.sample.rows) < 0) > _MOST_RETURNS_SHARE:
        return Netting(amount=sale.formula, is_no_purchase=None, is_rewritten=False, is_ledger=True)
    returns = [*_negative_quantities(sale), *_marked(log, "logs.return")]
    undone = list(_marked(log, "logs.undone"))
    written_positive = [marked.condition for marked in returns if (sale.values(marked.rows) > 0).any()]
    # Where such lines are negative, they take back a sale that has a line of its own.
    still_counted = [marked.condition for marked in undone if not (sale.values(marked.rows) < 0).any()]

    amount = sale.formula
    if written_positive:
        amount = f"IF({any_of(written_positive)}, -ABS({amount}), {amount})"
    if still_counted:
        amount = f"IF({any_of(still_counted)}, 0, {amount})"
    conditions = [*written_positive, *still_counted, *_negative_sales(sale, written_positive)]
    return Netting(
        amount=amount,
        is_no_purchase=any_of(conditions) or None,
        is_rewritten=bool(written_positive or still_counted),
    )


def _is_negative(column: Evidence) -> str:
    return f"{reference(column.name)} < 0"


def _negative_sales(sale: Sale, known: list[str]) -> list[str]:
    conditions = [_is_negative(column) for column in sale.factors if column.facts.low < 0]
    return [condition for condition in conditions if condition not in known]


def _negative_quantities(sale: Sale) -> Iterator[_Marked]:
    if sale.quantity and sale.quantity.facts.low < 0:
        yield _Marked(_is_negative(sale.quantity), np.flatnonzero(numbers_of(sale.quantity) < 0))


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
            yield _Marked(has_value(column.column, values), np.flatnonzero(np.isin(categories.codes, codes)))


def _value_of(level: str, column: Evidence) -> Value:
    return level if column.column.values is None else float(level)

"""Numbers that a formula made, for reading. Their cells have all the digits, which is right for an export."""

import math

import numpy as np

from core.base.arrays import spaced
from core.steps.stepped_table import SteppedTable
from core.table.table import Column, Table

#: A column's decimals are chosen from so many of its rows.
_SAMPLE = 500
#: A typical value shows at least this many digits, and any fraction at least the decimals of money.
_DIGITS = 3
_FEWEST_DECIMALS = 2
_MOST_DECIMALS = 8
#: A column of whole numbers below this may hold years, which are not grouped.
_GROUPED_FROM = 10_000


class MadeNumbers:
    """Every row has the same decimals, so that they line up."""

    def __init__(self, column: Column) -> None:
        assert column.values is not None
        self._values = column.values
        self._is_share = column.meaning.is_share
        sizes = np.abs(column.values[spaced(len(column.values), _SAMPLE)])
        sizes = sizes[sizes > 0]
        self._is_whole = bool((sizes == np.floor(sizes)).all())
        self._grouping = "" if self._is_whole and not (sizes >= _GROUPED_FROM).any() else ","
        typical = float(np.median(sizes)) if len(sizes) else 1.0
        decimals = _DIGITS - 1 - math.floor(math.log10(typical))
        self._decimals = min(max(decimals, _FEWEST_DECIMALS), _MOST_DECIMALS)
        self._percent_decimals = max(self._decimals - _DIGITS, 1)

    def text(self, row: int) -> str:
        value = float(self._values[row])
        if math.isnan(value):
            return ""
        if self._is_share:
            return f"{value:z,.{self._percent_decimals}%}"
        decimals = 0 if self._is_whole and value.is_integer() else self._decimals
        return f"{value:z{self._grouping}.{decimals}f}"


def made_number_columns(table: Table) -> list[str]:
    made = table.made if isinstance(table, SteppedTable) else ()
    return [name for name in made if name in table.named and table.named[name].values is not None]

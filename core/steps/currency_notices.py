"""Warns of a roll-up that takes yen and euros for the same money."""

import numpy as np

from core.base.formatting import quoted_listing
from core.base.notices import Notice
from core.base.text import Text
from core.steps.currencies import is_converted, names_currencies, names_money
from core.steps.groups import Groups
from core.steps.operands import Operand, SourceOperand
from core.steps.telling_apart import shown_values
from core.steps.working_table import TableScope


def currency_notices(lines: TableScope, groups: Groups) -> list[Notice]:
    """For a roll-up that has been taken. A currency that it names, or an amount that a formula made, was seen to."""
    columns = lines.table.columns
    for name, column in columns.items():
        if name in lines.named or column.field.type != "text" or not names_currencies(name):
            continue
        currencies = _currencies_in(column, groups)
        amounts = [each for each in lines.named if _is_money(columns[each]) and not is_converted(each, currencies)]
        if amounts and len(currencies) > 1:
            text = Text(
                "“{column}” has several currencies ({currencies}), but “{amount}” was rolled up as if it were in one. "
                "First filter to one currency, or convert the amounts with a formula.",
                column=name,
                currencies=quoted_listing(currencies),
                amount=amounts[0],
            )
            return [Notice(text, warning=True, public=text)]
    return []


def _is_money(column: Operand) -> bool:
    return isinstance(column, SourceOperand) and column.field.type == "number" and names_money(column.field.name)


def _currencies_in(column: Operand, groups: Groups) -> list[str]:
    """Of the lines that have a key."""
    encoded = column.encoded
    codes = encoded.codes[(groups.of_line >= 0) & (encoded.codes >= 0)]
    values = shown_values(column, encoded)
    return [values[code] for code in np.flatnonzero(np.bincount(codes))]

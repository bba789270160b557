"""Which currencies a column's amounts are in."""

import re
from collections import Counter
from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.readers.values.numbers import CURRENCIES, GROUP_MARKS
from core.readers.values.units import key_of, unit_of
from core.table.cells import matches
from core.table.sheet_cells import SheetCells

#: A format's own way to name a locale and a currency, as in [$€-407]. Its dollar sign is none.
_LOCALE = re.compile(r"\[\$([^-\]]*)[^\]]*\]")
_FIRST_CELLS = 1_000


@lru_cache(1_000)
def currency_in(text: str) -> str:
    """The key of the first currency that a text names, or ""."""
    found = _any_currency().search(text)
    return key_of(found[0]) if found else ""


def usual_currency(cells: pa.ChunkedArray) -> str:
    return next(iter(currencies_in(cells)), "")


def currencies_in(cells: pa.ChunkedArray) -> list[str]:
    """Those beside the cells' numbers, from the commonest. Of "$" and "USD", only the commoner is given."""
    units = pc.utf8_trim(cells, f"0123456789.,-−–+(){GROUP_MARKS}")
    # Trimming is far quicker, but leaves the digits of $1.2M, which lie between two units.
    if matches(units[:_FIRST_CELLS], "[0-9]").any():
        units = pc.replace_substring_regex(units, "[0-9][0-9.,]*", " ")
    counts: Counter[str] = Counter()
    for counted in pc.value_counts(units).to_pylist():
        counts[currency_in(counted["values"])] += counted["counts"]
    commonest_first = sorted(filter(None, counts), key=lambda key: (-counts[key], key))
    if not commonest_first[1:]:
        return commonest_first
    different = {unit_of(key): key for key in reversed(commonest_first)}
    return [key for key in commonest_first if key in different.values()]


def currency_of_formats(sheet_cells: SheetCells) -> str:
    """The currency that a workbook's formats show, if they show one only."""
    codes = [code for code in sheet_cells.formats if isinstance(code, str)]
    shown = {currency_in(_LOCALE.sub(r"\1", code)) for code in codes} - {""}
    return shown.pop() if len(shown) == 1 else ""


@cache
def _any_currency() -> re.Pattern[str]:
    """Trimming a number takes the point of "kr." with it. A currency starts no longer word."""
    names = vocabulary.any_of({currency.rstrip(".") for currency in CURRENCIES})
    return re.compile(f"{names}(?![a-zA-Z])")
